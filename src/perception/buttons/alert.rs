//! Finds the message of the alert that a button is on.
//!
//! Lengths are in heights of the button's label.

use super::layout::{self, Label};
use super::regions::Region;
use crate::grid::Area;

/// A mark whose longer side is less than this is noise.
const MIN_MARK: f32 = 0.45;
/// The edges of a stroke are this many pixels wide. A thinner mark is the ringing of a JPEG.
const MIN_STROKE_PIXELS: f32 = 3.0;
/// The button's own outline and shadow reach this far past its face.
const OUTLINE_REACH: f32 = 1.0;
/// Two surfaces are parted only by a divider if their sides, and the gap between them, are within this.
const DIVIDER_REACH: f32 = 0.5;
/// A dialog is at least this much higher than its button, to hold a message.
const MIN_MESSAGE_ROOM: f32 = 1.5;
/// Past a divider, a message's room is at least this many times as high as the button. Another button's is the same.
const MIN_ROOM_RATIO: f32 = 1.12;
/// A title bar is at most this high.
const MAX_TITLE_HEIGHT: f32 = 6.0;
/// Marks belong to one line if they share this much of the lower one's height.
const SAME_LINE: f32 = 0.5;

/// The lines of the message, from the top down. There are none if anything lies beside or below the button.
pub(super) fn message(regions: &[Region], label: Label) -> Vec<Area> {
    let (unit, button) = (label.line.height, label.face.unwrap_or(label.line));
    let Some(panel) = panel(regions, button, unit) else { return Vec::new() };
    let own = button.grown(OUTLINE_REACH * unit, OUTLINE_REACH * unit);
    let others: Vec<&Region> = marks(panel, regions, unit).filter(|mark| mark.area.share_within(own) < 1.0).collect();
    if others.iter().any(|mark| mark.area.bottom() > button.top) {
        return Vec::new();
    }
    let title_bars = regions.iter().filter(|bar| {
        !bar.is_edge && bar.area.height <= MAX_TITLE_HEIGHT * unit && is_stacked(bar.area, panel.area, unit)
    });
    let others = others.into_iter().chain(title_bars.flat_map(|bar| marks(bar, regions, unit)));
    lines(others.flat_map(|mark| text_of(mark, regions, unit)).collect())
}

/// The surface that holds the message: the button lies on it, or under it past a divider.
fn panel(regions: &[Region], button: Area, unit: f32) -> Option<&Region> {
    let is_panel = |region: &&Region| {
        let area = region.area;
        let is_around = button.share_within(area) > 0.99 && area.height >= button.height + MIN_MESSAGE_ROOM * unit;
        let is_above = is_stacked(area, button, unit) && area.height >= MIN_ROOM_RATIO * button.height;
        !region.is_edge && (is_around || is_above)
    };
    let panel = regions.iter().filter(is_panel).min_by(|a, b| a.area.size().total_cmp(&b.area.size()))?;
    // The surface that reaches the top of the screen is a page, and no dialog.
    panel.parent.map(|_| panel)
}

/// Whether `lower` is as wide as `upper`, and starts where that ends.
fn is_stacked(upper: Area, lower: Area, unit: f32) -> bool {
    let offsets = [upper.left - lower.left, upper.right() - lower.right(), upper.bottom() - lower.top];
    offsets.iter().all(|offset| offset.abs() <= DIVIDER_REACH * unit)
}

fn marks<'r>(surface: &'r Region, regions: &'r [Region], unit: f32) -> impl Iterator<Item = &'r Region> {
    let children = surface.children.iter().map(|&child| &regions[child]);
    children.filter(move |mark| {
        mark.area.width.max(mark.area.height) >= MIN_MARK * unit && mark.area.shorter_side() >= MIN_STROKE_PIXELS
    })
}

/// The mark itself, or the marks inside it if it is a box.
fn text_of(mark: &Region, regions: &[Region], unit: f32) -> Vec<Area> {
    if !layout::is_frame(mark, regions) {
        return vec![mark.area];
    }
    let inner = mark.children.iter().flat_map(|&surface| marks(&regions[surface], regions, unit));
    inner.map(|mark| mark.area).collect()
}

/// Joins marks into lines, from the top down. Unlike a label's, these may lie close above one another.
fn lines(mut marks: Vec<Area>) -> Vec<Area> {
    marks.sort_by(|a, b| b.height.total_cmp(&a.height));
    let mut lines: Vec<Area> = Vec::new();
    for mark in marks {
        let shared = |line: &Area| line.bottom().min(mark.bottom()) - line.top.max(mark.top);
        match lines.iter_mut().find(|line| shared(line) > SAME_LINE * mark.height) {
            Some(line) => *line = line.union(mark),
            None => lines.push(mark),
        }
    }
    lines.sort_by(|a, b| a.top.total_cmp(&b.top));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::perception::buttons::regions;

    const LABEL: Area = Area { left: 400.0, top: 560.0, width: 36.0, height: 20.0 };

    /// How many lines the message has, in an alert with a bare button on which `add` has drawn.
    fn message_lines(add: impl Fn(&mut Canvas)) -> usize {
        let mut canvas = Canvas::new((540, 1080), hex(0x777777)).unwrap();
        canvas.fill_box(Area::new(60.0, 400.0, 420.0, 260.0), 12.0, hex(0xffffff));
        canvas.write("12345678", Area::new(90.0, 430.0, 200.0, 20.0), hex(0x222222));
        canvas.write("00", LABEL, hex(0x1a73e8));
        add(&mut canvas);
        let traced = regions::find(&regions::changes(&canvas.to_image()), 12);
        message(&traced, Label { line: LABEL, face: None, shared_face: None }).len()
    }

    #[test]
    fn a_lone_button_has_a_message() {
        assert_eq!(message_lines(|_| {}), 1);
        assert_eq!(message_lines(|canvas| canvas.write("90", LABEL.shifted(-300.0, -100.0), hex(0x222222))), 2);
    }

    #[test]
    fn one_with_ink_beside_or_below_it_has_none() {
        for (x, y) in [(-120.0, 0.0), (-300.0, 0.0), (0.0, 50.0)] {
            let other = Area { width: 70.0, ..LABEL.shifted(x, y) };
            assert_eq!(message_lines(|canvas| canvas.write("7070", other, hex(0xe4e4e4))), 0, "{x},{y}");
        }
    }
}
