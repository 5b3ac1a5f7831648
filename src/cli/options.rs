//! Groups of options that several commands share.

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output;
use crate::device::Button;
use crate::games::sliding::{AutoSolver, Goal, Metric, Puzzle, Solution, SolveError};
use crate::games::twenty48::ntuple::Network;
use crate::games::twenty48::{Player, Rule, Strategy, USUAL_THINK};
use crate::games::{Controls, LARGEST_SIDE};
use crate::grid::{Board, GameKind, Grid, Point, Rect, text};
use crate::messages::help as words;
use crate::messages::{Language, Phrase, Words};
use crate::profile::{self, Named, Profile};
use crate::store::Folder;
use crate::vision::{Clues, Hints, Reader, Reading, Refusal};
use crate::{Screenshot, Stop};

/// Parses one of a few names, which help and completions then list.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let choose =
        move |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown");
    PossibleValuesParser::new(choices.map(|choice| choice.0)).try_map(choose)
}

pub(super) fn game() -> impl TypedValueParser<Value = GameKind> {
    one_of([("sliding", GameKind::Sliding), ("2048", GameKind::Twenty48)])
}

pub(super) fn controls() -> impl TypedValueParser<Value = Controls> {
    one_of(Controls::ALL.map(|controls| (controls.name(), controls)))
}

fn time(text: &str, unit: f64) -> Result<Duration, Phrase> {
    // About a year, which keeps sums of times far from overflowing.
    let seconds =
        text::plain(text).parse().ok().map(|count: f64| count * unit).filter(|seconds| (0.0..3e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(Phrase(Language::give_a_time))
}

pub(super) fn seconds(text: &str) -> Result<Duration, Phrase> {
    time(text, 1.0)
}

pub(super) fn milliseconds(text: &str) -> Result<Duration, Phrase> {
    time(text, 1e-3)
}

pub(super) fn delay(text: &str) -> Result<RangeInclusive<Duration>, Phrase> {
    let plain = text::plain(text);
    let (least, most) = plain.split_once(['-', '~']).unwrap_or((&plain, &plain));
    let range = milliseconds(least)?..=milliseconds(most)?;
    if range.is_empty() { Err(Phrase(Language::shorter_time_first)) } else { Ok(range) }
}

pub(super) fn tile(text: &str) -> Result<u32, Phrase> {
    let tile = text::plain(text)
        .parse()
        .ok()
        .filter(|&tile: &u32| tile >= 4 && Rule::ALL.iter().any(|rule| rule.tiles().any(|known| known == tile)));
    tile.ok_or(Phrase(Language::give_a_tile))
}

pub(super) fn button(text: &str) -> Result<(Button, Point), Box<dyn Error + Send + Sync>> {
    let (button, place) = match text::plain(text).split_once('=') {
        Some(("restart", place)) => (Button::Restart, place.parse::<Point>()),
        Some(("start", place)) => (Button::Start, place.parse()),
        Some(("continue", place)) => (Button::Continue, place.parse()),
        _ => return Err(Phrase(Language::give_a_button).into()),
    };
    Ok((button, place?))
}

#[derive(Args)]
#[command(next_help_heading = words::BOARD_HEADING)]
pub(super) struct BoardOptions {
    #[arg(long, value_parser = game(), help = words::GAME)]
    pub game: Option<GameKind>,
    #[arg(long, value_name = "ROWSxCOLS", help = words::GRID)]
    pub grid: Option<Grid>,
    #[arg(long, value_name = "L,T,R,B", allow_hyphen_values = true, help = words::BOUNDS)]
    pub bounds: Option<Rect>,
    #[arg(long, value_name = "BOARD", conflicts_with = "picture", help = words::CELLS)]
    pub cells: Option<Board>,
    #[arg(long, value_name = "FILE", help = words::PICTURE)]
    pub picture: Option<PathBuf>,
    #[arg(long, value_name = "NAME|FILE", help = words::PROFILE)]
    pub profile: Option<String>,
    #[arg(long, value_name = "FILE", help = words::OCR_MODEL)]
    pub ocr_model: Option<PathBuf>,
}

/// What reading needs, loaded and checked before any device is opened.
pub(super) struct Vision {
    pub reader: Reader,
    pub given: Hints,
    pub profile: Option<Named>,
    pub cells: Option<Board>,
    pub picture: Option<Screenshot>,
    language: Language,
}

impl BoardOptions {
    /// The files that it reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let profile = self.profile.as_deref().and_then(|name| profile::path_of(name).ok());
        [self.picture.clone(), self.ocr_model.clone(), profile].into_iter().flatten().collect()
    }

    pub fn load(&self, language: Language) -> Result<Vision> {
        let reader = match &self.ocr_model {
            Some(path) => Reader::with_ocr_model(path)?,
            None => Reader::new()?,
        };
        let named = self.game.and_then(|kind| reader.game(&kind.to_string()));
        let most = named.map_or(LARGEST_SIDE, |game| game.largest_side());
        if let Some(grid) = self.grid.or(self.cells.as_ref().map(Board::grid)).filter(|grid| grid.longer_side() > most)
        {
            bail!(language.grid_over_limit(grid, most));
        }
        Ok(Vision {
            profile: self.profile.as_deref().map(profile::load).transpose()?,
            reader,
            language,
            cells: self.cells.clone(),
            picture: self.picture.as_ref().map(Screenshot::open).transpose()?,
            given: Hints { game: self.game, grid: self.grid, bounds: self.bounds },
        })
    }
}

impl Vision {
    pub fn clues(&self) -> Clues<'_> {
        let legend =
            self.profile.as_ref().and_then(|named| named.profile.faces.as_ref()).filter(|_| self.cells.is_none());
        Clues {
            cells: self.cells.as_ref(),
            picture: self.picture.as_ref().map(|picture| &picture.0),
            legend,
            may_guess: false,
        }
    }

    pub fn read(&self, screenshot: &Screenshot, hints: Hints) -> Result<Reading, Refusal> {
        self.reader.read_with(screenshot, hints, self.clues())
    }

    /// The profile that was asked for, in this screenshot's pixels. With none it is empty.
    pub fn profile_for(&self, screenshot: &Screenshot) -> Result<Profile> {
        let Some(Named { name, profile, .. }) = &self.profile else { return Ok(Profile::default()) };
        let fitted = profile::fit_asked_for(profile, screenshot, &self.reader, self.given);
        let fitted = fitted.map_err(|fault| anyhow!(self.language.profile_misfit(name, fault.words(self.language))))?;
        if profile.bounds.is_some() && fitted.bounds.is_none() {
            output::note(&self.language.profile_outdated(output::printable(name)));
        }
        Ok(fitted)
    }

    pub fn hints_for(&self, screenshot: &Screenshot) -> Result<Hints> {
        Ok(self.profile_for(screenshot)?.hints(self.given))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = words::MIND_HEADING)]
pub(super) struct MindOptions {
    #[arg(long, value_name = "GOAL", help = words::GOAL)]
    pub goal: Option<Goal>,
    #[arg(long, value_parser = one_of([("tiles", Metric::Tiles), ("lines", Metric::Lines)]), help = words::METRIC)]
    pub metric: Option<Metric>,
    #[arg(long, value_parser = one_of(Strategy::ALL.map(|strategy| (strategy.name(), strategy))), help = words::STRATEGY)]
    pub strategy: Option<Strategy>,
    #[arg(long, help = words::RULE)]
    pub rule: Option<Rule>,
    #[arg(long, value_name = "MS", value_parser = milliseconds, help = words::THINK)]
    pub think: Option<Duration>,
    #[arg(long, help = words::LARGE_TABLES)]
    pub large_tables: bool,
    #[arg(long, value_name = "FILE", help = words::WEIGHTS)]
    pub weights: Option<PathBuf>,
    #[arg(long, value_name = "N", help = words::SEED)]
    pub seed: Option<u64>,
}

impl MindOptions {
    pub fn solver(&self, stop: &Stop, language: Language) -> AutoSolver {
        let solver = self
            .think
            .map_or_else(AutoSolver::default, |think| AutoSolver::new(Some(think).filter(|think| !think.is_zero())));
        let solver = if self.large_tables { solver.with_large_tables() } else { solver };
        let bar = OnceLock::new();
        let report = move |done, total| {
            let bar = bar.get_or_init(|| output::progress_bar(total, language.building_tables()));
            bar.inc(done);
            if bar.position().is_multiple_of(total) {
                bar.finish_and_clear();
            }
        };
        solver.with_cache(Folder::Cache.path()).with_stop(stop.clone()).with_report(Box::new(report))
    }

    pub fn load_weights(&self, language: Language) -> Result<Option<Arc<Network>>> {
        if self.weights.is_some() && self.strategy.is_some_and(|strategy| strategy != Strategy::Ntuple) {
            bail!(language.weights_unused());
        }
        Ok(self.weights.as_deref().map(Network::load).transpose()?.map(Arc::new))
    }

    pub fn player(
        &self,
        strategy: Strategy,
        seed: u64,
        weights: Option<Arc<Network>>,
        stop: &Stop,
    ) -> Box<dyn Player + Send> {
        strategy.player_with(self.think.unwrap_or(USUAL_THINK), seed, weights, stop)
    }

    /// The player that the options name.
    pub fn chosen_player(&self, weights: Option<Arc<Network>>, stop: &Stop) -> Box<dyn Player + Send> {
        self.player(self.strategy.unwrap_or_default(), self.seed.unwrap_or_else(|| fastrand::u64(..)), weights, stop)
    }
}

/// Like `Solver::solve`, with the reason for giving up in the user's language.
pub(super) fn solve(
    solver: &mut AutoSolver,
    puzzle: &Puzzle,
    metric: Metric,
    language: Language,
) -> Result<Solution, SolveError> {
    solver.try_solve(puzzle, metric).map_err(|reason| SolveError::GaveUp(reason.words(language)))
}
