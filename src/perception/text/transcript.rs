//! What the digit model makes of one line.

use super::ctc;

/// The label for "no digit here", after those of the ten digits.
pub(super) const BLANK: usize = 10;

/// For each step along a line, the probability of each digit and of none.
#[derive(Clone, Debug)]
pub(crate) struct Transcript(pub(super) Vec<[f32; 11]>);

impl Transcript {
    #[cfg(test)]
    pub fn of_digit(digit: usize, chance: f32) -> Self {
        let mut step = [0.0; 11];
        (step[digit], step[BLANK]) = (chance, 1.0 - chance);
        Self(vec![step])
    }

    /// The probability that the line spells `value`. A single digit may have a 0 in front.
    pub fn likelihood(&self, value: u32) -> f32 {
        let padded = if (1..10).contains(&value) { self.likelihood_of(&format!("0{value}")) } else { 0.0 };
        self.likelihood_of(&value.to_string()) + padded
    }

    fn likelihood_of(&self, digits: &str) -> f32 {
        ctc::likelihood(&self.0, digits.bytes().map(|digit| usize::from(digit - b'0')), BLANK)
    }

    /// The probability that the line holds no digits.
    pub fn likelihood_of_nothing(&self) -> f32 {
        self.0.iter().map(|step| step[BLANK]).product()
    }

    /// The number that it reads as with no rules to help.
    pub fn best(&self) -> Option<u32> {
        ctc::best_path(&self.0, BLANK).iter().map(usize::to_string).collect::<String>().parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_digit_needs_a_blank_between() {
        let step = |one: f32| std::array::from_fn(|label| [0.0, one, 0., 0., 0., 0., 0., 0., 0., 0., 1.0 - one][label]);
        let transcript = Transcript(vec![step(1.0), step(0.25), step(1.0)]);
        assert_eq!([1, 11, 2].map(|value| transcript.likelihood(value)), [0.25, 0.75, 0.0]);
        assert_eq!(transcript.best(), Some(11));
    }
}
