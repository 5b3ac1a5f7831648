//! Finding out how a sliding puzzle is played, from what the first touches do.

use crate::games::{Controls, Landing, Setup, Touch, Verdict};
use crate::grid::Board;

/// After this many bursts in a row that the learned controls do not explain, they are learned again.
const MOST_DOUBTS: u32 = 3;

/// The touches to try in turn. Each names the controls that it can reveal, starting with those that make it.
const PROBES: [[Controls; 2]; 6] = [
    [Controls::Tap, Controls::Lines],
    [Controls::Drag, Controls::SwipeBlank],
    [Controls::SwipeBlank, Controls::Drag],
    [Controls::Hold, Controls::Hold],
    [Controls::Keys, Controls::KeysBlank],
    [Controls::KeysBlank, Controls::Keys],
];
const PROBES_WITHOUT_KEYS: usize = 4;

/// What is known of the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Knowledge {
    /// No touch has moved anything yet.
    Probing {
        failures: usize,
    },
    /// Taps work, and it is still open whether a far one slides a whole line.
    Taps,
    Learned(Controls),
    Told(Controls),
}

pub(super) struct Learner {
    pub knowledge: Knowledge,
    probes: &'static [[Controls; 2]],
    doubts: u32,
}

impl Learner {
    /// Only the user's word is beyond doubt. What an earlier round learned may be unlearned.
    pub fn new(told: Option<Controls>, Setup { has_keys, controls: learned, .. }: Setup) -> Self {
        let known = told.map(Knowledge::Told).or(learned.map(Knowledge::Learned));
        let knowledge = known.unwrap_or(Knowledge::Probing { failures: 0 });
        Self { knowledge, probes: if has_keys { &PROBES } else { &PROBES[..PROBES_WITHOUT_KEYS] }, doubts: 0 }
    }

    /// The controls that the game may turn out to have. The first are the ones to play by now.
    fn possible(&self) -> &[Controls] {
        match &self.knowledge {
            Knowledge::Probing { failures } => &self.probes[failures % self.probes.len()],
            Knowledge::Taps => &PROBES[0],
            Knowledge::Learned(controls) | Knowledge::Told(controls) => std::slice::from_ref(controls),
        }
    }

    pub fn guess(&self) -> Controls {
        self.possible()[0]
    }

    pub fn is_probing(&self) -> bool {
        matches!(self.knowledge, Knowledge::Probing { .. })
    }

    pub fn is_asking_about_lines(&self, before: &Board, touches: &[Touch]) -> bool {
        self.knowledge == Knowledge::Taps && has_far_tap(before, touches)
    }

    /// The controls, once nothing is left to learn.
    pub fn settled(&self) -> Option<Controls> {
        if let [controls] = self.possible() { Some(*controls) } else { None }
    }

    /// The controls that explain the board with the fewest lost touches.
    fn best_story(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<(Controls, Landing)> {
        // Some of a long burst can lead round in a circle, but it is far likelier that none landed.
        if seen == before {
            return Some((self.guess(), Landing { moves: Vec::new(), lost: (0..touches.len()).collect() }));
        }
        let story = |&controls: &Controls| Some((controls, controls.explain(before, touches, seen)?));
        self.possible().iter().filter_map(story).min_by_key(|(_, landing)| landing.lost.len())
    }

    pub fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        self.best_story(before, touches, seen).map(|(_, landing)| landing).into()
    }

    /// `can_ask_about_lines` is false where a far tap will never be tried, so that plain taps settle it.
    pub fn learn(&mut self, before: &Board, touches: &[Touch], seen: &Board, can_ask_about_lines: bool) {
        if touches.is_empty() {
            return;
        }
        let story = self.best_story(before, touches, seen);
        let revealed = story.as_ref().filter(|(_, landing)| !landing.moves.is_empty()).map(|(controls, _)| *controls);
        self.doubts = if revealed.is_some() || self.is_probing() { 0 } else { self.doubts + 1 };
        let is_lines_open = can_ask_about_lines && self.settled().is_none() && !has_far_tap(before, touches);
        self.knowledge = match (self.knowledge, revealed) {
            (Knowledge::Told(controls), _) => Knowledge::Told(controls),
            (_, Some(Controls::Tap)) if is_lines_open => Knowledge::Taps,
            (_, Some(controls)) => Knowledge::Learned(controls),
            // A far tap may have raised an alert, which then took the others.
            (Knowledge::Taps, None) if has_far_tap(before, touches) => Knowledge::Learned(Controls::Tap),
            (Knowledge::Probing { failures }, None) => {
                Knowledge::Probing { failures: failures + usize::from(story.is_some()) }
            }
            // A lost or late probe can teach the wrong controls.
            (_, None) if self.doubts >= MOST_DOUBTS => Knowledge::Probing { failures: 0 },
            (knowledge, None) => knowledge,
        };
    }
}

fn has_far_tap(before: &Board, touches: &[Touch]) -> bool {
    let mut board = before.clone();
    touches.iter().any(|&touch| Controls::Tap.apply(&mut board, touch).is_empty())
}

#[cfg(test)]
mod tests {
    use super::Knowledge::*;
    use super::*;
    use crate::grid::Direction::Left;

    #[test]
    fn each_answer_to_a_probe_teaches_its_controls() {
        let (before, moved, line) = ("1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0");
        for (knowledge, touches, seen, learned) in [
            (Probing { failures: 0 }, &[Touch::Tap(7)][..], before, Probing { failures: 1 }),
            (Probing { failures: 0 }, &[Touch::Tap(7)], moved, Taps),
            (Probing { failures: 1 }, &[Touch::Drag(7, Left)], moved, Learned(Controls::Drag)),
            (Taps, &[Touch::Tap(8)], line, Learned(Controls::Lines)),
            (Taps, &[Touch::Tap(8), Touch::Tap(7)], moved, Learned(Controls::Tap)),
            (Told(Controls::Drag), &[Touch::Drag(7, Left)], before, Told(Controls::Drag)),
        ] {
            let mut learner = Learner { knowledge, ..Learner::new(None, Setup::default()) };
            learner.learn(&before.parse().unwrap(), touches, &seen.parse().unwrap(), true);
            assert_eq!(learner.knowledge, learned, "{knowledge:?} {touches:?}");
        }
    }

    #[test]
    fn controls_that_keep_failing_are_learned_again() {
        let board = "1 2 3/4 5 6/0 7 8".parse().unwrap();
        let mut learner = Learner { knowledge: Learned(Controls::Tap), ..Learner::new(None, Setup::default()) };
        let mut fail = || {
            learner.learn(&board, &[Touch::Tap(7)], &board, true);
            learner.is_probing()
        };
        assert_eq!([fail(), fail(), fail()], [false, false, true]);
    }
}
