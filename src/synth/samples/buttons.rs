//! Samples for the model that judges what lies around a button's label.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use super::record::{create, write_numbers};
use crate::grid::Area;
use crate::perception::buttons::window::Window;
use crate::perception::buttons::{layout, regions};
use crate::perception::patch::Step;
use crate::synth::dialog::{Dialog, DrawnButton, Kind, Offers};
use crate::synth::dice::Dice;
use crate::synth::kit::Kit;

/// The model reads no words, so every offer has a mark. A badge that is traced as part of its label is the hardest to see.
const OFFERS: Offers = Offers { by_words: 0.0, by_marks: 0.55, badges_on_label: 0.5 };
/// A page costs more to draw than a dialog, so it serves this many.
const DIALOGS_PER_PAGE: usize = 12;
/// A traced line with less than this share of its label leaves more text on the button.
const WHOLE_LABEL: f32 = 0.8;

/// What the model must say of one thing.
#[derive(Clone, Copy)]
enum Truth {
    Absent,
    At(Area),
    /// Either answer is right.
    Unscored,
}

/// A window around each label as the reader traces it. Then for the face, a badge, more text and another button:
/// 0 if there is none, 1 if there is, or -1 if it is not scored, and its four edges in the window.
pub(crate) fn write_buttons(kit: &Kit, seeds: Range<u64>, folder: &Path) -> io::Result<()> {
    let mut file = create(folder, "buttons.bin")?;
    for seed in seeds.step_by(DIALOGS_PER_PAGE) {
        let dice = &mut Dice::new(seed);
        let width = dice.0.u32(420..740);
        let Some(page) = kit.game_page(dice, (width, width * 7 / 5)) else { continue };
        for _ in 0..DIALOGS_PER_PAGE {
            if let Some(dialog) = kit.dialog_over(&page, dice, OFFERS) {
                write_dialog(&mut file, &dialog, *dice.pick(&regions::EDGE_CHANGES))?;
            }
        }
    }
    file.flush()
}

fn write_dialog(file: &mut impl Write, dialog: &Dialog, min_change: u8) -> io::Result<()> {
    let changes = regions::changes(&dialog.image);
    let traced = layout::labels(&regions::find(&changes, min_change));
    for button in &dialog.buttons {
        let is_on_label = |line: &Area| line.height > button.label.height / 2.0 && line.overlap(button.label) > 0.15;
        let line = traced.iter().map(|label| label.line).find(is_on_label).unwrap_or(button.label);
        let window = Window::around(line);
        file.write_all(window.pixels(&dialog.image, &changes).as_flattened())?;
        for truth in truths(dialog, button, line) {
            let (answer, area) = match truth {
                Truth::Absent => (0.0, Area::default()),
                Truth::At(area) => (1.0, area),
                Truth::Unscored => (-1.0, Area::default()),
            };
            let [left, right] = [area.left, area.right()].map(|x| steps_before(&window.columns, x));
            let [top, bottom] = [area.top, area.bottom()].map(|y| steps_before(&window.rows, y));
            write_numbers(file, [answer, left, top, right, bottom])?;
        }
    }
    Ok(())
}

fn truths(dialog: &Dialog, button: &DrawnButton, line: Area) -> [Truth; 4] {
    let beside_line = |extra: Option<Area>| match extra {
        // The label model reads what stands in the line, but not a corner badge that was traced with it.
        Some(extra) if extra.share_within(line) > 0.5 && is_level(extra, button.label) => Truth::Unscored,
        Some(extra) => Truth::At(extra),
        None => Truth::Absent,
    };
    let is_whole = line.intersection(button.label).width >= WHOLE_LABEL * button.label.width;
    let more_text = if is_whole { beside_line(button.more_text) } else { Truth::At(button.label) };
    let others = dialog.buttons.iter().map(|other| other.label).filter(|&label| label != button.label);
    let other_button = match dialog.kind {
        Kind::Toolbar => Truth::Unscored,
        _ => others.reduce(Area::union).map_or(Truth::Absent, Truth::At),
    };
    [Truth::At(button.area), beside_line(button.badge), more_text, other_button]
}

fn is_level(extra: Area, label: Area) -> bool {
    (extra.centre().1 - label.centre().1).abs() < label.height / 4.0
}

fn steps_before(steps: &[Step], place: f32) -> f32 {
    steps.partition_point(|step| step.centre < place) as f32
}
