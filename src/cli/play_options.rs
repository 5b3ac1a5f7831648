//! The options of `play` and `demo`, and the agent's settings that follow from them.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::options::{self, BoardOptions, SolverOptions, Vision};
use crate::agent::{NamedButton, Settings};
use crate::games::Controls;
use crate::journal::Frames;
use crate::messages::help as words;
use crate::perception::Role;
use crate::profile::Profile;

#[derive(Args, Default)]
#[command(next_help_heading = words::PLAY_HEADING)]
pub(super) struct PlayOptions {
    #[arg(long, help = words::DRY_RUN)]
    pub dry_run: bool,
    #[arg(long, value_name = "N", help = words::MAX_MOVES)]
    max_moves: Option<u64>,
    #[arg(long, value_name = "TILE", value_parser = options::tile, help = words::UNTIL)]
    pub until: Option<u32>,
    #[arg(long, value_name = "N", default_value_t = 1, help = words::GAMES)]
    pub games: u32,
    #[arg(long = "for", value_name = "DURATION", value_parser = options::duration, help = words::FOR)]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "ROLE=LABEL|X,Y", value_parser = options::button, help = words::BUTTON)]
    pub button: Vec<(Role, NamedButton)>,
    #[arg(long, help = words::HURRY)]
    hurry: bool,
    #[arg(long, help = words::START)]
    pub start: bool,
    #[arg(long, help = words::NO_BUTTONS)]
    no_buttons: bool,
    #[arg(long, value_parser = options::controls(), help = words::CONTROLS)]
    pub controls: Option<Controls>,
    #[arg(long, value_name = "MS[-MS]", value_parser = options::delay, help = words::DELAY)]
    pub delay: Option<RangeInclusive<Duration>>,
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, help = words::PATIENCE)]
    patience: Option<Duration>,
    #[arg(long, value_name = "DIR", help = words::LOG)]
    pub log: Option<PathBuf>,
    #[arg(long, value_name = "PART", default_value = "board", help = words::LOG_FRAMES)]
    pub log_frames: Frames,
    #[arg(long, short, help = words::VERBOSE)]
    pub verbose: bool,
    #[arg(long, help = words::EVENTS)]
    pub events: bool,
    #[arg(skip)]
    pub is_played_by_hand: bool,
}

#[derive(Args, Default)]
pub(super) struct SessionOptions {
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    pub solver: SolverOptions,
}

impl SessionOptions {
    /// Options beat the profile.
    pub fn settings(&self, vision: &Vision, profile: &Profile) -> Settings {
        let Self { play, solver, .. } = self;
        Settings {
            controls: play.controls,
            dry_run: play.dry_run,
            is_played_by_hand: play.is_played_by_hand,
            max_moves: play.max_moves,
            until: play.until,
            games: play.games,
            start: play.start,
            hurry: play.hurry,
            finds_buttons: !play.no_buttons,
            delay: play.delay.clone(),
            patience: play.patience,
            time_limit: play.time_limit,
            buttons: profile.buttons.clone().into_iter().chain(play.button.clone()).collect(),
            ..vision.settings(solver, profile)
        }
    }
}
