//! What one cell looks like, before any game's rules are applied.

use super::mark::Mark;
use super::spotter::{Sight, Spot};
use crate::perception::colour::Colour;
use crate::perception::text::transcript::Transcript;

/// Likelier than not.
const EVEN: f32 = 0.5;
/// Above this a face needs no help from any rules.
const CLEAR: f32 = 0.97;
/// Digits that read clearly count for this much where the spotter saw a picture, and where it saw no number at all.
const DIGITS_IN_A_PICTURE: f32 = 0.05;
const DIGITS_ANYWHERE: f32 = 0.01;
/// How much an empty look counts for even though digits were read from it, since grain can spell one.
const EMPTY_DESPITE_DIGITS: f32 = 0.3;
/// How much a number or an obstacle in which no digits were read counts as a picture.
const NUMBER_AS_PICTURE: f32 = 0.5;
const OBSTACLE_AS_PICTURE: f32 = 0.1;

/// A cell's look, and the numbers that it may show. Every chance is from 0 to 1.
#[derive(Clone, Debug)]
pub struct Face {
    pub(crate) spot: Spot,
    /// Off the board this marks a title or a score, whatever its digits spell.
    pub(crate) is_wordlike: bool,
    pub(crate) ground: Colour,
    /// The colour around that middle, which is still within any tile.
    pub(crate) rim: Colour,
    /// How much its pixels differ. Anything see-through that lies over it lowers this.
    pub(crate) contrast: f32,
    pub(crate) mark: Option<Mark>,
    /// `None` for a cell that is plainly empty.
    pub(super) transcript: Option<Transcript>,
    /// From cutting the cell as others were cut.
    pub(super) second_opinions: Vec<Transcript>,
}

impl Face {
    /// The usual colour of its middle: red, green and blue.
    pub fn colour(&self) -> [u8; 3] {
        self.ground.map(|level| level.round() as u8)
    }

    /// How likely it is to show this number.
    pub fn chance_of_number(&self, value: u32) -> f32 {
        let is_number =
            self.chance(Sight::Number) + DIGITS_IN_A_PICTURE * self.chance(Sight::Picture) + DIGITS_ANYWHERE;
        self.transcript.as_ref().map_or(0.0, |transcript| is_number.min(1.0) * transcript.likelihood(value))
    }

    /// How likely it is to be empty, or to print 0.
    pub fn chance_of_empty(&self) -> f32 {
        let is_unwritten = EMPTY_DESPITE_DIGITS + (1.0 - EMPTY_DESPITE_DIGITS) * self.chance_of_no_digits();
        (self.chance(Sight::Empty) * is_unwritten + self.chance_of_number(0)).min(1.0)
    }

    /// How likely it is to hold a picture with no number.
    pub(crate) fn chance_of_picture(&self) -> f32 {
        let is_drawn = self.chance(Sight::Picture)
            + NUMBER_AS_PICTURE * self.chance(Sight::Number)
            + OBSTACLE_AS_PICTURE * self.chance(Sight::Blocked);
        is_drawn * self.chance_of_no_digits()
    }

    /// How likely the number is by the best of the other cuts.
    pub(crate) fn chance_on_second_opinion(&self, value: u32) -> f32 {
        self.second_opinions.iter().map(|transcript| transcript.likelihood(value)).fold(0.0, f32::max)
    }

    pub(crate) fn chance(&self, sight: Sight) -> f32 {
        self.spot.chance(sight)
    }

    pub(crate) fn looks(&self, sight: Sight) -> bool {
        self.chance(sight) > EVEN
    }

    /// What it reads as with no rules to help: 0 if empty, `None` if unclear.
    pub(crate) fn best(&self) -> Option<u32> {
        let spelled = self.transcript.as_ref().and_then(Transcript::best);
        let number = spelled.filter(|&value| self.chance_of_number(value) > EVEN);
        number.or((self.chance_of_empty() > EVEN).then_some(0))
    }

    /// The number that its digits clearly spell, whatever the spotter took it for.
    pub(crate) fn spelling(&self) -> Option<u32> {
        let transcript = self.transcript.as_ref()?;
        transcript.best().filter(|&value| transcript.likelihood(value) > CLEAR)
    }

    pub(crate) fn is_clear(&self) -> bool {
        self.best().is_some_and(|value| self.chance_of_number(value).max(self.chance_of_empty()) > CLEAR)
    }

    /// Whether it shows this value by itself, with nothing lying on it.
    pub(crate) fn plainly_shows(&self, value: u32) -> bool {
        let chance = if value == 0 { self.chance_of_empty() } else { self.chance_of_number(value) };
        chance > EVEN && !self.looks(Sight::Blocked) || self.chance_on_second_opinion(value) > CLEAR
    }

    pub(crate) fn is_sure_number(&self) -> bool {
        self.best().is_some_and(|value| value != 0 && self.chance_of_number(value) > CLEAR)
    }

    pub(crate) fn may_hold_tiny_number(&self) -> bool {
        self.mark == Some(Mark::Line) && self.best().is_none_or(|value| value == 0)
    }

    fn chance_of_no_digits(&self) -> f32 {
        self.transcript.as_ref().map_or(1.0, Transcript::likelihood_of_nothing)
    }
}

#[cfg(test)]
impl Face {
    pub(crate) fn bare(colour: Colour) -> Self {
        Self {
            spot: Spot::sure_of(Sight::Empty),
            is_wordlike: false,
            ground: colour,
            rim: colour,
            contrast: 0.0,
            mark: None,
            transcript: None,
            second_opinions: Vec::new(),
        }
    }

    pub(crate) fn showing(digit: usize, chance: f32, colour: Colour) -> Self {
        Self {
            spot: Spot::sure_of(Sight::Number),
            transcript: Some(Transcript::of_digit(digit, chance)),
            ..Self::bare(colour)
        }
    }
}
