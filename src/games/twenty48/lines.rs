//! How tiles slide along rows and columns, whatever merges with what.

use crate::grid::{Board, Direction, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    ToTheWall,
    OneCell,
}

/// The cells of each line, from the side that the tiles go to.
pub(super) fn lines(grid: Grid, direction: Direction) -> impl Iterator<Item = Vec<usize>> {
    let fronts = (0..grid.cell_count()).filter(move |&cell| grid.neighbour(cell, direction).is_none());
    fronts.map(move |front| {
        std::iter::successors(Some(front), |&cell| grid.neighbour(cell, direction.opposite())).collect()
    })
}

/// The board before the new tile appears, and the sum of what the merges made. `None` if nothing moves.
pub(super) fn slide(
    board: &Board,
    direction: Direction,
    reach: Reach,
    merge: impl Fn(u32, u32) -> Option<u32>,
) -> Option<(Board, u64)> {
    let (mut after, mut points) = (board.clone(), 0);
    for line in lines(board.grid(), direction) {
        let mut tiles: Vec<u32> = line.iter().map(|&cell| board.cells()[cell]).collect();
        if reach == Reach::ToTheWall {
            tiles.retain(|&tile| tile != 0);
        }
        let mut place = 0;
        while let [front, back, ..] = tiles[place..] {
            let merged = (front != 0 && back != 0).then(|| merge(front, back)).flatten();
            if let Some(tile) = merged.or((front == 0).then_some(back)) {
                tiles.splice(place..place + 2, [tile]);
                points += u64::from(merged.unwrap_or(0));
                if reach == Reach::OneCell {
                    break;
                }
            }
            place += 1;
        }
        for (place, cell) in line.into_iter().enumerate() {
            after.cells_mut()[cell] = tiles.get(place).copied().unwrap_or(0);
        }
    }
    (after != *board).then_some((after, points))
}

/// The new tiles, if `later` is this board with only empty cells filled. Games differ in how many they deal.
pub(super) fn dealt(after: &Board, later: &Board) -> Option<Vec<u32>> {
    let changes: Vec<(&u32, &u32)> = after.cells().iter().zip(later.cells()).filter(|(was, is)| was != is).collect();
    let is_growth = after.grid() == later.grid() && changes.iter().all(|(was, _)| **was == 0);
    is_growth.then(|| changes.into_iter().map(|(_, &tile)| tile).collect())
}
