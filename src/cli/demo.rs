//! `tilepilot demo`

use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;

use super::options;
use super::output::{Output, Status};
use super::session::{Session, SessionOptions};
use crate::Clock;
use crate::device::{Button, SimulatedPhone};
use crate::games::Controls;
use crate::grid::{GameKind, Grid};
use crate::language::tr;

pub(super) const EXAMPLES: [&str; 3] = ["demo", "demo 2048", "demo --grid 5x5 --controls lines --delay 100"];
const GLIDE: Duration = Duration::from_millis(80);

pub(super) fn about() -> String {
    tr!(
        "Play on a built-in simulated phone, through real pixels and OCR",
        "在内置的模拟手机上演示，走真实的画面和识别流程"
    )
}

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(value_name = "GAME", value_parser = options::game(), conflicts_with = "game", help = tr!(
        "2048 stops at the 2048 tile unless --until says otherwise [default: sliding]", "2048 默认在合出 2048 时停止，可用 --until 更改 [默认：sliding]"))]
    which: Option<GameKind>,
    #[command(flatten)]
    session: SessionOptions,
}

pub(super) fn run(Arguments { which, session: mut options }: Arguments, output: Output) -> Result<Status> {
    let (seed, grid) = (*options.mind.seed.get_or_insert_with(|| fastrand::u64(..)), options.board.grid);
    let mut phone = match which.or(options.board.game) {
        Some(GameKind::Twenty48) => {
            options.play.until.get_or_insert(2048);
            SimulatedPhone::twenty48(grid.unwrap_or(Grid::FOUR), seed)?
        }
        _ if options.play.until.is_some() => bail!(tr!(
            "--until is for 2048: run `tilepilot demo 2048`",
            "--until 用于 2048：请运行 `tilepilot demo 2048`"
        )),
        _ => {
            SimulatedPhone::shuffled(grid.unwrap_or(Grid::THREE), &options.mind.goal.clone().unwrap_or_default(), seed)?
                .with_controls(options.play.controls.unwrap_or(Controls::Tap))
                .with_animation(GLIDE, Clock::real())
        }
    };
    options.play.button.insert(0, (Button::Restart, phone.restart_button()));
    Session::new(&options, output)?.play_alone(&mut phone, "simulated")
}
