//! The command line: the only code that prints or picks an exit code.

mod bench;
mod calibrate;
mod dataset;
mod demo;
mod devices;
mod doctor;
mod fleet;
mod help;
mod options;
mod output;
mod pick;
mod play;
mod profiles;
mod read;
mod replay;
mod results;
mod session;
mod solve;
#[cfg(feature = "synth")]
mod synth;
mod target;
mod train;
mod view;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::output::{Output, Status};
use crate::Stop;
use crate::language::{self, tr};

#[derive(Parser)]
#[command(name = "tilepilot", version, about = help::about(), max_term_width = 110, after_help = tr!(
    "Exit codes: 0 done, 1 no board or no solution, 2 bad usage or file, 3 device failure, 130 interrupted.",
    "退出码：0 完成，1 没有棋盘或无解，2 用法或文件有误，3 设备故障，130 被中断。"
))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true, help_heading = tr!("Output", "输出"), display_order = 90, help = tr!(
        "Print one JSON object per line on stdout, always in English", "在标准输出每行打印一个 JSON 对象，始终为英文"))]
    json: bool,
    #[arg(long, global = true, value_parser = ["en", "zh"], help_heading = tr!("Output", "输出"), display_order = 91, help = tr!(
        "The language of messages [default: the system's]", "提示所用的语言 [默认：跟随系统]"))]
    lang: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = play::about(), before_help = help::examples(&play::EXAMPLES))]
    Play(Box<play::Arguments>),
    #[command(about = demo::about(), before_help = help::examples(&demo::EXAMPLES))]
    Demo(Box<demo::Arguments>),
    #[command(about = read::about(), before_help = help::examples(&read::EXAMPLES))]
    Read(read::Arguments),
    #[command(about = solve::about(), before_help = help::examples(&solve::EXAMPLES))]
    Solve(solve::Arguments),
    #[command(about = calibrate::about(), before_help = help::examples(&calibrate::EXAMPLES))]
    Calibrate(Box<calibrate::Arguments>),
    #[command(about = tr!("List, show or remove saved profiles", "列出、查看或删除已保存的配置"))]
    Profiles(profiles::Arguments),
    #[command(about = replay::about(), before_help = help::examples(&replay::EXAMPLES))]
    Replay(replay::Arguments),
    #[command(about = devices::about(), before_help = help::examples(&devices::EXAMPLES))]
    Devices(devices::Arguments),
    #[command(about = tr!("Check each link to the phone, without touching the game", "逐项检查与手机的连接，不碰游戏"))]
    Doctor(doctor::Arguments),
    #[command(about = tr!("Measure the solvers or the vision on this computer", "在本机上测量求解器或识别的性能"))]
    Bench(bench::Arguments),
    #[command(about = train::about(), before_help = help::examples(&train::EXAMPLES))]
    Train(train::Arguments),
    #[command(about = dataset::about(), before_help = help::examples(&dataset::EXAMPLES))]
    Dataset(dataset::Arguments),
    #[command(about = tr!("Print a script that completes commands in your shell", "打印 shell 的命令补全脚本"))]
    Completions { shell: clap_complete::Shell },
    #[command(about = tr!("Print the man page", "打印 man 手册页"))]
    Man,
    #[cfg(feature = "synth")]
    Synth(synth::Arguments),
}

/// Runs `tilepilot` on this process's arguments.
pub fn run_command_line() -> ExitCode {
    language::use_chinese(wants_chinese());
    let parser = help::laid_out(Arguments::command());
    let parser = if language::is_chinese() { help::in_chinese(parser) } else { parser };
    let Arguments { command, json, .. } =
        Arguments::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit());
    let output = Output { json };
    let status = run(command, output).unwrap_or_else(|error| output.fail(&error, serde_json::json!({})));
    ExitCode::from(status as u8)
}

fn run(command: Command, output: Output) -> Result<Status> {
    match command {
        Command::Play(arguments) => play::run(&arguments, output),
        Command::Demo(arguments) => demo::run(*arguments, output),
        Command::Read(arguments) => read::run(&arguments, output),
        Command::Solve(arguments) => solve::run(&arguments, output),
        Command::Calibrate(arguments) => calibrate::run(&arguments, output),
        Command::Profiles(arguments) => profiles::run(&arguments, output),
        Command::Replay(arguments) => replay::run(&arguments, output),
        Command::Devices(arguments) => devices::run(&arguments, output),
        Command::Doctor(arguments) => doctor::run(&arguments, output),
        Command::Bench(arguments) => bench::run(&arguments, output),
        Command::Train(arguments) => train::run(&arguments, output),
        Command::Dataset(arguments) => dataset::run(&arguments, output),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it is not given stdout.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tilepilot", &mut script);
            Ok(std::io::stdout().write_all(&script).map(|()| Status::Done)?)
        }
        Command::Man => Ok(help::write_man_page(Arguments::command(), &mut std::io::stdout()).map(|()| Status::Done)?),
        #[cfg(feature = "synth")]
        Command::Synth(arguments) => synth::run(&arguments, output),
    }
}

/// Decided before the arguments are parsed, since help and usage errors are in that language too.
fn wants_chinese() -> bool {
    let words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let after_flag = words.windows(2).find(|pair| pair[0] == "--lang").map(|pair| pair[1].as_str());
    let asked = after_flag.or_else(|| words.iter().find_map(|word| word.strip_prefix("--lang="))).map(str::to_owned);
    !words.iter().any(|word| word == "--json")
        && asked.or_else(sys_locale::get_locale).is_some_and(|locale| locale.starts_with("zh"))
}

/// The first Ctrl-C asks for a tidy end, and a second one does not wait for it.
fn stop_on_ctrl_c() -> Stop {
    let stop = Stop::default();
    let raised = stop.clone();
    // Without the handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if raised.is_requested() {
            std::process::exit(Status::Interrupted as i32);
        }
        raised.request();
    });
    stop
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Splits at spaces, except between quotes.
    fn words(line: &str) -> impl Iterator<Item = &str> {
        line.split('"')
            .enumerate()
            .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
    }

    #[test]
    fn every_example_in_the_help_parses() {
        Arguments::command().debug_assert();
        let all = [&play::EXAMPLES[..], &demo::EXAMPLES, &read::EXAMPLES, &solve::EXAMPLES, &calibrate::EXAMPLES];
        for example in all
            .concat()
            .into_iter()
            .chain(replay::EXAMPLES)
            .chain(devices::EXAMPLES)
            .chain(train::EXAMPLES)
            .chain(dataset::EXAMPLES)
        {
            assert!(Arguments::try_parse_from(["tilepilot"].into_iter().chain(words(example))).is_ok(), "{example}");
        }
    }
}
