//! What screens are drawn with.

use super::dice::Dice;
use super::fonts::Fonts;
use super::surface::Textures;

pub(crate) struct Kit {
    pub(super) fonts: Fonts,
    pub(super) textures: Textures,
}

impl Kit {
    pub fn new(fonts: Fonts, seed: u64, textures: usize) -> Self {
        Self { fonts, textures: Textures::new(&mut Dice::new(seed), textures) }
    }
}
