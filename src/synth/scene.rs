//! A whole screen, and the truth about it.

use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};

use super::chrome;
use super::content::{Content, Face, Subject};
use super::dice::Dice;
use super::hindrance::Hindrance;
use super::kit::Kit;
use super::theme::Theme;
use super::truth::TileTruth;
use crate::draw::Canvas;
use crate::grid::{Area, Direction, GameKind, Lattice};
use crate::perception::Sight;
use crate::perception::patch::Patch;

/// Digits lower than this many pixels cannot be read by anyone.
const LEAST_TEXT_PIXELS: f32 = 7.0;

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    pub size: (u32, u32),
    pub subject: Option<Subject>,
    /// The range of the share of the screen that the grid spans, in its tighter direction.
    pub span: (f32, f32),
    /// The chance of a dialog or a half-moved tile.
    pub trouble: f32,
    /// The tiles' truths take no account of it, so it is for measuring only.
    pub hindrance: Option<Hindrance>,
    /// Whether digits must be large enough to read at `size`.
    pub legible: bool,
}

#[derive(Default)]
pub(crate) struct Scene {
    pub image: RgbImage,
    /// The main grid first, then any small second one.
    pub panels: Vec<Panel>,
    /// What a dialog hides.
    pub cover: Option<Area>,
}

pub(crate) struct Panel {
    pub content: Content,
    pub lattice: Lattice,
    pub tiles: Vec<TileTruth>,
}

impl Kit {
    /// `None` if the size is zero.
    pub fn draw(&self, dice: &mut Dice, order: Order) -> Option<Scene> {
        let page = dice.colour();
        let mut canvas = Canvas::new(order.size, page)?;
        let screen = canvas.area();
        self.textures.surface(dice, [14, 4, 2, 1]).cover(&mut canvas, screen, 0.0, page, screen);
        let Some(subject) = order.subject else {
            let gap = Area::around(screen.centre(), 0.9 * screen.width, 0.0);
            let unit = screen.shorter_side() * dice.between(0.08, 0.2);
            chrome::surround(&mut canvas, self, dice, page, gap, unit);
            return Some(Scene { image: canvas.to_image(), panels: Vec::new(), cover: None });
        };

        let mut content = Content::new(dice, subject);
        if let Some(hindrance) = order.hindrance {
            // An oblong board that loses a whole line can be, pixel for pixel, a square one.
            while !content.grid.is_square() || content.grid.rows() < 3 {
                content = Content::new(dice, subject);
            }
            hindrance.arrange(&mut content);
        }
        let lattice = place(dice, &content, screen, order.span);
        let pitch = lattice.cell(0).shorter_side();
        let mut theme =
            Theme::new(self, dice, subject, page, if order.legible { LEAST_TEXT_PIXELS / pitch } else { 0.0 });
        // With no tile under it, a tiny number leaves nothing to see.
        if order.hindrance == Some(Hindrance::TinyNumber) && theme.has_tiles {
            theme.tiny = Some((content.board().highest(), dice.between(0.025, 0.07)));
        }
        let frame = lattice.area.grown(theme.frame_margin * pitch, theme.frame_margin * pitch);
        let unit = frame.width * dice.between(0.09, 0.18);
        chrome::surround(&mut canvas, self, dice, page, frame, unit);

        let is_troubled = dice.chance(order.trouble);
        let moving = (is_troubled && theme.has_tiles && dice.chance(0.5)).then(|| half_move(dice, &content)).flatten();
        let shift = moving.map(|(from, _, x, y)| (from, x, y));
        let mut tiles = theme.draw(&mut canvas, dice, &content, lattice, shift);
        if let Some((from, to, ..)) = moving {
            [tiles[from], tiles[to]] = [(); 2].map(|()| TileTruth::showing(Sight::Blocked));
        }
        let mut panels = vec![Panel { content, lattice, tiles }];

        let side = frame.shorter_side() * dice.between(0.25, 0.42);
        let small =
            Area::new(dice.between(0.0, screen.width - side), dice.between(0.0, screen.height - side), side, side);
        if subject == Subject::Game(GameKind::Sliding) && small.scaled(1.2).overlap(frame) == 0.0 && dice.chance(0.25) {
            let (content, area) = (Content::new(dice, subject), small);
            let lattice = Lattice { grid: content.grid, area };
            let tiles = theme.draw(&mut canvas, dice, &content, lattice, None);
            panels.push(Panel { content, lattice, tiles });
        }

        if subject == Subject::Pieces && small.scaled(1.2).overlap(frame) == 0.0 {
            theme.draw_preview(&mut canvas, small);
        }

        let cover = (is_troubled && moving.is_none()).then(|| chrome::cover(&mut canvas, self, dice, frame));
        if let Some((cover, is_opaque)) = cover {
            panels.iter_mut().for_each(|panel| panel.hide(cover, is_opaque));
        }
        let shown = order.hindrance.map_or(screen, |hindrance| hindrance.draw(&mut canvas, self, dice, lattice));
        let image = imageops::crop_imm(&canvas.to_image(), 0, 0, shown.width as u32, shown.height as u32).to_image();
        Some(Scene { image, panels, cover: cover.map(|(area, _)| area) })
    }
}

impl Panel {
    fn hide(&mut self, cover: Area, is_opaque: bool) {
        for (tile, cell) in self.tiles.iter_mut().zip(self.lattice.cells()) {
            let hidden = |part: Area| part.intersection(cover).size() / part.size();
            let heart = if tile.value.is_some() { tile.text } else { cell.scaled(0.4) };
            if hidden(cell) > 0.0 {
                let is_plain = hidden(heart) > 0.3 && !(is_opaque && hidden(cell) > 0.85);
                *tile = TileTruth { sight: is_plain.then_some(Sight::Blocked), value: None, text: Area::default() };
            }
        }
    }
}

fn place(dice: &mut Dice, content: &Content, screen: Area, (least, most): (f32, f32)) -> Lattice {
    let oblong = dice.chance(if content.game().is_some() { 0.16 } else { 0.6 });
    let aspect = if oblong { dice.scale(0.72, 1.5) } else { 1.0 };
    let (width, height) = (content.grid.cols() as f32 * aspect, content.grid.rows() as f32);
    let span =
        if most >= 1.0 && dice.chance(0.1) { 1.0 } else { most - (most - least) * dice.between(0.0, 1.0).powf(1.6) };
    let scale = span * (screen.width / width).min(screen.height / height);
    let (width, height) = (width * scale, height * scale);
    let across = if dice.chance(0.6) { 0.5 } else { dice.between(0.0, 1.0) };
    let down = 0.55 + dice.jitter(0.45);
    let area = Area::new(across * (screen.width - width), down * (screen.height - height), width, height);
    Lattice { grid: content.grid, area }
}

/// A tile part of the way into a hole: its cell, the hole, and how far it has gone across and down.
fn half_move(dice: &mut Dice, content: &Content) -> Option<(usize, usize, f32, f32)> {
    let holes: Vec<usize> = (0..content.faces.len()).filter(|&cell| content.faces[cell] == Face::Hole).collect();
    let (to, direction) = (dice.0.choice(holes)?, *dice.pick(&Direction::ALL));
    let from = content.grid.neighbour(to, direction.opposite())?;
    let ((x, y), share) = (direction.step(), dice.between(0.24, 0.76));
    matches!(content.faces[from], Face::Number(_)).then_some((from, to, x as f32 * share, y as f32 * share))
}

impl Scene {
    /// What happens to a screenshot on its way to us: resizing, night mode, dither, and a chat app's JPEG.
    pub fn wear(&mut self, dice: &mut Dice) {
        let (whole, (width, height)) = (Area::of_size(self.image.dimensions()), self.image.dimensions());
        if dice.chance(0.25) {
            let shift = whole.shifted(dice.jitter(0.5), dice.jitter(0.5));
            self.image = Patch::cut(&self.image, shift, (width as usize, height as usize)).to_image();
        }
        if dice.chance(0.12) {
            let (dim, warmth) = (dice.between(0.5, 1.0), dice.between(0.0, 0.4));
            for pixel in self.image.pixels_mut() {
                let gains = [dim, dim * (1.0 - warmth / 2.0), dim * (1.0 - warmth)];
                pixel.0 = std::array::from_fn(|channel| (f32::from(pixel[channel]) * gains[channel]) as u8);
            }
        }
        if dice.chance(0.1) {
            let dither = dice.0.u8(2..6);
            self.image.iter_mut().for_each(|level| *level = level.saturating_add(dice.0.u8(..dither)));
        }
        let mut jpeg = Vec::new();
        if dice.chance(0.25)
            && JpegEncoder::new_with_quality(&mut jpeg, dice.0.u8(50..95)).encode_image(&self.image).is_ok()
            && let Ok(decoded) = image::load_from_memory(&jpeg)
        {
            self.image = decoded.into_rgb8();
        }
    }
}
