//! The tree of move sequences that a bound leaves possible, and the walk through it.
//!
//! The walk is depth first, but takes a batch of positions at a time. A look-up in the tables waits for memory, and
//! those of a batch wait together.

use std::ops::Range;

use super::bound::Bound;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::Direction;

/// How many positions are expanded together.
const BATCH: usize = 32;

/// The latest moves, three bits each with the newest lowest. 0 is no move.
#[derive(Clone, Copy, Default)]
struct Trail(u32);

impl Trail {
    const fn then(self, direction: Direction) -> Self {
        Self(self.0 << 3 | 4 | direction as u32)
    }

    fn last(self) -> Direction {
        Direction::ALL[self.0 as usize % 4]
    }

    fn ends_with(self, direction: Direction) -> bool {
        self.0 & 7 == 4 | direction as u32
    }

    /// One bit for each direction that is never needed next.
    ///
    /// Undoing a move is never needed. Nor are six moves round a square that start across it, since the six the
    /// other way round end the same; but counted in lines, those two may differ.
    #[inline]
    fn ruled_out(self, by_lines: bool) -> u32 {
        // Opposite directions differ in their lowest bit.
        const OPPOSITES: u32 = 0o111;
        let undoing = (self.0 >> 2 & 1) << (self.0 & 3 ^ 1);
        let has_gone_round = (self.0 ^ self.0 >> 6) & 0o777 == OPPOSITES && self.0 & 0o66 == 0o46;
        let going_on_round = u32::from(has_gone_round && !by_lines) << (self.0 >> 3 & 3 ^ 1);
        undoing | going_on_round
    }
}

/// A position in the tree.
#[derive(Clone, Copy)]
struct TreeNode<S> {
    state: S,
    /// Its place in the walk's stack.
    parent: u32,
    trail: Trail,
    /// How many more steps the round allows.
    allowed: i32,
    blank: u32,
}

/// The moves that there are with the blank in one cell.
struct Ways {
    /// One bit for each direction.
    open: u8,
    /// The cell of the tile that would move.
    sources: [u8; 4],
}

pub(super) struct Tree<'a, B: Bound> {
    bound: &'a B,
    by_lines: bool,
    ways: Vec<Ways>,
    root: TreeNode<B::State>,
}

impl<'a, B: Bound> Tree<'a, B> {
    pub fn new(layout: &Layout, bound: &'a B, metric: Metric) -> Self {
        let ways = |sources: [Option<u8>; 4]| Ways {
            open: (0..4).map(|way| u8::from(sources[way].is_some()) << way).sum(),
            sources: sources.map(Option::unwrap_or_default),
        };
        let ways = layout.sources().into_iter().map(ways).collect();
        let state = bound.start(layout);
        let root = TreeNode { state, parent: 0, trail: Trail::default(), allowed: 0, blank: layout.blank as u32 };
        Self { bound, by_lines: metric == Metric::Lines, ways, root }
    }

    pub fn least_steps(&self) -> usize {
        self.bound.steps(&self.root.state)
    }

    /// A walk through all that may end within `allowed` steps.
    pub fn walk(&self, allowed: usize) -> Walk<'_, B> {
        Walk::new(self, &[TreeNode { allowed: allowed as i32, ..self.root }])
    }

    /// Starts the look-ups for a position's children.
    #[inline(always)]
    fn add_children(&self, place: usize, parent: &TreeNode<B::State>, children: &mut Vec<TreeNode<B::Moving>>) {
        let ways = &self.ways[parent.blank as usize];
        let mut open = u32::from(ways.open) & !parent.trail.ruled_out(self.by_lines);
        while open != 0 {
            let direction = Direction::ALL[open.trailing_zeros() as usize % 4];
            open &= open - 1;
            let from = ways.sources[direction as usize];
            let is_new_step = !(self.by_lines & parent.trail.ends_with(direction));
            children.push(TreeNode {
                state: self.bound.begin_move(&parent.state, from.into(), parent.blank as usize),
                parent: place as u32,
                trail: parent.trail.then(direction),
                allowed: parent.allowed - i32::from(is_new_step),
                blank: from.into(),
            });
        }
    }
}

pub(super) struct Walk<'a, B: Bound> {
    tree: &'a Tree<'a, B>,
    /// The positions that it starts from, and then the children of each batch on the way down.
    stack: Vec<TreeNode<B::State>>,
    starts: usize,
    /// For each depth, the places in the stack whose turn is still to come.
    waiting: Vec<Range<usize>>,
    children: Vec<TreeNode<B::Moving>>,
    /// How many positions it has generated.
    pub nodes: u64,
    /// The place of the goal in the stack, once that is reached.
    pub goal: Option<usize>,
}

impl<'a, B: Bound> Walk<'a, B> {
    fn new(tree: &'a Tree<'a, B>, starts: &[TreeNode<B::State>]) -> Self {
        let waiting = std::iter::once(0..starts.len()).collect();
        Self { tree, stack: starts.to_vec(), starts: starts.len(), waiting, children: Vec::new(), nodes: 0, goal: None }
    }

    pub fn is_over(&self) -> bool {
        self.goal.is_some() || self.waiting.is_empty()
    }

    /// Goes down a whole depth at a time until there are this many positions, and gives their places.
    pub fn spread(&mut self, positions: usize) -> Range<usize> {
        while self.goal.is_none()
            && let Some(last) = self.waiting.last()
        {
            if last.len() >= positions {
                return last.clone();
            }
            self.advance_by(positions);
        }
        0..0
    }

    /// A walk through what lies below some of its positions.
    pub fn below(&self, places: Range<usize>) -> Self {
        Self::new(self.tree, &self.stack[places])
    }

    pub fn advance(&mut self) {
        self.advance_by(BATCH);
    }

    fn advance_by(&mut self, batch: usize) {
        let Some(waiting) = self.waiting.last_mut() else { return };
        let batch = waiting.start..waiting.end.min(waiting.start + batch);
        waiting.start = batch.end;
        let first_child = waiting.end;
        self.stack.truncate(first_child);
        self.children.clear();
        for (place, parent) in batch.clone().zip(&self.stack[batch]) {
            self.tree.add_children(place, parent, &mut self.children);
        }
        self.nodes += self.children.len() as u64;
        self.keep_children_in_reach();
        self.waiting.push(first_child..self.stack.len());
        while self.waiting.pop_if(|waiting| waiting.start == waiting.end).is_some() {}
    }

    fn keep_children_in_reach(&mut self) {
        let bound = self.tree.bound;
        for child in &self.children {
            let TreeNode { state: ref moving, parent, trail, allowed, blank } = *child;
            let state = bound.end_move(moving);
            let steps = bound.steps(&state) as i32;
            // The line in hand may slide on for nothing.
            let is_in_reach = (steps - i32::from(self.tree.by_lines)).max(0) <= allowed;
            let place = self.stack.len();
            if steps == 0 && is_in_reach {
                self.goal.get_or_insert(place);
            }
            // No processor could predict this, so it is done without a branch.
            self.stack.push(TreeNode { state, parent, trail, allowed, blank });
            self.stack.truncate(place + usize::from(is_in_reach));
        }
    }

    /// Which of the starting positions leads to this place, and by what moves.
    pub fn trace(&self, mut place: usize) -> (usize, Vec<Direction>) {
        let mut moves = Vec::new();
        while place >= self.starts {
            moves.push(self.stack[place].trail.last());
            place = self.stack[place].parent as usize;
        }
        moves.reverse();
        (place, moves)
    }
}
