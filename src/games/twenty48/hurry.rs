//! Several swipes to a look: choosing those that are safe whatever tiles appear, and working out what they did.

use rustc_hash::FxHashMap;

use super::bitboard::Bitboard;
use super::node::Node;
use super::ntuple::Network;
use super::position::Position;
use super::search::Judge;
use crate::games::seeded_rng;
use crate::grid::{Direction, Grid};

/// Each further swipe makes the account of what happened about twenty times as long.
const MAX_SWIPES: usize = 4;
/// A swipe is chosen for this many boards at once, each with its own unseen tiles.
const SAMPLES: usize = 48;
/// On the most crowded board it is added if it gives up no more than this share of their worth on average, and of no
/// one's more than so many times that.
const MEAN_REGRET: f32 = 0.01;
const WORST_OVER_MEAN: f32 = 20.0;
/// With room to spare a mistake is soon mended, so the limit grows by this share for each squared extra cell.
const ROOM_ALLOWANCE: f32 = 0.25;
/// Every board must have this many empty cells.
const MIN_ROOM: usize = 2;

/// `first` and the swipes that may follow it unseen. None of those makes a new tile of `notable` or more.
pub(super) fn swipes(position: Position, first: Direction, notable: u32) -> Vec<Direction> {
    let mut swipes = vec![first];
    let (Some(network), Grid::FOUR) = (Network::embedded(), position.grid()) else { return swipes };
    let mut rng = seeded_rng(position.key());
    let mut played =
        |board: &Position, way| board.slide(way).map_or(*board, |(after, _)| after.with_random_tile(&mut rng));
    let is_notable = |board: &Position| board.best_tile() >= notable.max(2 * position.best_tile());
    let mut boards: Vec<Position> = (0..SAMPLES).map(|_| played(&position, first)).collect();
    while swipes.len() < MAX_SWIPES
        && !boards.iter().any(is_notable)
        && let Some(way) = safe_swipe(network, &boards)
    {
        boards = boards.iter().map(|board| played(board, way)).collect();
        if !boards.iter().any(is_notable) {
            swipes.push(way);
        }
    }
    swipes
}

fn safe_swipe(network: &Network, boards: &[Position]) -> Option<Direction> {
    let room = boards.iter().map(|board| board.empty_cells().count()).min()?;
    let limit = MEAN_REGRET * (1.0 + ROOM_ALLOWANCE * room.checked_sub(MIN_ROOM)?.pow(2) as f32);
    // A swipe that moves nothing does no harm, but takes time.
    let idle_regret = 2.0 * limit;
    let regrets = |board: &Position| {
        let board = Bitboard::standing_for(board)?;
        let values = Direction::ALL.map(|way| board.after(way).map(|(after, _)| network.value(after)));
        let best = values.into_iter().flatten().fold(f32::MIN_POSITIVE, f32::max);
        Some(values.map(|value| value.map_or(idle_regret, |value| 1.0 - value / best)))
    };
    let regrets: Vec<[f32; 4]> = boards.iter().map(regrets).collect::<Option<_>>()?;
    let mean = |way: &Direction| regrets.iter().map(|each| each[*way as usize]).sum::<f32>() / regrets.len() as f32;
    let is_safe = |way: &Direction| {
        mean(way) <= limit && regrets.iter().all(|each| each[*way as usize] <= WORST_OVER_MEAN * limit)
    };
    Direction::ALL.into_iter().filter(is_safe).min_by(|a, b| mean(a).total_cmp(&mean(b)))
}

/// What some swipes did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct InferredMoves {
    /// A bit for each swipe that moved the board, and for each that should have and did not.
    pub moved: u8,
    pub lost: u8,
    pub points: u64,
    /// Whether another account is as likely, with other points or another number of moves.
    pub is_estimate: bool,
}

impl InferredMoves {
    /// The one with fewer lost swipes, or else with more moves, since a 2 is dealt more often than a 4.
    fn likelier(self, other: Self) -> Self {
        let rank = |account: &Self| (account.lost.count_ones(), std::cmp::Reverse(account.moved.count_ones()));
        let (best, next) = if rank(&other) < rank(&self) { (other, self) } else { (self, other) };
        let differs =
            next.is_estimate || (best.points, best.moved.count_ones()) != (next.points, next.moved.count_ones());
        Self { is_estimate: best.is_estimate || rank(&best).0 == rank(&next).0 && differs, ..best }
    }
}

/// `None` if no tiles and no losses can have led from `before` to `seen`.
pub(super) fn account(before: Position, swipes: &[Direction], seen: Position) -> Option<InferredMoves> {
    let sum = |board: &Position| board.tiles().map(u64::from).sum::<u64>();
    let (start, goal) = (sum(&before), sum(&seen));
    let (before, seen) = (Bitboard::standing_for(&before)?, Bitboard::standing_for(&seen)?);
    // Each board that the swipes so far may have led to, with the sum of its tiles.
    let mut boards: FxHashMap<u64, (Bitboard, u64, InferredMoves)> =
        [(before.key(), (before, start, InferredMoves::default()))].into_iter().collect();
    for (place, &way) in swipes.iter().enumerate().take(MAX_SWIPES) {
        let still_to_come = 4 * (swipes.len() - 1 - place) as u64;
        let mut next: FxHashMap<u64, (Bitboard, u64, InferredMoves)> = FxHashMap::default();
        let mut add = |board: Bitboard, sum: u64, account: InferredMoves| {
            if (sum..=sum + still_to_come).contains(&goal) && (still_to_come > 0 || board.key() == seen.key()) {
                next.entry(board.key())
                    .and_modify(|known| known.2 = known.2.likelier(account))
                    .or_insert((board, sum, account));
            }
        };
        for (board, sum, account) in boards.into_values() {
            let Some((after, points)) = board.after(way) else {
                add(board, sum, account);
                continue;
            };
            add(board, sum, InferredMoves { lost: account.lost | 1 << place, ..account });
            let made =
                InferredMoves { moved: account.moved | 1 << place, points: account.points + points as u64, ..account };
            for (cell, rank) in after.empty_cells().flat_map(|cell| [(cell, 1), (cell, 2)]) {
                add(after.with_tile(cell, rank), sum + (1 << rank), made);
            }
        }
        boards = next;
    }
    boards.get(&seen.key()).map(|(.., account)| *account)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(64))]

        #[test]
        fn an_account_is_right_or_says_that_it_is_an_estimate(seed: u64, ways in proptest::collection::vec(0..4usize, 2..=MAX_SWIPES)) {
            let mut rng = seeded_rng(seed);
            let before = Position::dealt(Grid::FOUR, &mut rng).unwrap();
            let swipes: Vec<Direction> = ways.into_iter().map(|way| Direction::ALL[way]).collect();
            let (mut seen, mut moves, mut points) = (before, 0, 0);
            for &way in &swipes {
                if let Some((after, scored)) = seen.slide(way) {
                    (seen, moves, points) = (after.with_random_tile(&mut rng), moves + 1, points + scored);
                }
            }
            let account = account(before, &swipes, seen).unwrap();
            prop_assert_eq!(account.lost, 0);
            prop_assert!(account.is_estimate || (account.moved.count_ones(), account.points) == (moves, points));
        }
    }

    #[test]
    fn a_lost_swipe_is_found_and_a_strange_board_is_not_explained() {
        let position = |text: &str| Position::new(&text.parse().unwrap()).unwrap();
        let before = position("0 0 0 0/0 0 0 0/0 64 0 0/0 0 0 0");
        let account = |seen| account(before, &[Direction::Left, Direction::Up], position(seen));
        assert_eq!(
            account("0 64 0 0/0 0 0 0/0 0 0 0/0 0 0 2").map(|account| (account.moved, account.lost)),
            Some((0b10, 0b01))
        );
        assert_eq!(account("0 0 0 64/0 0 0 0/0 0 0 0/0 0 0 2"), None);
    }
}
