//! A lattice that may be a board, as it is offered to a game.

use super::locate::finder::Maps;
use super::scene::Scene;
use super::survey::Survey;
use crate::grid::{Grid, Lattice};

/// What the user said of the board, which lets a game give it the benefit of a doubt.
#[derive(Clone, Copy)]
pub(crate) struct Told {
    pub game: bool,
    pub bounds: bool,
    pub grid: Option<Grid>,
}

/// A survey with its surroundings. It is opaque outside this crate.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) maps: &'a Maps,
    pub(crate) survey: &'a Survey,
    pub(crate) told: Told,
    /// The lattices that the finder thought nearly as likely, the best first.
    pub(crate) rivals: &'a [Lattice],
    /// Whether the finder was sure of its edges.
    pub(crate) is_sure: bool,
}

impl Candidate<'_> {
    /// How much it looks like a game, and not like a keypad, a calendar or a menu.
    pub(crate) fn game_chance(&self) -> f32 {
        self.maps.mean(self.survey.lattice.area, |block| block.game)
    }

    /// Whether a board of this grid would agree with what the user said.
    pub(crate) fn allows(&self, grid: Grid) -> bool {
        self.told.grid.is_none_or(|told| told == grid)
    }
}
