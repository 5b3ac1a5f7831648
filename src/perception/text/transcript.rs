//! What the digit model makes of one line.

/// The label for "no digit here", after those of the ten digits.
pub(super) const BLANK: usize = 10;

/// For each step along a line, the probability of each digit and of none.
#[derive(Clone, Debug)]
pub(crate) struct Transcript(pub(super) Vec<[f32; 11]>);

impl Transcript {
    /// The probability that the line spells `value`. A single digit may have a 0 in front.
    pub fn likelihood(&self, value: u32) -> f32 {
        let padded = if (1..10).contains(&value) { self.likelihood_of(&format!("0{value}")) } else { 0.0 };
        self.likelihood_of(&value.to_string()) + padded
    }

    /// The sum over all the ways to lay the digits along the steps (CTC).
    fn likelihood_of(&self, digits: &str) -> f32 {
        let mut labels = vec![BLANK];
        digits.bytes().for_each(|digit| labels.extend([usize::from(digit - b'0'), BLANK]));
        let mut reached = vec![0.0; labels.len()];
        reached[0] = 1.0;
        for step in &self.0 {
            for place in (0..labels.len()).rev() {
                let skips_blank = place >= 2 && labels[place] != labels[place - 2];
                let sources = place.saturating_sub(1 + usize::from(skips_blank))..=place;
                reached[place] = step[labels[place]] * reached[sources].iter().sum::<f32>();
            }
        }
        reached.iter().rev().take(2).sum()
    }

    /// The probability that the line holds no digits.
    pub fn likelihood_of_nothing(&self) -> f32 {
        self.0.iter().map(|step| step[BLANK]).product()
    }

    /// The number that it reads as with no rules to help.
    pub fn best(&self) -> Option<u32> {
        let likeliest = |step: &[f32; 11]| (0..=BLANK).max_by(|&a, &b| step[a].total_cmp(&step[b]));
        let mut labels: Vec<usize> = self.0.iter().filter_map(likeliest).collect();
        labels.dedup();
        labels.iter().filter(|&&label| label != BLANK).map(usize::to_string).collect::<String>().parse().ok()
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
