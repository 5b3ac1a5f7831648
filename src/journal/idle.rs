//! While a person thinks, look after look finds the same board. Those looks decide nothing, so they are not logged.

use crate::agent::Event;
use crate::grid::Board;

#[derive(Default)]
pub(super) struct IdleLooks {
    /// The board of the last look.
    last: Option<Board>,
    /// The board whose hint is on view.
    hinted: Option<Board>,
}

impl IdleLooks {
    /// Takes each event in turn. A look is idle if it and the one before both show the board of the hint.
    pub fn is_idle(&mut self, event: &Event) -> bool {
        match event {
            Event::Looked(look) => {
                let before = std::mem::replace(&mut self.last, look.board().cloned());
                return self.hinted.is_some() && self.hinted == before && self.hinted == self.last;
            }
            Event::Planned { .. } => self.hinted.clone_from(&self.last),
            Event::Moved { .. } | Event::Ended(_) => self.hinted = None,
            _ => {}
        }
        false
    }
}
