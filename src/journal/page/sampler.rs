//! Chooses the looks and the pictures that the page of a long run holds.

use crate::agent::{BoardView, Problem};
use crate::journal::entry::LoggedLook;
use crate::journal::log::Log;

/// A run with more looks than this has pictures for an even sample of them.
const MAX_PICTURES: usize = 1000;
/// A run whose boards have more cells than this in all keeps an even sample of its looks.
const MAX_CELLS: usize = 600_000;
/// A look with no board takes about as much room as one with this many cells.
const MIN_LOOK_CELLS: usize = 16;
/// The last looks are always kept, with their pictures.
const LAST_LOOKS: usize = 20;
/// So are this many looks with a doubtful cell.
const MAX_DOUBTFUL: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Nothing,
    Look,
    LookAndPicture,
}

pub(super) struct Sampler {
    looks_left: usize,
    look_stride: usize,
    picture_stride: usize,
    doubtful: usize,
}

impl Sampler {
    pub fn of(log: &Log) -> Self {
        let (mut looks, mut cells) = (0_usize, 0);
        for logged in log.looks().filter(|logged| !is_between_frames(logged)) {
            looks += 1;
            cells += logged.look.board().map_or(0, |board| board.cells().len()).max(MIN_LOOK_CELLS);
            cells += logged.doubtful().len();
        }
        let look_stride = cells.div_ceil(MAX_CELLS).max(1);
        let picture_stride = looks.div_ceil(MAX_PICTURES).max(1).next_multiple_of(look_stride);
        Self { looks_left: looks, look_stride, picture_stride, doubtful: 0 }
    }

    /// Whether looks that have something to show are left out.
    pub fn skips_looks(&self) -> bool {
        self.look_stride > 1
    }

    pub fn choose(&mut self, logged: &LoggedLook) -> Keep {
        if is_between_frames(logged) {
            return Keep::Nothing;
        }
        self.looks_left = self.looks_left.saturating_sub(1);
        let has_doubt = logged.look.board().is_some() && !logged.doubtful().is_empty() && self.doubtful < MAX_DOUBTFUL;
        self.doubtful += usize::from(has_doubt);
        let is_notable = has_doubt || logged.step == 1 || self.looks_left < LAST_LOOKS;
        if is_notable || self.looks_left.is_multiple_of(self.picture_stride) {
            Keep::LookAndPicture
        } else if self.looks_left.is_multiple_of(self.look_stride) {
            Keep::Look
        } else {
            Keep::Nothing
        }
    }
}

/// A stream's frames between one board and the next have neither a reading nor a stored picture.
fn is_between_frames(logged: &LoggedLook) -> bool {
    let is_refused = matches!(logged.look.sight, BoardView::Hidden(Problem::NoBoard(_)));
    logged.look.is_streamed && is_refused && logged.frame.is_none()
}
