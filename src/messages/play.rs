//! Why play waits or ends, and how a replay differs.

use super::explain::explain;
use super::language::{Language, Words, english_errors, say};
use super::vision::finding;
use crate::agent::{Outcome, Problem};
use crate::device::adb::AdbFault;
use crate::device::recorded::Departure;
use crate::journal::Difference;

english_errors!(Problem);

impl Words for Problem {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Device(error) => error.to_string(),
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
                "the board is dimmed, as it is under a request or an offer: close that",
                "棋盘变暗了，像是被权限请求或弹层盖住：请关掉它"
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
                "the win dialog is still up after pressing continue: check --button continue=X,Y",
                "按了“继续”后胜利对话框仍在：请检查 --button continue=X,Y"
            ),
            Self::WinDialog { was_pressed: false } => say!(
                language,
                "the game seems to wait on its win dialog: dismiss it, or name its button with --button continue=X,Y",
                "游戏似乎停在胜利对话框：请手动关闭，或用 --button continue=X,Y 指定按钮"
            ),
            Self::NoNewGame => say!(
                language,
                "no new game has begun: start one, or give the place of its button with --button restart=X,Y",
                "新的一局没有开始：请手动开始，或用 --button restart=X,Y 指定按钮的位置"
            ),
            Self::NotStarted => say!(
                language,
                "the game has not started: start it, or give the place of its button with --button start=X,Y",
                "游戏还没有开始：请手动开始，或用 --button start=X,Y 指定按钮的位置"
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
            Self::DryRun => say!(language, "dry run: nothing was touched", "试运行：没有任何触摸"),
            Self::NoBoard => say!(language, "no board", "没有棋盘"),
            Self::Unsolvable => say!(language, "unsolvable", "无解"),
            Self::Stuck => say!(language, "stuck", "卡住了"),
            Self::DeviceError => say!(language, "the device failed", "设备故障"),
            Self::Interrupted => say!(language, "interrupted", "已中断"),
        }
    }
}

impl Words for Difference {
    fn words(&self, language: Language) -> String {
        match self {
            Self::OffFrame => say!(language, "its board is not on its frame", "它的棋盘不在画面里"),
            Self::Reading { logged, now } => {
                let now = now.as_ref().map_or_else(|refusal| finding(refusal, language), ToString::to_string);
                say!(
                    language,
                    "it was read as {logged}, and now reads differently: {now}",
                    "当时读作 {logged}，现在不同了：{now}"
                )
            }
            Self::DoesNotFollow { before, now } => {
                say!(language, "{now} does not follow from {before}", "{now} 不能由 {before} 得到")
            }
            Self::Gestures(Departure { logged, now, .. }) => {
                let list = |gestures: &[String]| {
                    if gestures.is_empty() { say!(language, "no gesture", "没有手势") } else { gestures.join("; ") }
                };
                say!(
                    language,
                    "the run went on with {}, and now goes on differently, with {}",
                    "当时接下来是 {}，现在不同了，是 {}",
                    list(logged),
                    list(now)
                )
            }
            Self::Ending { logged, now } => say!(
                language,
                "it ended as \"{}\", and now ends as \"{}\"",
                "当时的结局是“{}”，现在是“{}”",
                logged.words(language),
                now.words(language)
            ),
        }
    }
}
