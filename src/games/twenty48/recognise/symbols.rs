//! Whether a grid of faces that are no numbers may be a 2048 board. Only playing it can tell for sure.

use std::f32::consts::LN_2;
use std::ops::RangeInclusive;

use crate::games::twenty48::position::MAX_SIDE;
use crate::games::{FIRST_UNNAMED, Guess, ImageGrid};
use crate::grid::Board;
use crate::perception::{CellClass, Thumbnail};

/// Unless the user names the game, the board must be square with such a side: a 3x3 is too often noughts and crosses.
const USUAL_SIDES: RangeInclusive<usize> = 4..=6;
/// It must also have this many empty cells.
const MIN_EMPTIES: usize = 3;

pub(crate) fn guess(images: &ImageGrid<'_>) -> Option<Guess> {
    let (grid, thumbnails) = (images.grid_cells.grid(), images.thumbnails);
    let kinds = images.kinds();
    let copies = |kind: usize| kinds.iter().filter(|&&other| other == kind).count();
    let empty = images
        .grid_cells
        .cells_where(|cell, face| kinds[cell] == cell && face.looks(CellClass::Empty))
        .into_iter()
        .max_by_key(|&kind| copies(kind))?;
    let tiles = images.grid_cells.cells_where(|cell, _| kinds[cell] != empty);
    let is_usual = grid.is_square() && USUAL_SIDES.contains(&grid.rows()) && copies(empty) >= MIN_EMPTIES;
    // A board with numbers on it must read as numbers.
    let numbers = tiles.iter().filter(|&&cell| images.grid_cells.faces[cell].is_sure_number()).count();
    let has_symbols = numbers == 0 && !are_mostly_plain(tiles.iter().map(|&cell| &*thumbnails[cell]));
    let is_credible = images.is_named && 2 * numbers < tiles.len() || is_usual && has_symbols;
    if tiles.is_empty() || grid.longer_side() > MAX_SIDE || !is_credible {
        return None;
    }
    let board =
        Board::from_fn(grid, |cell| if kinds[cell] == empty { 0 } else { FIRST_UNNAMED + 2 * kinds[cell] as u32 });
    // Equal tiles soon merge, so a crowd of one kind is more like seats or counters. The first two are dealt alike.
    let commonest = tiles.iter().map(|&cell| copies(kinds[cell])).max()?;
    let crowd = (2 * commonest).saturating_sub(tiles.len() + 2);
    Some(Guess { evidence: if images.is_named { f32::MAX } else { -LN_2 * crowd as f32 }, ..Guess::new(board) })
}

/// Plain colours could be any board game, or a palette.
fn are_mostly_plain<'a>(tiles: impl ExactSizeIterator<Item = &'a Thumbnail>) -> bool {
    let count = tiles.len();
    2 * tiles.filter(|tile| tile.is_plain()).count() > count
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;
    use crate::grid::Area;

    #[test]
    fn a_palette_stays_plain_when_one_colour_has_a_mark() {
        let [plain, marked] = [200, 20].map(|ink| {
            let image = RgbImage::from_fn(64, 64, |x, _| [if (20..44).contains(&x) { ink } else { 200 }; 3].into());
            Thumbnail::cut(&image, Area::of_size((64, 64)))
        });
        assert!(are_mostly_plain([&plain, &marked, &plain].into_iter()));
        assert!(!are_mostly_plain([&marked, &marked, &plain].into_iter()));
    }
}
