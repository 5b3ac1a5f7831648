//! Draws what is on a tile: a number, a word, a symbol or a picture.

use super::{Notation, Theme, blemishes};
use crate::draw::{Canvas, Colour, hex};
use crate::games::twenty48;
use crate::grid::Area;
use crate::perception::CellClass;
use crate::synth::content::{Content, Subject};
use crate::synth::dice::{Dice, faded};
use crate::synth::face::Face;
use crate::synth::lookalike::{self, Lookalike};
use crate::synth::surface::{self, Surface};
use crate::synth::symbols::SymbolKind;
use crate::synth::truth::TileTruth;

impl Theme<'_> {
    /// `picture` is where the whole picture lies, if the tile is a piece of one.
    pub(super) fn draw_face(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        face: &Face,
        tile: Area,
        picture: Area,
        content: &Content,
    ) -> TileTruth {
        let turn = match *face {
            Face::Hole => return TileTruth::showing(CellClass::Empty),
            Face::Number(value) if content.game() == Some(twenty48::NAME) => value.checked_ilog2().unwrap_or(0),
            Face::Number(turn) | Face::Symbol(turn) | Face::Coloured(turn) => turn,
            Face::Block(rows, cols) => (2 * rows + cols) as u32,
            _ => 0,
        };
        let (colour, ink) = self.palette[turn as usize % self.palette.len()];
        let is_picture = matches!(self.surface, Surface::Picture { .. });
        if self.has_tiles && *face != Face::Photo {
            self.draw_tile(canvas, tile, colour, if is_picture { picture } else { tile });
            if let Some((seed, ground)) = self.blemishes {
                blemishes::draw(canvas, &mut Dice::new(seed ^ u64::from(turn)), tile, ground);
            }
        }
        let mut room = tile;
        if self.has_captions && self.text_shift.1 < 0.1 {
            room.height *= 0.78;
            let caption = Area::around(
                (tile.centre().0, room.bottom() + 0.09 * tile.height),
                0.7 * tile.width,
                0.1 * tile.height,
            );
            self.draw_caption(canvas, dice, caption, ink, content);
        }
        match face {
            Face::Number(value) => return self.draw_number(canvas, dice, *value, room, ink),
            Face::Word(word) => return self.draw_text(canvas, dice, word, self.text_room(room, self.text_height), ink),
            Face::Block(..) => {
                let name = lookalike::letter(dice, true);
                self.draw_text(canvas, dice, &name, room.scaled(0.35), ink);
                return TileTruth { class: None, ..TileTruth::showing(CellClass::Blocked) };
            }
            Face::Icon => self.draw_picture(canvas, dice, room, ink),
            Face::Photo => self.draw_photograph(canvas, dice, room),
            Face::Symbol(rank) => return self.draw_symbol(canvas, *rank, room, ink),
            _ if !is_picture => return TileTruth::showing(CellClass::Empty),
            _ => {}
        }
        TileTruth::showing(CellClass::Picture)
    }

    fn text_room(&self, tile: Area, height: f32) -> Area {
        let (x, y) = self.text_shift;
        let room =
            Area::around(tile.centre(), (self.text_width - 2.0 * x.abs()) * tile.width, height * tile.shorter_side());
        room.shifted(x * tile.width, y * tile.height)
    }

    fn draw_number(&self, canvas: &mut Canvas, dice: &mut Dice, value: u32, tile: Area, ink: Colour) -> TileTruth {
        let height = self.tiny.filter(|&(tiny, _)| tiny == value).map_or(self.text_height, |(_, height)| height);
        let room = self.text_room(tile, height);
        let text = match self.notation {
            Notation::Padded => format!("{value:02}"),
            Notation::Short(from, thousand, letter) if value >= from && self.lettering.can_write("Kk") => {
                format!("{}{letter}", value / thousand)
            }
            Notation::Wrapped if value >= 10_000 => return self.draw_wrapped(canvas, dice, value, tile, ink),
            _ => value.to_string(),
        };
        self.draw_text(canvas, dice, &text, room, ink)
    }

    /// Neither line may be read as the number, so the cell spells nothing.
    fn draw_wrapped(&self, canvas: &mut Canvas, dice: &mut Dice, value: u32, tile: Area, ink: Colour) -> TileTruth {
        let digits = value.to_string();
        let (first, second) = digits.split_at(3);
        let room = tile.scaled(0.85);
        let line = Area::around(room.centre(), room.width, self.text_height.min(0.34) * room.height);
        let upper = self.draw_text(canvas, dice, first, line.shifted(0.0, -0.65 * line.height), ink);
        let lower = self.draw_text(canvas, dice, second, line.shifted(0.0, 0.65 * line.height), ink);
        TileTruth { text_area: upper.text_area.union(lower.text_area), ..TileTruth::showing(CellClass::Number) }
    }

    fn draw_text(&self, canvas: &mut Canvas, dice: &mut Dice, text: &str, room: Area, ink: Colour) -> TileTruth {
        let lettering = if self.lettering.can_write(text) {
            Some(self.lettering)
        } else {
            self.kit.fonts.lettering_for(text, dice)
        };
        let Some(inscription) = lettering.unwrap_or(self.lettering).set(text, room) else {
            return TileTruth { class: None, ..TileTruth::showing(CellClass::Empty) };
        };
        if let Some((colour, opacity)) = self.badge {
            let across = room.width.min(1.9 * room.height).max(inscription.area.width) * 1.2;
            let badge = Area::around(room.centre(), across, across.max(1.5 * room.height));
            canvas.fill_box(badge, across, faded(colour, opacity));
        }
        inscription.draw(canvas, ink, self.effect);
        TileTruth { class: Some(CellClass::Number), text: text.to_owned(), text_area: inscription.area }
    }

    fn draw_symbol(&self, canvas: &mut Canvas, rank: u32, tile: Area, ink: Colour) -> TileTruth {
        let dice = &mut self.symbols.dice_for(rank);
        match self.symbols.kind {
            SymbolKind::Colours if self.has_tiles => return TileTruth::showing(CellClass::Empty),
            SymbolKind::Colours => canvas.fill_box(tile.scaled(dice.between(0.5, 0.85)), tile.width, dice.colour()),
            SymbolKind::Words { is_chinese } => {
                let word =
                    if is_chinese { [(); 2].map(|()| lookalike::letter(dice, true)).concat() } else { dice.word() };
                return self.draw_text(canvas, dice, &word, self.text_room(tile, self.text_height), ink);
            }
            SymbolKind::Icons => self.draw_picture(canvas, dice, tile, ink),
            SymbolKind::Photographs => self.draw_photograph(canvas, dice, tile),
        }
        TileTruth::showing(CellClass::Picture)
    }

    fn draw_photograph(&self, canvas: &mut Canvas, dice: &mut Dice, tile: Area) {
        // A photograph may show a small part of its texture, as a piece does.
        let whole = tile.scaled(dice.scale(1.0, 4.0));
        self.kit.textures.photograph(dice).cover(canvas, tile, self.radius * tile.shorter_side(), hex(0), whole);
    }

    /// An icon or an emoji, perhaps on a disc, or a picture that fills the tile.
    fn draw_picture(&self, canvas: &mut Canvas, dice: &mut Dice, tile: Area, mut ink: Colour) {
        let (side, backing) = (tile.shorter_side(), dice.colour());
        let square = Area::around(tile.centre(), side, side);
        if dice.chance(0.25) {
            let surface = match self.kit.textures.surface(dice, [0, 0, 1, 1]) {
                Surface::Grain { texture, zoom, .. } => Surface::Grain { texture, strength: 1.0, zoom: zoom / 2.0 },
                picture => picture,
            };
            let area = if self.has_tiles { tile } else { square.scaled(0.75) };
            return surface.cover(canvas, area, self.radius * side, backing, tile);
        }
        let mut size = dice.between(0.3, 0.9);
        if dice.chance(0.45) {
            let backed = square.scaled(dice.between(0.7, 1.0));
            canvas.fill_box(backed, side * dice.pick(&[0.18, 1.0]), backing);
            (ink, size) = (dice.ink(backing), 0.7 * size);
        }
        if dice.chance(0.6) || self.kit.draw_any_emoji(canvas, dice, square.scaled(size)).is_none() {
            surface::icon(canvas, dice, tile.scaled(size), ink);
        }
    }

    /// The stars under a level's number, the letters under a dialler's, or a name.
    fn draw_caption(&self, canvas: &mut Canvas, dice: &mut Dice, room: Area, ink: Colour, content: &Content) {
        match content.subject {
            Subject::Other(Lookalike::Keypad) => self.lettering.write(canvas, "DEF", room, ink),
            Subject::Other(Lookalike::Levels) => {
                for place in [-0.3, 0.0, 0.3] {
                    let star = room.scaled(1.7).shifted(place * room.width, 0.0);
                    surface::star(canvas, star, 5, 0.45, 0.75, hex(0xffc107));
                }
            }
            _ => self.lettering.write(canvas, &dice.word(), room, ink),
        }
    }
}
