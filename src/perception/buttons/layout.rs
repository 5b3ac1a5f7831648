//! Which lines of text on a screen may be the labels of buttons, and whether anything else is on those buttons.
//!
//! Lengths are in pixels of a screen that was scaled to the working size, or else in heights of the label.

use std::ops::RangeInclusive;

use super::regions::{Region, Row};
use crate::grid::Area;

/// How high a label may be.
const LABEL_HEIGHT: RangeInclusive<f32> = 8.0..=80.0;
/// A mark whose longer side is less than this is dirt or dither.
const LEAST_MARK: f32 = 4.0;
/// A label is at least this wide, and no harmless one is wider than that.
const LABEL_WIDTH: RangeInclusive<f32> = 1.1..=18.0;
/// Marks this close, side by side or one over the other, belong to one line.
const WORD_GAP: f32 = 1.0;
const STROKE_GAP: f32 = 0.22;
/// Side by side, they share at least this much of the lower one's height.
const SAME_LINE: f32 = 0.4;
/// A button's face is this high.
const FACE_HEIGHT: RangeInclusive<f32> = 1.1..=7.0;
/// Anything else on it counts from this size.
const LEAST_EXTRA: f32 = 0.3;
/// An icon is at least this large, and no more than that many times as long as it is thick.
const LEAST_ICON: f32 = 0.6;
const LARGEST_ICON: f32 = 1.8;
/// Around a label with no face, an icon counts this far beside it and above it.
const ICON_REACH: (f32, f32) = (5.0, 2.0);
/// An edge reaches this many pixels past the ink.
const EDGE_REACH: f32 = 1.0;
/// A badge on a button's rim makes it lopsided by more than this share of its height, and by more than that many pixels.
const LOPSIDED: f32 = 0.12;
const ROUGHNESS: f32 = 3.0;
/// That must show in this share of its rows, since the first and last are ragged.
const LOPSIDED_ROWS: f32 = 0.12;
/// A label with no face has nothing else within this much beside it, and that much above and below.
const CLEAR_BESIDE: f32 = 1.6;
const CLEAR_ABOVE: f32 = 0.7;
/// A surface with more marks than this is a picture or a page of text.
const MOST_MARKS: usize = 600;

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub line: Area,
    /// The button around it. `None` for bare text.
    pub face: Option<Area>,
    /// Whether there is more to it than the line: a badge, an icon, a price or a second line.
    pub has_extras: bool,
    /// Whether that is something too large to be a flaw of the tracing.
    pub has_icon: bool,
}

pub(super) fn labels(regions: &[Region]) -> Vec<Label> {
    let surfaces = regions.iter().filter(|region| !region.is_edge && region.children.len() <= MOST_MARKS);
    surfaces.flat_map(|surface| labels_on(surface, regions)).collect()
}

fn labels_on(surface: &Region, regions: &[Region]) -> Vec<Label> {
    let children = surface.children.iter().map(|&child| &regions[child]);
    let (frames, marks): (Vec<&Region>, Vec<&Region>) = children.partition(|child| is_frame(child, regions));
    let lines = lines(marks.iter().map(|mark| mark.area).collect());
    let others = |line: Area| {
        lines.iter().copied().filter(move |&other| other != line).chain(frames.iter().map(|frame| frame.area))
    };
    let label = |&line: &Area| {
        let ink = line.grown(-EDGE_REACH, -EDGE_REACH);
        if !LABEL_HEIGHT.contains(&ink.height) || !LABEL_WIDTH.contains(&(ink.width / ink.height)) {
            return None;
        }
        let is_icon = |other: Area| {
            other.shorter_side() >= LEAST_ICON * ink.height
                && other.width.max(other.height) <= LARGEST_ICON * other.shorter_side()
        };
        let is_on_face = FACE_HEIGHT.contains(&(surface.area.height / ink.height));
        if let Some(outline) = surface.parent.filter(|_| is_on_face) {
            let has_extras = others(line).any(|other| other.shorter_side() >= LEAST_EXTRA * ink.height)
                || !line.grown(0.0, ink.height).rounded().contains(surface.area.middle())
                || is_lopsided(surface, &regions[outline], line);
            return Some(Label {
                line: ink,
                face: Some(surface.area),
                has_extras,
                has_icon: others(line).any(is_icon),
            });
        }
        // A dialog's bare buttons are its last row.
        let around = line.grown(CLEAR_BESIDE * ink.height, CLEAR_ABOVE * ink.height);
        let is_last = others(line).all(|other| other.top < line.bottom());
        let has_extras = others(line).any(|other| other.overlap(around) > 0.0);
        // Its face may only be too faint to trace, and have a badge on its corner.
        let corners = line.grown(ICON_REACH.0 * ink.height, ICON_REACH.1 * ink.height);
        let has_extras = has_extras || others(line).any(|other| is_icon(other) && other.share_within(corners) > 0.5);
        is_last.then_some(Label { line: ink, face: None, has_extras, has_icon: false })
    };
    lines.iter().filter_map(label).collect()
}

/// Whether an edge is the outline of something larger than a letter.
fn is_frame(edge: &Region, regions: &[Region]) -> bool {
    let holds_marks = |inside: &Region| {
        let is_wide = inside.area.width > LABEL_WIDTH.start() * inside.area.height;
        let is_mark = |&mark: &usize| regions[mark].area.height >= *LABEL_HEIGHT.start();
        is_wide && inside.area.width > edge.area.height && inside.children.iter().any(is_mark)
    };
    edge.area.height > *LABEL_HEIGHT.end() || edge.children.iter().any(|&inside| holds_marks(&regions[inside]))
}

/// Joins marks until no two belong together.
fn lines(mut marks: Vec<Area>) -> Vec<Area> {
    marks.retain(|mark| mark.width.max(mark.height) >= LEAST_MARK);
    let mut lines: Vec<Area> = Vec::new();
    while let Some(mut mark) = marks.pop() {
        while let Some(near) = lines.iter().position(|&line| belong_together(line, mark)) {
            mark = mark.union(lines.swap_remove(near));
        }
        lines.push(mark);
    }
    lines
}

fn belong_together(a: Area, b: Area) -> bool {
    let across = a.left.max(b.left) - a.right().min(b.right());
    let down = a.top.max(b.top) - a.bottom().min(b.bottom());
    let (lower, higher) = (a.height.min(b.height), a.height.max(b.height));
    let is_beside = across < WORD_GAP * higher && -down > SAME_LINE * lower;
    // The dot of an i, or one part of a Chinese character over another.
    let is_over = across < 0.0 && down < STROKE_GAP * higher;
    is_beside || is_over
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
