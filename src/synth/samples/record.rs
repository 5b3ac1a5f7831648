//! What the writers of samples share.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::grid::Area;
use crate::synth::dice::Dice;

pub(super) fn create(folder: &Path, name: &str) -> io::Result<BufWriter<File>> {
    File::create(folder.join(name)).map(BufWriter::new)
}

pub(super) fn write_numbers(file: &mut impl Write, numbers: impl IntoIterator<Item = f32>) -> io::Result<()> {
    numbers.into_iter().try_for_each(|number| file.write_all(&number.to_le_bytes()))
}

/// With each edge moved by up to `x` across and `y` down.
pub(super) fn shaken(dice: &mut Dice, area: Area, x: f32, y: f32) -> Area {
    let [left, top, right, bottom] = area.into();
    let (left, top) = (left + dice.jitter(x), top + dice.jitter(y));
    [left, top, (right + dice.jitter(x)).max(left + 1.0), bottom + dice.jitter(y)].into()
}
