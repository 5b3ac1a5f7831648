//! Samples for the label model.

use std::io::{self, Write};
use std::path::Path;

use super::record::{create, padded, shaken, write_numbers};
use crate::draw::Canvas;
use crate::grid::Area;
use crate::perception::text::words;
use crate::synth::dice::Dice;
use crate::synth::kit::Kit;
use crate::synth::labels;
use crate::synth::scene::Scene;
use crate::synth::wear;

/// A label has at most this many characters.
const MAX_LABEL: usize = 24;

/// Lifted labels in a file for each width, each followed by its characters' classes and then zeros.
pub(crate) fn write_labels(kit: &Kit, seeds: std::ops::Range<u64>, folder: &Path) -> io::Result<()> {
    let open = |width| create(folder, &format!("labels-{width}.bin"));
    let mut files = [50, 100, 150, 200].map(open).into_iter().collect::<io::Result<Vec<_>>>()?;
    for (line, text) in seeds.filter_map(|seed| label(kit, &mut Dice::new(seed))) {
        let padded = padded(&line);
        let file = &mut files[padded.width() as usize / 50 - 1];
        file.write_all(&padded)?;
        let classes = words::classes(&text).into_iter().chain(std::iter::repeat(0));
        write_numbers(file, classes.take(MAX_LABEL).map(|class| class as f32))?;
    }
    files.iter_mut().try_for_each(Write::flush)
}

fn label(kit: &Kit, dice: &mut Dice) -> Option<(image::GrayImage, String)> {
    let text = labels::any(dice);
    let height = dice.scale(11.0, 28.0);
    let size = (height * (1.6 * text.chars().count() as f32 + 6.0), 2.6 * height);
    let face = dice.colour();
    let mut canvas = Canvas::new((size.0 as u32, size.1 as u32), face)?;
    let whole = canvas.area();
    kit.textures.surface(dice, [12, 4, 1, 0]).cover(&mut canvas, whole, 0.0, face, whole);
    let room = Area::around(whole.centre(), whole.width - 5.0 * height, height);
    let (mut line, ink) = kit.write_label(&mut canvas, dice, &text, room, face)?;
    let mut reading = words::as_read(&text);
    if dice.chance(0.18) {
        let (side, is_first) = (line.height * dice.between(0.7, 1.5), dice.chance(0.6));
        let reach = line.width / 2.0 + side * dice.between(0.6, 1.1);
        let icon = Area::around(line.centre(), side, side).shifted(if is_first { -reach } else { reach }, 0.0);
        let sign = if dice.chance(0.4) {
            kit.draw_play_icon(&mut canvas, dice, icon, ink)
        } else {
            kit.draw_badge(&mut canvas, dice, icon, face)
        };
        line = line.union(icon);
        reading.insert(if is_first { 0 } else { reading.len() }, sign);
    }
    let mut scene = Scene { image: canvas.to_image(), ..Scene::default() };
    wear::apply(&mut scene.image, dice);
    let mut lifted = words::lift(&scene.image, shaken(dice, line, 0.15 * line.height, 0.12 * line.height));
    if dice.chance(0.02) {
        image::imageops::invert(&mut lifted);
    }
    (lifted.width() <= 200 && reading.chars().count() <= MAX_LABEL).then_some((lifted, reading))
}
