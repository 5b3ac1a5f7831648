//! Training samples, as the fixed-size records that `models/vision/samples.py` reads.

mod buttons;
mod cells;
mod labels;
mod lines;
mod record;
mod screens;
mod windows;

pub(crate) use buttons::write_buttons;
pub(crate) use cells::write_cells;
pub(crate) use labels::write_labels;
pub(crate) use screens::write_screens;
pub(crate) use windows::write_windows;
