//! The positions that a beam keeps at one depth, and their children.

use rayon::prelude::*;

use super::evaluation::{BeamPosition, Evaluation};
use super::geometry::Geometry;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::Direction;

/// Threads share out a layer in parts of this many positions. The parts do not depend on the number of threads.
const PART: usize = 256;

/// How a position was reached: its parent's place in the layer before, a direction, and how many tiles went that way.
#[derive(Clone, Copy, Default)]
pub(super) struct ParentLink(u32);

impl ParentLink {
    /// A link has 25 bits for its parent.
    pub const MAX_PARENTS: usize = 1 << 25;
    /// A link has 5 bits for its count of tiles.
    const MAX_TILES: u32 = 31;

    fn new(parent: usize, direction: Direction, tiles: u32) -> Self {
        Self((parent as u32) << 7 | (direction as u32) << 5 | tiles)
    }

    pub fn parent(self) -> usize {
        (self.0 >> 7) as usize
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[(self.0 >> 5 & 3) as usize]
    }

    pub fn tiles(self) -> usize {
        (self.0 & Self::MAX_TILES) as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct BeamCandidate {
    pub position: BeamPosition,
    pub link: ParentLink,
}

/// The children of one part of a layer.
pub(super) struct Children {
    pub candidates: Vec<BeamCandidate>,
    /// For each cell, the least cost of those with the blank there.
    pub floors: [i32; 256],
    /// The one whose tiles are nearest home.
    pub nearest: Option<BeamCandidate>,
}

impl Default for Children {
    fn default() -> Self {
        Self { candidates: Vec::new(), floors: [i32::MAX; 256], nearest: None }
    }
}

#[derive(Default)]
pub(super) struct BeamLayer {
    pub kept: Vec<BeamCandidate>,
    /// Their boards, end to end.
    pub boards: Vec<u8>,
    pub children: Vec<Children>,
}

impl BeamLayer {
    /// What comes before the first layer: a parent whose only child is the layout itself.
    pub fn before(layout: &Layout) -> Self {
        let distance = layout.tiles().map(|(cell, home)| layout.grid.distance(cell, home)).sum::<usize>() as u16;
        let position = BeamPosition { hash: 1 << 63, cost: 0, distance, blank: layout.blank as u8 };
        let kept = vec![BeamCandidate { position, link: ParentLink::default() }];
        Self { kept, boards: Geometry::board(layout), children: Vec::new() }
    }

    pub fn child_count(&self) -> usize {
        self.children.iter().map(|part| part.candidates.len()).sum()
    }

    pub fn mean_distance(&self) -> f32 {
        self.kept.iter().map(|kept| u64::from(kept.position.distance)).sum::<u64>() as f32 / self.kept.len() as f32
    }

    /// Sets up the boards of the kept positions from their parents', and finds their children.
    pub fn expand(&mut self, parents: &[u8], expander: &Expander<'_>) {
        let size = expander.geometry.board_size();
        self.boards.resize(self.kept.len() * size, 0);
        self.children.resize_with(self.kept.len().div_ceil(PART), Children::default);
        let parts = (self.kept.par_chunks_mut(PART), self.boards.par_chunks_mut(PART * size), &mut self.children);
        parts.into_par_iter().enumerate().for_each(|(part, (kept, boards, children))| {
            children.candidates.clear();
            for ((place, kept), board) in (part * PART..).zip(kept).zip(boards.chunks_exact_mut(size)) {
                board.copy_from_slice(&parents[kept.link.parent() * size..][..size]);
                expander.set_up(board, kept);
                expander.add_children(board, place, kept, &mut children.candidates);
            }
            children.floors.fill(i32::MAX);
            for BeamCandidate { position, .. } in &children.candidates {
                let floor = &mut children.floors[usize::from(position.blank)];
                *floor = position.cost.min(*floor);
            }
            children.nearest = children.candidates.iter().min_by_key(|child| child.position.distance).copied();
        });
    }
}

pub(super) struct Expander<'a> {
    pub geometry: &'a Geometry,
    pub evaluation: &'a Evaluation<'a>,
    pub metric: Metric,
    /// Whether the kept positions' costs come from other weights.
    pub is_new_stage: bool,
}

impl Expander<'_> {
    /// Turns the parent's board into the position's own.
    #[inline]
    fn set_up(&self, board: &mut [u8], kept: &mut BeamCandidate) {
        // Going back from where the blank ends up, each tile takes the next one's cell.
        let back = kept.link.direction().opposite() as usize;
        let mut cell = usize::from(kept.position.blank);
        let mut carried = self.geometry.blank_home;
        for _ in 0..kept.link.tiles() {
            std::mem::swap(&mut board[cell], &mut carried);
            cell = self.geometry.sources[cell][back].map_or(cell, usize::from);
        }
        board[cell] = carried;
        if self.is_new_stage {
            kept.position.cost = self.evaluation.cost(board);
        }
    }

    /// Leaves the board as it was.
    #[inline]
    fn add_children(&self, board: &mut [u8], place: usize, parent: &BeamCandidate, children: &mut Vec<BeamCandidate>) {
        let by_lines = self.metric == Metric::Lines;
        let max_tiles = if by_lines { ParentLink::MAX_TILES } else { 1 };
        let last = (parent.link.tiles() > 0).then(|| parent.link.direction());
        for direction in Direction::ALL {
            if last == Some(direction.opposite()) || by_lines && last == Some(direction) {
                continue;
            }
            let source = |blank: u8, way: Direction| self.geometry.sources[usize::from(blank)][way as usize];
            let mut position = parent.position;
            for tiles in 1..=max_tiles {
                let Some(from) = source(position.blank, direction) else { break };
                position = self.evaluation.slide(board, position, from, direction);
                children.push(BeamCandidate { position, link: ParentLink::new(place, direction, tiles) });
            }
            let mut blank = position.blank;
            while blank != parent.position.blank
                && let Some(from) = source(blank, direction.opposite())
            {
                board.swap(blank.into(), from.into());
                blank = from;
            }
        }
    }
}
