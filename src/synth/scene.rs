//! A whole screen, and the truth about it.

use image::{RgbImage, imageops};

use super::card::Card;
use super::chrome::Cover;
use super::content::{Content, Subject};
use super::dice::Dice;
use super::face::Face;
use super::hindrance::Hindrance;
use super::kit::Kit;
use super::lookalike::Lookalike;
use super::theme::Theme;
use super::truth::TileTruth;
use super::{chrome, layout, wear};
use crate::draw::{Canvas, Colour};
use crate::games::{sliding, twenty48};
use crate::grid::{Area, Direction, Grid, Lattice, Rect};
use crate::perception::CellClass;

/// Digits lower than this many pixels cannot be read by anyone.
const MIN_TEXT_PIXELS: f32 = 7.0;

/// A screen's size, and the span of its boards.
pub(super) type ScreenLayout = ((u32, u32), (f32, f32));

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    pub size: (u32, u32),
    pub subject: Option<Subject>,
    /// The range of the share of the screen that the grid spans, in its tighter direction.
    pub span: (f32, f32),
    /// The chance of a dialog or a half-moved tile.
    pub trouble: f32,
    /// The tiles' truths take no account of it.
    pub hindrance: Option<Hindrance>,
    /// Whether digits must be large enough to read at `size`.
    pub legible: bool,
    /// The chance of the trails that touches leave, in percent.
    pub trails: u32,
    /// Whether a game's board must be oblong.
    pub oblong: bool,
}

impl Order {
    /// A screen as apps show it, with nothing in the way.
    pub(super) fn new((size, span): ScreenLayout, subject: Option<Subject>) -> Self {
        Self { size, subject, span, trouble: 0.0, hindrance: None, legible: true, trails: 8, oblong: false }
    }

    fn content(self, dice: &mut Dice, subject: Subject) -> Content {
        let hides_line = self.hindrance.is_some_and(|hindrance| hindrance.hidden_side().is_some());
        let suits = |grid: Grid| match subject.game() {
            // An oblong board that loses a whole line can be, pixel for pixel, a square one.
            Some(_) if hides_line => grid.is_square() && grid.rows() >= 3,
            Some(_) if self.oblong => !grid.is_square(),
            _ => true,
        };
        let mut content = Content::new(dice, subject);
        while !suits(content.grid) {
            content = Content::new(dice, subject);
        }
        if let Some(hindrance) = self.hindrance {
            hindrance.arrange(&mut content);
        }
        content
    }
}

#[derive(Default)]
pub(crate) struct Scene {
    pub image: RgbImage,
    /// The main grid first, then any small second one.
    pub panels: Vec<Panel>,
    pub cover: Cover,
}

pub(crate) struct Panel {
    pub content: Content,
    pub lattice: Lattice,
    pub frame: Area,
    pub tiles: Vec<TileTruth>,
}

impl Kit {
    /// `None` if the size is zero.
    pub fn draw(&self, dice: &mut Dice, order: Order) -> Option<Scene> {
        let page = dice.colour();
        let mut canvas = Canvas::new(order.size, page)?;
        let screen = canvas.area();
        let has_wallpaper = order.subject == Some(Subject::Other(Lookalike::Launcher));
        let backdrop = self.textures.surface(dice, [14, 4, 2, if has_wallpaper { 20 } else { 2 }]);
        backdrop.cover(&mut canvas, screen, 0.0, page, screen);
        let Some(subject) = order.subject else {
            let gap = Area::around(screen.centre(), 0.9 * screen.width, 0.0);
            let unit = screen.shorter_side() * dice.between(0.08, 0.2);
            chrome::surround(&mut canvas, self, dice, page, gap, unit);
            return Some(Scene { image: canvas.to_image(), ..Scene::default() });
        };
        let (mut panels, mut cover) = self.draw_grids(&mut canvas, dice, order, subject, page);
        let lattice = panels[0].lattice;
        let mut shown = screen;
        if let Some(hindrance) = order.hindrance {
            cover = hindrance.draw(&mut canvas, self, dice, lattice);
            shown = hindrance.part_shown(dice, screen, lattice);
        }
        for _ in 0..dice.weighted(&[(100 - order.trails, 0), (order.trails / 2, 1), (order.trails / 2, 3)]) {
            wear::draw_trail(&mut canvas, dice, lattice.area);
        }
        let Rect { left, top, right, bottom } = shown.rounded();
        let (width, height) = (right.abs_diff(left), bottom.abs_diff(top));
        let image = imageops::crop_imm(&canvas.to_image(), left as u32, top as u32, width, height).to_image();
        for panel in &mut panels {
            panel.lattice.area = panel.lattice.area.shifted(-left as f32, -top as f32);
            panel.frame = panel.frame.shifted(-left as f32, -top as f32);
        }
        Some(Scene { image, panels, cover })
    }

    /// Draws the main grid with all that surrounds it, and any dialog over it.
    fn draw_grids(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        order: Order,
        subject: Subject,
        page: Colour,
    ) -> (Vec<Panel>, Cover) {
        let screen = canvas.area();
        let content = order.content(dice, subject);
        let card = Card::sometimes(&mut dice.aside(), page);
        let page = card.as_ref().map_or(page, |card| card.colour);
        let Lattice { grid, area } = layout::place(dice, &content, screen, order.span);
        // A frame that was made for the largest grid of an app may keep its size for a smaller one.
        let may_have_room = subject.game() == Some(twenty48::NAME) && grid.longer_side() <= 5;
        let frame_scale = if may_have_room { 1.0 + dice.aside().sometimes(0.05, 0.25, 1.1) } else { 1.0 };
        let lattice =
            Lattice { grid, area: Area { width: area.width / frame_scale, height: area.height / frame_scale, ..area } };
        let pitch = lattice.cell(0).shorter_side();
        let mut theme =
            Theme::new(self, dice, subject, page, if order.legible { MIN_TEXT_PIXELS / pitch } else { 0.0 });
        theme.frame_scale = frame_scale;
        // On a bare panel, only a square that fills it tells how many lines are empty.
        let (across, down) = lattice.pitch();
        let fills_square = grid.is_square() && (across - down).abs() <= 1.0 && frame_scale == 1.0;
        if subject.game() == Some(twenty48::NAME) && !fills_square {
            theme.show_slots();
        }
        // With no tile under it, a tiny number leaves nothing to see.
        if order.hindrance == Some(Hindrance::TinyNumber) && theme.has_tiles {
            theme.tiny = Some((content.board().highest(), dice.between(0.025, 0.07)));
        }
        let frame = theme.frame_around(lattice);
        let unit = frame.width * dice.between(0.09, 0.18);
        if let Some(card) = card {
            card.draw(canvas, frame);
        }
        let taken = chrome::aligned_rows(canvas, self, dice, page, lattice, frame);
        chrome::surround(canvas, self, dice, page, taken, unit);

        let is_troubled = dice.chance(order.trouble);
        let moving = (is_troubled && theme.has_tiles && dice.chance(0.5)).then(|| half_move(dice, &content)).flatten();
        let shift = moving.map(|(from, _, x, y)| (from, x, y));
        let mut tiles = theme.draw(canvas, dice, &content, lattice, shift);
        if let Some((from, to, ..)) = moving {
            [tiles[from], tiles[to]] = [(); 2].map(|()| TileTruth::showing(CellClass::Blocked));
        }
        let mut panels = vec![Panel { content, lattice, frame, tiles }];

        let side = frame.shorter_side() * dice.between(0.25, 0.42);
        let small =
            Area::new(dice.between(0.0, screen.width - side), dice.between(0.0, screen.height - side), side, side);
        let has_room = small.scaled(1.2).overlap(frame) == 0.0;
        if subject == Subject::Game(sliding::NAME) && has_room && dice.chance(0.25) {
            let content = Content::new(dice, subject);
            let lattice = Lattice { grid: content.grid, area: small };
            let tiles = theme.draw(canvas, dice, &content, lattice, None);
            panels.push(Panel { content, lattice, frame: theme.frame_around(lattice), tiles });
        }
        if subject == Subject::Pieces && has_room {
            theme.draw_preview(canvas, small);
        }
        if !is_troubled || moving.is_some() {
            return (panels, Cover::default());
        }
        let cover = chrome::cover(canvas, self, dice, frame);
        panels.iter_mut().for_each(|panel| panel.hide(cover));
        (panels, cover)
    }
}

impl Panel {
    fn hide(&mut self, cover: Cover) {
        for (tile, cell) in self.tiles.iter_mut().zip(self.lattice.cells()) {
            let heart = if tile.text.is_empty() { cell.scaled(0.4) } else { tile.text_area };
            if cell.share_within(cover.area) > 0.0 {
                let is_flat = cover.is_opaque && cell.share_within(cover.area) > 0.85;
                let is_plain = heart.share_within(cover.area) > 0.3 && !is_flat;
                *tile = TileTruth {
                    class: is_plain.then_some(CellClass::Blocked),
                    ..TileTruth::showing(CellClass::Blocked)
                };
            }
        }
    }
}

/// A tile part of the way into a hole: its cell, the hole, and how far it has gone across and down.
fn half_move(dice: &mut Dice, content: &Content) -> Option<(usize, usize, f32, f32)> {
    let holes: Vec<usize> = (0..content.faces.len()).filter(|&cell| content.faces[cell] == Face::Hole).collect();
    let (to, direction) = (dice.0.choice(holes)?, *dice.pick(&Direction::ALL));
    let from = content.grid.neighbour(to, direction.opposite())?;
    let ((x, y), share) = (direction.step(), dice.between(0.24, 0.76));
    matches!(content.faces[from], Face::Number(_)).then_some((from, to, x as f32 * share, y as f32 * share))
}
