//! Every position of a puzzle with its depth and a best move, breadth first from the classic goal.

use std::sync::Arc;

use rayon::prelude::*;

use crate::grid::{Board, Direction, Grid};

/// As many cells as fit into a packed position.
const MAX_CELLS: usize = 25;
/// A depth that may need more memory than this is refused.
pub(crate) const MAX_GIGABYTES: f64 = 4.0;
/// A position, its two or so children before repeats are dropped, and its parent.
const BYTES_PER_POSITION: f64 = 4.0 * size_of::<PackedPosition>() as f64;

/// Five bits for each cell, above two for the best move.
type PackedPosition = u128;

/// A request that would not fit in memory. The message gives the depth that would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge(pub(crate) Excess);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    Cells,
    Memory { grid: Grid, deepest: usize },
}

/// The positions that need the same number of moves.
#[derive(Clone, Debug)]
pub struct Layer {
    grid: Grid,
    depth: usize,
    entries: Arc<Vec<PackedPosition>>,
}

impl Layer {
    /// The fewest moves that solve each of them.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Each position with a move that starts a shortest solution. At depth 0 the move means nothing.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (Board, Direction)> {
        let unpack = |&entry| (Board::from_fn(self.grid, |cell| tile(entry, cell)), Direction::ALL[entry as usize & 3]);
        self.entries.iter().map(unpack)
    }

    /// No move stays within a layer, so whatever is not in the one before is in the next.
    fn next(&self, before: &[PackedPosition]) -> Self {
        let children = |&entry: &PackedPosition| {
            let blank = (0..self.grid.cell_count()).find(|&cell| tile(entry, cell) == 0).unwrap_or(0);
            let onward =
                Direction::ALL.into_iter().filter(move |&way| self.depth == 0 || way as PackedPosition != entry & 3);
            onward.filter_map(move |direction| {
                let from = self.grid.neighbour(blank, direction.opposite())?;
                let moved = PackedPosition::from(tile(entry, from));
                Some(entry & !3 ^ moved << shift(from) ^ moved << shift(blank) | direction.opposite() as PackedPosition)
            })
        };
        let mut entries: Vec<PackedPosition> = self.entries.iter().flat_map(children).collect();
        entries.par_sort_unstable();
        entries.dedup_by_key(|entry| *entry >> 2);
        let mut earlier = before.iter().map(|entry| entry >> 2).peekable();
        entries.retain(|entry| {
            while earlier.next_if(|&old| old < entry >> 2).is_some() {}
            earlier.peek() != Some(&(entry >> 2))
        });
        Self { grid: self.grid, depth: self.depth + 1, entries: entries.into() }
    }
}

fn shift(cell: usize) -> usize {
    2 + 5 * cell
}

fn tile(entry: PackedPosition, cell: usize) -> u32 {
    (entry >> shift(cell)) as u32 & 31
}

/// The layers from the goal down to `depth`, or to the last.
///
/// Fails before any work if the grid has over 25 cells or the layers might need over 4 GB.
pub fn layers(grid: Grid, depth: Option<usize>) -> Result<impl Iterator<Item = Layer>, TooLarge> {
    let (count, depth) = (grid.cell_count(), depth.unwrap_or(usize::MAX));
    if count > MAX_CELLS {
        return Err(TooLarge(Excess::Cells));
    }
    if let Some(deepest) = deepest_that_fits(grid).filter(|&deepest| deepest < depth) {
        return Err(TooLarge(Excess::Memory { grid, deepest }));
    }
    let goal = (1..count).map(|tile| (tile as PackedPosition) << shift(tile - 1)).sum();
    let (mut before, mut last) = (Arc::<Vec<PackedPosition>>::default(), None::<Layer>);
    let layers = std::iter::from_fn(move || {
        let layer = match last.take() {
            None => Layer { grid, depth: 0, entries: vec![goal].into() },
            Some(last) => last.next(&std::mem::replace(&mut before, last.entries.clone())),
        };
        Some(last.insert(layer).clone()).filter(|layer| !layer.entries.is_empty())
    });
    Ok(layers.take(depth.saturating_add(1)))
}

/// A layer holds no more positions than there are walks of the blank that never turn back. `None` if all fit.
fn deepest_that_fits(grid: Grid) -> Option<usize> {
    let (count, most) = (grid.cell_count(), MAX_GIGABYTES * 1e9 / BYTES_PER_POSITION);
    // The fullest layer of a puzzle holds well under a quarter of its positions.
    if (3..=count).map(|factor| factor as f64).product::<f64>() / 4.0 <= most {
        return None;
    }
    let mut walks = vec![[0.0; 4]; count];
    walks[count - 1][Direction::Down as usize] = 1.0;
    walks[count - 1][Direction::Right as usize] = 1.0;
    (0..).find(|_| {
        let arriving = |cell, way: Direction| {
            let before = grid.neighbour(cell, way.opposite()).map_or([0.0; 4], |from| walks[from]);
            before.iter().sum::<f64>() - before[way.opposite() as usize]
        };
        walks = (0..count).map(|cell| Direction::ALL.map(|way| arriving(cell, way))).collect();
        walks.as_flattened().iter().sum::<f64>() > most
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_4x4_layers_have_their_known_sizes() {
        let sizes: Vec<usize> = layers(Grid::FOUR, Some(10)).unwrap().map(|layer| layer.positions().len()).collect();
        assert_eq!(sizes, [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948]);
    }

    #[test]
    fn each_move_leads_to_the_layer_before() {
        let all: Vec<Layer> = layers("2x3".parse().unwrap(), None).unwrap().collect();
        assert_eq!(all.iter().map(|layer| layer.positions().len()).sum::<usize>(), 360);
        for pair in all.windows(2) {
            for (mut board, direction) in pair[1].positions() {
                assert!(super::super::slide(&mut board, direction));
                assert!(pair[0].positions().any(|(nearer, _)| nearer == board));
            }
        }
    }

    #[test]
    fn too_much_is_refused_with_a_depth_that_fits() {
        assert!(layers(Grid::FOUR, None).err().unwrap().to_string().contains("--depth 2"));
        assert!(layers(Grid::FOUR, Some(22)).is_ok());
    }
}
