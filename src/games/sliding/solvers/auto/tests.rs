use proptest::prelude::*;

use super::*;
use crate::games::sliding::{Goal, dataset, shuffled};

fn checked(solver: &mut AutoSolver, mut puzzle: Puzzle, metric: Metric) -> Solution {
    let solution = solver.solve(&puzzle, metric).unwrap();
    assert!(solution.moves.iter().all(|&direction| puzzle.slide(direction)) && puzzle.is_solved(), "{puzzle:?}");
    solution
}

fn random(grid: &str, goal: &Goal, seed: u64) -> Puzzle {
    Puzzle::new(shuffled(&goal.board(grid.parse().unwrap()).unwrap(), &mut crate::games::seeded_rng(seed)), goal)
        .unwrap()
}

#[test]
fn every_3x3_is_solved_in_the_published_numbers_of_steps() {
    let (mut solver, mut lines) = (AutoSolver::default(), Vec::new());
    for layer in dataset::layers(Grid::THREE, None).unwrap() {
        for (board, _) in layer.positions() {
            let puzzle = Puzzle::new(board, &Goal::Classic).unwrap();
            assert_eq!(checked(&mut solver, puzzle.clone(), Metric::Tiles).moves.len(), layer.depth());
            lines.push(Metric::Lines.count(&checked(&mut solver, puzzle, Metric::Lines).moves));
        }
    }
    assert_eq!((lines.len(), lines.iter().max()), (181_440, Some(&24)));
    assert_eq!(format!("{:.2}", lines.iter().sum::<usize>() as f64 / 181_440.0), "16.55");
}

#[test]
fn both_bounds_prove_what_the_table_holds() {
    let (solver, stop) = (AutoSolver::default(), Stop::default());
    for (grid, goal) in ["3x3", "2x4", "4x2"].into_iter().flat_map(|grid| Goal::COMMON.map(|goal| (grid, goal))) {
        let layouts =
            [1, 2, 3, 4].map(|seed| random(grid, &goal, seed)).map(|puzzle| Layout::new(puzzle.board(), puzzle.goal()));
        let kind = TableKey { grid: layouts[0].grid, blank_home: layouts[0].blank_home(), size: Size::Small };
        let patterns = Patterns::get(kind, None, &stop, &|_, _| {}).unwrap().unwrap();
        for layout in &layouts {
            let check = |metric: Metric, (found, _): (Option<Vec<Direction>>, u64)| {
                let found = found.unwrap();
                assert!(layout.after(&found).is_solved());
                assert_eq!(metric.count(&found), metric.count(&solver.look_up(layout, metric)));
            };
            for metric in [Metric::Tiles, Metric::Lines] {
                check(metric, optimal::search(layout, &Manhattan::new(kind.grid, metric), metric, u64::MAX, &stop));
            }
            check(Metric::Tiles, optimal::search(layout, &patterns.bound(), Metric::Tiles, u64::MAX, &stop));
        }
    }
}

#[test]
fn the_medium_tables_give_the_same_moves_in_fewer_nodes() {
    let puzzle = random("4x4", &Goal::Spiral, 3);
    let (mut small, mut medium) = (AutoSolver::new(None), AutoSolver::new(None));
    medium.prepare(&puzzle, Metric::Tiles).unwrap();
    assert_eq!(checked(&mut small, puzzle.clone(), Metric::Tiles), checked(&mut medium, puzzle, Metric::Tiles));
    assert!(medium.nodes() < small.nodes());
}

#[test]
fn the_same_thought_gives_the_same_moves_on_any_number_of_threads() {
    for (grid, metric, think) in
        [("4x4", Metric::Tiles, 5), ("4x4", Metric::Tiles, 700), ("6x6", Metric::Tiles, 60), ("5x5", Metric::Lines, 30)]
    {
        let solve = |threads| {
            let mut solver = AutoSolver::new(Some(Duration::from_millis(think)));
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            (pool.install(|| checked(&mut solver, random(grid, &Goal::Classic, 1), metric)), solver.nodes())
        };
        assert_eq!(solve(1), solve(5), "{grid}");
    }
}

#[test]
fn more_thought_gives_shorter_solutions() {
    let moves = |think| {
        let mut solver = AutoSolver::new(Some(Duration::from_millis(think)));
        (0..4)
            .map(|seed| checked(&mut solver, random("6x6", &Goal::Classic, seed), Metric::Tiles).moves.len())
            .sum::<usize>()
    };
    assert!(moves(100) < moves(1));
}

/// An unchanged node count marks a refactoring; a changed one, a different search.
#[test]
fn a_4x4_is_proven_in_a_pinned_number_of_nodes() {
    let mut solver = AutoSolver::new(None);
    let solution = checked(&mut solver, random("4x4", &Goal::Classic, 1), Metric::Tiles);
    assert_eq!((solution.optimal, solution.moves.len(), solver.nodes()), (true, 55, 219_962));
}

#[test]
fn a_hopeless_proof_is_declined_but_an_easy_one_is_made() {
    let mut solver = AutoSolver::new(None);
    assert!(matches!(
        solver.solve(&random("6x6", &Goal::Classic, 1), Metric::Tiles),
        Err(SolveError::ProofOutOfReach(_))
    ));
    let mut easy = Puzzle::new(Goal::Classic.board("6x6".parse().unwrap()).unwrap(), &Goal::Classic).unwrap();
    assert!("RRDDLDRR".chars().all(|letter| easy.slide(Direction::from_letter(letter).unwrap())));
    assert!(checked(&mut solver, easy, Metric::Tiles).optimal);
}

#[test]
fn the_largest_boards_are_solved() {
    for grid in ["32x32", "2x32", "32x3"] {
        assert!(
            !checked(&mut AutoSolver::new(Some(Duration::ZERO)), random(grid, &Goal::Spiral, 2), Metric::Lines).optimal
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(96))]

    #[test]
    fn any_board_reaches_any_goal(rows in 2..8usize, cols in 2..8usize, seed: u64, by_lines: bool) {
        let grid = format!("{rows}x{cols}");
        let goal = Goal::Given(random(&grid, &Goal::Classic, !seed).board().clone());
        let (puzzle, solver) = (random(&grid, &goal, seed), AutoSolver::new(Some(Duration::from_millis(5))));
        let (layout, metric) = (Layout::new(puzzle.board(), puzzle.goal()), if by_lines { Metric::Lines } else { Metric::Tiles });
        for moves in [peel::solve(&layout, 6, |rest| solver.look_up(rest, metric)), solver.approximate(&layout, metric)] {
            let mut played = puzzle.clone();
            prop_assert!(moves.into_iter().all(|direction| played.slide(direction)) && played.is_solved());
        }
    }
}
