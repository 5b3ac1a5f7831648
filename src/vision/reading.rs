//! What comes out of a screenshot: a board, or the reason for none.

use std::fmt;

use super::model::ModelError;
use crate::grid::{Board, GameKind, Grid, Lattice, Rect};
use crate::language::tr;

/// What is known about the board beforehand. Whatever is left out is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// Which game it is.
    pub game: Option<GameKind>,
    /// How many rows and columns it has.
    pub grid: Option<Grid>,
    /// Roughly where it is: a few percent off, or past the screen's edge, will do.
    pub bounds: Option<Rect>,
}

/// A board that was read with confidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(crate) game: GameKind,
    pub(crate) lattice: Lattice,
    pub(crate) board: Board,
    pub(crate) certainties: Vec<f32>,
    pub(crate) confidence: f32,
}

impl Reading {
    /// Which game it is.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// The numbers.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the cells are. Dividing it evenly by the grid gives each cell.
    pub fn bounds(&self) -> Rect {
        self.lattice.area.rounded()
    }

    /// An estimate of the chance that every cell is right. It is at least 0.9.
    pub fn confidence(&self) -> f32 {
        self.confidence
    }

    /// The cells that were least clear.
    pub(crate) fn doubtful_cells(&self) -> Vec<usize> {
        (0..self.certainties.len()).filter(|&cell| self.certainties[cell] < 0.99).collect()
    }
}

/// Why no board was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Nothing on the screen looks like a grid of tiles.
    NoGrid,
    /// The bounds that were given lie off the screen.
    OffScreen,
    /// The grid is outside the limits, or is not the one asked for.
    WrongGrid,
    /// A grid was seen, but not clearly enough where it ends.
    UnclearEdges,
    /// The grid is a keypad, a calendar or a menu.
    NotAGame,
    /// A dialog covers the board, or a tile is moving. Looking again may help.
    NotNow,
    /// Some cells are unclear, or break the game's rules.
    UnclearCells,
    /// A model failed.
    Model(ModelError),
}

/// No board was read. The message says what was seen instead, and what to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub(crate) cause: Cause,
    pub(crate) lattice: Option<Lattice>,
    /// Each cell as it reads with no rules to help.
    pub(crate) seen: Vec<Option<u32>>,
    pub(crate) doubtful: Vec<usize>,
}

impl Refusal {
    /// The kind of refusal.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(crate) fn is_mostly_numbers(&self) -> bool {
        2 * self.seen.iter().flatten().filter(|&&value| value != 0).count() > self.seen.len()
    }

    /// What was seen, without the advice.
    pub(crate) fn finding(&self) -> String {
        let place = self.lattice.map_or_else(String::new, |Lattice { grid, area }| {
            tr!("the {grid} grid at {}", "位于 {} 的 {grid} 网格", area.rounded())
        });
        let cells = self.describe_cells();
        match &self.cause {
            Cause::NoGrid => tr!("nothing looks like a grid of tiles", "没有看到由方块组成的网格"),
            Cause::OffScreen => tr!("the bounds lie off the screen", "边界在屏幕之外"),
            Cause::WrongGrid => tr!(
                "{place} is not the grid asked for, or is over the limit of 10x10 (8x8 for 2048)",
                "{place}不是指定的尺寸，或超过 10x10 的上限（2048 为 8x8）"
            ),
            Cause::UnclearEdges => tr!("it is unclear where {place} ends", "看不清{place}的边缘"),
            Cause::NotAGame => tr!("{place} looks like a keypad, calendar or menu", "{place}像是键盘、日历或菜单"),
            Cause::NotNow => tr!(
                "not now: {place} is covered, or a tile is moving{cells}",
                "暂时不行：{place}被遮挡，或有方块在移动{cells}"
            ),
            Cause::UnclearCells => tr!("{place} is not clearly either game{cells}", "{place}看不出是哪种游戏{cells}"),
            Cause::Model(error) => error.to_string(),
        }
    }

    fn describe_cells(&self) -> String {
        let Some(Lattice { grid, .. }) = self.lattice.filter(|_| !self.doubtful.is_empty()) else {
            return String::new();
        };
        let cell = |seen: &Option<u32>| seen.map_or("?".to_owned(), |value| value.to_string());
        let rows: Vec<String> =
            self.seen.chunks(grid.cols()).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect();
        let place = |&cell: &usize| format!("({},{})", grid.row_col(cell).0 + 1, grid.row_col(cell).1 + 1);
        let places = self.doubtful.iter().take(8).map(place).chain((self.doubtful.len() > 8).then(|| "…".to_owned()));
        let places = places.collect::<Vec<_>>().join(" ");
        tr!(
            "; it reads {}, with doubt at (row,column) {places}",
            "；读作 {}，存疑的（行,列）：{places}",
            rows.join("/")
        )
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!(
            "no board found: {}. If a board is in plain view, mark it with `tilepilot calibrate --pick`",
            "没有找到棋盘：{}。如果棋盘就在画面上，请用 `tilepilot calibrate --pick` 标出它",
            self.finding()
        ))
    }
}

impl std::error::Error for Refusal {}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self { cause, lattice: None, seen: Vec::new(), doubtful: Vec::new() }
    }
}

impl From<ModelError> for Refusal {
    fn from(error: ModelError) -> Self {
        Cause::Model(error).into()
    }
}
