//! Why play waits or ends.

use super::explain::explain;
use super::language::{Language, Words, english_errors, say};
use crate::agent::{Outcome, Problem};
use crate::device::adb::AdbFault;

english_errors!(Problem);

impl Words for Problem {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Device(error) => error.words(language),
            Self::Dark => AdbFault::BlackScreen.words(language),
            Self::Locked => say!(language, "the lock screen is up: unlock the phone", "手机已锁屏：请解锁"),
            Self::OtherApp(app) => {
                say!(language, "{app} is in front: go back to the game", "当前在前台的是 {app}：请回到游戏")
            }
            Self::FrontUnknown => say!(
                language,
                "the phone no longer says that the game is in front: go back to the game",
                "手机不再报告游戏在前台：请回到游戏"
            ),
            Self::NoBoard(refusal) => refusal.words(language),
            Self::Dimmed => say!(
                language,
                "the board is dimmed, as it is under a request or an offer: close that, or if it always looks so, make one move by hand",
                "棋盘变暗了，像是被权限请求或弹层盖住：请关掉它；如果它本来就是这样，请手动走一步"
            ),
            Self::CellCovered => say!(
                language,
                "the tile to touch is covered, perhaps by a floating bubble: move that off the board",
                "要触摸的方块被遮挡，可能是悬浮球：请把它移出棋盘"
            ),
            Self::Moved => say!(
                language,
                "the board has moved or gone, and the one on view may only show the goal: go back to the game",
                "棋盘移动或消失了，现在看到的可能只是目标示意图：请回到游戏"
            ),
            Self::Reset => say!(
                language,
                "the board was reset to a finished one, which is no win: start a new game, and play again",
                "棋盘被重置成了完成的样子，这不算获胜：请开始新的一局后重试"
            ),
            Self::KeepsChanging => say!(
                language,
                "the board keeps changing by itself: let it come to rest, and play again",
                "棋盘一直在自己变化：请等它静止后重试"
            ),
            Self::NoMove => say!(
                language,
                "the screen answered a touch with a change that is no move, so it may be no game. If it is one, let it deal, and play again",
                "屏幕对触摸的反应不是一步棋，所以它可能不是游戏。如果是游戏，请等它发好牌再重新开始"
            ),
            Self::Ignored => say!(
                language,
                "the game keeps ignoring or undoing moves: check that it is not paused and can be played by hand, \
                 or name its controls with --controls",
                "游戏一直忽略或撤销操作：请确认它没有暂停、手动可以玩，或用 --controls 指定操作方式"
            ),
            Self::TooSlow => say!(
                language,
                "each frame is too old to act on by the time that it is read: use a cable, or a less busy computer",
                "每帧画面读完时都已过时，不能据此触摸：请改用数据线，或换一台不那么忙的电脑"
            ),
            Self::WinDialog { was_pressed: true } => say!(
                language,
                "the win dialog is still up after pressing continue: close it, or name its button with --button continue=LABEL",
                "按了“继续”后胜利对话框仍在：请手动关闭，或用 --button continue=按钮文字 指定按钮"
            ),
            Self::WinDialog { was_pressed: false } => say!(
                language,
                "the game seems to wait on its win dialog: close it, or name its button with --button continue=LABEL",
                "游戏似乎停在胜利对话框：请手动关闭，或用 --button continue=按钮文字 指定按钮"
            ),
            Self::NoNewGame => say!(
                language,
                "no harmless button on view has dealt a new game: deal one, or name its button with \
                 --button restart=LABEL or restart=X,Y",
                "画面上没有能开始新一局的安全按钮：请手动开始，或用 --button restart=按钮文字 或 restart=X,Y 指定按钮"
            ),
            Self::NotStarted => say!(
                language,
                "the board is in order or has no move, so no game has started: start one, or add --start to have its \
                 button pressed (--button start=X,Y gives the place of one that is not found)",
                "棋盘已经排好或无法移动，游戏还没有开始：请手动开始，或加上 --start 自动按开始按钮\
                 （找不到按钮时用 --button start=X,Y 指定位置）"
            ),
            Self::LastMoveHidden => say!(
                language,
                "something hides the last move, and the game has shown no answer to it: close what covers the board",
                "最后一步被遮住了，游戏也没有给出回应：请关掉盖在棋盘上的东西"
            ),
            Self::LastMoveUnexplained => say!(
                language,
                "no move explains the board after the last one, so it may be the next level: look at the game, and run again to play on",
                "最后一步之后的棋盘与任何走法都对不上，可能已经是下一关：请看一下游戏，再运行一次即可继续"
            ),
            Self::GoalNotAccepted => say!(
                language,
                "the tiles are in the classic order, but the game goes on: if it wants another order, name that with --goal",
                "方块已按常规顺序排好，但游戏仍在继续：如果它要求别的顺序，请用 --goal 指定"
            ),
            Self::OnlyAGuess => say!(
                language,
                "the pieces were put in each likely order, and the game did not react: give the finished picture with --picture",
                "碎片已按每种可能的顺序拼过，游戏都没有反应：请用 --picture 给出完整的图片"
            ),
            Self::Game(error) => explain(error.inner(), language),
        }
    }
}

impl Words for Outcome {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Solved => say!(language, "solved", "已解开"),
            Self::GameOver => say!(language, "game over", "游戏结束"),
            Self::Reached => say!(language, "reached the tile", "已合出目标数字"),
            Self::MaxMoves => say!(language, "stopped at the move limit", "已到步数上限"),
            Self::TimeUp => say!(language, "stopped at the time limit", "已到时间上限"),
            Self::Unconfirmed => say!(language, "unconfirmed", "未能确认"),
            Self::NotStarted => say!(language, "not started", "尚未开始"),
            Self::DryRun => say!(language, "dry run: nothing was touched", "试运行：没有任何触摸"),
            Self::NoBoard => say!(language, "no board", "没有棋盘"),
            Self::Unsolvable => say!(language, "unsolvable", "无解"),
            Self::Stuck => say!(language, "stuck", "卡住了"),
            Self::DeviceError => say!(language, "the device failed", "设备故障"),
            Self::Interrupted => say!(language, "interrupted", "已中断"),
        }
    }
}
