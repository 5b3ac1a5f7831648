//! `--help` and the man page.

use std::io::Write;

use clap::builder::Styles;
use clap::{Arg, Command};

use crate::language::tr;

pub(super) fn about() -> String {
    tr!(
        "Plays sliding puzzles and 2048 on an Android phone, from screenshots.

Examples:
  tilepilot demo                        watch it play, with no phone
  tilepilot doctor                      check the link to your phone
  tilepilot play                        play the game that is open on it
  tilepilot read shot.png               print the board in a screenshot
  tilepilot solve \"1 2 3/4 5 6/7 0 8\"   solve a typed board",
        "看截图，在安卓手机上玩数字华容道和 2048。

示例：
  tilepilot demo                        不用手机，看它演示
  tilepilot doctor                      检查与手机的连接
  tilepilot play                        玩手机上已打开的游戏
  tilepilot read shot.png               打印截图里的棋盘
  tilepilot solve \"1 2 3/4 5 6/7 0 8\"   求解输入的棋盘"
    )
}

pub(super) fn examples(examples: &[&str]) -> String {
    let lines: String = examples.iter().map(|example| format!("\n  tilepilot {example}")).collect();
    tr!("Examples:{lines}", "示例：{lines}")
}

/// Puts each command's examples between its purpose and its options.
pub(super) fn laid_out(command: Command) -> Command {
    let (style, usage) = (*Styles::default().get_usage(), tr!("Usage:", "用法："));
    let template =
        format!("{{about}}\n\n{{before-help}}{style}{usage}{style:#} {{usage}}\n\n{{all-args}}{{after-help}}");
    command.help_template(template).mut_subcommands(laid_out)
}

/// Translates the headings and the entries that clap adds by itself.
pub(super) fn in_chinese(mut command: Command) -> Command {
    let translate = |argument: Arg| {
        let usual = if argument.is_positional() { "参数" } else { "选项" };
        let argument = if argument.get_help_heading().is_none() { argument.help_heading(usual) } else { argument };
        match argument.get_id().as_str() {
            "help" => argument.help("显示帮助"),
            "version" => argument.help("显示版本"),
            _ => argument,
        }
    };
    command.build();
    if command.get_name() == "help" {
        return command.about("显示某个命令的帮助");
    }
    command.subcommand_help_heading("命令").mut_args(translate).mut_subcommands(in_chinese)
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
