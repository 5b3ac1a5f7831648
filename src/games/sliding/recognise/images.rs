//! The order of pieces that are known by their images.

use super::assignment::Assignment;
use crate::games::{CellReader, ImageCells};
use crate::grid::Board;
use crate::perception::EVEN;

/// Of two pieces that look alike, the one that is expected in a cell is this many times as likely.
const ODDS_OF_EXPECTED: f32 = 1.25;
/// So many pieces at once may be lit differently than when they were learned.
const MAX_RELIT: usize = 2;

/// The board that the cells show. Fails with the cells that are not known.
pub(super) fn arrange(cells: &ImageCells<'_>, expected: Option<&Board>) -> Result<Board, Vec<usize>> {
    let (grid, count) = (cells.grid(), cells.grid().cell_count());
    if cells.templates.look_count() != count {
        return Err(Vec::new());
    }
    let expected = expected.filter(|expected| expected.grid() == grid);
    if let Some(expected) = expected
        && (0..count).all(|cell| cells.plainly_shows(cell, expected.cells()[cell]))
    {
        return Ok(expected.clone());
    }
    let fit = |cell: usize, value: u32| {
        let is_expected = expected.is_some_and(|expected| expected.cells()[cell] == value);
        let prior = if is_expected { ODDS_OF_EXPECTED } else { 1.0 };
        let chance = cells.chance_of(cell, value);
        // What shows through the blank differs from place to place.
        prior * if value == 0 { chance.max(EVEN) } else { chance }
    };
    let values = Assignment::best(count, fit).values;
    let board = Board::from_fn(grid, |cell| values[cell] as u32);
    let piece = |cell: usize| board.cells()[cell];
    let unknown: Vec<usize> =
        (0..count).filter(|&cell| piece(cell) != 0 && !cells.plainly_shows(cell, piece(cell))).collect();
    let are_relit = unknown.iter().all(|&cell| cells.shows_in_other_light(cell, piece(cell)));
    if are_relit && unknown.len() <= MAX_RELIT { Ok(board) } else { Err(unknown) }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use image::RgbImage;

    use super::*;
    use crate::games::{Guess, TileTemplates};
    use crate::grid::{Area, Lattice};
    use crate::perception::Thumbnail;

    /// Stripes of this width, all darker by `shade`. With no width it is plain.
    fn piece((width, shade): (u32, u8)) -> Arc<Thumbnail> {
        let level = |x: u32| if x.checked_div(width).is_some_and(|stripe| stripe % 2 == 1) { 90 } else { 240 };
        let image = RgbImage::from_fn(96, 96, |x, _| [level(x) - shade; 3].into());
        Arc::new(Thumbnail::cut(&image, Area::of_size((96, 96))))
    }

    /// The pieces 1 and 2 look the same.
    fn arranged(shown: [(u32, u8); 4], expected: &str) -> Result<String, Vec<usize>> {
        let learned = [(20, 0), (20, 0), (33, 0), (0, 0)].map(piece);
        let templates = &TileTemplates::new("", &learned, &Guess::new("1 2/3 0".parse().unwrap()));
        let expected: Board = expected.parse().unwrap();
        let lattice = Lattice { grid: expected.grid(), area: Area::of_size((200, 200)) };
        let cells = ImageCells { lattice, templates, thumbnails: shown.map(piece).into() };
        arrange(&cells, Some(&expected)).map(|board| board.to_string())
    }

    #[test]
    fn twins_stay_where_they_are_expected_when_another_piece_is_not() {
        let shown = [(20, 0), (20, 0), (0, 0), (33, 0)];
        assert_eq!(arranged(shown, "2 1/3 0"), Ok("2 1/0 3".to_owned()));
        assert_eq!(arranged(shown, "1 2/3 0"), Ok("1 2/0 3".to_owned()));
    }

    #[test]
    fn a_piece_is_known_in_another_light_and_a_strange_one_is_not() {
        let with_third = |third| arranged([(20, 0), (20, 0), third, (0, 0)], "1 2/3 0");
        assert_eq!(with_third((33, 40)), Ok("1 2/3 0".to_owned()));
        assert_eq!(with_third((12, 0)), Err(vec![2]));
    }
}
