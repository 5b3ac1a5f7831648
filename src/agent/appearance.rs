//! How the board looks when nothing covers it. A changed look is a warning.

use std::collections::HashMap;

use crate::games::Tone;
use crate::perception::{colour, median};

/// A board with less than this share of its earlier contrast lies under a scrim. The lightest take 20%.
const DIMMED: f32 = 0.85;
/// Only a board with more than this share is remembered, so that a slow fade cannot become the usual look.
const AS_BRIGHT: f32 = 0.95;
/// A cell with less contrast than this is flat, and says nothing about the light.
const MIN_CONTRAST: f32 = 3.0;
/// An empty cell whose colour changed by more than this has something flat on it.
const OTHER_COLOUR: f32 = 12.0;

/// The tone of each value in each cell. Games colour a tile by its place too.
#[derive(Default)]
pub(super) struct Appearance(HashMap<(usize, u32), Tone>);

/// A cell that is in view.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub cell: usize,
    pub value: u32,
    pub tone: Tone,
    /// Whether a puzzle's goal has this tile here.
    pub is_in_place: bool,
}

impl Appearance {
    pub fn is_dimmed(&self, samples: &[Sample]) -> bool {
        self.light(samples) < DIMMED
    }

    /// A flat dialog reads as empty cells, but seldom has their colour.
    pub fn has_changed_ground(&self, samples: &[Sample]) -> bool {
        let differs = |a: &Tone, b: &Tone| colour::distance(a.ground, b.ground) > OTHER_COLOUR;
        let mut empty = samples.iter().filter(|sample| sample.value == 0);
        empty.any(|Sample { cell, tone, .. }| match self.0.get(&(*cell, 0)) {
            Some(known) => differs(known, tone),
            None => self.sightings(0).all(|other| differs(other, tone)),
        })
    }

    pub fn remember(&mut self, samples: &[Sample]) {
        if self.light(samples) > AS_BRIGHT {
            self.0.extend(samples.iter().map(|sample| ((sample.cell, sample.value), sample.tone)));
        }
    }

    /// The contrast that a value has in a cell. One sighting does not tell, since the trail of a touch may lie on it.
    fn usual_contrast(&self, cell: usize, value: u32) -> Option<f32> {
        let Some(here) = self.0.get(&(cell, value)) else {
            // After a burst few tiles are where they were, so the same tile elsewhere must do.
            return self.sightings(value).map(|tone| tone.contrast).reduce(f32::min);
        };
        let alike = self.sightings(value).filter(|tone| colour::distance(tone.ground, here.ground) <= colour::SAME);
        Some(median(alike.map(|tone| tone.contrast)).min(here.contrast))
    }

    /// The usual tile's contrast as a share of what it was, or 1 with nothing to compare.
    fn light(&self, samples: &[Sample]) -> f32 {
        let share = |&Sample { cell, value, tone, .. }: &Sample| {
            let usual = self.usual_contrast(cell, value)?;
            // Whatever contrast an empty cell had was not its own.
            (value != 0 && usual >= MIN_CONTRAST).then(|| tone.contrast / usual)
        };
        let light_of = |is_chosen: &dyn Fn(&Sample) -> bool| {
            let shares: Vec<f32> = samples.iter().filter(|sample| is_chosen(sample)).filter_map(share).collect();
            (!shares.is_empty()).then(|| median(shares))
        };
        // A game may paint the tiles that are in place, or only their numbers, or the tile that was last touched.
        // A scrim lies on all the others too.
        let unpainted = light_of(&|sample| self.has_known_colour(sample));
        let misplaced = light_of(&|sample| self.has_known_colour(sample) && !sample.is_in_place);
        unpainted.into_iter().chain(misplaced).reduce(f32::max).or_else(|| light_of(&|_| true)).unwrap_or(1.0)
    }

    fn has_known_colour(&self, Sample { value, tone, .. }: &Sample) -> bool {
        self.sightings(*value).any(|known| colour::distance(known.ground, tone.ground) <= colour::SAME)
    }

    fn sightings(&self, value: u32) -> impl Iterator<Item = &Tone> {
        self.0.iter().filter(move |((_, other), _)| *other == value).map(|(_, tone)| tone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(values: [u32; 4], level: f32, contrast: f32) -> Vec<Sample> {
        let tone = Tone { ground: [level; 3], contrast };
        let sample = |(cell, value)| Sample { cell, value, tone, is_in_place: false };
        values.into_iter().enumerate().map(sample).collect()
    }

    #[test]
    fn a_scrim_is_seen_however_slowly_it_falls_and_wherever_the_tiles_go() {
        let mut appearance = Appearance::default();
        assert!(!appearance.is_dimmed(&board([1, 2, 3, 0], 90.0, 9.0)), "a board that is dim from the start");
        for contrast in [50.0, 46.0, 43.0] {
            assert!(!appearance.is_dimmed(&board([1, 2, 3, 0], 200.0, contrast)));
            appearance.remember(&board([1, 2, 3, 0], 200.0, contrast));
        }
        assert!(appearance.is_dimmed(&board([3, 1, 0, 2], 160.0, 40.0)));
    }

    #[test]
    fn tiles_that_turn_dark_in_their_places_are_no_scrim() {
        let mut appearance = Appearance::default();
        appearance.remember(&board([2, 3, 1, 0], 130.0, 50.0));
        let mut nearly_solved = board([1, 2, 0, 3], 70.0, 28.0);
        assert!(appearance.is_dimmed(&nearly_solved));
        nearly_solved[3].tone = Tone { ground: [130.0; 3], contrast: 50.0 };
        assert!(!appearance.is_dimmed(&nearly_solved));
    }

    #[test]
    fn numbers_that_turn_pale_in_their_places_are_no_scrim() {
        let mut appearance = Appearance::default();
        appearance.remember(&board([2, 3, 1, 0], 220.0, 50.0));
        let mut nearly_solved = board([1, 2, 0, 3], 220.0, 12.0);
        nearly_solved[..2].iter_mut().for_each(|sample| sample.is_in_place = true);
        assert!(appearance.is_dimmed(&nearly_solved), "the scrim has the colour of the tiles");
        nearly_solved[3].tone.contrast = 50.0;
        assert!(!appearance.is_dimmed(&nearly_solved));
    }

    #[test]
    fn the_last_misplaced_tile_may_be_pale_from_a_touch() {
        let mut appearance = Appearance::default();
        appearance.remember(&board([2, 3, 1, 0], 220.0, 50.0));
        let mut nearly_solved = board([1, 2, 0, 3], 220.0, 50.0);
        nearly_solved[..2].iter_mut().for_each(|sample| sample.is_in_place = true);
        nearly_solved[3].tone.contrast = 35.0;
        assert!(!appearance.is_dimmed(&nearly_solved));
    }

    #[test]
    fn a_trail_that_has_gone_is_no_scrim() {
        let mut appearance = Appearance::default();
        appearance.remember(&board([0, 0, 0, 0], 200.0, 12.0));
        appearance.remember(&board([0, 2, 2, 2], 200.0, 25.0)[1..]);
        let mut emptied = board([0, 0, 0, 2], 200.0, 0.0);
        emptied[3].tone.contrast = 25.0;
        assert!(!appearance.is_dimmed(&emptied), "it lay on the empty cells");

        appearance.remember(&board([2, 0, 0, 0], 200.0, 33.0)[..1]);
        assert!(!appearance.is_dimmed(&board([2, 0, 0, 0], 200.0, 25.0)), "it lay on the only tile");
        assert!(appearance.is_dimmed(&board([2, 0, 0, 0], 160.0, 20.0)));
    }

    #[test]
    fn an_empty_cell_keeps_its_colour() {
        let mut appearance = Appearance::default();
        appearance.remember(&board([2, 0, 0, 0], 200.0, 20.0));
        let has_changed = |level| appearance.has_changed_ground(&board([0, 2, 0, 0], level, 20.0));
        assert_eq!([205.0, 255.0].map(has_changed), [false, true]);
    }
}
