//! `--help` and the man page.

use std::io::Write;

use clap::builder::{Resettable, StyledStr, Styles};
use clap::{Arg, Command};

use crate::messages::Language;
use crate::messages::help::in_chinese;

pub(super) fn examples(examples: &[&str]) -> String {
    let lines: String = examples.iter().map(|example| format!("\n  tilepilot {example}")).collect();
    Language::English.examples() + &lines
}

/// Puts each command's examples between its purpose and its options.
pub(super) fn laid_out(command: Command, language: Language) -> Command {
    let style = *Styles::default().get_usage();
    let usage = language.usage();
    let template =
        format!("{{about}}\n\n{{before-help}}{style}{usage}{style:#} {{usage}}\n\n{{all-args}}{{after-help}}");
    command.help_template(template).mut_subcommands(|command| laid_out(command, language))
}

/// The grammar is declared in English. This looks up each of its texts, and those that clap adds by itself.
pub(super) fn translated(mut command: Command, language: Language) -> Command {
    if language == Language::English {
        return command;
    }
    command.build();
    let chinese = |text: Option<&StyledStr>| Resettable::from(text.map(|text| in_chinese(&text.to_string()).into()));
    let translate = |argument: Arg| {
        let usual = if argument.is_positional() { "Arguments" } else { "Options" };
        let heading = in_chinese(argument.get_help_heading().unwrap_or(usual));
        let help = argument.get_help().map(|help| in_chinese(&help.to_string())).unwrap_or_default();
        if !argument.get_action().takes_values() {
            return argument.help_heading(heading).help(help);
        }
        let choices: Vec<String> =
            argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let choices = (!choices.is_empty()).then(|| language.one_of(choices.join(", ")));
        let default = argument.get_default_values().first().map(|value| language.by_default(value.display()));
        let help: String = [Some(help), choices, default].into_iter().flatten().collect();
        argument.help_heading(heading).help(help).hide_possible_values(true).hide_default_value(true)
    };
    let (about, after) = (chinese(command.get_about()), chinese(command.get_after_help()));
    let examples = command
        .get_before_help()
        .map(|text| text.to_string().replace(&Language::English.examples(), &language.examples()));
    let command = command.about(about).after_help(after).before_help(Resettable::from(examples.map(StyledStr::from)));
    let command = command.subcommand_help_heading(in_chinese("Commands")).mut_args(translate);
    command.mut_subcommands(|command| translated(command, language))
}

/// One page, with a section for each command's options.
pub(super) fn write_man_page(command: Command, out: &mut impl Write) -> std::io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    for subcommand in command.get_subcommands() {
        let (page, mut text) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        write!(
            out,
            ".SH \"TILEPILOT {}\"\n{}",
            subcommand.get_name().to_uppercase(),
            String::from_utf8_lossy(&text).replace(".SH ", ".SS ")
        )?;
    }
    page.render_extra_section(out)
}
