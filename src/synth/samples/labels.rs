//! Samples for the label model.

use std::io;
use std::ops::Range;
use std::path::Path;

use super::lines::LineFiles;
use super::record::shaken;
use crate::draw::Canvas;
use crate::grid::Area;
use crate::perception::text::words;
use crate::synth::button::Style;
use crate::synth::dice::Dice;
use crate::synth::kit::Kit;
use crate::synth::labels;
use crate::synth::wear;

/// A label has at most this many characters.
const MAX_LABEL: usize = 24;
/// Wider lines teach nothing new, since the model sees only a few characters at a time.
const MAX_WIDTH: usize = 200;

/// Lifted labels, each with its characters.
pub(crate) fn write_labels(kit: &Kit, seeds: Range<u64>, folder: &Path) -> io::Result<()> {
    let mut files = LineFiles::create(folder, "labels", words::WIDTH_STEP, MAX_WIDTH, MAX_LABEL)?;
    for (line, text) in seeds.filter_map(|seed| label(kit, &mut Dice::new(seed))) {
        files.write(&line, &words::classes(&text))?;
    }
    files.flush()
}

fn label(kit: &Kit, dice: &mut Dice) -> Option<(image::GrayImage, String)> {
    let text = labels::any(dice);
    let height = dice.scale(12.0, 36.0);
    let letter_width = if text.is_ascii() { dice.between(0.5, 1.0) } else { dice.between(0.9, 1.4) };
    let width = height * letter_width * text.chars().count().max(2) as f32;
    let paper = dice.colour();
    let mut canvas = Canvas::new(((width + 8.0 * height) as u32, (4.0 * height) as u32), paper)?;
    let room = Area::around(canvas.area().centre(), width, height);

    // The face's outline and gradient often reach into what is lifted.
    let has_icon = dice.chance(0.27);
    let padding = height * if has_icon { dice.between(2.0, 3.5) } else { dice.scale(0.3, 3.0) };
    let (face, style) = (room.grown(padding, height * dice.between(0.35, 1.4)), Style::any(dice, paper));
    kit.draw_face(&mut canvas, dice, face, style);
    if dice.chance(0.06) {
        kit.textures.surface(dice, [0, 0, 1, 0]).cover(&mut canvas, face, 0.0, style.face, face);
    }

    let (mut line, ink) = kit.write_label(&mut canvas, dice, &text, room, style.face)?;
    let mut reading = words::as_read(&text);
    if has_icon {
        let (side, is_first) = (line.height * dice.between(0.7, 1.6), dice.chance(0.65));
        let reach = line.width / 2.0 + side * dice.between(0.5, 1.2);
        let icon = Area::around(line.centre(), side, side).shifted(if is_first { -reach } else { reach }, 0.0);
        let sign = if dice.chance(0.45) {
            kit.draw_play_icon(&mut canvas, dice, icon, ink)
        } else {
            kit.draw_badge(&mut canvas, dice, icon, style.face)
        };
        line = line.union(icon.scaled(dice.between(0.8, 1.0)));
        reading.insert(if is_first { 0 } else { reading.len() }, sign);
    }
    let mut image = canvas.to_image();
    wear::apply(&mut image, dice);
    let mut lifted = words::lift(&image, shaken(dice, line, 0.15 * line.height, 0.12 * line.height));
    if dice.chance(0.02) {
        image::imageops::invert(&mut lifted);
    }
    Some((lifted, reading))
}
