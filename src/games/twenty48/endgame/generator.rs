//! Solves an endgame exactly, a layer at a time: forwards to list its boards, and backwards for their chances.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::Endgame;
use crate::games::twenty48::bitboard::Bitboard;
use crate::games::twenty48::node::{CHANCE_OF_FOUR, Node};
use crate::grid::Direction;

/// A game counts as lost this many layers after it could first have been won. Best play hardly ever needs as many.
const MAX_SPARE_LAYERS: usize = 32;
/// The boards that follow from this many are stored in one go, so that the waits for memory overlap.
const BATCH: usize = 256;

/// Every board that can follow a slide and is not yet won, with its chance under best play.
pub(super) struct Solution {
    pub endgame: Endgame,
    layers: Vec<Layer>,
}

#[derive(Default)]
struct Layer {
    /// In order.
    boards: Vec<u64>,
    chances: Vec<f32>,
}

impl Solution {
    /// `start` is a board on which a move is to be made.
    pub fn new(endgame: Endgame, start: Bitboard) -> Self {
        let mut layers = list_boards(endgame, start);
        let mut ahead: [FxHashMap<u64, f32>; 2] = Default::default();
        for Layer { boards, chances } in layers.iter_mut().rev() {
            *chances = boards.par_iter().map(|&after| chance_of(endgame, Bitboard(after), &ahead)).collect();
            ahead.swap(0, 1);
            ahead[0].clear();
            ahead[0].extend(boards.iter().copied().zip(chances.iter().copied()).filter(|(_, chance)| *chance > 0.0));
        }
        Self { endgame, layers }
    }

    /// The boards of each layer, with their chances.
    pub fn layers(&self) -> impl Iterator<Item = impl Iterator<Item = (Bitboard, f32)> + Clone> {
        self.layers.iter().map(|layer| layer.boards.iter().copied().map(Bitboard).zip(layer.chances.iter().copied()))
    }

    /// `None` for a board that cannot follow from the start.
    pub fn chance(&self, after: Bitboard) -> Option<f32> {
        if self.endgame.is_won(after) {
            return Some(1.0);
        }
        let Some(layer) = self.layers.get(layer_of(self.endgame, after)) else { return Some(0.0) };
        Some(layer.chances[layer.boards.binary_search(&after.0).ok()?])
    }
}

fn list_boards(endgame: Endgame, start: Bitboard) -> Vec<Layer> {
    let count = (1 << (endgame.target - 1)) + MAX_SPARE_LAYERS;
    let mut layers: Vec<Layer> = (0..layer_of(endgame, start)).map(|_| Layer::default()).collect();
    let open_slides =
        |board| moves(endgame, board).filter(|(_, after)| !endgame.is_won(*after)).map(|(_, after)| after.0);
    let mut ahead: [FxHashSet<u64>; 2] = [open_slides(start).collect(), FxHashSet::default()];
    while layers.len() < count {
        let mut boards: Vec<u64> = ahead[0].drain().collect();
        boards.sort_unstable();
        ahead.swap(0, 1);
        for batch in boards.chunks(BATCH) {
            let mut found = [Vec::new(), Vec::new()];
            for deal in batch.iter().flat_map(|&after| deals(Bitboard(after))) {
                found[deal.step - 1].extend(open_slides(deal.board));
            }
            ahead.iter_mut().zip(found).for_each(|(layer, found)| layer.extend(found));
        }
        layers.push(Layer { boards, chances: Vec::new() });
    }
    layers
}

/// `ahead` has the chances of the next two layers, where they are above 0.
fn chance_of(endgame: Endgame, after: Bitboard, ahead: &[FxHashMap<u64, f32>; 2]) -> f32 {
    let best_move = |board: Bitboard, layer: &FxHashMap<u64, f32>| {
        let chance =
            |(_, next): (_, Bitboard)| if endgame.is_won(next) { Some(1.0) } else { layer.get(&next.0).copied() };
        moves(endgame, board).filter_map(chance).fold(0.0, f32::max)
    };
    deals(after).map(|deal| deal.chance * best_move(deal.board, &ahead[deal.step - 1])).sum()
}

/// The moves that leave the locked tiles alone, each with the board after its slide.
pub(super) fn moves(endgame: Endgame, board: Bitboard) -> impl Iterator<Item = (Direction, Bitboard)> {
    let all = Direction::ALL.into_iter().filter_map(move |way| Some((way, board.after(way)?.0)));
    all.filter(move |(_, after)| after.0 & endgame.locked.0 == endgame.locked.0)
}

/// Half of what the free tiles add up to. A new 2 adds one to it, and a new 4 two.
fn layer_of(endgame: Endgame, board: Bitboard) -> usize {
    Bitboard(board.0 & !endgame.locked.0).total() as usize / 2
}

/// A board with a tile that may be dealt on it.
pub(super) struct Deal {
    pub board: Bitboard,
    /// How many layers further on it is.
    pub step: usize,
    pub chance: f32,
}

pub(super) fn deals(after: Bitboard) -> impl Iterator<Item = Deal> {
    let cells = after.empty_cells().count() as f32;
    after.empty_cells().flat_map(move |cell| {
        [(1, 1.0 - CHANCE_OF_FOUR), (2, CHANCE_OF_FOUR)].map(|(rank, chance)| Deal {
            board: after.with_tile(cell, rank),
            step: rank.into(),
            chance: chance / cells,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chances are those that Hanhong Xue published with macroxue/2048-ai, for eight locked tiles.
    #[test]
    fn it_finds_the_published_chances_of_the_snake_and_of_the_block() {
        let snake = (Bitboard(0xffff_ffff), &[11], [1, 1, 1, 2, 0, 0, 1, 1], Direction::Right);
        let block = (Bitboard(0xff_0fff_0fff), &[10], [0, 0, 2, 1, 1, 1, 1, 1], Direction::Up);
        for (shape, target, published) in [
            (snake, 6, 0.976_849),
            (snake, 7, 0.782_384),
            (snake, 8, 0.124_619),
            (block, 6, 0.990_791),
            (block, 7, 0.811_834),
            (block, 8, 0.172_561),
        ] {
            let (locked, goal_cells, ranks, published_move) = shape;
            let endgame = Endgame { locked, goal_cells, target };
            let start = locked.empty_cells().zip(ranks).fold(locked, |board, (cell, rank)| board.with_tile(cell, rank));
            let solution = Solution::new(endgame, start);
            let chances = moves(endgame, start).map(|(way, after)| (way, solution.chance(after).unwrap()));
            let (way, chance) = chances.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            assert!(way == published_move && (chance - published).abs() < 1e-5, "{way:?} {chance}, not {published}");
        }
    }
}
