//! What can be wrong with typed text.

/// Text that is not a valid board, grid, point or boundary. The message says what to write instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError(pub(crate) Mistake);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    NotAGrid(String),
    GridOutsideLimits { rows: usize, cols: usize },
    NotAPoint(String),
    NotBounds(String),
    EmptyBounds { rect: String },
    TooLong,
    NotText,
    UnclosedList,
    NumberedLine { number: u32 },
    NotATile(String),
    RunTogether(u32),
    NotSquare { count: usize },
    UnevenRow { row: usize, cells: usize, cols: usize },
    WrongCellCount { grid: String, wanted: usize, given: usize },
    WrongGrid { found: String, grid: String },
    NotAGame(String),
    NotAGoal(String),
    GoalLacksTile { missing: usize, grid: String, last: usize },
    NotARule { text: String, names: String },
    NotControls { text: String, names: String },
}
