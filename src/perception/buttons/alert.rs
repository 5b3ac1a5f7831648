//! Evidence that a button is the only one in its dialog. It rests on ink and shapes, so it holds whether or not
//! another button could be read.
//!
//! Lengths are in heights of the button's label.

use image::RgbImage;

use super::layout;
use super::regions::Region;
use crate::grid::Area;
use crate::perception::colour::{self, Colour};
use crate::perception::patch::Patch;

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
/// A shape that is higher than this is a picture or a box of text, and no button.
const MAX_BUTTON_HEIGHT: f32 = 6.0;
/// Marks belong to one line if they share this much of the lower one's height.
const SAME_LINE: f32 = 0.5;
/// A line may be a button if the gap above it is at least this share of the gap below.
const MIN_GAP_RATIO: f32 = 0.65;
/// A line that is wider than this many of its own heights is part of the message.
const MAX_LABEL_WIDTH: f32 = 10.0;
/// Inks whose directions from the paper's colour have a cosine above this are the same.
const SAME_INK: f32 = 0.995;
/// The size at which a line is sampled for its ink.
const INK_SAMPLES: (usize, usize) = (96, 16);

/// The lines of the dialog's message, if the button is shown to be its only one.
/// `regions` are those of `image`. `faint_text` is from a finer tracing, in which grain shows too, but not as lines.
pub(super) fn message(
    image: &RgbImage,
    regions: &[Region],
    faint_text: &[Area],
    label: Area,
    face: Option<Area>,
) -> Option<Vec<Area>> {
    let unit = label.height;
    let button = face.unwrap_or(label);
    let panel = panel(regions, button, unit)?;
    let dialog = panel.area.union(button);
    let bars = || regions.iter().filter(|other| !other.is_edge && other.area.height <= MAX_BUTTON_HEIGHT * unit);
    // A further cell below is for another button, however faint its label.
    if bars().any(|bar| is_stacked(dialog, bar.area, unit) && bar.area.height > unit) {
        return None;
    }

    let own = button.grown(OUTLINE_REACH * unit, OUTLINE_REACH * unit);
    // A lone button is in the middle or at the right. One at the left has made room for another.
    if button.right() < dialog.centre().0 {
        return None;
    }

    let others: Vec<&Region> = marks(panel, regions, unit).filter(|mark| mark.area.share_within(own) < 1.0).collect();
    let is_above = |mark: &&Region| mark.area.bottom() <= button.top;
    let is_button_shape =
        |mark: &&Region| layout::is_frame(mark, regions) && mark.area.height <= MAX_BUTTON_HEIGHT * unit;
    if !others.iter().all(is_above) || others.iter().any(is_button_shape) {
        return None;
    }

    let title_bars = bars().filter(|bar| is_stacked(bar.area, dialog, unit));
    let others = others.into_iter().chain(title_bars.flat_map(|bar| marks(bar, regions, unit)));
    let lines = lines(others.flat_map(|mark| text_of(mark, regions, unit)).collect());
    let is_too_faint = |faint: &Area| {
        faint.share_within(dialog) > 0.99 && lines.iter().chain([&own]).all(|&known| faint.overlap(known) == 0.0)
    };
    if faint_text.iter().any(is_too_faint) {
        return None;
    }
    // A bare button above this one is a further line of text. It shows by its ink or by its place.
    let is_stack = match lines.as_slice() {
        [] => return None,
        [_] => false,
        [.., before, last] => {
            let has_its_ink = is_same_ink(image, *last, label) && !is_same_ink(image, lines[0], label);
            has_its_ink && face.is_none() || is_set_apart(*before, *last, label)
        }
    };
    (!is_stack).then_some(lines)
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

/// Whether `line` is short, in line with the label, and about as far from the line before as from the label.
fn is_set_apart(before: Area, line: Area, label: Area) -> bool {
    let offsets = [line.centre().0 - label.centre().0, line.right() - label.right(), line.left - label.left];
    let is_aligned = offsets.iter().any(|offset| offset.abs() < label.height);
    let is_apart = line.top - before.bottom() > MIN_GAP_RATIO * (label.top - line.bottom());
    is_aligned && is_apart && line.width < MAX_LABEL_WIDTH * line.height
}

fn is_same_ink(image: &RgbImage, a: Area, b: Area) -> bool {
    let [a, b] = [a, b].map(|line| ink_direction(image, line));
    let dot = |a: Colour, b: Colour| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) > SAME_INK * (dot(a, a) * dot(b, b)).sqrt()
}

/// How a line's mean colour departs from the paper above it. Thin strokes shorten this, but do not turn it.
fn ink_direction(image: &RgbImage, line: Area) -> Colour {
    let margin = Area::new(line.left, line.top - 0.2 * line.height, line.width, 0.1 * line.height);
    let paper = colour::usual(&Patch::cut(image, margin, INK_SAMPLES).pixels);
    let pixels = Patch::cut(image, line, INK_SAMPLES).pixels;
    std::array::from_fn(|channel| pixels.iter().map(|pixel| pixel[channel] - paper[channel]).sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::perception::buttons::regions;

    const LABEL: Area = Area { left: 400.0, top: 560.0, width: 36.0, height: 20.0 };

    /// How many lines the message has, in an alert with a bare button on which `add` has drawn.
    fn message_lines(add: impl Fn(&mut Canvas)) -> Option<usize> {
        message_lines_with(LABEL, add)
    }

    fn message_lines_with(label: Area, add: impl Fn(&mut Canvas)) -> Option<usize> {
        let mut canvas = Canvas::new((540, 1080), hex(0x777777)).unwrap();
        canvas.fill_box(Area::new(60.0, 400.0, 420.0, 260.0), 12.0, hex(0xffffff));
        canvas.write("12345678", Area::new(90.0, 430.0, 200.0, 20.0), hex(0x222222));
        canvas.write("00", label, hex(0x1a73e8));
        add(&mut canvas);
        let image = canvas.to_image();
        let traced = |change| regions::find(&regions::changes(&image), change);
        message(&image, &traced(12), &layout::text_lines(&traced(5)), label, None).map(|lines| lines.len())
    }

    #[test]
    fn a_lone_button_has_a_message() {
        assert_eq!(message_lines(|_| {}), Some(1));
        assert_eq!(message_lines(|canvas| canvas.write("90", LABEL.shifted(-300.0, -100.0), hex(0x222222))), Some(2));
    }

    #[test]
    fn any_ink_beside_or_below_the_button_is_another_button() {
        for (x, y) in [(-120.0, 0.0), (-300.0, 0.0), (0.0, 50.0)] {
            for ink in [0xe4e4e4, 0xf7f7f7] {
                let other = Area { width: 70.0, ..LABEL.shifted(x, y) };
                assert_eq!(message_lines(|canvas| canvas.write("7070", other, hex(ink))), None, "{x},{y},{ink:x}");
            }
        }
    }

    #[test]
    fn a_button_at_the_left_has_another_beside_it_even_with_no_ink() {
        assert_eq!(message_lines_with(LABEL.shifted(-270.0, 0.0), |_| {}), None);
        assert_eq!(message_lines_with(LABEL.shifted(-148.0, 0.0), |_| {}), Some(1));
    }

    #[test]
    fn a_cell_below_the_button_is_another_button_even_with_no_ink() {
        assert_eq!(
            message_lines(|canvas| canvas.fill_box(Area::new(60.0, 600.0, 420.0, 2.0), 0.0, hex(0xbbbbbb))),
            None
        );
    }

    #[test]
    fn a_button_above_it_shows_by_its_ink_its_place_or_its_shape() {
        let above = LABEL.shifted(-20.0, -60.0);
        assert_eq!(message_lines(|canvas| canvas.write("77", above, hex(0x1a73e8))), None);
        assert_eq!(message_lines(|canvas| canvas.write("77", LABEL.shifted(0.0, -60.0), hex(0x222222))), None);
        assert_eq!(message_lines(|canvas| canvas.write("7070", above.grown(17.0, 0.0), hex(0xf7f7f7))), None);
        let on_face = |canvas: &mut Canvas| {
            canvas.fill_box(above.grown(50.0, 14.0), 8.0, hex(0xeeeeee));
            canvas.write("77", above, hex(0x222222));
        };
        assert_eq!(message_lines(on_face), None);
    }
}
