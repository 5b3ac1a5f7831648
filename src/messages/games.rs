//! What the games object to.

use super::language::{Language, Words, english_errors, say};
use super::notation::missing_tile;
use crate::games::sliding::dataset::{Excess, MAX_GIGABYTES, TooLarge};
use crate::games::sliding::{Goal, Shortage, SolveError, WrongSolution};
use crate::games::{IllegalBoard, Illegality};
use crate::grid::Grid;

english_errors!(IllegalBoard, SolveError, WrongSolution, TooLarge);

impl Words for IllegalBoard {
    fn words(&self, language: Language) -> String {
        match self.0 {
            Illegality::MissingTile { missing, instead, grid } => {
                let rule = missing_tile(language, missing, &grid.to_string(), grid.cell_count() - 1);
                if (instead as usize) < grid.cell_count() {
                    say!(language, "{instead} is there twice, and {rule}", "{instead} 出现了两次，而且{rule}")
                } else {
                    say!(language, "{instead} is too high, and {rule}", "{instead} 太大了，而且{rule}")
                }
            }
            Illegality::GoalOfOtherGrid { goal, grid } => say!(
                language,
                "the goal is {} but the board is {grid}: give a --goal of the same grid",
                "目标是 {}，而棋盘是 {grid}：请用尺寸相同的 --goal",
                goal
            ),
            Illegality::TooLarge(grid) => {
                say!(language, "a 2048 board is at most 8x8, not {grid}", "2048 棋盘最大为 8x8，不能是 {grid}")
            }
            Illegality::NotInRule { tile, ref rule } => say!(
                language,
                "{tile} is no tile under the rule {rule}: correct it, or leave out --rule",
                "规则 {rule} 里没有 {tile} 这个数字块：请更正，或去掉 --rule"
            ),
            Illegality::NotATile(tile) => say!(
                language,
                "{tile} is not a 2048 tile: use 2, 4, 8 and so on, with 0 for an empty cell",
                "{tile} 不是 2048 的数字块：请用 2、4、8 等，空格写 0"
            ),
        }
    }
}

impl Words for SolveError {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Illegal(illegal) => illegal.words(language),
            Self::Unsolvable { reachable } => unsolvable(language, reachable),
            Self::ProofOutOfReach(grid) => say!(
                language,
                "proving the shortest solution of this {grid} board is out of reach: give a time, as in --think 1000",
                "无法证明这个 {grid} 棋盘的最短解：请给出时间，如 --think 1000"
            ),
            Self::NoRoomForTables(shortage) => shortage.words(language),
            Self::GaveUp(reason) => reason.clone(),
        }
    }
}

fn unsolvable(language: Language, reachable: &[Goal]) -> String {
    let cause = say!(
        language,
        "this board is unsolvable: two tiles are swapped against the goal",
        "这个棋盘无解：相对目标有两块被对调了"
    );
    if reachable.is_empty() {
        return say!(language, "{cause}. Check the numbers, or shuffle again", "{cause}。请核对数字，或重新打乱");
    }
    let goals: Vec<String> = reachable.iter().map(|goal| format!("--goal {goal}")).collect();
    let goals = goals.join(&say!(language, " or ", " 或 "));
    say!(
        language,
        "{cause}. Check the numbers; if the game wants another order, it can be solved with {}",
        "{cause}。请核对数字；如果游戏要求别的顺序，可以用 {} 求解",
        goals
    )
}

impl Words for Shortage {
    fn words(&self, language: Language) -> String {
        let megabytes = |bytes: &u64| bytes.div_ceil(1_000_000);
        match self {
            Self::Memory { needed, free: None } => say!(
                language,
                "the system refused {} MB of memory for the tables: close other programs, and do without --large-tables",
                "系统拒绝为表分配 {} MB 内存：请关闭其他程序，并且不要用 --large-tables",
                megabytes(needed)
            ),
            Self::Memory { needed, free: Some(free) } => say!(
                language,
                "building the large tables takes {} MB of memory, and {} MB are free: close other programs, or leave out --large-tables",
                "生成大表需要 {} MB 内存，而现在只有 {} MB 可用：请关闭其他程序，或去掉 --large-tables",
                megabytes(needed),
                megabytes(free)
            ),
            Self::Disk { needed, free, folder } => say!(
                language,
                "the large tables take {} MB in {}, and {} MB are free there: make room, or leave out --large-tables",
                "大表需要 {} MB，而 {} 只有 {} MB 可用：请腾出空间，或去掉 --large-tables",
                megabytes(needed),
                folder.display(),
                megabytes(free)
            ),
        }
    }
}

impl Words for WrongSolution {
    fn words(&self, language: Language) -> String {
        let board = &self.0;
        say!(language, "the solver's moves do not solve {board}", "求解器给出的走法解不开 {board}")
    }
}

impl Words for TooLarge {
    fn words(&self, language: Language) -> String {
        match self.0 {
            Excess::Cells => say!(
                language,
                "data sets are limited to grids of 25 cells, such as 5x5",
                "数据集最多支持 25 格，如 5x5"
            ),
            Excess::Memory { grid, deepest } => say!(
                language,
                "that many {grid} positions may need over {MAX_GIGABYTES} GB of memory: use --depth {deepest} or less",
                "这么多 {grid} 局面可能需要超过 {MAX_GIGABYTES} GB 内存：请用 --depth {deepest} 或更小"
            ),
        }
    }
}

/// What a game is called, with its grid.
pub(crate) fn title(language: Language, game: &str, grid: Grid) -> String {
    match game {
        "sliding" => say!(language, "sliding puzzle, {grid}", "数字华容道，{grid}"),
        _ => say!(language, "{game}, {grid}", "{game}，{grid}"),
    }
}
