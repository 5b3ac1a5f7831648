//! How one app draws its grid.

use super::content::{Content, Face, Subject};
use super::dice::{Dice, blend, faded, hsl, is_legible};
use super::fonts::{Effect, Lettering};
use super::kit::Kit;
use super::surface::{self, Surface, Textures};
use super::symbols::{SymbolKind, Symbols};
use super::truth::TileTruth;
use crate::draw::{self, Canvas, Colour, hex};
use crate::grid::{Area, GameKind, Lattice};
use crate::perception::cells::spotter::Sight;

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
    Outline,
    Dotted,
}

/// Lengths are shares of the cell's shorter side.
pub(crate) struct Theme<'a> {
    gap: f32,
    radius: f32,
    pub frame_margin: f32,
    frame: Option<(Colour, Surface<'a>)>,
    frame_border: Option<(Colour, f32)>,
    rules: Option<(Colour, f32)>,
    hole: Hole,
    slot: Colour,
    is_dashed: bool,
    /// Tile and ink colours, which values take in turn.
    palette: Vec<(Colour, Colour)>,
    pub has_tiles: bool,
    surface: Surface<'a>,
    relief: Relief,
    border: Option<(Colour, f32)>,
    badge: Option<(Colour, f32)>,
    lettering: Lettering<'a>,
    effect: Effect,
    /// A number that is written smaller than the rest, and its height as a share of a tile.
    pub tiny: Option<(u32, f32)>,
    text_height: f32,
    text_width: f32,
    text_shift: (f32, f32),
    in_corner: bool,
    caption: bool,
    symbols: Option<Symbols>,
    /// A line inside the tile's edge, and how far in.
    inlay: Option<(Colour, f32)>,
    textures: &'a Textures,
}

impl<'a> Theme<'a> {
    /// `least_text` is the lowest share of a cell at which digits can still be read at this resolution.
    pub fn new(kit: &'a Kit, dice: &mut Dice, subject: Subject, page: Colour, least_text: f32) -> Self {
        let (is_game, is_2048) = (subject.game().is_some(), subject.game() == Some(GameKind::Twenty48));
        let has_tiles = dice.chance(if is_game { 0.92 } else { 0.6 });
        let mut hole =
            dice.weighted(&[(7, Hole::Slot), (1, Hole::Outline), (if is_2048 { 2 } else { 8 }, Hole::Invisible)]);
        if is_2048 && dice.chance(0.03) {
            hole = Hole::Dotted;
        }
        // With neither slots nor a frame, not even a person could tell where a 2048 board ends.
        let needs_frame = is_2048 && matches!(hole, Hole::Invisible | Hole::Dotted);
        let frame = (needs_frame || dice.chance(if is_game { 0.7 } else { 0.3 })).then(|| {
            (dice.beside(page, if needs_frame { 14.0 } else { 5.0 }), kit.textures.surface(dice, [16, 2, 2, 0]))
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
        let surface =
            if has_tiles { kit.textures.surface(dice, [24, 9, 8, u32::from(!is_2048) * 5]) } else { Surface::Flat };
        let is_picture = matches!(surface, Surface::Picture { .. });
        let badge = dice.chance(if is_picture { 0.6 } else { 0.03 }).then(|| (dice.colour(), dice.between(0.65, 1.0)));
        let is_faint = matches!(surface, Surface::Flat | Surface::Grain { strength: ..0.2, .. }) && dice.chance(0.12);
        // A gloss lightens the tile by about as much as faint ink differs from it, which leaves nothing to read.
        let is_faint = is_faint && relief != Relief::Gloss;
        let mut palette = palette(dice, ground, is_2048, has_tiles, relief == Relief::Soft);
        for (tile, ink) in &mut palette {
            let behind = match (badge, surface) {
                (Some((colour, _)), _) => colour,
                (None, Surface::Gradient { tint, share, bulges: false, .. }) => blend(*tile, tint, share / 2.0),
                _ => *tile,
            };
            if is_faint && badge.is_none() {
                *ink = dice.shade(behind, 18.0, 50.0);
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
        Self {
            gap,
            radius,
            frame_margin: if dice.chance(0.25) { 0.0 } else { gap / 2.0 + dice.sometimes(0.4, 0.0, 0.25) },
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
            textures: &kit.textures,
            palette,
            has_tiles,
            surface,
            relief,
            badge,
            lettering: kit.fonts.lettering(dice),
            effect,
            tiny: None,
            text_height: text_height.max(least_text).min(if badge.is_some() { 0.36 } else { 0.75 }),
            text_width: if badge.is_some() { 0.55 } else { dice.between(0.72, 0.95) },
            text_shift: (dice.sometimes(0.15, -0.1, 0.1), dice.sometimes(0.4, -0.1, 0.1)),
            in_corner: has_tiles && !is_2048 && text_height < 0.26 && dice.chance(0.1),
            caption: matches!(subject, Subject::Levels | Subject::Keypad) && dice.chance(0.6),
            symbols: None,
        }
        .without_numbers(dice, subject)
    }

    /// Changes what a game with no numbers draws otherwise.
    fn without_numbers(self, dice: &mut Dice, subject: Subject) -> Self {
        match subject {
            Subject::Pieces => Self {
                has_tiles: true,
                surface: self.textures.photograph(dice),
                gap: dice.sometimes(0.7, 0.005, 0.06),
                radius: dice.sometimes(0.35, 0.02, 0.12),
                relief: if dice.chance(0.75) { Relief::Flat } else { self.relief },
                border: self.border.filter(|_| dice.chance(0.5)),
                rules: self.rules.filter(|_| dice.chance(0.3)),
                ..self
            },
            Subject::Symbols => Self { has_tiles: true, symbols: Some(Symbols::any(dice)), ..self },
            _ => self,
        }
    }

    /// The finished picture, which is no grid.
    pub fn draw_preview(&self, canvas: &mut Canvas, area: Area) {
        self.surface.cover(canvas, area, self.radius * area.width / 3.0, BLACK, area);
    }

    /// `moving` shifts one tile by a share of a cell, as in the middle of an animation.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        content: &Content,
        lattice: Lattice,
        moving: Option<(usize, f32, f32)>,
    ) -> Vec<TileTruth> {
        let unit = lattice.cell(0).shorter_side();
        let frame = lattice.area.grown(self.frame_margin * unit, self.frame_margin * unit);
        let corner = self.radius.min(0.25) * unit;
        if let Some((colour, surface)) = self.frame {
            surface.cover(canvas, frame, corner, colour, frame);
        }
        if let Some((colour, width)) = self.frame_border {
            canvas.outline_box(frame, corner, (width * unit).max(0.7), colour);
        }
        let tile_in = |cell: Area| cell.grown(-self.gap * unit / 2.0, -self.gap * unit / 2.0);
        lattice.cells().for_each(|cell| self.draw_hole(canvas, tile_in(cell), unit));
        let truths = content.faces.iter().zip(lattice.cells()).enumerate().map(|(index, (face, cell))| {
            let (x, y) = moving.filter(|moving| moving.0 == index).map_or((0.0, 0.0), |(_, x, y)| (x, y));
            let tile = tile_in(cell).shifted(x * cell.width, y * cell.height);
            let home = if let Face::Piece(home) = face { lattice.cell(*home) } else { cell };
            self.draw_face(canvas, dice, face, tile, frame.shifted(cell.left - home.left, cell.top - home.top), content)
        });
        let truths = truths.collect();
        if let Some((colour, width)) = self.rules {
            lattice.cells().for_each(|cell| canvas.outline_box(cell, 0.0, (width * unit).max(0.7), colour));
        }
        truths
    }

    fn draw_hole(&self, canvas: &mut Canvas, area: Area, unit: f32) {
        match self.hole {
            Hole::Invisible => {}
            Hole::Slot => canvas.fill_box(area, self.radius * unit, self.slot),
            Hole::Outline if self.is_dashed => {
                let dashes = tiny_skia::StrokeDash::new(vec![0.05 * unit; 2], 0.0);
                let dashed = draw::rounded_box(area, self.radius * unit)
                    .zip(dashes)
                    .and_then(|(path, dashes)| path.dash(&dashes, 1.0));
                dashed.iter().for_each(|path| canvas.stroke(path, (0.02 * unit).max(0.8), self.palette[0].1));
            }
            Hole::Outline => canvas.outline_box(area, self.radius * unit, (0.03 * unit).max(0.8), self.slot),
            Hole::Dotted => canvas.fill_box(area.scaled(0.06), unit, self.palette[0].1),
        }
        if self.hole == Hole::Slot && self.gap == 0.0 && self.rules.is_none() {
            canvas.outline_box(area, 0.0, (0.02 * unit).max(0.8), self.palette[0].0);
        }
    }

    fn draw_face(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        face: &Face,
        tile: Area,
        frame: Area,
        content: &Content,
    ) -> TileTruth {
        let (turn, text) = match face {
            Face::Hole => return TileTruth::showing(Sight::Empty),
            Face::Number(value) if content.game() == Some(GameKind::Twenty48) => {
                (value.checked_ilog2().unwrap_or(0), value.to_string())
            }
            Face::Number(value) => (*value, value.to_string()),
            Face::Word(word) => (0, word.clone()),
            Face::Symbol(rank) => (*rank, String::new()),
            Face::Bare | Face::Icon | Face::Piece(_) => (0, String::new()),
        };
        let (colour, ink) = self.palette[turn as usize % self.palette.len()];
        let is_picture = matches!(self.surface, Surface::Picture { .. });
        if self.has_tiles {
            self.draw_tile(canvas, tile, colour, if is_picture { frame } else { tile });
        }
        let side = tile.shorter_side();
        if *face == Face::Icon {
            self.draw_picture(canvas, dice, tile, ink);
            return TileTruth::showing(Sight::Picture);
        }
        if let (Face::Symbol(rank), Some(symbols)) = (face, self.symbols) {
            self.draw_symbol(canvas, symbols, *rank, tile, ink);
            return TileTruth::showing(Sight::Picture);
        }
        let room = if self.in_corner {
            Area::new(tile.left + 0.08 * side, tile.top + 0.1 * side, 0.42 * side, self.text_height * side)
        } else {
            let (x, y) = self.text_shift;
            let tiny = self.tiny.filter(|(value, _)| *face == Face::Number(*value));
            let height = tiny.map_or(self.text_height, |(_, height)| height) * side;
            let room = Area::around(tile.centre(), (self.text_width - 2.0 * x.abs()) * tile.width, height);
            room.shifted(x * tile.width, y * tile.height)
        };
        let Some(inscription) = self.lettering.set(&text, room) else {
            return TileTruth::showing(if is_picture { Sight::Picture } else { Sight::Empty });
        };
        if let Some((colour, opacity)) = self.badge {
            let across = room.width.min(1.9 * room.height).max(inscription.area.width) * 1.2;
            let badge = Area::around(room.centre(), across, across.max(1.5 * room.height));
            canvas.fill_box(badge, side, faded(colour, opacity));
        }
        inscription.draw(canvas, ink, self.effect);
        if self.caption {
            self.draw_caption(
                canvas,
                Area::around((tile.centre().0, room.bottom() + 0.14 * side), 0.6 * side, 0.11 * side),
                ink,
                content,
            );
        }
        match face {
            Face::Number(value) => {
                TileTruth { sight: Some(Sight::Number), value: Some(*value), text: inscription.area }
            }
            _ => TileTruth { sight: Some(Sight::Blocked), value: None, text: inscription.area },
        }
    }

    fn draw_symbol(&self, canvas: &mut Canvas, symbols: Symbols, rank: u32, tile: Area, ink: Colour) {
        let dice = &mut symbols.dice_for(rank);
        match symbols.kind {
            SymbolKind::Colours => {}
            SymbolKind::Words => {
                let room = Area::around(tile.centre(), self.text_width * tile.width, self.text_height * tile.height);
                self.lettering.write(canvas, &dice.word(), room, ink);
            }
            SymbolKind::Icons => self.draw_picture(canvas, dice, tile, ink),
            SymbolKind::Photographs => {
                self.textures.photograph(dice).cover(canvas, tile, self.radius * tile.shorter_side(), ink, tile);
            }
        }
    }

    /// An icon, perhaps on a disc, or a picture that fills the tile.
    fn draw_picture(&self, canvas: &mut Canvas, dice: &mut Dice, tile: Area, mut ink: Colour) {
        let (side, backing) = (tile.shorter_side(), dice.colour());
        if dice.chance(0.35) {
            let surface = match self.textures.surface(dice, [0, 0, 1, 1]) {
                Surface::Grain { texture, zoom, .. } => Surface::Grain { texture, strength: 1.0, zoom: zoom / 2.0 },
                picture => picture,
            };
            return surface.cover(canvas, tile, self.radius * side, backing, tile);
        }
        let mut size = dice.between(0.3, 0.9);
        if dice.chance(0.4) {
            canvas.fill_box(Area::around(tile.centre(), side, side).scaled(dice.between(0.75, 1.0)), side, backing);
            (ink, size) = (dice.ink(backing), 0.7 * size);
        }
        surface::icon(canvas, dice, tile.scaled(size), ink);
    }

    /// The stars under a level's number, or the letters under a dialler's.
    fn draw_caption(&self, canvas: &mut Canvas, room: Area, ink: Colour, content: &Content) {
        if content.subject == Subject::Keypad {
            return self.lettering.write(canvas, "DEF", room, ink);
        }
        for place in [-0.36, 0.0, 0.36] {
            surface::star(canvas, room.scaled(1.7).shifted(place * room.width, 0.0), 5, 0.45, 0.75, hex(0xffc107));
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: Area, colour: Colour, anchor: Area) {
        let side = tile.shorter_side();
        let radius = self.radius * side;
        let mut halo = |x: f32, y: f32, colour: Colour, opacity: f32| {
            for spread in [0.0, 0.02, 0.045].map(|share| share * side) {
                let area = tile.grown(spread, spread).shifted(x * side, y * side);
                canvas.fill_box(area, radius + spread, faded(colour, opacity));
            }
        };
        match self.relief {
            Relief::Shadow => halo(0.005, 0.025, BLACK, 0.08),
            Relief::Glow => halo(0.0, 0.0, colour, 0.25),
            Relief::Soft => {
                halo(0.03, 0.03, BLACK, 0.05);
                halo(-0.03, -0.03, WHITE, 0.07);
            }
            _ => {}
        }
        let mut top = tile;
        if matches!(self.relief, Relief::Bevel | Relief::Lip) {
            canvas.fill_box(tile, radius, blend(colour, BLACK, 0.35));
            top.height -= 0.06 * side;
        }
        if self.relief == Relief::Bevel {
            top.width -= 0.06 * side;
            canvas.fill_box(top, radius, blend(colour, WHITE, 0.4));
            top = tile.grown(-0.06 * side, -0.06 * side);
        }
        self.surface.cover(canvas, top, radius, colour, anchor);
        if self.relief == Relief::Gloss {
            canvas.fill_box(Area { height: 0.47 * top.height, ..top.scaled(0.92) }, radius, faded(WHITE, 0.22));
        }
        if let Some((colour, depth)) = self.inlay {
            canvas.outline_box(tile.grown(-depth * side, -depth * side), 0.7 * radius, 0.025 * side, colour);
        }
        if let Some((colour, width)) = self.border {
            canvas.outline_box(tile.scaled(1.0 - width), radius, (width * side).max(0.7), colour);
        }
    }
}

fn palette(dice: &mut Dice, ground: Colour, is_2048: bool, has_tiles: bool, is_soft: bool) -> Vec<(Colour, Colour)> {
    let first = match (has_tiles, is_soft) {
        (false, _) => ground,
        (true, true) => dice.shade(ground, 1.0, 12.0),
        (true, false) => dice.beside(ground, 9.0),
    };
    let ink = dice.ink(first);
    let (saturation, lightness, hue) = (dice.between(0.3, 1.0), dice.between(0.3, 0.85), dice.between(0.0, 12.0));
    let (far, hue_step) = (dice.colour(), dice.scale(0.3, 3.0));
    let colours = if has_tiles { dice.weighted(&[(if is_2048 { 1 } else { 9 }, 1), (2, 3), (6, 17)]) } else { 1 };
    let scheme = dice.0.u8(..3);
    let entry = |turn: usize| match (colours, scheme) {
        (1 | 3, _) if turn < 2 => (first, ink),
        (1, 0) => (first, dice.ink(first)),
        (1, _) => (first, ink),
        (_, 0) => (dice.beside(ground, 12.0), ink),
        (_, 1) => (hsl(hue + hue_step * turn as f32, saturation, lightness), ink),
        _ => (blend(first, far, (turn as f32 / 9.0).min(1.0)), ink),
    };
    (0..colours.max(3)).map(entry).collect()
}
