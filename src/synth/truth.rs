//! What a drawn cell really shows.

use crate::grid::Area;
use crate::perception::CellClass;

pub(crate) struct TileTruth {
    /// `None` where the cell alone does not show which it is.
    pub class: Option<CellClass>,
    /// What is written on it.
    pub text: String,
    pub text_area: Area,
}

impl TileTruth {
    pub fn showing(class: CellClass) -> Self {
        Self { class: Some(class), text: String::new(), text_area: Area::default() }
    }
}
