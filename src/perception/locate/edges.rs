//! Whether a lattice ends where it seems to, or goes on out of sight.

use image::RgbImage;

use crate::grid::Lattice;

pub(crate) fn may_go_on(_image: &RgbImage, _lattice: Lattice) -> bool {
    false
}
