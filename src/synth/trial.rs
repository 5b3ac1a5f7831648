//! Draws a screen, reads it, and judges the reading against the truth.

use super::content::Subject;
use super::dice::Dice;
use super::hindrance::Hindrance;
use super::kit::Kit;
use super::scene::{Order, Scene, ScreenLayout};
use super::wear;
use crate::Screenshot;
use crate::vision::{Hints, Reader, Reading};

/// Phones upright and on their side, a tablet, a window, and a crop.
const SCREENS: [(u32, ScreenLayout); 6] = [
    (4, ((720, 1600), (0.7, 1.0))),
    (2, ((1080, 2400), (0.7, 1.0))),
    (1, ((1600, 720), (0.65, 0.95))),
    (1, ((1200, 1600), (0.55, 0.95))),
    (1, ((1280, 900), (0.5, 0.9))),
    (1, ((720, 720), (0.9, 1.0))),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Games,
    /// Keypads, menus, galleries and other games, on which any reading is wrong.
    Decoys,
    /// Games under a dialog or in mid-move, which may be refused but not misread.
    Troubled,
    /// The same with a line cut off, a sheet, a bubble or a tiny number.
    Hindered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Right,
    Refused,
    Wrong,
}

pub(crate) struct Trial {
    pub screenshot: Screenshot,
    pub verdict: Verdict,
    pub confidence: Option<f32>,
    pub detail: String,
}

pub(crate) fn run(kit: &Kit, reader: &Reader, kind: Kind, seed: u64) -> Trial {
    let dice = &mut Dice::new(seed);
    let layout = dice.weighted(&SCREENS);
    let subject = if kind == Kind::Decoys { Subject::any_lookalike(dice) } else { Subject::any_game(dice) };
    let hindrance = (kind == Kind::Hindered).then(|| Hindrance::any(dice));
    let order = Order { hindrance, trouble: f32::from(kind == Kind::Troubled), ..Order::new(layout, Some(subject)) };
    let mut scene = kit.draw(dice, order).unwrap_or_default();
    wear::apply(&mut scene.image, dice);
    let screenshot = Screenshot(std::mem::take(&mut scene.image));
    let truth = scene.panels.first().map(|panel| {
        format!("{subject:?} {hindrance:?} {} at {}", panel.content.board(), panel.lattice.area.rounded())
    });
    let (verdict, confidence, seen) = match reader.read(&screenshot, Hints::default()) {
        Ok(reading) => {
            let verdict = if is_true(&scene, &reading) { Verdict::Right } else { Verdict::Wrong };
            (verdict, Some(reading.confidence()), format!("{} at {}", reading.board(), reading.bounds()))
        }
        Err(refusal) => (Verdict::Refused, None, refusal.to_string()),
    };
    Trial { screenshot, verdict, confidence, detail: format!("{seen} | {}", truth.unwrap_or_default()) }
}

fn is_true(scene: &Scene, reading: &Reading) -> bool {
    scene.panels.first().is_some_and(|panel| {
        let is_on_cell =
            |(found, real): (crate::grid::Area, crate::grid::Area)| real.scaled(0.6).rounded().contains(found.middle());
        panel.content.game() == Some(reading.game())
            && panel.content.board() == *reading.board()
            && reading.lattice.cells().zip(panel.lattice.cells()).all(is_on_cell)
    })
}
