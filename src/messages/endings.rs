//! Why a logged game ended, in the reader's language, whichever one it was played in.

use super::language::{Language, say};
use crate::agent::Outcome;
use crate::agent::stored::Obstacle;
use crate::journal::LoggedEnding;

impl Language {
    /// `None` for a game that ended as it should.
    pub(crate) fn logged_reason(self, ending: &LoggedEnding) -> Option<String> {
        let stored = match self {
            Self::English => &ending.english,
            Self::Chinese => &ending.chinese,
        };
        match (ending.outcome, ending.obstacle) {
            (Outcome::Unconfirmed, _) if ending.is_acknowledged => Some(say!(
                self,
                "the game offered a new one before its last move was seen",
                "还没看到最后一步，游戏就提示开始新的一局"
            )),
            // Whatever one frame looked like, a tile does not move for as long as play waits.
            (Outcome::NoBoard, Some(Obstacle::Moving | Obstacle::Obstructed)) => {
                Some(self.hidden_by(Obstacle::Covered))
            }
            _ if stored.is_some() => stored.clone(),
            (Outcome::NoBoard, obstacle) => Some(self.hidden_by(obstacle.unwrap_or(Obstacle::NoBoard))),
            _ => self.usual_reason(ending),
        }
    }

    fn hidden_by(self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::DeviceError => say!(
                self,
                "no screenshot came: check the link with `tilepilot doctor`",
                "没有收到截图：请用 `tilepilot doctor` 检查连接"
            ),
            Obstacle::Dark => say!(
                self,
                "the screen is dark: wake the phone; if it is awake, the app may forbid screenshots",
                "屏幕是黑的：请唤醒手机；如果屏幕亮着，可能是应用禁止截图"
            ),
            Obstacle::Locked => say!(self, "the lock screen is up: unlock the phone", "手机已锁屏：请解锁"),
            Obstacle::OtherApp => {
                say!(self, "another app is in front: go back to the game", "前台是别的应用：请回到游戏")
            }
            Obstacle::Covered | Obstacle::Moving | Obstacle::Obstructed | Obstacle::Dimmed => say!(
                self,
                "something covers the board, such as an advert or a dialog: close it, and play again",
                "棋盘被广告或对话框之类的东西盖住了：请关掉它后重试"
            ),
            Obstacle::CutOff => {
                say!(self, "the board is cut off: bring all of it into view", "棋盘被截断了：请让整个棋盘显示出来")
            }
            Obstacle::InMotion | Obstacle::NoBoard => say!(
                self,
                "no board was found: bring it into plain view, or mark it with `tilepilot calibrate --pick`",
                "没有找到棋盘：请让它完整显示，或用 `tilepilot calibrate --pick` 标出它"
            ),
        }
    }

    /// What can be said from the outcome alone.
    fn usual_reason(self, ending: &LoggedEnding) -> Option<String> {
        Some(match ending.outcome {
            Outcome::DeviceError if ending.has_touch_failed => say!(
                self,
                "it did not take a touch: `tilepilot doctor` checks the link, and names any switch that must be turned on",
                "它没有接受触摸：`tilepilot doctor` 会检查连接，并指出需要打开的开关"
            ),
            Outcome::DeviceError => self.hidden_by(Obstacle::DeviceError),
            Outcome::Unsolvable => say!(
                self,
                "no way to the goal was found: if the game wants another order, name that with --goal",
                "找不到通往目标的走法：如果游戏要求别的顺序，请用 --goal 指定"
            ),
            Outcome::Stuck => say!(
                self,
                "the game did not follow the moves: check that it is not paused or waiting on a dialog",
                "游戏没有按操作走：请确认它没有暂停，也没有停在对话框上"
            ),
            Outcome::NotStarted => say!(
                self,
                "the board is in order or has no move: start a game, and play again",
                "棋盘已经排好或无法移动：请开始一局后重试"
            ),
            Outcome::Unconfirmed => say!(
                self,
                "the screen never showed that the game had ended: close whatever covers the board",
                "画面一直没有显示对局已结束：请关掉盖在棋盘上的东西"
            ),
            _ => return None,
        })
    }
}
