//! How one app draws its grid.

mod blemishes;
mod drawing;
mod faces;
mod palette;

use super::content::Subject;
use super::dice::{Dice, blend, faded, hsl, is_legible};
use super::fonts::{Effect, Lettering};
use super::kit::Kit;
use super::lookalike::Lookalike;
use super::surface::Surface;
use super::symbols::Symbols;
use crate::draw::{Colour, hex};
use crate::games::twenty48;

const WHITE: Colour = hex(0xffffff);
const BLACK: Colour = hex(0);

#[derive(Clone, Copy, PartialEq)]
enum Relief {
    Flat,
    Shadow,
    Soft,
    Bevel,
    Lip,
    Gloss,
    Glow,
}

#[derive(Clone, Copy, PartialEq)]
enum Hole {
    Invisible,
    Slot,
    /// Every other slot has another colour.
    Chequered,
    Outline,
    Dotted,
}

/// How numbers are written.
#[derive(Clone, Copy)]
enum Notation {
    Plain,
    /// With a 0 before a single digit.
    Padded,
    /// In thousands from this number on, with this many to a thousand and this letter for them.
    Short(u32, u32, char),
    /// Long numbers break onto a second line.
    Wrapped,
}

/// Lengths are shares of the cell's shorter side.
pub(crate) struct Theme<'a> {
    kit: &'a Kit,
    gap: f32,
    radius: f32,
    frame_margin: f32,
    /// The frame's size over that which the grid needs. What is spare lies to the right and below.
    pub frame_scale: f32,
    frame: Option<(Colour, Surface<'a>)>,
    frame_border: Option<(Colour, f32)>,
    rules: Option<(Colour, f32)>,
    hole: Hole,
    slot: Colour,
    is_dashed: bool,
    /// Tile and ink colours, which values take in turn.
    palette: Vec<(Colour, Colour)>,
    pub has_tiles: bool,
    opacity: f32,
    surface: Surface<'a>,
    relief: Relief,
    border: Option<(Colour, f32)>,
    /// A disc under the number, and its opacity.
    badge: Option<(Colour, f32)>,
    lettering: Lettering<'a>,
    effect: Effect,
    notation: Notation,
    /// A number that is written smaller than the rest, and its height as a share of a tile.
    pub tiny: Option<(u32, f32)>,
    text_height: f32,
    text_width: f32,
    text_shift: (f32, f32),
    has_captions: bool,
    symbols: Symbols,
    /// A line inside the tile's edge, and how far in.
    inlay: Option<(Colour, f32)>,
    /// The seed of the tiles' dents and cracks, and the colour behind them.
    blemishes: Option<(u64, Colour)>,
}

impl<'a> Theme<'a> {
    /// `min_text` is the lowest share of a cell at which digits can still be read at this resolution.
    pub fn new(kit: &'a Kit, dice: &mut Dice, subject: Subject, page: Colour, min_text: f32) -> Self {
        let (is_game, is_2048) = (subject.game().is_some(), subject.game() == Some(twenty48::NAME));
        let has_tiles = dice.chance(if let Subject::Other(other) = subject { other.chance_of_tiles() } else { 0.92 });
        let mut hole =
            dice.weighted(&[(7, Hole::Slot), (1, Hole::Outline), (if is_2048 { 3 } else { 8 }, Hole::Invisible)]);
        if is_2048 && dice.chance(0.03) {
            hole = Hole::Dotted;
        }
        // With neither slots nor a frame, not even a person could tell where a 2048 board ends.
        let needs_frame = is_2048 && matches!(hole, Hole::Invisible | Hole::Dotted);
        let frame = (needs_frame || dice.chance(if is_game { 0.7 } else { 0.4 })).then(|| {
            (dice.beside(page, if needs_frame { 8.0 } else { 5.0 }), kit.textures.surface(dice, [16, 2, 2, 0]))
        });
        let ground = frame.map_or(page, |(colour, _)| colour);
        let gap = if !has_tiles || dice.chance(0.1) { 0.0 } else { dice.scale(0.02, if is_game { 0.24 } else { 0.4 }) };
        let radius = dice.weighted(&[(3, 0.0), (7, 0.08), (5, 0.2), (1, 0.36), (1, 1.0)]) * dice.between(0.5, 1.0);
        let relief = dice.weighted(&[
            (12, Relief::Flat),
            (4, Relief::Shadow),
            (2, Relief::Soft),
            (3, Relief::Bevel),
            (2, Relief::Lip),
            (1, Relief::Gloss),
            (1, Relief::Glow),
        ]);
        let chances = [24, 9, 8, if is_2048 || !is_game { 0 } else { 7 }];
        let surface = if has_tiles { kit.textures.surface(dice, chances) } else { Surface::Flat };
        let is_picture = matches!(surface, Surface::Picture { .. });
        let is_flat = matches!(surface, Surface::Flat) && relief == Relief::Flat;
        let opacity = if is_flat && dice.chance(0.25) { dice.between(0.4, 0.85) } else { 1.0 };
        let badge = dice.chance(if is_picture { 0.6 } else { 0.03 }).then(|| (dice.colour(), dice.between(0.5, 1.0)));
        let is_faint = matches!(surface, Surface::Flat | Surface::Grain { strength: ..0.15, .. }) && dice.chance(0.12);
        // A gloss lightens the tile by about as much as faint ink differs from it, which leaves nothing to read.
        let is_faint = is_faint && relief != Relief::Gloss && opacity == 1.0;
        let is_colourful = is_2048 || matches!(subject, Subject::Other(Lookalike::Colours | Lookalike::Klotski));
        let mut palette = palette::any(dice, ground, is_colourful, has_tiles, relief == Relief::Soft);
        for (tile, ink) in &mut palette {
            let behind = match (badge, surface) {
                (Some((colour, _)), _) => colour,
                (None, Surface::Gradient { tint, share, bulges: false, .. }) => blend(*tile, tint, share / 2.0),
                _ => blend(ground, *tile, opacity),
            };
            if is_faint && badge.is_none() {
                *ink = dice.shade(behind, 14.0, 50.0);
            } else if !is_legible(*ink, behind) {
                *ink = dice.ink(behind);
            }
        }
        let edge = dice.ink(palette[0].1);
        let outline = Effect::Outline(edge, dice.between(0.06, 0.2));
        let shadow =
            Effect::Shadow(faded(*dice.pick(&[BLACK, edge]), dice.between(0.25, 0.9)), dice.between(0.03, 0.1));
        let engraved = Effect::Engraved(dice.between(-0.07, 0.07));
        let plain = if is_picture && badge.is_none() { outline } else { Effect::Plain };
        let effect =
            dice.weighted(&[(20, plain), (2, outline), (3, shadow), (1, Effect::Glow(palette[0].1)), (1, engraved)]);
        let text_height =
            dice.weighted(&[(2, 0.14), (4, 0.22), (6, 0.32), (4, 0.44), (2, 0.6)]) * dice.between(0.8, 1.2);
        let line = |dice: &mut Dice, on: Colour| (dice.beside(on, 22.0), dice.scale(0.008, 0.06));
        let theme = Self {
            kit,
            gap,
            radius,
            frame_margin: if dice.chance(0.25) { 0.0 } else { gap / 2.0 + dice.sometimes(0.4, 0.0, 0.25) },
            frame_scale: 1.0,
            frame,
            frame_border: dice.chance(0.2).then(|| line(dice, page)),
            rules: (gap == 0.0 && dice.chance(if is_game && !has_tiles { 1.0 } else { 0.5 }))
                .then(|| line(dice, ground)),
            hole: if has_tiles { hole } else { Hole::Invisible },
            slot: if dice.chance(0.8) { dice.shade(ground, 7.0, 50.0) } else { dice.beside(ground, 12.0) },
            border: dice.chance(if gap == 0.0 { 0.6 } else { 0.2 }).then(|| line(dice, palette[0].0)),
            inlay: dice
                .chance(0.1)
                .then(|| (faded(*dice.pick(&[WHITE, BLACK]), dice.between(0.1, 0.5)), dice.between(0.06, 0.14))),
            is_dashed: dice.chance(0.25),
            palette,
            has_tiles,
            opacity,
            surface,
            relief,
            badge,
            lettering: kit.fonts.numerals(dice),
            effect,
            notation: notation(dice, is_2048),
            tiny: None,
            text_height: text_height.max(min_text).min(if badge.is_some() { 0.36 } else { 0.75 }),
            text_width: if badge.is_some() { 0.55 } else { dice.between(0.72, 0.95) },
            text_shift: (dice.sometimes(0.15, -0.1, 0.1), dice.sometimes(0.4, -0.1, 0.1)),
            has_captions: false,
            symbols: Symbols::any(dice),
            blemishes: None,
        };
        let theme = theme.off_centre(dice, is_2048).overflowing(dice);
        theme.decorated(&mut dice.aside(), ground).suited_to(dice, subject, ground)
    }

    /// Makes sure that empty cells are drawn.
    pub fn show_slots(&mut self) {
        if self.hole == Hole::Invisible && self.has_tiles {
            self.hole = Hole::Slot;
        }
    }

    /// Some apps set their numbers high or low on the tile, or in a corner.
    fn off_centre(self, dice: &mut Dice, is_2048: bool) -> Self {
        if !self.has_tiles || self.radius > 0.25 {
            return self;
        }
        let down = (0.5 - self.text_height / 2.0 - dice.between(0.05, 0.14)) * dice.weighted(&[(3, -1.0), (2, 1.0)]);
        let is_picture = matches!(self.surface, Surface::Picture { .. });
        if !is_2048 && self.text_height < 0.27 && dice.chance(if is_picture { 0.6 } else { 0.15 }) {
            let across = dice.between(0.22, 0.3) * dice.weighted(&[(3, -1.0), (1, 1.0)]);
            return Self { text_shift: (across, down), text_width: 0.96, ..self };
        }
        if dice.chance(0.08) { Self { text_shift: (0.0, down * dice.between(0.5, 1.0)), ..self } } else { self }
    }

    /// A page made for a desktop may keep its font size on a phone. Numbers then hang low and run over the cell's edges.
    fn overflowing(self, dice: &mut Dice) -> Self {
        if self.badge.is_some() || !dice.chance(if self.has_tiles { 0.03 } else { 0.35 }) {
            return self;
        }
        let text_shift = (dice.sometimes(0.5, -0.05, 0.12), dice.sometimes(0.7, 0.0, 0.26));
        let room = dice.between(0.95, 1.2) / (1.0 - self.gap);
        let text_height = dice.between(0.5, 0.85);
        Self { text_height, text_width: room + 2.0 * text_shift.0.abs(), text_shift, ..self }
    }

    /// Some apps paint their tiles as carved stone, or write on a bold pattern in a colour that is just as bright.
    fn decorated(mut self, dice: &mut Dice, ground: Colour) -> Self {
        if !self.has_tiles || self.badge.is_some() || self.opacity < 1.0 || self.text_height < 0.2 {
            return self;
        }
        if dice.chance(0.08) {
            self.surface = self.kit.textures.grain(dice, (0.04, 0.2));
            self.blemishes = Some((dice.0.u64(..), ground));
            self.effect = Effect::Engraved(dice.between(-0.07, 0.07));
            for (tile, ink) in &mut self.palette {
                *ink = dice.shade(*tile, 16.0, 70.0);
            }
        } else if dice.chance(0.04) {
            self.surface = self.kit.textures.grain(dice, (0.3, 0.9));
            let level = dice.between(0.35, 0.65);
            let ink = hsl(dice.between(0.0, 12.0), dice.between(0.3, 0.9), level + dice.jitter(0.1));
            self.palette = vec![(hsl(dice.between(0.0, 12.0), dice.between(0.0, 0.08), level), ink)];
        }
        self
    }

    /// Changes what this kind of grid draws otherwise than a game of numbers does.
    fn suited_to(self, dice: &mut Dice, subject: Subject, ground: Colour) -> Self {
        let rules = Some((dice.beside(ground, 22.0), dice.scale(0.008, 0.04)));
        match subject {
            Subject::Game(_) => self,
            Subject::Pieces => Self { surface: self.kit.textures.photograph(dice), ..self.for_photographs(dice) },
            Subject::Symbols => Self { has_tiles: true, ..self },
            Subject::Other(Lookalike::Gallery) => {
                Self { hole: Hole::Invisible, has_captions: dice.chance(0.25), ..self.for_photographs(dice) }
            }
            Subject::Other(Lookalike::Launcher) => {
                Self { hole: Hole::Invisible, has_captions: dice.chance(0.8), ..self }
            }
            Subject::Other(Lookalike::Levels | Lookalike::Keypad | Lookalike::Prices | Lookalike::Calendar) => {
                Self { hole: Hole::Invisible, has_captions: dice.chance(0.4), ..self }
            }
            Subject::Other(Lookalike::Counters) if dice.chance(0.35) => Self { hole: Hole::Chequered, ..self },
            Subject::Other(Lookalike::Counters | Lookalike::Sudoku) if !self.has_tiles => Self { rules, ..self },
            Subject::Other(_) => self,
        }
    }

    fn for_photographs(self, dice: &mut Dice) -> Self {
        Self {
            has_tiles: true,
            opacity: 1.0,
            blemishes: None,
            gap: dice.sometimes(0.8, 0.005, 0.08),
            radius: dice.sometimes(0.35, 0.02, 0.12),
            relief: if dice.chance(0.75) { Relief::Flat } else { self.relief },
            border: if dice.chance(0.5) { self.border } else { None },
            rules: if dice.chance(0.3) { self.rules } else { None },
            ..self
        }
    }
}

fn notation(dice: &mut Dice, is_2048: bool) -> Notation {
    if !is_2048 {
        return dice.weighted(&[(30, Notation::Plain), (1, Notation::Padded)]);
    }
    let short = Notation::Short(*dice.pick(&[1000, 10_000]), *dice.pick(&[1000, 1024]), *dice.pick(&['K', 'k']));
    dice.weighted(&[(40, Notation::Plain), (8, short), (1, Notation::Wrapped)])
}
