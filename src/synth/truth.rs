//! What a drawn cell really shows.

use crate::grid::Area;
use crate::perception::Sight;

pub(crate) struct TileTruth {
    /// `None` where the cell alone does not show which it is.
    pub sight: Option<Sight>,
    pub value: Option<u32>,
    pub text: Area,
}

impl TileTruth {
    pub fn showing(sight: Sight) -> Self {
        Self { sight: Some(sight), value: None, text: Area::default() }
    }
}
