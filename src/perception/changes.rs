//! What has changed between two screenshots of one game.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::colour;
use super::patch::Patch;
use crate::grid::{Area, Board, Lattice};

/// The screen is compared at this many samples, across and down.
const SAMPLES: (usize, usize) = (54, 84);
/// This share at the top and the bottom holds the system's bars and banner adverts, which change by themselves.
const EDGE_SHARE: f32 = 0.11;
/// A sample whose colour differs by more than this has changed.
const MIN_DIFFERENCE: f32 = 10.0;
/// A clock or a count of moves changes less than this share of the samples.
const MAX_SLIGHT_SHARE: f32 = 0.02;
/// Two views that correlate better than this show the same thing, in any light.
pub(super) const ALIKE: f32 = 0.85;
/// Below this contrast a view is blank, with no label or edge.
pub(super) const MIN_CONTRAST: f32 = 6.0;

/// How much of the screen around the board has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    #[default]
    None,
    /// As much as a clock changes.
    Slight,
    Large,
}

/// What shows of a move through whatever hides the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MoveSign {
    #[default]
    Unknown,
    /// A tile is where the move would put it.
    Shows,
    /// A tile is still where it was.
    Missing,
}

pub(crate) fn change_around(image: &RgbImage, earlier: &RgbImage, board: Area) -> Change {
    if image.dimensions() != earlier.dimensions() {
        return Change::None;
    }
    let screen = Area::of_size(image.dimensions());
    let middle = screen.grown(0.0, -EDGE_SHARE * screen.height);
    let [now, before] = [image, earlier].map(|image| Patch::cut(image, middle, SAMPLES).pixels);
    let (cols, rows) = SAMPLES;
    let place = |index: usize| {
        let sample = Area::new((index % cols) as f32, (index / cols) as f32, 1.0, 1.0);
        sample.mapped(Area::of_size((cols as u32, rows as u32)), middle)
    };
    let has_changed = |&index: &usize| colour::distance(now[index], before[index]) > MIN_DIFFERENCE;
    match (0..now.len()).filter(has_changed).filter(|&index| place(index).overlap(board) == 0.0).count() {
        0 => Change::None,
        count if count as f32 <= MAX_SLIGHT_SHARE * now.len() as f32 => Change::Slight,
        _ => Change::Large,
    }
}

/// Whether the area shows something else than it did, and is not only lit differently.
pub(crate) fn shows_something_new(image: &RgbImage, earlier: &RgbImage, area: Area) -> bool {
    image.dimensions() == earlier.dimensions()
        && colour::correlation(&colour::sample(image, area), &colour::sample(earlier, area)) <= ALIKE
}

/// Looks through a scrim and around a dialog at the cells that a move changes. `earlier` shows the board `before` it.
pub(crate) fn move_sign(
    image: &RgbImage,
    earlier: &RgbImage,
    lattice: Lattice,
    before: &Board,
    after: &Board,
) -> MoveSign {
    if image.dimensions() != earlier.dimensions() || [before.grid(), after.grid()] != [lattice.grid; 2] {
        return MoveSign::Unknown;
    }
    let likeness = |cell: usize, value: u32| {
        let now = colour::sample(image, lattice.cell(cell));
        let showing = (0..before.cells().len()).filter(|&other| before.cells()[other] == value);
        showing
            .map(|other| colour::correlation(&now, &colour::sample(earlier, lattice.cell(other))))
            .fold(0.0, f32::max)
    };
    let (mut shows, mut is_missing) = (false, false);
    for (cell, (&old, &new)) in before.cells().iter().zip(after.cells()).enumerate() {
        if old != new {
            let (as_old, as_new) = (likeness(cell, old), likeness(cell, new));
            shows |= new != 0 && as_new > ALIKE.max(as_old);
            is_missing |= old != 0 && as_old > ALIKE.max(as_new);
        }
    }
    match (shows, is_missing) {
        (true, false) => MoveSign::Shows,
        (false, true) => MoveSign::Missing,
        _ => MoveSign::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::grid::Grid;

    const BEFORE: &str = "1 2 3/4 5 6/7 0 8";
    const AFTER: &str = "1 2 3/4 5 6/7 8 0";
    const LATTICE: Lattice =
        Lattice { grid: Grid::THREE, area: Area { left: 30.0, top: 300.0, width: 480.0, height: 480.0 } };

    fn screen(board: &str, covers: &[(Area, [u8; 4])]) -> RgbImage {
        let mut canvas = Canvas::new((540, 1080), hex(0xfaf7f0)).unwrap();
        for (&tile, cell) in board.parse::<Board>().unwrap().cells().iter().zip(LATTICE.cells()) {
            if tile != 0 {
                canvas.fill_box(cell.scaled(0.9), 8.0, hex(0x2f7de1));
                canvas.write(&tile.to_string(), cell.scaled(0.4), hex(0xffffff));
            }
        }
        covers.iter().for_each(|&(area, colour)| canvas.fill_box(area, 0.0, colour));
        canvas.to_image()
    }

    #[test]
    fn a_move_shows_through_a_scrim_and_not_through_an_advert() {
        let whole = Area::of_size((540, 1080));
        let dialog = [(whole, [0, 0, 0, 150]), (Area::new(60.0, 330.0, 420.0, 270.0), hex(0xffffff))];
        let sign = |image: RgbImage| {
            move_sign(&image, &screen(BEFORE, &[]), LATTICE, &BEFORE.parse().unwrap(), &AFTER.parse().unwrap())
        };
        assert_eq!(sign(screen(AFTER, &dialog)), MoveSign::Shows);
        assert_eq!(sign(screen(BEFORE, &dialog)), MoveSign::Missing);
        assert_eq!(sign(screen(AFTER, &[(whole, hex(0xff8800))])), MoveSign::Unknown);
    }

    #[test]
    fn a_banner_is_no_change_and_a_clock_is_a_slight_one() {
        let change = |area| change_around(&screen(AFTER, &[(area, hex(0x303030))]), &screen(BEFORE, &[]), LATTICE.area);
        assert_eq!(change(Area::new(0.0, 980.0, 540.0, 90.0)), Change::None);
        assert_eq!(change(Area::new(250.0, 200.0, 20.0, 30.0)), Change::Slight);
        assert_eq!(change(Area::new(100.0, 820.0, 340.0, 90.0)), Change::Large);
    }
}
