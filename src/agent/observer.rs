//! Turns a device's frame into a look: what is in front, the board, and what has come up around it.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::{RgbImage, imageops};

use super::buttons::ButtonScreen;
use super::game_app::GameApp;
use super::look::{BoardView, Look, ObservedBoard, ReadRequest};
use super::next_tile::NextTile;
use super::problem::Problem;
use super::settings::{NamedButton, Settings};
use super::tracker::BoardTracker;
use crate::Screenshot;
use crate::device::{Content, Frame, PageBoard};
use crate::games::{Round, twenty48};
use crate::grid::{Area, Board, Lattice, Rect};
use crate::perception::{self, Change, Condition, LabelledButton, MoveSign, Role};
use crate::vision::Reader;

/// How much beyond the cells is logged, as a share of a cell. Reading looks a little past them.
pub(crate) const MARGIN: f32 = 0.3;
/// A little more is captured, so that rounding never shows in the log.
const CAPTURED_MARGIN: f32 = 0.35;

/// An earlier frame, with the board that it showed.
#[derive(Clone)]
struct Snapshot {
    screenshot: Arc<Screenshot>,
    lattice: Lattice,
    board: Board,
}

pub(super) struct Observer<'a> {
    pub tracker: BoardTracker<'a>,
    reader: &'a Reader,
    named_buttons: BTreeMap<Role, NamedButton>,
    app: GameApp,
    /// The whole screen with no dialog on it. What differs from this has come up since.
    in_play: Option<Snapshot>,
    /// The last whole screen that showed a board.
    last_whole: Option<Snapshot>,
    /// The last frame of any extent that showed a board in full light.
    last_clear: Option<Snapshot>,
    next_tile: NextTile,
}

impl<'a> Observer<'a> {
    pub fn new(reader: &'a Reader, settings: &Settings) -> Self {
        Self {
            tracker: BoardTracker::new(reader, settings),
            reader,
            named_buttons: settings.buttons.clone(),
            app: GameApp::default(),
            in_play: None,
            last_whole: None,
            last_clear: None,
            next_tile: NextTile::default(),
        }
    }

    /// A game has begun on the last frame, so that is how its screen looks.
    pub fn begin_game(&mut self) {
        self.in_play = self.last_whole.clone();
    }

    /// The part of the screen that a look needs, if not all of it.
    pub fn part_for(&self, focus: &ReadRequest) -> Option<Rect> {
        let lattice = focus.lattice()?;
        let is_whole = focus.is_whole_screen() || self.next_tile.needs_whole_screen();
        (!is_whole).then(|| lattice.area.grown(0.0, CAPTURED_MARGIN * lattice.pitch().1).rounded())
    }

    /// The tile that the move from this board will deal, if the screen shows it.
    pub fn next_tile(&mut self, round: &dyn Round, board: &Board) -> Option<u32> {
        let last = self.last_clear.as_ref().filter(|last| last.board == *board)?;
        self.next_tile.follow(round, board, &last.screenshot.0, last.lattice.area)
    }

    pub fn look(&mut self, frame: Frame, focus: &ReadRequest, reads_buttons: bool) -> Look {
        let Frame { taken_at, foreground, is_streamed, content } = frame;
        let bare = |sight| Look { is_streamed, ..Look::bare(sight, taken_at) };
        let screenshot = match content {
            Content::Pixels(screenshot) => Arc::new(screenshot),
            Content::Page(PageBoard { board, score, is_won }) => {
                return bare(BoardView::Board(ObservedBoard {
                    page_score: score,
                    is_won,
                    ..ObservedBoard::new(twenty48::NAME, board, None)
                }));
            }
        };
        if let Some(problem) = self.app.absence(&foreground, &screenshot) {
            return bare(BoardView::Hidden(problem));
        }
        let sight = self.tracker.read(&screenshot, focus, is_streamed);
        let mut sight = sight.unwrap_or_else(|refusal| BoardView::Hidden(Problem::NoBoard(refusal)));
        if let (BoardView::Board(seen), ReadRequest::Anywhere { .. }) = (&mut sight, focus)
            && self.is_under_request(seen, &screenshot)
        {
            seen.condition = Condition::MaybeOverlaid;
        }
        if let Some(problem) = self.app.follow(foreground, &sight) {
            return bare(BoardView::Hidden(problem));
        }
        let mut look = Look { screenshot: Some(screenshot.clone()), ..bare(sight) };
        look.lattice = look.seen().map_or(focus.lattice(), |seen| seen.lattice);
        if let ReadRequest::Aftermath(_, expected) = focus {
            look.last_move = self.move_sign(&screenshot, expected);
            look.surroundings = self.surroundings(&screenshot);
        }
        if let Some(seen) = look.seen() {
            self.remember(seen, &screenshot, focus);
        }
        if !focus.is_whole_screen() {
            return look;
        }
        let is_compared = reads_buttons || look.seen().is_none();
        let in_play = if is_compared { self.screen_in_play() } else { None };
        let is_behind =
            |(earlier, board): &(RgbImage, Area)| perception::is_game_behind(&screenshot.0, earlier, *board);
        look.shows_game = look.seen().is_some() || in_play.as_ref().is_some_and(is_behind);
        if reads_buttons {
            let screen = ButtonScreen {
                image: &screenshot.0,
                in_play: in_play.as_ref().map(|(earlier, _)| earlier),
                shows_game: look.shows_game,
                plain_cells: look.seen().map(plain_cells).unwrap_or_default(),
            };
            look.labels =
                screen.safe_buttons(&self.reader.buttons(&screenshot).unwrap_or_default(), &self.named_buttons);
        }
        look
    }

    fn remember(&mut self, seen: &ObservedBoard, screenshot: &Arc<Screenshot>, focus: &ReadRequest) {
        let Some(lattice) = seen.lattice else { return };
        let snapshot = Snapshot { screenshot: screenshot.clone(), lattice, board: seen.board.clone() };
        if focus.is_whole_screen() {
            // A screen that has turned is laid out anew.
            if self.in_play.as_ref().is_none_or(|in_play| in_play.screenshot.size() != screenshot.size()) {
                self.in_play = Some(snapshot.clone());
            }
            self.last_whole = Some(snapshot.clone());
        }
        if seen.condition != Condition::Dimmed {
            self.last_clear = Some(snapshot);
        }
    }

    /// A sheet in a dark theme is not bright, so it is known by its buttons.
    fn is_under_request(&self, seen: &ObservedBoard, screenshot: &Screenshot) -> bool {
        seen.lattice.is_some_and(|lattice| perception::is_dull(&screenshot.0, lattice.area))
            && self.reader.buttons(screenshot).unwrap_or_default().iter().any(LabelledButton::asks_permission)
    }

    /// The game's screen with no dialog on it and its board as it was last seen, and where that board is.
    fn screen_in_play(&self) -> Option<(RgbImage, Area)> {
        let Snapshot { screenshot, lattice, .. } = self.in_play.as_ref()?;
        let mut image = screenshot.0.clone();
        if let Some(last) = self.last_clear.as_ref().filter(|last| last.screenshot.size() == screenshot.size()) {
            let Rect { left, top, right, bottom } =
                last.lattice.area.intersection(Area::of_size(screenshot.size())).rounded();
            let board = imageops::crop_imm(
                &last.screenshot.0,
                left as u32,
                top as u32,
                right.abs_diff(left),
                bottom.abs_diff(top),
            );
            imageops::replace(&mut image, &*board, left.into(), top.into());
        }
        Some((image, lattice.area))
    }

    fn move_sign(&self, screenshot: &Screenshot, expected: &Board) -> MoveSign {
        self.last_clear.as_ref().map_or(MoveSign::Unknown, |Snapshot { screenshot: earlier, lattice, board }| {
            perception::move_sign(&screenshot.0, &earlier.0, *lattice, board, expected)
        })
    }

    /// A large change since the game began, or else any change since the last look.
    fn surroundings(&self, screenshot: &Screenshot) -> Change {
        let since = |earlier: &Option<Snapshot>| {
            earlier.as_ref().map_or(Change::None, |earlier| {
                perception::change_around(&screenshot.0, &earlier.screenshot.0, earlier.lattice.area)
            })
        };
        if since(&self.in_play) == Change::Large { Change::Large } else { since(&self.last_whole) }
    }
}

fn plain_cells(seen: &ObservedBoard) -> Vec<Area> {
    let cells = seen.lattice.iter().flat_map(|lattice| lattice.cells()).enumerate();
    let is_plain = |cell: &usize| seen.condition == Condition::Clear && !seen.obscured.contains(cell);
    cells.filter(|(cell, _)| is_plain(cell)).map(|(_, area)| area).collect()
}
