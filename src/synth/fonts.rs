//! Typefaces, and the ways in which apps dress them.

use std::collections::HashMap;
use std::path::{Path as FilePath, PathBuf};
use std::{fs, io};

use tiny_skia::{IntSize, Path, PathBuilder, Pixmap, Transform};

use super::dice::{Dice, faded};
use super::displays::Display;
use super::labels;
use crate::draw::{self, Canvas, Colour};
use crate::grid::Area;

/// The glyphs of ASCII and of labels in a font file, with their advances, scaled so that an 8 is 1 high.
struct Typeface(HashMap<char, (Option<Path>, f32)>);

impl Typeface {
    fn parse(bytes: &[u8], index: u32) -> Option<Self> {
        let face = ttf_parser::Face::parse(bytes, index).ok()?;
        let scale = 1.0 / f32::from(face.glyph_bounding_box(face.glyph_index('8')?)?.height());
        let glyph = |character| {
            let (id, mut outline) = (face.glyph_index(character)?, Outline(PathBuilder::new()));
            face.outline_glyph(id, &mut outline);
            let path = outline.0.finish().and_then(|path| path.transform(Transform::from_scale(scale, -scale)));
            Some((character, (path, f32::from(face.glyph_hor_advance(id)?) * scale)))
        };
        let glyphs: HashMap<_, _> = (' '..='~').chain(labels::characters()).filter_map(glyph).collect();
        let is_drawn = |character| glyphs.get(&character).is_some_and(|(path, _)| path.is_some());
        ('0'..='9').chain('a'..='z').all(is_drawn).then_some(Self(glyphs))
    }

    fn can_write(&self, text: &str) -> bool {
        text.chars().all(|character| self.0.get(&character).is_some_and(|(path, _)| character == ' ' || path.is_some()))
    }
}

struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}

/// The picture of an emoji in a colour font, at about the size that it is drawn.
fn emoji_picture(bytes: &[u8], emoji: char) -> Option<Pixmap> {
    const SIDE: u32 = 40;
    let face = ttf_parser::Face::parse(bytes, 0).ok()?;
    let stored = face.glyph_raster_image(face.glyph_index(emoji)?, u16::MAX)?;
    let mut picture = image::load_from_memory(stored.data).ok()?.into_rgba8();
    for pixel in picture.pixels_mut() {
        let colour = tiny_skia::ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        pixel.0 = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
    }
    let small = image::imageops::thumbnail(&picture, SIDE, SIDE);
    Pixmap::from_vec(small.into_raw(), IntSize::from_wh(SIDE, SIDE)?)
}

/// Families of faces, and emoji. With no face, the built-in pen strokes stand in.
#[derive(Default)]
pub(crate) struct Fonts(Vec<Vec<Typeface>>, HashMap<char, Pixmap>);

impl Fonts {
    /// Each folder in `folder` is one family, so that a family with many weights is not drawn more often.
    pub fn load(folder: &FilePath) -> io::Result<Self> {
        let (mut families, mut pictures) = (Vec::new(), HashMap::new());
        for family in sorted_entries(folder)? {
            let (mut faces, mut pending) = (Vec::new(), vec![family]);
            while let Some(path) = pending.pop() {
                let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                let is_font = [".ttf", ".otf", ".ttc"].iter().any(|ending| name.ends_with(ending));
                // These put ornaments or boxed letters where the digits belong.
                let is_symbols = ["d050000l", "symbol", "libertine_i", "biolinum_k"].iter().any(|s| name.contains(s));
                if path.is_dir() && !path.is_symlink() {
                    pending.extend(sorted_entries(&path)?);
                } else if is_font && !is_symbols && !path.is_symlink() {
                    let bytes = fs::read(path)?;
                    let count = ttf_parser::fonts_in_collection(&bytes).unwrap_or(1);
                    faces.extend((0..count).filter_map(|index| Typeface::parse(&bytes, index)));
                    pictures.extend(labels::emoji().filter_map(|emoji| Some((emoji, emoji_picture(&bytes, emoji)?))));
                }
            }
            families.extend((!faces.is_empty()).then_some(faces));
        }
        Ok(Self(families, pictures))
    }

    pub fn emoji(&self, emoji: char) -> Option<&Pixmap> {
        self.1.get(&emoji)
    }

    /// `None` if no face has all the characters of `text`.
    pub fn lettering_for(&self, text: &str, dice: &mut Dice) -> Option<Lettering<'_>> {
        let can_write = |face: &&Typeface| face.can_write(text);
        let families: Vec<&Vec<Typeface>> =
            self.0.iter().filter(|faces| faces.iter().any(|face| can_write(&face))).collect();
        let faces: Vec<&Typeface> = dice.0.choice(families)?.iter().filter(can_write).collect();
        let usual = self.lettering(dice);
        // Chinese strokes lie close, so they take less weight before they run together.
        let bold = if text.is_ascii() { usual.bold } else { usual.bold / 2.0 };
        Some(Lettering { face: dice.0.choice(faces), bold, ..usual })
    }

    /// Lettering whose digits may be those of an electronic display.
    pub fn numerals(&self, dice: &mut Dice) -> Lettering<'_> {
        let lettering = self.lettering(dice);
        if dice.chance(0.06) {
            Lettering { display: Some(Display::any(dice)), bold: 0.0, ..lettering }
        } else {
            lettering
        }
    }

    pub fn lettering(&self, dice: &mut Dice) -> Lettering<'_> {
        let family = (!self.0.is_empty() && dice.chance(0.98)).then(|| dice.pick(&self.0));
        Lettering {
            face: family.map(|faces| dice.pick(faces)),
            display: None,
            pen: dice.between(0.07, 0.22),
            bold: dice.sometimes(0.3, 0.01, 0.09),
            slant: dice.sometimes(0.08, -0.08, 0.25),
            stretch: 1.0 + dice.sometimes(0.35, -0.22, 0.25),
            spacing: dice.sometimes(0.3, -0.04, 0.14),
        }
    }
}

fn sorted_entries(folder: &FilePath) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

#[derive(Clone, Copy)]
pub(crate) struct Lettering<'a> {
    face: Option<&'a Typeface>,
    display: Option<Display>,
    pen: f32,
    bold: f32,
    slant: f32,
    stretch: f32,
    spacing: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Plain,
    Outline(Colour, f32),
    Shadow(Colour, f32),
    Glow(Colour),
    /// Lit from one side and shaded on the other.
    Engraved(f32),
}

/// Text that has been given its place.
pub(crate) struct Inscription {
    path: Path,
    bold: f32,
    pub area: Area,
}

impl Lettering<'_> {
    pub fn can_write(&self, text: &str) -> bool {
        self.face.map_or(text.chars().all(|character| character.is_ascii_digit()), |face| face.can_write(text))
    }

    /// Centres `text` in `room`, with digits as high as it is unless they must shrink to fit its width.
    pub fn set(&self, text: &str, room: Area) -> Option<Inscription> {
        let path = self.outline(text)?.transform(Transform::from_row(self.stretch, 0.0, -self.slant, 1.0, 0.0, 0.0))?;
        let bounds = path.compute_tight_bounds()?;
        let scale = room.height.min(room.width / bounds.width());
        let area = Area::around(room.centre(), bounds.width() * scale, bounds.height() * scale);
        let place = Transform::from_translate(-bounds.left(), -bounds.top()).post_scale(scale, scale);
        let bold = self.bold * scale;
        let path = path.transform(place.post_translate(area.left, area.top))?;
        Some(Inscription { path, bold, area: area.grown(bold / 2.0, bold / 2.0) })
    }

    pub fn write(&self, canvas: &mut Canvas, text: &str, room: Area, ink: Colour) {
        if let Some(inscription) = self.set(text, room) {
            inscription.draw(canvas, ink, Effect::Plain);
        }
    }

    fn outline(&self, text: &str) -> Option<Path> {
        if let Some(path) = self.display.and_then(|display| display.outline(text)) {
            return Some(path);
        }
        let Some(face) = self.face else {
            let as_strokes: String =
                text.chars().map(|c| if c.is_ascii_digit() || c == ' ' { c } else { '?' }).collect();
            return draw::digits::outline(&as_strokes, self.pen);
        };
        let (mut line, mut x) = (PathBuilder::new(), 0.0);
        for (glyph, advance) in text.chars().filter_map(|character| face.0.get(&character)) {
            if let Some(path) = glyph.clone().and_then(|path| path.transform(Transform::from_translate(x, 0.0))) {
                line.push_path(&path);
            }
            x += advance + self.spacing + self.bold;
        }
        line.finish()
    }
}

impl Inscription {
    fn cast(&self, canvas: &mut Canvas, colour: Colour, drop: f32) {
        let shift = Transform::from_translate(0.6 * drop * self.area.height, drop * self.area.height);
        if let Some(shadow) = self.path.clone().transform(shift) {
            canvas.fill(&shadow, &draw::solid(colour));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, ink: Colour, effect: Effect) {
        let height = self.area.height;
        match effect {
            Effect::Plain => {}
            Effect::Outline(colour, width) => canvas.stroke(&self.path, self.bold + width * height, colour),
            Effect::Shadow(colour, drop) => self.cast(canvas, colour, drop),
            Effect::Engraved(depth) => {
                self.cast(canvas, [255, 255, 255, 70], depth);
                self.cast(canvas, [0, 0, 0, 130], -depth);
            }
            Effect::Glow(colour) => {
                for width in [0.12, 0.25, 0.4] {
                    canvas.stroke(&self.path, self.bold + width * height, faded(colour, 0.13));
                }
            }
        }
        canvas.fill(&self.path, &draw::solid(ink));
        if self.bold > 0.0 {
            canvas.stroke(&self.path, self.bold, ink);
        }
    }
}
