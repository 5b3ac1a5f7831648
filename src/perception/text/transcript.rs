//! What the digit model makes of one line.

use std::ops::RangeInclusive;

use super::ctc;

/// The model's characters after the CTC blank. `?` is any other that stands beside digits.
pub(super) const ALPHABET: &str = "0123456789KM?";

/// The model's class for a character. Class 0 is the CTC blank.
#[cfg(feature = "synth")]
pub(crate) fn class_of(character: char) -> usize {
    1 + ALPHABET.find(character.to_ascii_uppercase()).unwrap_or(ALPHABET.len() - 1)
}

/// The numbers that a line may spell.
#[derive(Clone, Debug)]
pub(crate) struct Transcript {
    /// The likeliest first. Each is a range, since 16K may be any number that is shortened to that.
    numbers: Vec<(RangeInclusive<u32>, f32)>,
    chance_of_nothing: f32,
}

impl Transcript {
    /// From the chance of each class at each step along the line.
    pub fn new(steps: &[Vec<f32>]) -> Self {
        let number = |(classes, chance): (Vec<usize>, f32)| {
            let text: Option<String> = classes.iter().map(|class| ALPHABET.chars().nth(class - 1)).collect();
            Some((numbers_spelled(&text?)?, chance))
        };
        Self {
            numbers: ctc::beam_search(steps).into_iter().filter_map(number).collect(),
            chance_of_nothing: steps.iter().map(|step| step[0]).product(),
        }
    }

    #[cfg(test)]
    pub fn of_number(value: u32, chance: f32) -> Self {
        Self { numbers: vec![(value..=value, chance)], chance_of_nothing: 1.0 - chance }
    }

    /// With a second, less likely reading of the same line, which gets this share of every chance.
    pub fn mixed_with(&self, other: &Self, share: f32) -> Self {
        let parts = [(self, 1.0 - share), (other, share)];
        let numbers = parts.iter().flat_map(|&(part, weight)| {
            part.numbers.iter().map(move |(numbers, chance)| (numbers.clone(), weight * chance))
        });
        let chance_of_nothing = parts.iter().map(|(part, weight)| weight * part.chance_of_nothing).sum();
        Self { numbers: numbers.collect(), chance_of_nothing }
    }

    /// The probability that the line spells `value`.
    pub fn likelihood(&self, value: u32) -> f32 {
        self.numbers.iter().filter(|(numbers, _)| numbers.contains(&value)).map(|(_, chance)| chance).sum()
    }

    pub fn likelihood_of_any_number(&self) -> f32 {
        self.numbers.iter().map(|(_, chance)| chance).sum()
    }

    /// The probability that the line holds no digits.
    pub fn likelihood_of_nothing(&self) -> f32 {
        self.chance_of_nothing
    }

    /// The number that it reads as with no rules to help.
    pub fn best(&self) -> Option<u32> {
        let (numbers, _) = self.numbers.first()?;
        let power_of_two = numbers.start().checked_next_power_of_two().filter(|power| numbers.contains(power));
        Some(power_of_two.unwrap_or(*numbers.start()))
    }
}

/// A single digit may have a 0 in front. Apps round K and M either way, and count them in 1000s or in 1024s.
fn numbers_spelled(text: &str) -> Option<RangeInclusive<u32>> {
    if text.contains('?') {
        return with_separators(text).map(|number| number..=number);
    }
    let (digits, power) = match (text.strip_suffix('K'), text.strip_suffix('M')) {
        (Some(digits), _) => (digits, 1),
        (_, Some(digits)) => (digits, 2),
        _ => (text, 0),
    };
    let count: u32 = digits.parse().ok()?;
    let is_padded = power == 0 && digits.len() == 2;
    if digits != count.to_string() && !is_padded {
        return None;
    }
    let (decimal, binary) = (1000u32.pow(power), 1024u32.pow(power));
    let rounded_down = count.checked_mul(decimal)?;
    let highest = rounded_down.checked_add(decimal - 1)?.max(count.checked_mul(binary)?);
    Some(rounded_down.checked_sub(decimal / 4)?..=highest)
}

/// A mark within a number in the thousands is a separator, as in 2,048. In a smaller one it may be a decimal point.
fn with_separators(text: &str) -> Option<u32> {
    let number: u32 = text.replace('?', "").parse().ok()?;
    let (first, last) = (text.split('?').next()?, text.rsplit('?').next()?);
    (number >= 1000 && !first.is_empty() && last.len() > 1).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_digit_needs_a_blank_between() {
        let step = |one: f32| vec![1.0 - one, 0.0, one];
        let transcript = Transcript::new(&[step(1.0), step(0.25), step(1.0)]);
        assert_eq!([1, 11, 2].map(|value| transcript.likelihood(value)), [0.25, 0.75, 0.0]);
        assert_eq!(transcript.best(), Some(11));
    }

    #[test]
    fn a_short_label_stands_for_one_power_of_two_and_never_for_its_digits() {
        let labels =
            [("1K", 10), ("16K", 14), ("32K", 15), ("33K", 15), ("64K", 16), ("65K", 16), ("131K", 17), ("1M", 20)];
        for (label, power) in labels {
            let numbers = numbers_spelled(label).unwrap();
            let powers: Vec<u32> = (0..32).filter(|power| numbers.contains(&(1 << power))).collect();
            assert_eq!(powers, [power], "{label}");
        }
        assert_eq!(["07", "7", "0", "00"].map(numbers_spelled), [7, 7, 0, 0].map(|number| Some(number..=number)));
        assert_eq!(["2?048", "1?048?576"].map(numbers_spelled), [2048, 1_048_576].map(|number| Some(number..=number)));
        for text in
            ["", "K", "0K", "000", "016", "16?", "?16", "?2048", "2048?", "204?8", "2?56", "1?6K", "1K6", "99999999M"]
        {
            assert_eq!(numbers_spelled(text), None, "{text}");
        }
    }
}
