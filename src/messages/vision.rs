//! Why a screenshot gave no board.

use super::language::{Language, Words, english_errors, say};
use crate::grid::Lattice;
use crate::perception::{ModelFault, Role};
use crate::vision::{Cause, Detail, ModelError, Refusal};

/// Of more doubtful cells than this, only the first are named.
const MAX_NAMED: usize = 8;

english_errors!(Refusal, ModelError);

impl Words for Refusal {
    fn words(&self, language: Language) -> String {
        let advice = match (&self.cause, self.detail) {
            (Cause::CutOff, _) => say!(
                language,
                "Bring all of it into view, or if it is whole, give its size with --grid",
                "请让整个棋盘显示出来；如果它是完整的，请用 --grid 给出尺寸"
            ),
            (_, Some(Detail::TooSmall)) => say!(
                language,
                "Take the screenshot at full size, or make the board larger",
                "请使用原尺寸的截图，或把棋盘放大"
            ),
            (_, Some(Detail::Covered)) => {
                say!(language, "Close what lies on it, and try again", "请关掉盖在上面的东西后重试")
            }
            (_, Some(Detail::Moving)) => say!(language, "Try again once it is at rest", "请等它静止后重试"),
            (_, Some(Detail::Turned)) => say!(language, "Turn the screenshot upright", "请把截图转正"),
            (_, Some(Detail::Unfamiliar | Detail::Unlearned)) => say!(
                language,
                "Close what lies on it, or bring back the look that it had",
                "请关掉盖在上面的东西，或恢复它原来的样子"
            ),
            (_, Some(Detail::UnsurePicture)) => say!(
                language,
                "Give the finished picture with --picture, or let `tilepilot play` try the likeliest",
                "请用 --picture 给出完整的图片，或让 `tilepilot play` 尝试最可能的拼法"
            ),
            (_, Some(Detail::Symbols)) => say!(
                language,
                "`tilepilot play` learns them by playing; or type the board with --cells",
                "`tilepilot play` 可以边玩边学；也可以用 --cells 输入棋盘"
            ),
            (Cause::UnclearCells | Cause::NotAGame | Cause::Obstructed, None) => say!(
                language,
                "If a board is in plain view, type what it shows with --cells, or mark it with `tilepilot calibrate --pick`",
                "如果棋盘就在画面上，请用 --cells 输入它的内容，或用 `tilepilot calibrate --pick` 标出它"
            ),
            (_, None) => say!(
                language,
                "If a board is in plain view, mark it with `tilepilot calibrate --pick`",
                "如果棋盘就在画面上，请用 `tilepilot calibrate --pick` 标出它"
            ),
        };
        say!(language, "no board found: {}. {advice}", "没有找到棋盘：{}。{advice}", finding(self, language))
    }
}

/// What was seen, without the advice.
pub(crate) fn finding(refusal: &Refusal, language: Language) -> String {
    let name =
        |Lattice { grid, area }| say!(language, "the {grid} grid at {}", "位于 {} 的 {grid} 网格", area.rounded());
    let place = refusal.lattice.map_or_else(|| say!(language, "the board", "棋盘"), name);
    let cells = doubts(refusal, language);
    match (&refusal.cause, refusal.detail) {
        (_, Some(Detail::Turned)) => {
            say!(language, "{place} is turned on its side or upside down", "{place}是横着或倒着的")
        }
        (_, Some(Detail::Unfamiliar | Detail::Unlearned)) => say!(
            language,
            "not now: {place} is covered, or its tiles do not look as they did",
            "暂时不行：{place}被遮挡，或方块的样子变了"
        ),
        (_, Some(Detail::UnsurePicture)) => say!(
            language,
            "{place} is a picture puzzle whose pieces fit in more than one way",
            "{place}是拼图，但碎片有不止一种拼法"
        ),
        (_, Some(Detail::Symbols)) => say!(
            language,
            "{place} may be 2048 with symbols, whose ranks one screenshot cannot tell",
            "{place}可能是符号版的 2048，只凭一张截图无法知道它们的大小"
        ),
        (Cause::NoGrid, _) => say!(language, "nothing looks like a grid of tiles", "没有看到由方块组成的网格"),
        (Cause::OffScreen, _) => say!(language, "the bounds lie off the screen", "边界在屏幕之外"),
        (Cause::WrongGrid, _) => say!(
            language,
            "{place} is not the grid asked for, or is over the limit of 10x10 (8x8 for 2048)",
            "{place}不是指定的尺寸，或超过 10x10 的上限（2048 为 8x8）"
        ),
        (Cause::UnclearEdges, _) => say!(language, "it is unclear where {place} ends", "看不清{place}的边缘"),
        (Cause::CutOff, _) => say!(
            language,
            "{place} seems to be cut off by the screen's edge or a sheet",
            "{place}似乎被屏幕边缘或弹层截断了"
        ),
        (Cause::NotAGame, _) => {
            say!(language, "{place} looks like a keypad, calendar or menu", "{place}像是键盘、日历或菜单")
        }
        (Cause::Obstructed, Some(Detail::Covered)) => {
            say!(language, "not now: {place} is covered{cells}", "暂时不行：{place}被遮挡{cells}")
        }
        (Cause::Obstructed, Some(Detail::Moving)) => say!(
            language,
            "not now: a tile seems to be moving in {place}{cells}",
            "暂时不行：{place}里似乎有方块在移动{cells}"
        ),
        (Cause::Obstructed, _) => say!(
            language,
            "not now: {place} is covered, or a tile is moving{cells}",
            "暂时不行：{place}被遮挡，或有方块在移动{cells}"
        ),
        (Cause::UnclearCells, Some(Detail::TooSmall)) => say!(
            language,
            "{place} has a number that is too small to read{cells}",
            "{place}里有数字太小，无法识别{cells}"
        ),
        (Cause::UnclearCells, _) => {
            say!(language, "{place} is not clearly either game{cells}", "{place}看不出是哪种游戏{cells}")
        }
        (Cause::Model(error), _) => error.words(language),
    }
}

/// How the cells read, and which are in doubt.
fn doubts(refusal: &Refusal, language: Language) -> String {
    let (Some(Lattice { grid, .. }), [_, ..]) = (refusal.lattice, &refusal.doubtful[..]) else {
        return String::new();
    };
    let cell = |seen: &Option<u32>| seen.map_or("?".to_owned(), |value| value.to_string());
    let row = |row: &[Option<u32>]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
    let board = refusal.seen.chunks(grid.cols()).map(row).collect::<Vec<_>>().join("/");
    let place = |&cell: &usize| {
        let (row, col) = grid.row_col(cell);
        format!("({},{})", row + 1, col + 1)
    };
    let more = (refusal.doubtful.len() > MAX_NAMED).then(|| "…".to_owned());
    let places = refusal.doubtful.iter().take(MAX_NAMED).map(place).chain(more).collect::<Vec<_>>().join(" ");
    say!(
        language,
        "; it reads {board}, with doubt at (row,column) {places}",
        "；读作 {board}，存疑的（行,列）：{places}"
    )
}

impl Words for ModelError {
    fn words(&self, language: Language) -> String {
        let cause = match &self.0 {
            ModelFault::Failed(error) => error.clone(),
            ModelFault::WrongInput => say!(
                language,
                "its input is not [batch, 1, height, width]: give an ocrs recognition model",
                "它的输入不是 [batch, 1, height, width]：请给出 ocrs 的识别模型"
            ),
            ModelFault::WrongClasses(classes) => say!(
                language,
                "it gives {classes} classes: give an ocrs recognition model for the digits 0-9, or for ocrs's default alphabet",
                "它输出 {classes} 个类别：请给出识别数字 0-9 或 ocrs 默认字母表的识别模型"
            ),
        };
        say!(language, "the model cannot be used: {cause}", "模型无法使用：{cause}")
    }
}

impl Words for Role {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Start => say!(language, "start", "开始"),
            Self::Restart => say!(language, "restart", "重新开始"),
            Self::Next => say!(language, "next", "下一关"),
            Self::Continue => say!(language, "continue", "继续"),
            Self::Dismiss => say!(language, "dismiss", "关闭提示"),
        }
    }
}
