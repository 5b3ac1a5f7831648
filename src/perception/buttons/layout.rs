//! Which lines of text on a screen may be the labels of buttons, and where their faces are.
//!
//! Lengths are in pixels of a screen that was scaled to the working size, or else in heights of the label.

use std::ops::RangeInclusive;

use super::regions::Region;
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
/// An edge reaches this many pixels past the ink.
const EDGE_REACH: f32 = 1.0;
/// A traced outline may be off by this many pixels.
const ROUGHNESS: f32 = 3.0;
/// A surface with more marks than this is a picture or a page of text.
const MAX_MARKS: usize = 600;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    pub line: Area,
    /// The button around it. `None` for bare text.
    pub face: Option<Area>,
    /// The whole surface, if it holds other labels too and no seam shows that they are on other buttons.
    pub shared_face: Option<Area>,
}

impl Label {
    pub fn mapped(self, map: impl Fn(Area) -> Area) -> Self {
        Self { line: map(self.line), face: self.face.map(&map), shared_face: self.shared_face.map(&map) }
    }

    /// The part of the face that has the label in its middle. A traced face may take in a neighbour of the same
    /// colour, so only the label is sure to be on the button.
    pub fn centred_face(self) -> Area {
        let (face, (x, y)) = (self.face.unwrap_or(self.line).union(self.line), self.line.centre());
        let across = (x - face.left).min(face.right() - x);
        let down = (y - face.top).min(face.bottom() - y);
        Area::around((x, y), 2.0 * across, 2.0 * down)
    }
}

/// A smooth region, and what lies on it.
struct Surface<'a> {
    region: &'a Region,
    lines: Vec<Area>,
    frames: Vec<Area>,
    has_seam: bool,
}

pub(crate) fn labels(regions: &[Region]) -> Vec<Label> {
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
        let seams = seams(region);
        let part_of = |mark: &Area| seams.iter().filter(|&&seam| seam < mark.centre().0).count();
        let marks_in = |part| marks.iter().map(|mark| mark.area).filter(|mark| part_of(mark) == part).collect();
        Surface {
            region,
            has_seam: !seams.is_empty(),
            lines: (0..=seams.len()).flat_map(|part| lines(marks_in(part))).collect(),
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
        let is_enclosed = self.region.parent.is_some();
        if is_enclosed && heights.contains(&(area.height / height)) && !is_dialog {
            let part = self.part_of_row(line);
            let shared_face = (part.is_some() && !self.has_seam).then_some(area);
            return Some(Label { line: ink(line), face: part.or(Some(area)), shared_face });
        }
        // A dialog's bare buttons are its last row.
        let is_in_last_row = self.others(line).all(|other| other.top < line.bottom());
        is_in_last_row.then(|| Label { line: ink(line), face: None, shared_face: None })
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
}

fn ink(line: Area) -> Area {
    line.grown(-EDGE_REACH, -EDGE_REACH)
}

fn is_text(line: Area, widths: RangeInclusive<f32>) -> bool {
    let ink = ink(line);
    LABEL_HEIGHT.contains(&ink.height) && widths.contains(&(ink.width / ink.height))
}

/// How far across rounded buttons touch. Their corners leave a notch at the top, and one below it at the bottom.
fn seams(face: &Region) -> Vec<f32> {
    if face.parent.is_none() {
        return Vec::new();
    }
    let gaps = face.gaps();
    // The outermost rows are ragged.
    let [top, bottom] = [face.area.top + 1.0, face.area.bottom() - 2.0].map(|row| {
        let notches = gaps.iter().filter(|gap| gap.top == row && gap.width > ROUGHNESS);
        notches.map(|notch| notch.centre().0).collect::<Vec<f32>>()
    });
    top.into_iter().filter(|upper| bottom.iter().any(|lower| (upper - lower).abs() <= ROUGHNESS)).collect()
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
pub(super) fn join(mut marks: Vec<Area>, belong_together: impl Fn(Area, Area) -> bool) -> Vec<Area> {
    let mut joined: Vec<Area> = Vec::new();
    while let Some(mut mark) = marks.pop() {
        while let Some(near) = joined.iter().position(|&other| belong_together(other, mark)) {
            mark = mark.union(joined.swap_remove(near));
        }
        joined.push(mark);
    }
    joined
}

/// The distances between two marks across and down, which are negative where they overlap.
fn distances(a: Area, b: Area) -> (f32, f32) {
    (a.left.max(b.left) - a.right().min(b.right()), a.top.max(b.top) - a.bottom().min(b.bottom()))
}

fn are_side_by_side(a: Area, b: Area) -> bool {
    let (across, down) = distances(a, b);
    across < WORD_GAP * a.height.max(b.height) && -down > SAME_LINE * a.height.min(b.height)
}

/// The dot of an i, or one part of a Chinese character over another. Two lines of text stay apart.
fn are_one_character(a: Area, b: Area) -> bool {
    let (across, down) = distances(a, b);
    let are_lines = is_text(a, LABEL_WIDTH) && is_text(b, LABEL_WIDTH);
    across < 0.0 && down < STROKE_GAP * a.height.max(b.height) && !are_lines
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
                assert!(label.face.unwrap().overlap(face) > 0.85, "{label:?}");
                assert_eq!(label.shared_face.is_none(), has_seam);
            }
        }
    }

    #[test]
    fn labels_that_are_as_close_as_words_stay_apart_at_a_seam() {
        let faces = [LEFT, LEFT.shifted(LEFT.width, 0.0)];
        let found = on_faces(|canvas| {
            for face in faces {
                canvas.fill_box(face, 10.0, hex(0x008cba));
                canvas.write("23457234572", Area::around(face.centre(), 186.0, 26.0), hex(0xffffff));
            }
        });
        assert_eq!(found.len(), 2);
        assert!(found[1].line.left - found[0].line.right() < WORD_GAP * found[0].line.height, "{found:?}");
        for (label, face) in found.iter().zip(faces) {
            assert!(label.centred_face().share_within(face) > 0.95, "{label:?}");
        }
    }

    #[test]
    fn a_face_that_takes_in_a_neighbour_is_centred_on_its_label() {
        let found = on_faces(|canvas| {
            canvas.fill_box(Area { width: 400.0, ..LEFT }, 10.0, hex(0x008cba));
            write(canvas, LEFT.centre());
        });
        assert!(found[0].centred_face().overlap(LEFT) > 0.85, "{found:?}");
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
        assert!(found.len() == 2 && found[0].face == found[1].face, "{found:?}");
    }
}
