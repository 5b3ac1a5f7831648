//! The command line: the only code that prints or picks an exit code.

mod arguments;
mod commands;
mod fleet;
mod help;
mod interrupt;
mod options;
mod output;
mod pick;
mod session;
mod target;
mod view;

use std::error::Error;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use self::arguments::Arguments;
use self::output::{Output, Status};
use crate::messages::{Language, explain};

/// Runs `tilepilot` on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let language = wanted_language(&words);
    let parser = help::laid_out(Arguments::command(), language);
    let parsed = help::translated(parser, language).try_get_matches();
    let status = match parsed.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(Arguments { command, json, .. }) => {
            let output = Output { json, language };
            arguments::run(command, output).unwrap_or_else(|error| output.fail(&error, serde_json::json!({})))
        }
        Err(error) if error.use_stderr() => refuse_usage(&error, language),
        Err(help) => help.exit(),
    };
    ExitCode::from(status as u8)
}

/// Decided before the arguments are parsed, since help and usage errors are in that language too.
fn wanted_language(words: &[String]) -> Language {
    let after_flag = words.windows(2).find(|pair| pair[0] == "--lang").map(|pair| pair[1].as_str());
    let asked = after_flag.or_else(|| words.iter().find_map(|word| word.strip_prefix("--lang="))).map(str::to_owned);
    let is_chinese = asked.or_else(sys_locale::get_locale).is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese && !words.iter().any(|word| word == "--json") { Language::Chinese } else { Language::English }
}

fn refuse_usage(error: &clap::Error, language: Language) -> Status {
    let mut text = error.render().ansi().to_string();
    // clap has worded our own parser's error in English.
    if let Some(cause) = error.source() {
        text = text.replace(&cause.to_string(), &explain(cause, language));
    }
    output::note(text.trim_end());
    Status::BadInput
}
