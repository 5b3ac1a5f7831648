//! What one cell looks like, before any game's rules are applied.

use super::classifier::{CellClass, CellScores};
use crate::grid::Area;
use crate::perception::colour::Colour;
use crate::perception::statistics::EVEN;
use crate::perception::text::transcript::Transcript;

/// Above this a face needs no help from any rules.
const CLEAR: f32 = 0.97;
/// Writing that is lower than this share of its cell is said to be too small, if it does not read.
const MIN_LEGIBLE_HEIGHT: f32 = 0.1;
/// The weight of clear digits in a cell that was classed as a picture.
const DIGITS_IN_A_PICTURE: f32 = 0.05;
/// The weight of clear digits in a cell that was classed as having no number.
const DIGITS_ANYWHERE: f32 = 0.01;
/// How much an empty look counts for even though digits were read from it, since grain can spell one.
const EMPTY_DESPITE_DIGITS: f32 = 0.3;
/// How much a cell classed as a number counts as a picture when no digits were read.
const NUMBER_AS_PICTURE: f32 = 0.5;
/// How much a cell classed as blocked counts as a picture when no digits were read.
const OBSTACLE_AS_PICTURE: f32 = 0.1;
/// How well any number fits a cell whose ink reads as none.
const UNREAD: f32 = 0.01;
/// How often a cell of a screen that holds no board is bare, has ink that is no number, or shows any one number.
const USUALLY_BARE: f32 = 0.45;
const USUALLY_INKED: f32 = 0.35;
const USUALLY_NUMBER: f32 = 0.004;

/// A cell's look, and the numbers that it may show. Every chance is from 0 to 1.
#[derive(Clone, Debug)]
pub struct Face {
    pub(crate) spot: CellScores,
    /// The usual colour of its middle.
    pub(crate) ground: Colour,
    /// The colour around that middle, which is still within any tile.
    pub(crate) rim: Colour,
    /// How much its pixels differ. Anything see-through that lies over it lowers this.
    pub(crate) contrast: f32,
    /// `None` for a cell that is plainly empty.
    pub(super) transcript: Option<Transcript>,
}

impl Face {
    /// How well any value fits a cell that reads as another.
    pub(crate) const MISREAD: f32 = 1e-6;

    /// The usual colour of its middle: red, green and blue.
    pub fn colour(&self) -> [u8; 3] {
        self.ground.map(|level| level.round() as u8)
    }

    /// How likely it is to show this number.
    pub fn chance_of_number(&self, value: u32) -> f32 {
        self.transcript.as_ref().map_or(0.0, |transcript| self.chance_of_writing() * transcript.likelihood(value))
    }

    /// How likely it is to be empty, or to print 0.
    pub fn chance_of_empty(&self) -> f32 {
        (self.chance_of_bare() + self.chance_of_number(0)).min(1.0)
    }

    /// How likely it is to have nothing on it.
    pub(crate) fn chance_of_bare(&self) -> f32 {
        self.chance(CellClass::Empty)
            * (EMPTY_DESPITE_DIGITS + (1.0 - EMPTY_DESPITE_DIGITS) * self.chance_of_no_digits())
    }

    /// The number that its digits spell best, and how likely it is to show that.
    pub(crate) fn likeliest_number(&self) -> Option<(u32, f32)> {
        let value = self.transcript.as_ref()?.best()?;
        Some((value, self.chance_of_number(value)))
    }

    /// How likely it is to hold a word, a picture, or a number that does not read.
    pub(crate) fn chance_of_other_ink(&self) -> f32 {
        (1.0 - self.chance_of_bare() - self.chance_of_any_number()).max(0.0)
    }

    /// How well a value fits that the models do not see in it.
    pub(crate) fn chance_of_misreading(&self) -> f32 {
        Self::MISREAD + UNREAD * self.chance_of_other_ink()
    }

    /// How well any one number fits writing that does not read. A picture is no writing.
    pub(crate) fn chance_of_unread_number(&self) -> f32 {
        UNREAD * (self.chance_of_other_ink() - self.chance_of_picture()).max(0.0)
    }

    /// How likely such a face is anywhere on a screen. Evidence is measured against this.
    pub(crate) fn background_chance(&self) -> f32 {
        USUALLY_BARE * self.chance_of_bare()
            + USUALLY_INKED * self.chance_of_other_ink()
            + USUALLY_NUMBER * self.chance_of_any_number()
    }

    fn chance_of_any_number(&self) -> f32 {
        self.transcript
            .as_ref()
            .map_or(0.0, |transcript| self.chance_of_writing() * transcript.likelihood_of_any_number())
    }

    /// How much its digits count for, by what the classifier takes it for.
    fn chance_of_writing(&self) -> f32 {
        (self.chance(CellClass::Number) + DIGITS_IN_A_PICTURE * self.chance(CellClass::Picture) + DIGITS_ANYWHERE)
            .min(1.0)
    }

    /// How likely it is to hold a picture with no number.
    pub(crate) fn chance_of_picture(&self) -> f32 {
        let is_drawn = self.chance(CellClass::Picture)
            + NUMBER_AS_PICTURE * self.chance(CellClass::Number)
            + OBSTACLE_AS_PICTURE * self.chance(CellClass::Blocked);
        is_drawn * self.chance_of_no_digits()
    }

    pub(crate) fn chance(&self, sight: CellClass) -> f32 {
        self.spot.chance(sight)
    }

    pub(crate) fn looks(&self, sight: CellClass) -> bool {
        self.chance(sight) > EVEN
    }

    /// What it reads as with no rules to help: 0 if empty, `None` if unclear.
    pub(crate) fn best(&self) -> Option<u32> {
        let spelled = self.transcript.as_ref().and_then(Transcript::best);
        let number = spelled.filter(|&value| self.chance_of_number(value) > EVEN);
        number.or((self.chance_of_empty() > EVEN).then_some(0))
    }

    /// Whether it shows this value with nothing lying on it. A small number on a busy picture is in view if it reads.
    pub(crate) fn plainly_shows(&self, value: u32) -> bool {
        let shows = if value == 0 { self.chance_of_empty() > EVEN } else { self.spells(value) };
        shows && !self.looks(CellClass::Blocked)
    }

    /// Whether its digits read as this number, whatever the classifier takes it for.
    pub(crate) fn spells(&self, value: u32) -> bool {
        self.transcript.as_ref().is_some_and(|transcript| transcript.likelihood(value) > EVEN)
    }

    pub(crate) fn is_sure_number(&self) -> bool {
        self.best().is_some_and(|value| value != 0 && self.chance_of_number(value) > CLEAR)
    }

    /// Takes in a second reading, of what is written at `text`, if that spells a number more clearly than the first.
    pub(super) fn reread(&mut self, text: Area, transcript: Transcript) {
        let clarity = |face: &Self| face.likeliest_number().map_or(0.0, |(_, chance)| chance);
        let second =
            Self { spot: self.spot.with_number_at(text), transcript: Some(transcript.clone()), ..self.clone() };
        let (before, now) = (clarity(self), clarity(&second));
        if now > before.max(EVEN) {
            // Where the two disagree, the rules of the game must decide.
            let mixed = self.transcript.as_ref().map(|first| transcript.mixed_with(first, before / (before + now)));
            *self = Self { transcript: mixed.or(Some(transcript)), ..second };
        }
    }

    pub(crate) fn may_hold_tiny_number(&self) -> bool {
        self.looks(CellClass::Number) && self.spot.text.height < MIN_LEGIBLE_HEIGHT && !self.is_sure_number()
    }

    fn chance_of_no_digits(&self) -> f32 {
        self.transcript.as_ref().map_or(1.0, Transcript::likelihood_of_nothing)
    }
}

#[cfg(test)]
impl Face {
    pub(crate) fn bare(colour: Colour) -> Self {
        Self {
            spot: CellScores::sure_of(CellClass::Empty),
            ground: colour,
            rim: colour,
            contrast: 0.0,
            transcript: None,
        }
    }

    /// With digits, such as those of `16x`.
    pub(crate) fn spelling_no_number() -> Self {
        let steps = [1, 13].map(|spelled| (0..14).map(|class| f32::from(class == spelled)).collect());
        Self { transcript: Some(Transcript::new(&steps)), ..Self::showing(1, 1.0, [0.0; 3]) }
    }

    pub(crate) fn showing(value: u32, chance: f32, colour: Colour) -> Self {
        Self {
            spot: CellScores::sure_of(CellClass::Number),
            transcript: Some(Transcript::of_number(value, chance)),
            ..Self::bare(colour)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_reading_leaves_as_much_doubt_as_the_first_gives_reason_for() {
        let chances_after = |first_chance| {
            let mut face = Face::showing(9, first_chance, [0.0; 3]);
            face.reread(face.spot.text, Transcript::of_number(3, 0.9));
            [3, 9].map(|value| (100.0 * face.chance_of_number(value)).round())
        };
        assert_eq!([0.0, 0.6, 0.95].map(chances_after), [[90.0, 0.0], [54.0, 24.0], [0.0, 95.0]]);
    }

    #[test]
    fn a_number_that_reads_is_in_view_on_a_picture_and_not_under_an_obstacle() {
        let shows =
            |class| Face { spot: CellScores::sure_of(class), ..Face::showing(15, 1.0, [0.0; 3]) }.plainly_shows(15);
        assert_eq!([CellClass::Picture, CellClass::Blocked].map(shows), [true, false]);
    }
}
