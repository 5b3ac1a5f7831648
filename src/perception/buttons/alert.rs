//! Finds the message of the alert that a button is on.
//!
//! Lengths are in heights of the button's label.

use super::layout;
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
/// Marks belong to one line if they share this much of the lower one's height.
const SAME_LINE: f32 = 0.5;

/// The lines of the message, from the top down. There are none if anything lies beside or below the button.
///
/// The message is on the innermost surface around the label that holds more than the button, or above that past dividers.
pub(super) fn message(regions: &[Region], label: Area) -> Vec<Area> {
    let unit = label.height;
    let mut button = label;
    for surface in surfaces_around(label, regions) {
        let own = button.grown(OUTLINE_REACH * unit, OUTLINE_REACH * unit);
        let dialog: Vec<&Region> = with_those_above(surface, regions, unit).collect();
        let all = dialog.iter().flat_map(|surface| marks(surface, regions, unit));
        let (above, others): (Vec<&Region>, Vec<&Region>) = all.partition(|mark| mark.area.bottom() <= button.top);
        if others.iter().any(|mark| mark.area.share_within(own) < 1.0) {
            break;
        }
        if !above.is_empty() {
            let free = above.into_iter().flat_map(|mark| text_of(mark, regions, unit));
            let attached = dialog.iter().flat_map(|surface| attached_marks(surface, regions, unit));
            return lines(free.chain(attached.filter(|mark| mark.bottom() <= label.top)).collect());
        }
        button = surface.area;
    }
    Vec::new()
}

/// From the innermost out. The one that reaches the top of the screen is a page and no dialog, so it is left out.
fn surfaces_around(label: Area, regions: &[Region]) -> Vec<&Region> {
    // A tile that the dialog partly hides may have the label within its bounds too, so only nesting tells.
    let letter = regions.iter().find(|region| region.is_edge && region.area.share_within(label) > SAME_LINE);
    let nested = std::iter::successors(letter, |region| Some(&regions[region.parent?]));
    let is_around =
        |region: &&Region| !region.is_edge && region.parent.is_some() && label.share_within(region.area) > 0.99;
    nested.filter(is_around).collect()
}

/// Dividers and title bars cut one dialog into several surfaces.
fn with_those_above<'r>(surface: &'r Region, regions: &'r [Region], unit: f32) -> impl Iterator<Item = &'r Region> {
    std::iter::successors(Some(surface), move |lower| {
        let is_above = |upper: &&Region| upper.area.top < lower.area.top && is_stacked(upper.area, lower.area, unit);
        regions.iter().filter(|upper| !upper.is_edge).filter(is_above).min_by(|a, b| a.area.top.total_cmp(&b.area.top))
    })
}

/// Whether `lower` is as wide as `upper`, and starts where that ends.
fn is_stacked(upper: Area, lower: Area, unit: f32) -> bool {
    let offsets = [upper.left - lower.left, upper.right() - lower.right(), upper.bottom() - lower.top];
    offsets.iter().all(|offset| offset.abs() <= DIVIDER_REACH * unit)
}

fn marks<'r>(surface: &'r Region, regions: &'r [Region], unit: f32) -> impl Iterator<Item = &'r Region> {
    let children = surface.children.iter().map(|&child| &regions[child]);
    children.filter(move |mark| is_mark(mark.area, unit))
}

/// Letters that run into a divider are traced as part of it. They still interrupt the surface.
fn attached_marks(surface: &Region, regions: &[Region], unit: f32) -> Vec<Area> {
    let is_in_child = |gap: &Area| surface.children.iter().any(|&child| gap.share_within(regions[child].area) == 1.0);
    let gaps = surface.gaps().into_iter().filter(|gap| !is_in_child(gap)).collect();
    let touch = |a: Area, b: Area| a.grown(1.0, 1.0).overlap(b) > 0.0;
    layout::join(gaps, touch).into_iter().filter(|&mark| is_mark(mark, unit)).collect()
}

fn is_mark(area: Area, unit: f32) -> bool {
    area.width.max(area.height) >= MIN_MARK * unit && area.shorter_side() >= MIN_STROKE_PIXELS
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
        message(&traced, LABEL).len()
    }

    #[test]
    fn a_lone_button_has_a_message() {
        assert_eq!(message_lines(|_| {}), 1);
        assert_eq!(message_lines(|canvas| canvas.write("90", LABEL.shifted(-300.0, -100.0), hex(0x222222))), 2);
    }

    #[test]
    fn a_line_close_above_the_button_or_its_divider_is_part_of_the_message() {
        let close = |canvas: &mut Canvas| canvas.write("90", LABEL.shifted(0.0, -45.0), hex(0x222222));
        assert_eq!(message_lines(close), 2);
        let with_divider = |canvas: &mut Canvas| {
            close(canvas);
            canvas.fill_box(Area::new(60.0, 543.0, 420.0, 2.0), 0.0, hex(0xbbbbbb));
        };
        assert_eq!(message_lines(with_divider), 2);
    }

    #[test]
    fn a_line_that_runs_into_a_divider_is_part_of_the_message() {
        for divider_top in [478.0, 499.0] {
            let on_divider = |canvas: &mut Canvas| {
                canvas.write("9090", Area::new(90.0, 480.0, 100.0, 20.0), hex(0x222222));
                canvas.fill_box(Area::new(60.0, divider_top, 420.0, 2.0), 0.0, hex(0xbbbbbb));
            };
            assert_eq!(message_lines(on_divider), 2, "{divider_top}");
        }
    }

    #[test]
    fn a_tile_that_reaches_round_the_corner_of_the_dialog_is_not_the_dialog() {
        let mut canvas = Canvas::new((540, 1080), hex(0x777777)).unwrap();
        canvas.fill_box(Area::new(380.0, 420.0, 140.0, 200.0), 0.0, hex(0xcccccc));
        canvas.write("248", Area::new(410.0, 440.0, 80.0, 20.0), hex(0x222222));
        canvas.fill_box(Area::new(60.0, 490.0, 420.0, 105.0), 12.0, hex(0xffffff));
        canvas.write("12345678", Area::new(90.0, 510.0, 200.0, 20.0), hex(0x222222));
        canvas.write("00", LABEL, hex(0x1a73e8));
        let traced = regions::find(&regions::changes(&canvas.to_image()), 12);
        let are_on_dialog: Vec<bool> = message(&traced, LABEL).iter().map(|line| line.top > 490.0).collect();
        assert_eq!(are_on_dialog, [true]);
    }

    #[test]
    fn one_with_ink_beside_or_below_it_has_none() {
        for (x, y) in [(-120.0, 0.0), (-300.0, 0.0), (0.0, 50.0)] {
            let other = Area { width: 70.0, ..LABEL.shifted(x, y) };
            assert_eq!(message_lines(|canvas| canvas.write("7070", other, hex(0xe4e4e4))), 0, "{x},{y}");
        }
    }
}
