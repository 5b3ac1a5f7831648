//! Mistakes in typed text.

use super::language::{Language, Words, english_errors, say};
use crate::grid::{Mistake, NotationError};

english_errors!(NotationError);

impl Words for NotationError {
    fn words(&self, language: Language) -> String {
        match &self.0 {
            Mistake::NotAGrid(text) => say!(
                language,
                "{text:?} is not a grid: write ROWSxCOLS, as in 4x4",
                "{text:?} 不是棋盘尺寸：请写成 行x列，如 4x4"
            ),
            Mistake::GridOutsideLimits { rows, cols } => say!(
                language,
                "a {rows}x{cols} grid is outside the limits: use 2x2 to 32x32",
                "{rows}x{cols} 的棋盘超出范围：请用 2x2 到 32x32"
            ),
            Mistake::NotAPoint(text) => say!(
                language,
                "{text:?} is not a point: write X,Y in pixels, as in 540,1330",
                "{text:?} 不是坐标：请写成像素 X,Y，如 540,1330"
            ),
            Mistake::NotBounds(text) => say!(
                language,
                "{text:?} is not a boundary: write LEFT,TOP,RIGHT,BOTTOM in pixels, as in 30,550,1050,1570",
                "{text:?} 不是边界：请写成像素 左,上,右,下，如 30,550,1050,1570"
            ),
            Mistake::EmptyBounds { rect } => say!(
                language,
                "the bounds {rect} enclose nothing on a screen: give LEFT,TOP,RIGHT,BOTTOM, not a width and height",
                "边界 {rect} 没有围住屏幕上的区域：请给出 左,上,右,下，而不是宽和高"
            ),
            Mistake::TooLong => {
                say!(language, "the board's text is over the limit of 1 MB", "棋盘文本超过 1 MB 的上限")
            }
            Mistake::NotText => say!(
                language,
                "this is not text: save boards as UTF-8, and give a screenshot a name such as shot.png",
                "这不是文本：棋盘请存为 UTF-8，截图请用 shot.png 这样的文件名"
            ),
            Mistake::UnclosedList => say!(
                language,
                "a [ is never closed: write a list such as [[1,2,3],[4,5,6],[7,0,8]]",
                "有 [ 没有闭合：列表请写成 [[1,2,3],[4,5,6],[7,0,8]] 这样"
            ),
            Mistake::NumberedLine { number } => say!(
                language,
                "the line has one number too many, and the {number} at its start looks like a line number: remove the line numbers",
                "这一行多了一个数字，开头的 {number} 像是行号：请去掉行号"
            ),
            Mistake::NotATile(word) => say!(
                language,
                "{word:?} is not a tile: write whole numbers, with 0 for an empty cell",
                "{word:?} 不是数字块：请写整数，空格写 0"
            ),
            Mistake::RunTogether(number) => say!(
                language,
                "the board does not come out even, and {number} looks like two tiles run together: put a space between them",
                "棋盘的格数不对，而 {number} 像是两个数字连在了一起：请在中间加空格"
            ),
            Mistake::NotSquare { count } => say!(
                language,
                "{} numbers do not make a square board: split the rows with /, as in \"1 2 3/4 5 6/7 0 8\"",
                "{} 个数字排不成正方形棋盘：请用 / 分行，如 \"1 2 3/4 5 6/7 0 8\"",
                count
            ),
            Mistake::UnevenRow { row, cells, cols } => say!(
                language,
                "row {} has {} cells and row 1 has {cols}: write 0 for an empty cell",
                "第 {} 行有 {} 格，而第 1 行有 {cols} 格：空格请写 0",
                row,
                cells
            ),
            Mistake::WrongCellCount { grid, wanted, given } => say!(
                language,
                "a {grid} board has {wanted} cells, but {given} were given",
                "{grid} 的棋盘有 {wanted} 格，但给出了 {given} 格"
            ),
            Mistake::WrongGrid { found, grid } => say!(
                language,
                "the board is {}, not {grid}: correct it or leave out --grid",
                "棋盘是 {}，不是 {grid}：请更正，或去掉 --grid",
                found
            ),
            Mistake::NotAGame(text) => say!(
                language,
                "{text:?} is not a game: use sliding or 2048",
                "{text:?} 不是游戏名：请用 sliding 或 2048"
            ),
            Mistake::NotAGoal(text) => say!(
                language,
                "{text:?} is not a goal: use classic, blank-first, snake, spiral, descending or a board",
                "{text:?} 不是目标：请用 classic、blank-first、snake、spiral、descending 或一个棋盘"
            ),
            Mistake::GoalLacksTile { missing, grid, last } => missing_tile(language, *missing, grid, *last),
            Mistake::NotARule { text, names } => {
                say!(language, "{text:?} is not a rule: use one of {names}", "{text:?} 不是规则：请用 {names} 之一")
            }
            Mistake::NotControls { text, names } => say!(
                language,
                "{text:?} is not a kind of controls: use one of {names}",
                "{text:?} 不是操作方式：请用 {names} 之一"
            ),
        }
    }
}

pub(super) fn missing_tile(language: Language, missing: usize, grid: &str, last: usize) -> String {
    say!(
        language,
        "{missing} is missing: a {grid} sliding board holds 1 to {last} once each, and 0 for the blank",
        "缺少 {missing}：{grid} 的华容道棋盘应有 1 到 {last} 各一个，空格写 0"
    )
}
