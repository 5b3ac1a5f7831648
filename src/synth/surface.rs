//! What pages and tiles are covered with: gradients, grain, patterns, pictures and icons.

use std::f32::consts::TAU;

use image::imageops;
use tiny_skia::{
    Color, FilterQuality, GradientStop, LinearGradient, Paint, PathBuilder, Pattern, Pixmap, Point, SpreadMode,
    Transform,
};

use super::dice::{Dice, blend, faded};
use crate::draw::{self, Canvas, Colour};
use crate::grid::Area;

/// A grain's width and height, in pixels.
const SIDE: u32 = 128;
/// The same for a picture, which must stay sharp when it is cut into tiles.
const PICTURE_SIDE: u32 = 384;

/// Made once, because making a texture costs more than drawing a whole screen.
pub(crate) struct Textures {
    /// Translucent light and shade, to lay over any colour.
    grains: Vec<Pixmap>,
    pictures: Vec<Pixmap>,
}

impl Textures {
    pub fn new(dice: &mut Dice, count: usize) -> Self {
        let grains: Vec<Pixmap> = (0..count).filter_map(|_| grain(dice)).collect();
        let pictures = (0..count).filter_map(|_| picture(dice, &grains)).collect();
        Self { grains, pictures }
    }

    /// A picture that spans its anchor about once.
    pub fn photograph(&self, dice: &mut Dice) -> Surface<'_> {
        Surface::Picture { texture: dice.pick(&self.pictures), zoom: dice.scale(1.0, 1.8) }
    }

    /// A grain with a strength in this range.
    pub fn grain(&self, dice: &mut Dice, (weakest, strongest): (f32, f32)) -> Surface<'_> {
        let (strength, zoom) = (dice.scale(weakest, strongest), any_zoom(dice));
        Surface::Grain { texture: dice.pick(&self.grains), strength, zoom }
    }

    /// `chances` weighs flat colour, gradient, grain and picture.
    pub fn surface(&self, dice: &mut Dice, chances: [u32; 4]) -> Surface<'_> {
        let (angle, zoom) = (dice.weighted(&[(3, 0.25), (1, 0.0), (2, 0.125), (1, 0.6)]), any_zoom(dice));
        let tint = if dice.chance(0.6) { *dice.pick(&[[255; 4], [0, 0, 0, 255]]) } else { dice.colour() };
        let options = [
            Surface::Flat,
            Surface::Gradient { tint, share: dice.between(0.08, 0.55), angle, bulges: dice.chance(0.25) },
            Surface::Grain { texture: dice.pick(&self.grains), strength: dice.scale(0.1, 0.6), zoom },
            Surface::Picture { texture: dice.pick(&self.pictures), zoom },
        ];
        dice.weighted(&std::array::from_fn::<_, 4, _>(|index| (chances[index], options[index])))
    }
}

fn any_zoom(dice: &mut Dice) -> f32 {
    dice.scale(0.6, 2.5)
}

#[derive(Clone, Copy)]
pub(crate) enum Surface<'a> {
    Flat,
    Gradient { tint: Colour, share: f32, angle: f32, bulges: bool },
    Grain { texture: &'a Pixmap, strength: f32, zoom: f32 },
    Picture { texture: &'a Pixmap, zoom: f32 },
}

impl<'a> Surface<'a> {
    /// Textures hang from `anchor`, so that tiles can each repeat one or be slices of the same.
    pub fn cover(self, canvas: &mut Canvas, area: Area, radius: f32, colour: Colour, anchor: Area) {
        let Some(path) = draw::rounded_box(area, radius) else { return };
        canvas.fill(&path, &draw::solid(colour));
        let pattern = |texture: &'a Pixmap, zoom: f32, opacity| {
            let scale = zoom * anchor.width.max(anchor.height) / texture.width() as f32;
            let place = Transform::from_row(scale, 0.0, 0.0, scale, anchor.left, anchor.top);
            Some(Pattern::new(Pixmap::as_ref(texture), SpreadMode::Reflect, FilterQuality::Bilinear, opacity, place))
        };
        let shader = match self {
            Self::Flat => None,
            Self::Gradient { tint, share, angle, bulges } => {
                let ((x, y), (sin, cos)) = (area.centre(), (angle * TAU).sin_cos());
                let [start, end] =
                    [-0.5, 0.5].map(|t| Point::from_xy(x + t * cos * area.width, y + t * sin * area.height));
                let stop = |at, [r, g, b, a]: Colour| GradientStop::new(at, Color::from_rgba8(r, g, b, a));
                let far = blend(colour, tint, share);
                let middle = if bulges { colour } else { blend(colour, far, 0.5) };
                let stops = vec![stop(0.0, far), stop(0.5, middle), stop(1.0, if bulges { far } else { colour })];
                LinearGradient::new(start, end, stops, SpreadMode::Pad, Transform::identity())
            }
            Self::Grain { texture, strength, zoom } => pattern(texture, zoom, strength),
            Self::Picture { texture, zoom } => pattern(texture, zoom, 1.0),
        };
        if let Some(shader) = shader {
            canvas.fill(&path, &Paint { shader, ..Paint::default() });
        }
    }
}

/// Smooth noise from -1 to 1, with about one bump per unit.
fn noise(seed: u64, x: f32, y: f32) -> f32 {
    let corner = |x: f32, y: f32| Dice::new(seed ^ (x as u64) << 20 ^ (y as u64) << 40).between(-1.0, 1.0);
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let along = |y: f32| mix(corner(x, y), corner(x + 1.0, y), x.fract());
    mix(along(y), along(y + 1.0), y.fract())
}

fn grain(dice: &mut Dice) -> Option<Pixmap> {
    let (seed, kind, bumps, lean) = (dice.0.u64(..), dice.0.u8(..6), dice.scale(3.0, 24.0), dice.between(0.0, 1.0));
    let turned = dice.chance(0.5);
    let mut pixmap = Pixmap::new(SIDE, SIDE)?;
    for (index, pixel) in (0..).zip(pixmap.data_mut().as_chunks_mut::<4>().0) {
        let (x, y) = ((index % SIDE) as f32 * bumps / SIDE as f32, (index / SIDE) as f32 * bumps / SIDE as f32);
        let (x, y) = if turned { (y, x) } else { (x, y) };
        let clouds =
            0.6 * noise(seed, x, y) + 0.3 * noise(seed, 2.3 * x, 2.3 * y) + 0.2 * noise(seed, 5.0 * x, 5.0 * y);
        let light = match kind {
            0 | 1 => clouds,
            2 => 0.7 * noise(seed, 2.5 * x + clouds, 0.15 * y) + 0.2 * clouds,
            3 => 0.5 * (4.0 * (x + lean * y) + 5.0 * noise(seed, 0.4 * x, 0.2 * y)).sin(),
            4 => 0.4 * ((2.0 * (x + lean * y)).sin() * (2.0 * (y - lean * x)).sin()).signum(),
            _ => 0.35 * (((x + y * lean).floor() + 2.0 * (y - x * lean).floor()).rem_euclid(3.0) - 1.0) + 0.2 * clouds,
        };
        let alpha = (255.0 * light.abs()) as u8;
        *pixel = if light > 0.0 { [alpha; 4] } else { [0, 0, 0, alpha] };
    }
    Some(pixmap)
}

/// Heaped shapes of every size, which have the statistics of a photograph.
fn picture(dice: &mut Dice, grains: &[Pixmap]) -> Option<Pixmap> {
    let palette = [dice.colour(), dice.colour(), dice.colour(), dice.colour()];
    let mut canvas = Canvas::new((PICTURE_SIDE, PICTURE_SIDE), palette[0])?;
    let (whole, count) = (canvas.area(), dice.scale(10.0, 6000.0) as usize);
    // Above it there are only large shapes, as in a sky.
    let horizon = dice.sometimes(0.4, 0.2, 0.6) * whole.height;
    for index in 0..count {
        let size = 0.7 * whole.width / (1.0 + index as f32).sqrt();
        let centre =
            (dice.between(0.0, whole.width), dice.between(if index < 4 { 0.0 } else { horizon }, whole.height));
        let colour = blend(*dice.pick(&palette), dice.colour(), dice.between(0.0, 0.6));
        let area = Area::around(centre, size * dice.scale(0.25, 2.5), size * dice.scale(0.25, 2.5));
        canvas.fill_box(area, size * dice.between(0.0, 0.8), faded(colour, dice.between(0.3, 1.0)));
    }
    let grain = Surface::Grain { texture: dice.pick(grains), strength: dice.scale(0.04, 0.5), zoom: 1.0 };
    if dice.chance(0.7) {
        canvas.0 = warped(dice, &canvas.0);
    }
    grain.cover(&mut canvas, whole, 0.0, [0; 4], whole);
    Some(canvas.0)
}

/// Bends straight edges, as those of plants, rocks and clouds are, and may put the picture out of focus.
fn warped(dice: &mut Dice, picture: &Pixmap) -> Pixmap {
    const COARSE_SIDE: u32 = 48;
    let side = picture.width();
    let (seed, bumps, reach) = (dice.0.u64(..), dice.scale(2.0, 16.0), dice.scale(4.0, 40.0));
    let shifts = image::ImageBuffer::from_fn(COARSE_SIDE, COARSE_SIDE, |x, y| {
        let [x, y] = [x, y].map(|place| place as f32 * bumps / COARSE_SIDE as f32);
        image::LumaA([seed, !seed].map(|seed| 0.5 + 0.35 * noise(seed, x, y) + 0.15 * noise(seed, 3.0 * x, 3.0 * y)))
    });
    let shifts = imageops::resize(&shifts, side, side, imageops::FilterType::Triangle);
    let bent = image::RgbaImage::from_fn(side, side, |x, y| {
        let moved = |place: u32, shift: f32| ((place as f32 + 2.0 * reach * (shift - 0.5)) as u32).min(side - 1);
        let [across, down] = shifts[(x, y)].0;
        let pixel = picture.pixel(moved(x, across), moved(y, down));
        pixel.map_or([0; 4], |pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).into()
    });
    let blur = dice.sometimes(0.35, 1.0, 6.0);
    let mut warped = picture.clone();
    warped.data_mut().copy_from_slice(&if blur > 0.0 { imageops::fast_blur(&bent, blur) } else { bent });
    warped
}

/// A pictogram that is no digit: a star, polygon, cross, padlock, menu or logo.
pub(crate) fn icon(canvas: &mut Canvas, dice: &mut Dice, area: Area, colour: Colour) {
    let (side, (x, y)) = (area.shorter_side(), area.centre());
    match dice.0.u8(..7) {
        0 => {
            canvas.outline_box(Area::around((x, y - 0.15 * side), 0.45 * side, 0.6 * side), side, 0.1 * side, colour);
            canvas.fill_box(Area::around((x, y + 0.2 * side), 0.8 * side, 0.55 * side), 0.08 * side, colour);
            let keyhole = faded(dice.ink(colour), dice.sometimes(0.5, 1.0, 1.0));
            canvas.fill_box(Area::around((x, y + 0.2 * side), 0.12 * side, 0.25 * side), side, keyhole);
        }
        1 => {
            for row in [-0.3, 0.0, 0.3] {
                canvas.fill_box(Area::around((x, y + row * side), side, 0.12 * side), 0.0, colour);
            }
        }
        2 => {
            canvas.fill_box(Area::around((x, y), side, 0.15 * side), 0.0, colour);
            canvas.fill_box(Area::around((x, y), 0.15 * side, side), 0.0, colour);
        }
        3 | 4 => {
            for _ in 0..dice.0.u8(2..5) {
                let part = area.scaled(0.7).shifted(dice.jitter(0.4 * side), dice.jitter(0.4 * side));
                let colour = blend(colour, dice.colour(), 0.6);
                star(canvas, part, dice.0.u8(2..4), 0.8, dice.between(0.0, 1.0), colour);
            }
        }
        _ => star(canvas, area, dice.0.u8(3..9), dice.between(0.4, 1.0), 0.75, colour),
    }
}

pub(crate) fn star(canvas: &mut Canvas, area: Area, points: u8, waist: f32, turn: f32, colour: Colour) {
    let ((x, y), mut path) = (area.centre(), PathBuilder::new());
    for corner in 0..2 * points {
        let reach = area.shorter_side() / 2.0 * if corner % 2 == 0 { 1.0 } else { waist };
        let (sin, cos) = (TAU * (turn + f32::from(corner) / f32::from(2 * points))).sin_cos();
        let step = if corner == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
        step(&mut path, x + reach * cos, y + reach * sin);
    }
    if let Some(path) = path.finish() {
        canvas.fill(&path, &draw::solid(colour));
    }
}
