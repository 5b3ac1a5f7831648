//! Finding out how a sliding puzzle is played, from what the first touches do.

use super::solver::Metric;
use crate::games::{Controls, Setup, Touch, TouchResult};
use crate::grid::Board;

/// After this many bursts in a row that the learned controls do not explain, they are learned again.
const MAX_DOUBTS: u32 = 3;

/// The controls whose touch is tried, in turn. The last two need arrow keys.
const PROBES: [Controls; 6] =
    [Controls::Tap, Controls::Drag, Controls::SwipeBlank, Controls::Hold, Controls::Keys, Controls::KeysBlank];
const PROBES_WITHOUT_KEYS: usize = 4;

/// What is known of the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Knowledge {
    /// No touch has moved anything yet.
    Probing {
        failures: usize,
    },
    /// Taps work, and a far one is still to be tried, since the user asked for line slides.
    TestingLines,
    Learned(Controls),
    Given(Controls),
}

pub(super) struct ControlLearner {
    knowledge: Knowledge,
    probes: &'static [Controls],
    wants_lines: bool,
    doubts: u32,
}

impl ControlLearner {
    /// Only the user's word is beyond doubt. What an earlier round learned may be unlearned.
    pub fn new(setup: &Setup) -> Self {
        let known = setup.sliding.controls.map(Knowledge::Given).or(setup.controls.map(Knowledge::Learned));
        Self {
            knowledge: known.unwrap_or(Knowledge::Probing { failures: 0 }),
            probes: if setup.has_keys { &PROBES } else { &PROBES[..PROBES_WITHOUT_KEYS] },
            wants_lines: setup.sliding.metric == Metric::Lines,
            doubts: 0,
        }
    }

    /// The controls to play by now.
    pub fn guess(&self) -> Controls {
        match self.knowledge {
            Knowledge::Probing { failures } => self.probes[failures % self.probes.len()],
            Knowledge::TestingLines => Controls::Tap,
            Knowledge::Learned(controls) | Knowledge::Given(controls) => controls,
        }
    }

    pub fn is_probing(&self) -> bool {
        matches!(self.knowledge, Knowledge::Probing { .. })
    }

    pub fn is_testing_lines(&self) -> bool {
        self.knowledge == Knowledge::TestingLines
    }

    /// The controls, once nothing is left to learn.
    pub fn settled(&self) -> Option<Controls> {
        (!self.is_probing() && !self.is_testing_lines()).then(|| self.guess())
    }

    pub fn explain(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<TouchResult> {
        self.best_explanation(before, touches, seen).map(|(_, touch_result)| touch_result)
    }

    pub fn learn(&mut self, before: &Board, touches: &[Touch], seen: &Board) {
        if touches.is_empty() {
            return;
        }
        let explanation = self.best_explanation(before, touches, seen);
        let is_explained = explanation.is_some();
        let revealed =
            explanation.filter(|(_, touch_result)| !touch_result.moves.is_empty()).map(|(controls, _)| controls);
        self.doubts = if revealed.is_some() || self.is_probing() { 0 } else { self.doubts + 1 };
        self.knowledge = match (self.knowledge, revealed) {
            (Knowledge::Given(controls), _) => Knowledge::Given(controls),
            (Knowledge::Probing { .. }, Some(Controls::Tap | Controls::Lines)) if self.wants_lines => {
                Knowledge::TestingLines
            }
            (Knowledge::Probing { .. }, Some(Controls::Lines)) => Knowledge::Learned(self.guess()),
            (Knowledge::Probing { .. }, Some(controls)) => Knowledge::Learned(controls),
            (Knowledge::Probing { failures }, None) => {
                Knowledge::Probing { failures: failures + usize::from(is_explained) }
            }
            (Knowledge::TestingLines, _) if is_far_tap(before, touches) => {
                Knowledge::Learned(revealed.unwrap_or(Controls::Tap))
            }
            // A lost or late probe can teach the wrong controls.
            (_, None) if self.doubts >= MAX_DOUBTS => Knowledge::Probing { failures: 0 },
            (knowledge, _) => knowledge,
        };
    }

    /// The controls that the game may have. Some differ from those played by only once a touch has been lost.
    fn possible(&self) -> &'static [Controls] {
        match (self.guess(), self.is_probing()) {
            (Controls::Tap, _) => &[Controls::Tap, Controls::Lines],
            (Controls::Hold, _) => &[Controls::Hold, Controls::Lines],
            (Controls::Lines, _) => &[Controls::Lines],
            (Controls::Drag, true) => &[Controls::Drag, Controls::SwipeBlank],
            (Controls::Drag, false) => &[Controls::Drag, Controls::Swipe],
            (Controls::Swipe, _) => &[Controls::Swipe],
            (Controls::SwipeBlank, true) => &[Controls::SwipeBlank, Controls::Swipe],
            (Controls::SwipeBlank, false) => &[Controls::SwipeBlank],
            (Controls::Keys, true) => &[Controls::Keys, Controls::KeysBlank],
            (Controls::Keys, false) => &[Controls::Keys],
            (Controls::KeysBlank, true) => &[Controls::KeysBlank, Controls::Keys],
            (Controls::KeysBlank, false) => &[Controls::KeysBlank],
        }
    }

    /// The first of the possible controls that explain the board.
    fn best_explanation(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<(Controls, TouchResult)> {
        // Some of a long burst can lead round in a circle, but it is far likelier that none landed.
        if seen == before {
            return Some((self.guess(), TouchResult { moves: Vec::new(), lost: (0..touches.len()).collect() }));
        }
        self.possible().iter().find_map(|&controls| Some((controls, controls.explain(before, touches, seen)?)))
    }
}

fn is_far_tap(before: &Board, touches: &[Touch]) -> bool {
    matches!(touches, &[touch] if Controls::Lines.apply(&mut before.clone(), touch).len() > 1)
}

#[cfg(test)]
mod tests {
    use super::Knowledge::*;
    use super::*;
    use crate::grid::Direction::Left;

    fn learner(knowledge: Knowledge, wants_lines: bool) -> ControlLearner {
        ControlLearner { knowledge, wants_lines, ..ControlLearner::new(&Setup::default()) }
    }

    #[test]
    fn each_answer_to_a_probe_teaches_its_controls() {
        let (before, moved, line) = ("1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0");
        for (knowledge, wants_lines, touch, seen, learned) in [
            (Probing { failures: 0 }, false, Touch::Tap(7), before, Probing { failures: 1 }),
            (Probing { failures: 0 }, false, Touch::Tap(7), moved, Learned(Controls::Tap)),
            (Probing { failures: 0 }, true, Touch::Tap(7), moved, TestingLines),
            (Probing { failures: 1 }, true, Touch::Drag(7, Left), moved, Learned(Controls::Drag)),
            (TestingLines, true, Touch::Tap(7), moved, TestingLines),
            (TestingLines, true, Touch::Tap(8), line, Learned(Controls::Lines)),
            (TestingLines, true, Touch::Tap(8), before, Learned(Controls::Tap)),
            (Learned(Controls::Tap), false, Touch::Tap(8), line, Learned(Controls::Tap)),
            (Given(Controls::Drag), false, Touch::Drag(7, Left), before, Given(Controls::Drag)),
        ] {
            let mut learner = learner(knowledge, wants_lines);
            learner.learn(&before.parse().unwrap(), &[touch], &seen.parse().unwrap());
            assert_eq!(learner.knowledge, learned, "{knowledge:?} {touch:?}");
        }
    }

    #[test]
    fn controls_that_keep_failing_are_learned_again() {
        let board = "1 2 3/4 5 6/0 7 8".parse().unwrap();
        let mut learner = learner(Learned(Controls::Tap), false);
        let mut fail = || {
            learner.learn(&board, &[Touch::Tap(7)], &board);
            learner.is_probing()
        };
        assert_eq!([fail(), fail(), fail()], [false, false, true]);
    }
}
