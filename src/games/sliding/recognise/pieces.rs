//! Small numbers on the pieces of a picture read in one place and not in the next, so play follows their images.

use crate::games::{Guess, Reading, TileStyle};
use crate::perception::locate::tiling::Tiling;
use crate::perception::{Scene, Thumbnail, median};

/// In a piece of a picture, more than this share is off its usual colour.
const MIN_VARIETY: f32 = 0.45;
/// More than this share of a piece is unlike the next piece.
const MIN_UNLIKENESS: f32 = 0.6;
/// A number in a corner lies more than this share of a cell from its centre.
const MIN_CORNER_OFFSET: f32 = 0.25;

/// The same board with a template for each tile. `None` unless its tiles are pieces of a picture.
pub(super) fn as_pieces(scene: Scene<'_>, reading: &Reading) -> Option<Reading> {
    let thumbnails = scene.thumbnails(reading.lattice);
    let cells = thumbnails.iter().zip(reading.board.cells());
    let tiles: Vec<&Thumbnail> = cells.filter(|(_, tile)| **tile != 0).map(|(thumbnail, _)| &**thumbnail).collect();
    let are_busy = median(tiles.iter().map(|tile| tile.variety())) > MIN_VARIETY;
    let are_unlike = median(tiles.windows(2).map(|pair| pair[0].share_unlike(pair[1]))) > MIN_UNLIKENESS;
    let is_first_of_its_kind = |place: usize| !tiles[..place].iter().any(|other| other.matches(tiles[place]));
    let are_pictures = are_unlike && (are_busy || has_corner_numbers(scene, reading));
    if !are_pictures || !(0..tiles.len()).all(is_first_of_its_kind) {
        return None;
    }
    let guess = Guess { faces: TileStyle::Picture, is_sure: true, ..Guess::new(reading.board.clone()) };
    let lattice = Tiling::under(scene.image, reading.lattice).lattice_or(reading.lattice);
    Some(Reading::from_guess(reading.game, lattice, &scene.thumbnails(lattice), guess))
}

/// Numbers are set in a corner to leave room for a picture, however calm that is.
fn has_corner_numbers(scene: Scene<'_>, reading: &Reading) -> bool {
    let Ok(grid_cells) = scene.grid_cells(reading.lattice) else { return false };
    let numbers = grid_cells.faces().filter(|face| face.is_sure_number());
    let offsets = numbers.map(|face| face.spot.text.centre()).map(|(x, y)| (x - 0.5).abs().min((y - 0.5).abs()));
    median(offsets) > MIN_CORNER_OFFSET
}
