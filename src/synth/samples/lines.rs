//! Samples of lifted text, which the digit model and the label model both learn from.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::Path;

use image::{GrayImage, imageops};

use super::record::{create, write_numbers};

/// A file for each width that lines are padded to. Each line is followed by its characters' classes, and then zeros.
pub(super) struct LineFiles {
    files: Vec<BufWriter<File>>,
    width_step: usize,
    max_characters: usize,
}

impl LineFiles {
    pub fn create(
        folder: &Path,
        name: &str,
        width_step: usize,
        max_width: usize,
        max_characters: usize,
    ) -> io::Result<Self> {
        let widths = (width_step..=max_width).step_by(width_step);
        let files = widths.map(|width| create(folder, &format!("{name}-{width}.bin"))).collect::<io::Result<_>>()?;
        Ok(Self { files, width_step, max_characters })
    }

    /// Leaves out a line that is too wide or too long.
    pub fn write(&mut self, line: &GrayImage, classes: &[usize]) -> io::Result<()> {
        let steps = (line.width() as usize).div_ceil(self.width_step);
        let file = self.files.get_mut(steps.saturating_sub(1));
        let Some(file) = file.filter(|_| classes.len() <= self.max_characters) else { return Ok(()) };
        let mut padded = GrayImage::new((steps * self.width_step) as u32, line.height());
        imageops::replace(&mut padded, line, 0, 0);
        file.write_all(&padded)?;
        let classes = classes.iter().map(|&class| class as f32);
        write_numbers(file, classes.chain(iter::repeat(0.0)).take(self.max_characters))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.files.iter_mut().try_for_each(Write::flush)
    }
}
