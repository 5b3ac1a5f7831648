//! Drawing, for overlays and the simulated phone.

pub(crate) mod digits;

use image::RgbImage;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::grid::Area;

/// Red, green, blue and opacity.
pub(crate) type Colour = [u8; 4];

pub(crate) const fn hex(rgb: u32) -> Colour {
    [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255]
}

pub(crate) fn solid([red, green, blue, alpha]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

pub(crate) fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

/// `None` if the area has no size.
pub(crate) fn rounded_box(area: Area, radius: f32) -> Option<Path> {
    if area.shorter_side() <= 0.0 {
        return None;
    }
    let radius = radius.clamp(0.0, area.shorter_side() / 2.0);
    // Puts a cubic's control points where it follows a quarter circle.
    let handle = radius * 0.448;
    let [left, top, right, bottom] = area.into();
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - handle, top, right, top + handle, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + handle, bottom, left, bottom - handle, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
    path.close();
    path.finish()
}

/// An opaque picture to draw on. Shapes of no size are skipped.
pub(crate) struct Canvas(pub Pixmap);

impl Canvas {
    /// `None` if the size is zero.
    pub fn new((width, height): (u32, u32), [red, green, blue, _]: Colour) -> Option<Self> {
        let mut pixmap = Pixmap::new(width, height)?;
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        Some(Self(pixmap))
    }

    pub fn from_image(image: &RgbImage) -> Option<Self> {
        let mut canvas = Self::new(image.dimensions(), hex(0))?;
        for (target, source) in canvas.0.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(image.pixels()) {
            target[..3].copy_from_slice(&source.0);
        }
        Some(canvas)
    }

    #[cfg(any(test, feature = "synth"))]
    pub fn area(&self) -> Area {
        Area::of_size((self.0.width(), self.0.height()))
    }

    pub fn fill(&mut self, path: &Path, paint: &Paint<'_>) {
        self.0.fill_path(path, paint, FillRule::Winding, Transform::identity(), None);
    }

    pub fn stroke(&mut self, path: &Path, width: f32, colour: Colour) {
        self.0.stroke_path(path, &solid(colour), &pen(width), Transform::identity(), None);
    }

    pub fn fill_box(&mut self, area: Area, radius: f32, colour: Colour) {
        if let Some(path) = rounded_box(area, radius) {
            self.fill(&path, &solid(colour));
        }
    }

    pub fn outline_box(&mut self, area: Area, radius: f32, width: f32, colour: Colour) {
        if let Some(path) = rounded_box(area, radius) {
            self.stroke(&path, width, colour);
        }
    }

    /// Writes digits in the middle of `area`, as large as fits.
    pub fn write(&mut self, text: &str, area: Area, colour: Colour) {
        let Some(path) = digits::outline(text, 0.15) else { return };
        let bounds = path.bounds();
        let scale = (area.width / bounds.width()).min(area.height / bounds.height());
        let target = Area::around(area.centre(), bounds.width() * scale, bounds.height() * scale);
        let place = Transform::from_translate(-bounds.left(), -bounds.top())
            .post_scale(scale, scale)
            .post_translate(target.left, target.top);
        self.0.fill_path(&path, &solid(colour), FillRule::Winding, place, None);
    }

    pub fn to_image(&self) -> RgbImage {
        let mut image = RgbImage::new(self.0.width(), self.0.height());
        for (target, source) in image.pixels_mut().zip(self.0.data().as_chunks::<4>().0) {
            target.0.copy_from_slice(&source[..3]);
        }
        image
    }
}
