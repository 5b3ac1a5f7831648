//! Which lines of text on a screen may be the labels of buttons, and whether anything else is on those buttons.
//!
//! Lengths are in pixels of a screen that was scaled to the working size, or else in heights of the label.

use std::ops::RangeInclusive;

use super::regions::{Region, Row};
use crate::grid::Area;

/// How high a label may be.
const LABEL_HEIGHT: RangeInclusive<f32> = 8.0..=80.0;
/// A mark whose longer side is less than this is dirt or dither.
const MIN_MARK: f32 = 4.0;
/// How wide a label may be.
const LABEL_WIDTH: RangeInclusive<f32> = 1.1..=18.0;
/// How wide any other line of text is.
const TEXT_WIDTH: RangeInclusive<f32> = 1.8..=40.0;
/// Marks this close side by side belong to one line.
const WORD_GAP: f32 = 1.0;
/// So do marks this close one over the other.
const STROKE_GAP: f32 = 0.22;
/// Side by side, they share at least this much of the lower one's height.
const SAME_LINE: f32 = 0.4;
/// A button's face is this high.
const FACE_HEIGHT: RangeInclusive<f32> = 1.1..=7.0;
/// One with the label in its very middle may be higher.
const CENTRED_FACE_HEIGHT: RangeInclusive<f32> = 1.1..=12.0;
/// A surface that is higher than this is a dialog if it has a message above the label.
const MIN_DIALOG_HEIGHT: f32 = 4.0;
/// A message lies further above a label than a button's other line does.
const MIN_MESSAGE_GAP: f32 = 1.0;
/// How wide the labels of buttons that touch are. An icon is narrower.
const ROW_LABEL_WIDTH: RangeInclusive<f32> = 1.5..=18.0;
/// Those labels are at least this far apart.
const MIN_ROW_GAP: f32 = 1.2;
/// Their parts must fill the surface to within this share of its height.
const ROW_SLACK: f32 = 0.8;
/// Anything else on a face counts from this size.
const MIN_EXTRA: f32 = 0.3;
/// An icon is at least this large.
const MIN_ICON: f32 = 0.6;
/// An icon is at most this many times as long as it is thick.
const MAX_ICON_ASPECT: f32 = 1.8;
/// Around a label with no face, an icon counts this far beside it and above it.
const ICON_REACH: (f32, f32) = (5.0, 2.0);
/// An edge reaches this many pixels past the ink.
const EDGE_REACH: f32 = 1.0;
/// A badge on a button's rim makes it lopsided by more than this share of its height.
const LOPSIDED: f32 = 0.12;
/// A traced outline may be off by this many pixels.
const ROUGHNESS: f32 = 3.0;
/// That must show in this share of its rows, since the first and last are ragged.
const LOPSIDED_ROWS: f32 = 0.12;
/// A label with no face has nothing else within this much beside it.
const CLEAR_BESIDE: f32 = 1.6;
/// Nor has it within this much above and below.
const CLEAR_ABOVE: f32 = 0.7;
/// A surface with more marks than this is a picture or a page of text.
const MAX_MARKS: usize = 600;

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub line: Area,
    /// The button around it. `None` for bare text.
    pub face: Option<Area>,
    /// Whether there is more to it than the line: a badge, an icon, a price or a second line.
    pub has_extras: bool,
    /// Something on the face that is too large to be a flaw of the tracing.
    pub icon: Option<Area>,
    /// The whole surface, if it holds other labels too and no seam shows that they are on other buttons.
    pub shared_face: Option<Area>,
}

impl Label {
    pub fn mapped(self, map: impl Fn(Area) -> Area) -> Self {
        let [face, icon, shared_face] = [self.face, self.icon, self.shared_face].map(|area| area.map(&map));
        Self { line: map(self.line), face, icon, shared_face, ..self }
    }
}

/// A smooth region, and what lies on it.
struct Surface<'a> {
    region: &'a Region,
    outline: Option<&'a Region>,
    lines: Vec<Area>,
    frames: Vec<Area>,
}

pub(super) fn labels(regions: &[Region]) -> Vec<Label> {
    let mut labels = Vec::new();
    for surface in surfaces(regions) {
        let lines = surface.lines.iter().filter(|&&line| is_text(line, LABEL_WIDTH));
        labels.extend(lines.filter_map(|&line| surface.label(line)));
    }
    labels
}

/// Every line of text, whether or not it may be a label.
pub(super) fn text_lines(regions: &[Region]) -> Vec<Area> {
    surfaces(regions).flat_map(|surface| surface.lines).filter(|&line| is_text(line, TEXT_WIDTH)).map(ink).collect()
}

fn surfaces(regions: &[Region]) -> impl Iterator<Item = Surface<'_>> {
    let marked = regions.iter().filter(|region| !region.is_edge && (1..=MAX_MARKS).contains(&region.children.len()));
    marked.map(|region| {
        let children = region.children.iter().map(|&child| &regions[child]);
        let (frames, marks): (Vec<&Region>, Vec<&Region>) = children.partition(|child| is_frame(child, regions));
        Surface {
            region,
            outline: region.parent.map(|parent| &regions[parent]),
            lines: lines(marks.iter().map(|mark| mark.area).collect()),
            frames: frames.iter().map(|frame| frame.area).collect(),
        }
    })
}

impl Surface<'_> {
    fn others(&self, line: Area) -> impl Iterator<Item = Area> {
        self.lines.iter().copied().filter(move |&other| other != line).chain(self.frames.iter().copied())
    }

    fn label(&self, line: Area) -> Option<Label> {
        let (area, height) = (self.region.area, ink(line).height);
        let is_message =
            |other: Area| is_text(other, TEXT_WIDTH) && other.bottom() < line.top - MIN_MESSAGE_GAP * height;
        let is_dialog = area.height > MIN_DIALOG_HEIGHT * height && self.others(line).any(is_message);
        let is_centred = line.grown(0.0, height).rounded().contains(area.middle());
        let heights = if is_centred { CENTRED_FACE_HEIGHT } else { FACE_HEIGHT };
        match self.outline {
            Some(outline) if heights.contains(&(area.height / height)) && !is_dialog => {
                Some(self.label_on_face(line, outline))
            }
            _ => self.bare_label(line),
        }
    }

    fn label_on_face(&self, line: Area, outline: &Region) -> Label {
        let (whole, height) = (self.region.area, ink(line).height);
        let part = self.part_of_row(line);
        let face = part.unwrap_or(whole);
        let others: Vec<Area> = self.others(line).filter(|other| other.overlap(face) > 0.0).collect();
        let has_mark = others.iter().any(|other| other.shorter_side() >= MIN_EXTRA * height);
        let is_off_centre = !line.grown(0.0, height).rounded().contains(face.middle());
        Label {
            line: ink(line),
            face: Some(face),
            has_extras: has_mark || is_off_centre || part.is_none() && is_lopsided(self.region, outline, line),
            icon: others.into_iter().find(|&other| is_icon(other, height)),
            shared_face: (part.is_some() && !has_seam(self.region)).then_some(whole),
        }
    }

    /// Buttons of one colour that touch are traced as one surface. Each label is then in the middle of its own part,
    /// and the parts fill the surface.
    fn part_of_row(&self, line: Area) -> Option<Area> {
        let whole = self.region.area;
        let mut row: Vec<Area> = self.lines.iter().copied().filter(|&other| is_text(other, ROW_LABEL_WIDTH)).collect();
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        let are_apart =
            |pair: &[Area]| pair[1].left - pair[0].right() > MIN_ROW_GAP * pair[0].height.min(pair[1].height);
        if row.len() < 2 || !row.windows(2).all(are_apart) {
            return None;
        }
        let place = row.iter().position(|&other| other == line)?;
        // A part's one side is the mirror image of its other side in its label.
        let mirrored = |side: f32, label: &Area| 2.0 * label.centre().0 - side;
        let left = row[..place].iter().fold(whole.left, mirrored);
        let right = row[place + 1..].iter().rev().fold(whole.right(), mirrored);
        let middle = line.centre().0;
        let is_filled = ((middle - left) - (right - middle)).abs() <= ROW_SLACK * whole.height;
        let part = Area::around((middle, whole.centre().1), 2.0 * (middle - left).min(right - middle), whole.height);
        (is_filled && part.width > line.width).then_some(part)
    }

    /// A dialog's bare buttons are its last row.
    fn bare_label(&self, line: Area) -> Option<Label> {
        if self.others(line).any(|other| other.top >= line.bottom()) {
            return None;
        }
        let height = ink(line).height;
        let around = line.grown(CLEAR_BESIDE * height, CLEAR_ABOVE * height);
        // Its face may only be too faint to trace, and have a badge on its corner.
        let corners = line.grown(ICON_REACH.0 * height, ICON_REACH.1 * height);
        let is_extra =
            |other: Area| other.overlap(around) > 0.0 || is_icon(other, height) && other.share_within(corners) > 0.5;
        let has_extras = self.others(line).any(is_extra);
        Some(Label { line: ink(line), face: None, has_extras, icon: None, shared_face: None })
    }
}

fn ink(line: Area) -> Area {
    line.grown(-EDGE_REACH, -EDGE_REACH)
}

fn is_text(line: Area, widths: RangeInclusive<f32>) -> bool {
    let ink = ink(line);
    LABEL_HEIGHT.contains(&ink.height) && widths.contains(&(ink.width / ink.height))
}

fn is_icon(mark: Area, label_height: f32) -> bool {
    let side = mark.shorter_side();
    side >= MIN_ICON * label_height && mark.width.max(mark.height) <= MAX_ICON_ASPECT * side
}

/// Where rounded buttons touch, their corners leave a notch at the top and at the bottom.
fn has_seam(face: &Region) -> bool {
    let has_notch = |row: &Row| (row.span.len() - row.filled) as f32 > ROUGHNESS;
    face.rows.iter().take(2).any(has_notch) && face.rows.iter().rev().take(2).any(has_notch)
}

/// Whether an edge is the outline of something larger than a letter.
pub(super) fn is_frame(edge: &Region, regions: &[Region]) -> bool {
    let holds_marks = |inside: &Region| {
        let is_wide = inside.area.width > LABEL_WIDTH.start() * inside.area.height;
        let is_mark = |&mark: &usize| regions[mark].area.height >= *LABEL_HEIGHT.start();
        is_wide && inside.area.width > edge.area.height && inside.children.iter().any(is_mark)
    };
    edge.area.height > *LABEL_HEIGHT.end() || edge.children.iter().any(|&inside| holds_marks(&regions[inside]))
}

/// Marks are first joined side by side, so that small print is whole before it is compared with the line above.
fn lines(mut marks: Vec<Area>) -> Vec<Area> {
    marks.retain(|mark| mark.width.max(mark.height) >= MIN_MARK);
    join(join(marks, are_side_by_side), |a, b| are_side_by_side(a, b) || are_one_character(a, b))
}

/// Joins marks until no two belong together.
fn join(mut marks: Vec<Area>, belong_together: impl Fn(Area, Area) -> bool) -> Vec<Area> {
    let mut joined: Vec<Area> = Vec::new();
    while let Some(mut mark) = marks.pop() {
        while let Some(near) = joined.iter().position(|&other| belong_together(other, mark)) {
            mark = mark.union(joined.swap_remove(near));
        }
        joined.push(mark);
    }
    joined
}

/// The gaps between two marks across and down, which are negative where they overlap.
fn gaps(a: Area, b: Area) -> (f32, f32) {
    (a.left.max(b.left) - a.right().min(b.right()), a.top.max(b.top) - a.bottom().min(b.bottom()))
}

fn are_side_by_side(a: Area, b: Area) -> bool {
    let (across, down) = gaps(a, b);
    across < WORD_GAP * a.height.max(b.height) && -down > SAME_LINE * a.height.min(b.height)
}

/// The dot of an i, or one part of a Chinese character over another. Two lines of text stay apart.
fn are_one_character(a: Area, b: Area) -> bool {
    let (across, down) = gaps(a, b);
    let are_lines = is_text(a, LABEL_WIDTH) && is_text(b, LABEL_WIDTH);
    across < 0.0 && down < STROKE_GAP * a.height.max(b.height) && !are_lines
}

/// Buttons are the same on the left as on the right, unless a badge sits on the rim.
fn is_lopsided(face: &Region, outline: &Region, label: Area) -> bool {
    let middle = face.area.centre().0;
    let tolerance = ROUGHNESS.max(LOPSIDED * face.area.height);
    let is_uneven = |(row, y): &(&Row, usize)| {
        let is_beside_label = (label.top..label.bottom()).contains(&(*y as f32));
        let has_hole = !is_beside_label && (row.span.len() - row.filled) as f32 > tolerance / 2.0;
        has_hole || ((row.span.start + row.span.end) as f32 - 2.0 * middle).abs() > tolerance
    };
    let is_bitten = face.rows.iter().zip(face.area.top as usize..).filter(is_uneven).count() as f32
        > LOPSIDED_ROWS * face.area.height;
    // An outline that is far larger is shared with other things, such as the dividers of a dialog.
    let is_own = outline.area.share_within(face.area.grown(face.area.height, face.area.height)) >= 1.0;
    let [left, top, right] = [
        face.area.left - outline.area.left,
        face.area.top - outline.area.top,
        outline.area.right() - face.area.right(),
    ];
    let bulges = (left - right).abs() > tolerance || top - left.min(right) > tolerance / 2.0 + ROUGHNESS;
    is_bitten || is_own && bulges
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::perception::buttons::regions;

    const LEFT: Area = Area { left: 70.0, top: 100.0, width: 200.0, height: 64.0 };

    /// The labels that have a face, from left to right, on a white page on which `draw` has drawn.
    fn on_faces(draw: impl Fn(&mut Canvas)) -> Vec<Label> {
        let mut canvas = Canvas::new((540, 300), hex(0xffffff)).unwrap();
        draw(&mut canvas);
        let mut found = labels(&regions::find(&regions::changes(&canvas.to_image()), 12));
        found.retain(|label| label.face.is_some());
        found.sort_by(|a, b| a.line.left.total_cmp(&b.line.left));
        found
    }

    fn write(canvas: &mut Canvas, centre: (f32, f32)) {
        canvas.write("23457", Area::around(centre, 120.0, 20.0), hex(0xffffff));
    }

    #[test]
    fn buttons_that_touch_each_get_their_own_face() {
        let faces = [LEFT, LEFT.shifted(LEFT.width, 0.0)];
        for (radius, has_seam) in [(10.0, true), (0.0, false)] {
            let found = on_faces(|canvas| {
                for face in faces {
                    canvas.fill_box(face, radius, hex(0x008cba));
                    write(canvas, face.centre());
                }
            });
            assert_eq!(found.len(), 2);
            for (label, face) in found.iter().zip(faces) {
                assert!(label.face.unwrap().overlap(face) > 0.85 && !label.has_extras, "{label:?}");
                assert_eq!(label.shared_face.is_none(), has_seam);
            }
        }
    }

    #[test]
    fn small_print_close_under_a_label_is_something_more() {
        let found = on_faces(|canvas| {
            canvas.fill_box(LEFT, 10.0, hex(0x008cba));
            canvas.write("23457", Area::around((170.0, 126.0), 150.0, 26.0), hex(0xffffff));
            canvas.write("50", Area::around((170.0, 150.0), 40.0, 10.0), hex(0xffffff));
        });
        assert!(!found.is_empty() && found.iter().all(|label| label.has_extras), "{found:?}");
    }

    #[test]
    fn a_small_label_in_the_middle_of_a_tall_button_has_its_face() {
        let found = on_faces(|canvas| {
            canvas.fill_box(LEFT.grown(0.0, 25.0), 10.0, hex(0x008cba));
            canvas.write("23457", Area::around(LEFT.centre(), 80.0, 11.0), hex(0xffffff));
        });
        assert_eq!(found.len(), 1);
    }

    #[test]
    fn two_texts_in_the_middle_of_one_button_stay_on_it() {
        let found = on_faces(|canvas| {
            canvas.fill_box(Area { width: 400.0, ..LEFT }, 10.0, hex(0x008cba));
            write(canvas, (210.0, 132.0));
            write(canvas, (330.0, 132.0));
        });
        assert!(found.len() == 2 && found.iter().all(|label| label.has_extras), "{found:?}");
    }
}
