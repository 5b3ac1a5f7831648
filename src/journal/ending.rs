//! How a logged game ended, with all that tells why.

use super::entry::Entry;
use crate::agent::Outcome;
use crate::agent::stored::Obstacle;

#[derive(Clone, Debug)]
pub(crate) struct LoggedEnding {
    pub outcome: Outcome,
    pub confirmed: bool,
    /// Whether the game answered the ending.
    pub is_acknowledged: bool,
    /// The reason as the run worded it. The first release stored it only in the language of the run.
    pub english: Option<String>,
    pub chinese: Option<String>,
    /// What hid the board at the last look.
    pub obstacle: Option<Obstacle>,
    /// Whether the last thing that happened was a touch that the device reported as failed.
    pub has_touch_failed: bool,
}

/// Follows a log, since an `end` line alone does not say what led to it.
#[derive(Default)]
pub(super) struct EndingTracker {
    obstacle: Option<Obstacle>,
    has_touch_failed: bool,
}

impl EndingTracker {
    /// Takes each entry in turn, and gives the ending if it is one.
    pub fn follow(&mut self, entry: &Entry) -> Option<LoggedEnding> {
        match entry {
            Entry::Look(logged) => *self = Self { obstacle: logged.look.sight.obstacle(), has_touch_failed: false },
            Entry::Touch { failed, .. } | Entry::Press { failed, .. } => self.has_touch_failed = *failed,
            Entry::End { outcome, confirmed, acknowledged, error, error_zh, .. } => {
                let (english, chinese) = match error {
                    Some(error) if error_zh.is_none() && is_chinese(error) => (None, Some(error.clone())),
                    _ => (error.clone(), error_zh.clone()),
                };
                let Self { obstacle, has_touch_failed } = std::mem::take(self);
                return Some(LoggedEnding {
                    outcome: *outcome,
                    confirmed: *confirmed,
                    is_acknowledged: *acknowledged,
                    english,
                    chinese,
                    obstacle,
                    has_touch_failed,
                });
            }
            _ => {}
        }
        None
    }
}

/// An English message may name a Chinese switch, but it has no Chinese punctuation.
fn is_chinese(message: &str) -> bool {
    message.contains(['：', '，', '。'])
}
