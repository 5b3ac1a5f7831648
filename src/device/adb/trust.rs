//! When the virtual touch screen may be used.
//!
//! Nothing acknowledges its touches, and they could land in the wrong place. So `input` goes first, until it has made a
//! move. That shows how the game is played, and that the phone allows simulated touches at all. Then one touch is tried
//! on the virtual screen, and no other follows it there until it has made its move too.

/// After this many failed bursts in a row, a trusted screen has to prove itself again.
const MAX_FAILURES: u32 = 2;
/// One trial can fail by chance, or because its touch was a probe that the game does not answer.
const MAX_TRIALS: u32 = 2;

#[derive(Default)]
pub(super) struct Trust {
    stage: Stage,
    /// Since it was last trusted.
    failed_trials: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    /// `input` has yet to make a move.
    #[default]
    Waiting,
    /// The next burst on the board is a trial.
    Due,
    /// The trial has gone out. `has_paused` says that the agent was asked to check on it.
    OnTrial {
        has_paused: bool,
    },
    Trusted {
        failures: u32,
    },
    Refused,
}

impl Trust {
    pub fn is_due(&self) -> bool {
        self.stage == Stage::Due
    }

    pub fn is_refused(&self) -> bool {
        self.stage == Stage::Refused
    }

    pub fn refuse(&mut self) {
        self.stage = Stage::Refused;
    }

    /// How many of a burst's gestures go to the virtual screen. They are its last ones, so that losing them cannot turn
    /// later ones into stray moves.
    pub fn share(&mut self, gestures: usize, may_be_trial: bool) -> usize {
        match self.stage {
            Stage::Trusted { .. } => gestures,
            Stage::Due if may_be_trial => {
                self.stage = Stage::OnTrial { has_paused: false };
                1
            }
            // With more gestures after it, the verdict would not be about the trial.
            Stage::OnTrial { .. } => {
                self.stage = Stage::Waiting;
                0
            }
            _ => 0,
        }
    }

    /// True once for each trial that the agent would otherwise play on past.
    pub fn needs_pause(&mut self) -> bool {
        let needs_pause = self.stage == Stage::OnTrial { has_paused: false };
        if needs_pause {
            self.stage = Stage::OnTrial { has_paused: true };
        }
        needs_pause
    }

    pub fn confirm(&mut self, has_landed: bool) {
        self.stage = match (self.stage, has_landed) {
            (Stage::Refused, _) => Stage::Refused,
            (Stage::Waiting | Stage::Due, true) => Stage::Due,
            (Stage::OnTrial { .. } | Stage::Trusted { .. }, true) => {
                self.failed_trials = 0;
                Stage::Trusted { failures: 0 }
            }
            (Stage::OnTrial { .. }, false) => {
                self.failed_trials += 1;
                if self.failed_trials < MAX_TRIALS { Stage::Due } else { Stage::Refused }
            }
            (Stage::Trusted { failures }, false) if failures + 1 < MAX_FAILURES => {
                Stage::Trusted { failures: failures + 1 }
            }
            (_, false) => Stage::Waiting,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of each burst of four go to the virtual screen, when the bursts fare like this.
    fn shares<const N: usize>(landings: [bool; N]) -> [usize; N] {
        let mut trust = Trust::default();
        landings.map(|has_landed| {
            let share = trust.share(4, true);
            trust.confirm(has_landed);
            share
        })
    }

    #[test]
    fn it_is_tried_once_input_has_made_a_move() {
        assert_eq!(shares([false, false, true, true, true]), [0, 0, 0, 1, 4]);
    }

    #[test]
    fn the_second_failed_trial_is_the_last() {
        assert_eq!(shares([true, false, true, true]), [0, 1, 1, 4]);
        assert_eq!(shares([true, false, false, true, true]), [0, 1, 1, 0, 0]);
    }

    #[test]
    fn two_failures_in_a_row_go_back_to_input() {
        assert_eq!(shares([true, true, false, true, false, false, true, true, true]), [0, 1, 4, 4, 4, 4, 0, 1, 4]);
    }

    #[test]
    fn a_trial_pauses_play_once_and_is_void_if_play_goes_on() {
        let mut trust = Trust { stage: Stage::Due, failed_trials: 0 };
        assert_eq!([trust.share(1, false), trust.share(4, true)], [0, 1]);
        assert_eq!([trust.needs_pause(), trust.needs_pause()], [true, false]);
        assert_eq!((trust.share(4, true), trust.stage), (0, Stage::Waiting));
    }
}
