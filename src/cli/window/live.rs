//! Turns the agent's events into what every open page shows of the run.

use serde::Serialize;

use super::phones::Source;
use super::screen::LiveScreen;
use super::wording::Failure;
use crate::agent::{Event, Look, Outcome, Report};
use crate::cli::adviser::Advice;
use crate::cli::options::SolverOptions;
use crate::cli::solution::{self, Rival, Step};
use crate::cli::view::{GameProgress, Tally, results};
use crate::games::{FIRST_UNNAMED, GameName, Plan, TileStyle};
use crate::grid::{Board, Grid, Lattice, Rect};
use crate::messages::{Language, Text, title};

/// How many of the next steps are drawn on the screen.
const MAX_STEPS_SHOWN: usize = 4;
/// Only the latest games of a long run are listed.
const MAX_RESULTS: usize = 20;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    #[default]
    Idle,
    Running,
    Paused,
    Stopping,
}

/// The run under way, or else the last one.
#[derive(Clone, Default, Serialize)]
pub(super) struct Live {
    /// How many runs have begun.
    pub number: u64,
    pub phase: Phase,
    pub source: Option<Source>,
    pub by_hand: bool,
    /// The name of its log.
    pub log: Option<String>,
    /// What it waits for, or why it could not begin.
    pub problem: Option<Failure>,
    /// Whether it was stopped because its page was closed.
    pub is_abandoned: bool,
    game: Option<GameName>,
    title: Option<Text>,
    board: Option<BoardOverlay>,
    /// Whether the phone shows something else than the picture, such as another app.
    is_screen_stale: bool,
    /// Whether the tiles show the numbers by which the steps name them.
    has_numbers: bool,
    steps: Vec<Step>,
    rivals: Vec<Rival>,
    moves: u64,
    moves_left: Option<usize>,
    score: Option<u64>,
    best_tile: Option<u32>,
    /// How much of the game is done, from 0 to 1.
    share_done: Option<f64>,
    /// Which game this is, the time so far and the time left; or the summary of several games.
    details: Option<Text>,
    results: Vec<GameResult>,
    #[serde(skip)]
    pub screen: LiveScreen,
}

/// A board's place on the screen, and what was read there.
#[derive(Clone, Serialize)]
pub(super) struct BoardOverlay {
    bounds: Rect,
    grid: Grid,
    /// Empty if it was not read. A tile whose rank is not known yet has no number.
    cells: Vec<Option<u32>>,
}

#[derive(Clone, Serialize)]
struct GameResult {
    outcome: Outcome,
    words: Text,
    problem: Option<Failure>,
}

/// What following a run takes, besides what is shown.
pub(super) struct Follower<'a> {
    options: &'a SolverOptions,
    progress: GameProgress,
    board: Option<Board>,
    /// The moves that are still to be made from that board.
    plan: Option<Plan>,
}

impl BoardOverlay {
    pub fn new(lattice: Lattice, board: Option<&Board>) -> Self {
        let cells = board.map_or(&[][..], Board::cells).iter();
        let cells = cells.map(|&value| (value < FIRST_UNNAMED).then_some(value)).collect();
        Self { bounds: lattice.area.rounded(), grid: lattice.grid, cells }
    }
}

impl<'a> Follower<'a> {
    pub fn new(options: &'a SolverOptions) -> Self {
        Self { options, progress: GameProgress::new(Language::English), board: None, plan: None }
    }

    pub fn update(&mut self, live: &mut Live, event: &Event, tally: &Tally) {
        self.progress.update(event);
        match event {
            Event::Looked(look) => self.show_look(live, look),
            Event::Began { game, board, .. } => {
                (self.board, self.plan) = (Some(board.clone()), None);
                live.game = Some(game);
                live.title = Some(Text::of(|language| title(language, game, board.grid())));
                (live.moves, live.moves_left, live.share_done) = (0, None, None);
                (live.score, live.best_tile, live.problem) = (None, None, None);
            }
            Event::Planned { plan, .. } => {
                self.plan = Some(plan.clone());
                live.problem = None;
                self.show_plan(live);
            }
            Event::Moved { board, moves, total, score, .. } => {
                self.board = Some(board.clone());
                let rest = self.plan.as_ref().and_then(|plan| plan.moves().strip_prefix(&moves[..]));
                self.plan = rest.map(|rest| Plan::new(rest.to_vec()));
                (live.moves, live.score, live.problem) = (*total, *score, None);
                if score.is_some() {
                    show_tiles(live, board, tally.until());
                }
                self.show_plan(live);
            }
            Event::Touched { has_failed: false, .. } => live.problem = None,
            Event::Waiting(problem) => live.problem = Some(problem.into()),
            Event::Ended(report) => show_end(live, report),
            _ => {}
        }
        live.details = Some(Text::of(|language| match event {
            Event::Ended(_) => tally.summary(language).unwrap_or_default(),
            _ => self.progress_words(tally, language),
        }));
    }

    fn progress_words(&self, tally: &Tally, language: Language) -> String {
        let mut parts = tally.progress(language);
        if let Some(tile) = tally.until()
            && let Some(left) = self.progress.time_to_reach(tile)
        {
            parts.push(language.time_to_tile(language.rough_duration(left), tile));
        }
        parts.join(" · ")
    }

    fn show_look(&self, live: &mut Live, look: &Look) {
        if let Some(frame) = &look.screenshot {
            live.screen.show(frame.clone());
        }
        live.is_screen_stale = look.screenshot.is_none();
        if let Some(seen) = look.seen() {
            live.has_numbers = seen.faces == TileStyle::Numbers;
        }
        live.board = look.lattice.map(|lattice| BoardOverlay::new(lattice, look.board()));
        // Arrows are drawn only on the board that they were planned for.
        if look.board() == self.board.as_ref() {
            self.show_plan(live);
        } else {
            live.steps.clear();
        }
    }

    fn show_plan(&self, live: &mut Live) {
        live.steps.clear();
        let (Some(plan), Some(board), Some(game)) = (&self.plan, &self.board, live.game) else { return };
        if plan.moves().is_empty() {
            return;
        }
        let advice = Advice::of_plan(plan, board, game, self.options);
        live.steps = solution::steps(board, &advice).take(MAX_STEPS_SHOWN).collect();
        live.rivals = solution::rivals(&advice);
        if let Advice::Solution { moves, .. } = &advice {
            live.moves_left = Some(moves.len());
            live.share_done = Some(live.moves as f64 / (live.moves as f64 + moves.len() as f64));
        }
    }
}

/// Merges keep the sum of the tiles, so that measures the way to a tile.
fn show_tiles(live: &mut Live, board: &Board, until: Option<u32>) {
    let ranked = || board.cells().iter().copied().filter(|&value| value < FIRST_UNNAMED);
    live.best_tile = ranked().max();
    live.share_done = until.map(|tile| (ranked().map(f64::from).sum::<f64>() / f64::from(tile)).min(1.0));
}

fn show_end(live: &mut Live, report: &Report) {
    if live.results.len() == MAX_RESULTS {
        live.results.remove(0);
    }
    live.results.push(GameResult {
        outcome: report.outcome,
        words: Text::of(|language| results::describe(report, language)),
        problem: report.reason.as_ref().map(Failure::from),
    });
    if report.outcome == Outcome::Solved {
        (live.moves_left, live.share_done) = (Some(0), Some(1.0));
    }
    (live.moves, live.problem) = (report.moves, None);
    live.steps.clear();
}
