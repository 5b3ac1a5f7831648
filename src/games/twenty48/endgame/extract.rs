//! Picks the boards of a solution that best play meets. They are about three in a thousand.

use rustc_hash::FxHashMap;

use super::generator::{Solution, deals, moves};
use super::table::Table;
use crate::games::twenty48::bitboard::Bitboard;

/// Play enters an endgame in one of these layers, with what is left over from the merge that filled the block.
const ENTRY_LAYERS: std::ops::Range<usize> = 6..16;
/// It enters on a board that has at least this share of the best chance in its layer.
const MIN_ENTRY_SHARE: f32 = 0.98;
/// Boards that are met this many times less often than those that are kept are not followed any further.
const FOLLOWED_BEYOND: f32 = 5.0;

/// Solves each endgame that has a table, and writes the boards that are met in `min_visits` of its games or more.
#[cfg(feature = "synth")]
pub(crate) fn write_tables(file: &mut dyn std::io::Write, min_visits: f32) -> std::io::Result<()> {
    /// A few small tiles. Every board that matters can follow from them.
    const START: u64 = 0x0010_0121_1000_0000;
    let mut packed = flate2::write::GzEncoder::new(file, flate2::Compression::best());
    for endgame in super::rules::TABLED {
        extract(&Solution::new(endgame, Bitboard(endgame.locked.0 | START)), min_visits).write(&mut packed)?;
    }
    packed.try_finish()
}

pub(super) fn extract(solution: &Solution, min_visits: f32) -> Table {
    let mut kept = Table::default();
    // How often each board is met in one game, for this layer and the next two.
    let mut visits: [FxHashMap<u64, f32>; 3] = Default::default();
    for (layer, boards) in solution.layers().enumerate() {
        let mut met = std::mem::take(&mut visits[0]);
        if ENTRY_LAYERS.contains(&layer) {
            let entries = entry_boards(boards);
            let share = 1.0 / (entries.len() * ENTRY_LAYERS.len()) as f32;
            entries.into_iter().for_each(|entry| *met.entry(entry.0).or_default() += share);
        }
        for (after, share) in met.into_iter().filter(|(_, share)| *share >= min_visits / FOLLOWED_BEYOND) {
            let after = Bitboard(after);
            if share >= min_visits
                && let Some(chance) = solution.chance(after)
            {
                kept.insert(after, chance);
            }
            for deal in deals(after) {
                if let Some(next) = best_open_slide(solution, deal.board) {
                    *visits[deal.step].entry(next.0).or_default() += share * deal.chance;
                }
            }
        }
        visits.rotate_left(1);
    }
    kept
}

fn entry_boards(layer: impl Iterator<Item = (Bitboard, f32)> + Clone) -> Vec<Bitboard> {
    let best = layer.clone().map(|(_, chance)| chance).fold(0.0, f32::max);
    layer.filter(|(_, chance)| *chance > MIN_ENTRY_SHARE * best).map(|(board, _)| board).collect()
}

/// `None` if the best move wins, or if all lose.
fn best_open_slide(solution: &Solution, board: Bitboard) -> Option<Bitboard> {
    let slides = moves(solution.endgame, board).filter_map(|(_, after)| Some((after, solution.chance(after)?)));
    let (after, chance) = slides.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (chance > 0.0 && !solution.endgame.is_won(after)).then_some(after)
}

#[cfg(test)]
mod tests {
    use super::super::rules::Endgame;
    use super::*;

    #[test]
    fn play_by_a_small_extract_wins_as_often_as_it_says() {
        let endgame = Endgame { locked: Bitboard(0xff_0fff_0fff), goal_cells: &[10], target: 7 };
        let solution = Solution::new(endgame, Bitboard(endgame.locked.0 | 0x1111_1200_0000_0000));
        let table = extract(&solution, 1e-6);
        let boards = || solution.layers().flatten();
        assert!(boards().filter(|&(board, _)| table.chance(board).is_some()).count() < boards().count() / 10);

        let start = entry_boards(solution.layers().nth(ENTRY_LAYERS.end - 1).unwrap())[0];
        let chance = |after| if endgame.is_won(after) { Some(1.0) } else { table.chance(after) };
        let is_won = |seed: &u64| {
            let mut rng = crate::games::seeded_rng(*seed);
            let next = |after: &Bitboard| {
                let slides = moves(endgame, after.with_random_tile(&mut rng));
                let known = slides.filter_map(|(_, after)| Some((after, chance(after)?)));
                known.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(after, _)| after)
            };
            std::iter::successors(Some(start), next).any(|after| endgame.is_won(after))
        };
        let won = (0..10_000).filter(is_won).count() as f32 / 10_000.0;
        assert!((won - table.chance(start).unwrap()).abs() < 0.015, "{won} {:?}", table.chance(start));
    }
}
