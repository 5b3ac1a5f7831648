//! `tilepilot demo`

use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;

use crate::Clock;
use crate::cli::options;
use crate::cli::output::{Output, Status};
use crate::cli::play_options::SessionOptions;
use crate::cli::session::Session;
use crate::device::SimulatedPhone;
use crate::games::{Controls, GameName, twenty48};
use crate::grid::Grid;
use crate::messages::help as words;
use crate::perception::Role;
use crate::profile::NamedButton;

pub(crate) const EXAMPLES: [&str; 3] = ["demo", "demo 2048", "demo --grid 5x5 --controls lines --delay 100"];
const GLIDE: Duration = Duration::from_millis(80);

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(value_name = "GAME", value_parser = options::game(), conflicts_with = "game", help = words::DEMO_WHICH)]
    which: Option<GameName>,
    #[command(flatten)]
    session: SessionOptions,
}

pub(crate) fn run(Arguments { which, session: mut options }: Arguments, output: Output) -> Result<Status> {
    let (seed, grid) = (*options.solver.seed.get_or_insert_with(|| fastrand::u64(..)), options.board.grid);
    let mut phone = match which.or(options.board.game).or(options.solver.rule.map(|_| twenty48::NAME)) {
        Some(twenty48::NAME) => {
            options.play.until.get_or_insert(2048);
            SimulatedPhone::relative(options.solver.rule.unwrap_or_default(), grid.unwrap_or(Grid::FOUR), seed)?
        }
        _ if options.play.until.is_some() => bail!(output.language.until_is_for_2048()),
        _ => SimulatedPhone::shuffled(grid.unwrap_or(Grid::THREE), options.solver.goal.get_or_insert_default(), seed)?
            .with_controls(options.play.controls.unwrap_or(Controls::Tap))
            .with_animation(GLIDE, Clock::real()),
    };
    options.play.button.insert(0, (Role::Restart, NamedButton::At(phone.restart_button())));
    Session::new(&options, output)?.play_alone(&mut phone, "simulated")
}
