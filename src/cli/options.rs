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
use crate::agent::Settings;
use crate::games::sliding::{AutoSolver, Goal, Metric, Solver};
use crate::games::twenty48::ntuple::Network;
use crate::games::twenty48::{Player, Rule, Strategy, USUAL_THINK};
use crate::games::{Controls, GameName, MAX_SIDE, twenty48};
use crate::grid::{Board, Grid, Point, Rect, text};
use crate::messages::help as words;
use crate::messages::{Language, Phrase, Words};
use crate::perception::{LabelledButton, Role};
use crate::profile::{self, NamedButton, NamedProfile, Profile};
use crate::store::Folder;
use crate::vision::{Hints, Reader, Reading, Refusal, TileHints};
use crate::{Screenshot, Stop};

/// 8000 hours, or about a year, which keeps sums of times far from overflowing.
const MAX_SECONDS: f64 = 8000.0 * 3600.0;
/// Short enough that a hint follows its frame within 200 ms.
const HINT_THINK: Duration = Duration::from_millis(120);

/// Parses one of a few names, which help and completions then list.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let choose =
        move |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown");
    PossibleValuesParser::new(choices.map(|choice| choice.0)).try_map(choose)
}

pub(super) fn game() -> impl TypedValueParser<Value = GameName> {
    one_of(crate::games::BUILT_IN.map(|game| (game.name(), game.name())))
}

pub(super) fn controls() -> impl TypedValueParser<Value = Controls> {
    one_of(Controls::ALL.map(|controls| (controls.name(), controls)))
}

fn time(text: &str, unit: f64) -> Result<Duration, Phrase> {
    let seconds = text::plain(text)
        .parse()
        .ok()
        .map(|count: f64| count * unit)
        .filter(|seconds| (0.0..MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(Phrase(Language::give_a_time))
}

pub(super) fn seconds(text: &str) -> Result<Duration, Phrase> {
    time(text, 1.0)
}

pub(super) fn milliseconds(text: &str) -> Result<Duration, Phrase> {
    time(text, 1e-3)
}

/// As in `8h`, `90m` or `1h30m`. A bare number is refused, since it could mean any of those.
pub(super) fn duration(text: &str) -> Result<Duration, Phrase> {
    let span: Option<jiff::SignedDuration> = text::plain(text).to_lowercase().parse().ok();
    match span.and_then(|span| Duration::try_from(span).ok()) {
        Some(duration) if !duration.is_zero() && duration.as_secs_f64() <= MAX_SECONDS => Ok(duration),
        _ => Err(Phrase(Language::give_a_duration)),
    }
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

pub(super) fn button(text: &str) -> Result<(Role, NamedButton), Box<dyn Error + Send + Sync>> {
    let plain = text::plain(text);
    let (role, button) = match plain.split_once('=') {
        Some(("start", button)) => (Role::Start, button),
        Some(("restart", button)) => (Role::Restart, button),
        Some(("next", button)) => (Role::Next, button),
        Some(("continue", button)) => (Role::Continue, button),
        _ => return Err(Phrase(Language::give_a_button).into()),
    };
    let button = button.parse()?;
    if let NamedButton::Labelled(label) = &button
        && LabelledButton::at(Point { x: 0, y: 0 }, label.to_lowercase()).is_forbidden()
    {
        return Err(Phrase(Language::button_is_never_pressed).into());
    }
    Ok((role, button))
}

#[derive(Args, Default)]
#[command(next_help_heading = words::BOARD_HEADING)]
pub(super) struct BoardOptions {
    #[arg(long, value_parser = game(), help = words::GAME)]
    pub game: Option<GameName>,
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
    pub reader: Arc<Reader>,
    pub given: Hints,
    pub profile: Option<NamedProfile>,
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
        let most = if self.game == Some(twenty48::NAME) { twenty48::MAX_SIDE } else { MAX_SIDE };
        if let Some(grid) = self.grid.or(self.cells.as_ref().map(Board::grid)).filter(|grid| grid.longer_side() > most)
        {
            bail!(language.grid_over_limit(grid, most));
        }
        Ok(Vision {
            profile: self.profile.as_deref().map(profile::load).transpose()?,
            reader: Arc::new(reader),
            language,
            cells: self.cells.clone(),
            picture: self.picture.as_ref().map(Screenshot::open).transpose()?,
            given: Hints { game: self.game, grid: self.grid, bounds: self.bounds },
        })
    }
}

impl Vision {
    /// With nothing known of the board but the profile.
    pub fn new(reader: Arc<Reader>, profile: Option<NamedProfile>, language: Language) -> Self {
        Self { reader, given: Hints::default(), profile, cells: None, picture: None, language }
    }

    /// What an agent is told of the board and its goal. Options beat the profile.
    pub fn settings(&self, solver: &SolverOptions, profile: &Profile) -> Settings {
        Settings {
            hints: profile.hints(self.given),
            goal: solver.goal.clone().or(profile.goal.clone()),
            metric: solver.metric.unwrap_or_default(),
            rule: solver.rule,
            cells: self.cells.clone(),
            picture: self.picture.clone(),
            templates: profile.faces.clone(),
            likely_controls: profile.controls,
            ..Settings::default()
        }
    }

    pub fn tile_hints(&self) -> TileHints<'_> {
        let templates = match (&self.profile, &self.cells) {
            (Some(named), None) => named.profile.faces.as_ref(),
            _ => None,
        };
        TileHints {
            cells: self.cells.as_ref(),
            picture: self.picture.as_ref().map(|picture| &picture.0),
            templates,
            may_guess: false,
        }
    }

    /// Reads by what the user gave or calibrated, and failing that by the faces that play has learned.
    pub fn read(&self, screenshot: &Screenshot, hints: Hints) -> Result<Reading, Refusal> {
        let result = self.reader.read_with(screenshot, hints, self.tile_hints());
        if result.is_err()
            && self.cells.is_none()
            && let Some(learned) = self.profile.as_ref().and_then(|named| named.learned.faces.as_ref())
        {
            return self
                .reader
                .read_with(screenshot, hints, TileHints { templates: Some(learned), ..self.tile_hints() })
                .or(result);
        }
        result
    }

    /// The profile that was asked for, in this screenshot's pixels. With none it is empty.
    pub fn fitted_profile(&self, screenshot: &Screenshot) -> Result<Profile> {
        let Some(named) = &self.profile else { return Ok(Profile::default()) };
        let fitted = profile::fit_asked_for(named, screenshot, &self.reader, self.given);
        fitted.map_err(|fault| anyhow!(self.language.profile_misfit(&named.name, fault.words(self.language))))
    }

    /// The same, with a note if the board is no longer where the profile has it.
    pub fn profile_for(&self, screenshot: &Screenshot) -> Result<Profile> {
        let fitted = self.fitted_profile(screenshot)?;
        if let Some(NamedProfile { name, profile, .. }) = &self.profile
            && profile.bounds.is_some()
            && fitted.bounds.is_none()
        {
            output::note(&self.language.profile_outdated(output::printable(name)));
        }
        Ok(fitted)
    }

    pub fn hints_for(&self, screenshot: &Screenshot) -> Result<Hints> {
        Ok(self.profile_for(screenshot)?.hints(self.given))
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = words::SOLVER_HEADING)]
pub(super) struct SolverOptions {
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

impl SolverOptions {
    pub fn solver(&self, stop: &Stop, language: Language) -> AutoSolver {
        let solver = self
            .think
            .map_or_else(AutoSolver::default, |think| AutoSolver::new(Some(think).filter(|think| !think.is_zero())));
        let mut solver = if self.large_tables { solver.with_large_tables() } else { solver };
        solver.set_stop(stop);
        let bar = OnceLock::new();
        let report = move |done, total| {
            let bar = bar.get_or_init(|| output::progress_bar(total, language.building_tables()));
            bar.inc(done);
            if bar.position().is_multiple_of(total) {
                bar.finish_and_clear();
            }
        };
        solver.with_cache(Folder::Cache.path()).with_report(Box::new(report))
    }

    /// A person is waiting for each answer.
    pub fn hint_solver(&self, stop: &Stop, language: Language) -> AutoSolver {
        Self { think: self.think.or(Some(HINT_THINK)), ..self.clone() }.solver(stop, language)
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
