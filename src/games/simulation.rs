//! A game as an app runs it, for the simulated phone to draw.

use std::any::Any;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use dyn_clone::DynClone;

use super::touch::Touch;
use crate::grid::Board;

/// The true state of a game, and what touches do to it. It must be `Clone`.
///
/// [`SimulatedPhone::running`](crate::device::SimulatedPhone::running) draws a numbered tile for each cell that is not 0.
pub trait Simulation: Any + Debug + DynClone + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The board as it stands.
    fn board(&self) -> &Board;

    /// Does what the app would. A swipe arrives as a drag from the cell where it starts.
    fn touch(&mut self, touch: Touch);

    /// Deals a new game.
    fn restart(&mut self);

    /// The score or the count of moves, which is shown above the board.
    fn counter(&self) -> u64 {
        0
    }

    /// Whether it listens to arrow keys.
    fn has_keys(&self) -> bool {
        false
    }

    /// Which of the tile colours a number takes. They come round again after the last.
    fn shade(&self, value: u32) -> usize {
        value.saturating_sub(1) as usize
    }

    /// Whether each number is one tile, which glides from cell to cell. Otherwise a move shows all at once.
    fn glides(&self) -> bool {
        false
    }
}

dyn_clone::clone_trait_object!(Simulation);

/// Mixes the seed first, so that games with neighbouring seeds have nothing in common.
pub(crate) fn seeded_rng(seed: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(seed).fork()
}
