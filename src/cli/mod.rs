//! The command line: the only code that prints or picks an exit code.

mod adviser;
mod arguments;
mod board_stream;
mod calibration;
mod cause;
mod chosen_profile;
mod commands;
mod fleet;
mod help;
mod interrupt;
mod keyboard;
mod launch;
mod marks;
mod options;
mod output;
mod play_options;
mod session;
mod solution;
mod target;
mod view;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use self::arguments::Arguments;
use self::cause::Cause;
use self::output::{Output, Status};
use crate::messages::{Language, usage_in_chinese};

/// Runs `tilepilot` on this process's arguments.
pub fn run_command_line() -> ExitCode {
    view::note_start();
    let arguments = launch::arguments();
    let words: Vec<String> = arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let language = wanted_language(&words);
    let parser = help::laid_out(Arguments::command(), language);
    let parsed = help::translated(parser, language).try_get_matches_from(arguments);
    let status = match parsed.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(Arguments { command, json, .. }) => {
            let output = Output { json, language };
            arguments::run(command, output).unwrap_or_else(|error| output.fail(&error, serde_json::json!({})))
        }
        Err(error) if error.use_stderr() => {
            refuse_usage(&error, Output { json: words.iter().any(|word| word == "--json"), language })
        }
        Err(help) => help.exit(),
    };
    ExitCode::from(status as u8)
}

/// Decided before the arguments are parsed, since help and usage errors are in that language too.
fn wanted_language(words: &[String]) -> Language {
    let after_flag = words.windows(2).find(|pair| pair[0] == "--lang").map(|pair| pair[1].as_str());
    let asked = after_flag.or_else(|| words.iter().find_map(|word| word.strip_prefix("--lang="))).map(str::to_owned);
    let is_chinese = asked.or_else(locale).is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese && !words.iter().any(|word| word == "--json") { Language::Chinese } else { Language::English }
}

/// On macOS and Windows the system's own answer takes no notice of `LC_ALL`.
fn locale() -> Option<String> {
    let forced = if cfg!(any(windows, target_os = "macos")) { std::env::var("LC_ALL").ok() } else { None };
    forced.filter(|locale| !locale.is_empty()).or_else(sys_locale::get_locale)
}

fn refuse_usage(error: &clap::Error, output: Output) -> Status {
    match usage_in_chinese(error) {
        Some(text) if output.language == Language::Chinese => output.complain(&text),
        _ => output::note(error.render().ansi().to_string().trim_end()),
    }
    if output.json {
        let text = error.render().to_string();
        let first_paragraph = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let _ = output.result(&serde_json::json!({"error": first_paragraph, "cause": Cause::Usage}), String::new);
    }
    Status::BadInput
}
