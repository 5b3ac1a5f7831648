//! Seeded choices of numbers, words and colours.

use crate::draw::Colour;

pub(crate) struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        // Neighbouring seeds start this generator on overlapping streams unless they are mixed first.
        Self(fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..)))
    }

    /// Dice for a rare choice. Rolling them leaves the other screens of all seeds as they are.
    pub fn aside(&self) -> Self {
        Self::new(self.0.get_seed())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// Evenly spread over ratios, which suits sizes.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Within `reach` of 0, and mostly near it.
    pub fn jitter(&mut self, reach: f32) -> f32 {
        reach * (self.0.f32() - self.0.f32())
    }

    /// Usually 0; with the given chance, between `low` and `high`.
    pub fn sometimes(&mut self, probability: f32, low: f32, high: f32) -> f32 {
        if self.chance(probability) { self.between(low, high) } else { 0.0 }
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.0.usize(..options.len())]
    }

    pub fn weighted<T: Copy>(&mut self, options: &[(u32, T)]) -> T {
        let mut ticket = self.0.u32(..options.iter().map(|(weight, _)| weight).sum::<u32>());
        for &(weight, option) in options {
            if ticket < weight {
                return option;
            }
            ticket -= weight;
        }
        options[0].1
    }

    pub fn word(&mut self) -> String {
        /// Words that appear around the boards of real apps.
        const WORDS: &str = "Score Best Moves Time New Game Reset Undo Menu Pause Puzzle Level Start Solve Hint \
            Shuffle Settings Back Play Again over! win! Continue Try OK Cancel High Record Steps tiles Join the Exit";
        let word = *self.pick(&WORDS.split_whitespace().collect::<Vec<_>>());
        if self.chance(0.3) { word.to_uppercase() } else { word.to_owned() }
    }

    pub fn figure(&mut self) -> String {
        match self.0.u8(..5) {
            0 => format!("{}:{:02}", self.0.u8(..20), self.0.u8(..60)),
            1 => (1u32 << self.0.u32(1..14)).to_string(),
            _ => (self.scale(1.0, 300_000.0) as u32 - 1).to_string(),
        }
    }

    /// Whites, blacks and greys as often as interfaces use them, then pastel, dark and vivid colours.
    pub fn colour(&mut self) -> Colour {
        let (saturation, lightness) = self.weighted(&[
            (2, ((0.0, 0.05), (0.93, 1.0))),
            (2, ((0.0, 0.3), (0.0, 0.18))),
            (2, ((0.0, 0.2), (0.2, 0.9))),
            (3, ((0.2, 0.9), (0.7, 0.95))),
            (2, ((0.2, 0.8), (0.12, 0.4))),
            (4, ((0.4, 1.0), (0.4, 0.65))),
        ]);
        hsl(self.between(0.0, 12.0), self.between(saturation.0, saturation.1), self.between(lightness.0, lightness.1))
    }

    /// `colour`, lighter or darker by between `low` and `high` levels.
    pub fn shade(&mut self, colour: Colour, low: f32, high: f32) -> Colour {
        let (step, level) = (self.scale(low, high), brightness(colour));
        let lighter = level < step || (level + step < 255.0 && self.chance(0.5));
        let (towards, room) = if lighter { ([255; 4], 255.0 - level) } else { ([0, 0, 0, 255], level) };
        blend(colour, towards, (step / room).min(1.0))
    }

    /// A colour that can be told from `background`: often a shade of it, otherwise any.
    pub fn beside(&mut self, background: Colour, least: f32) -> Colour {
        let colour = self.colour();
        if self.chance(0.55) && (brightness(colour) - brightness(background)).abs() > least {
            return colour;
        }
        self.shade(background, least, 60.0f32.max(least * 1.5))
    }

    /// A colour to write with on `background`.
    pub fn ink(&mut self, background: Colour) -> Colour {
        for _ in 0..8 {
            let any = self.colour();
            let ink = self.weighted(&[(4, [255; 4]), (1, [0, 0, 0, 255]), (1, [80, 75, 70, 255]), (5, any)]);
            if is_legible(ink, background) {
                return ink;
            }
        }
        self.shade(background, 70.0, 125.0)
    }
}

pub(crate) fn is_legible(ink: Colour, background: Colour) -> bool {
    let by_hue = (0..3).any(|channel| ink[channel].abs_diff(background[channel]) > 130);
    by_hue || (brightness(ink) - brightness(background)).abs() > 48.0
}

pub(crate) fn brightness([red, green, blue, _]: Colour) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

pub(crate) fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

pub(crate) fn faded([red, green, blue, _]: Colour, opacity: f32) -> Colour {
    [red, green, blue, (opacity * 255.0) as u8]
}

/// The hue runs from 0 to 12.
pub(crate) fn hsl(hue: f32, saturation: f32, lightness: f32) -> Colour {
    let chroma = saturation * lightness.min(1.0 - lightness);
    let [red, green, blue] = [0.0, 8.0, 4.0].map(|offset: f32| {
        let turn = (offset + hue) % 12.0;
        (255.0 * (lightness - chroma * (turn - 3.0).min(9.0 - turn).clamp(-1.0, 1.0))) as u8
    });
    [red, green, blue, 255]
}
