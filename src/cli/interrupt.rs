//! Ctrl-C.

use super::output::Status;
use crate::{Stop, store};

/// The first Ctrl-C asks for a tidy end, and a second one does not wait for it.
pub(super) fn stop_on_ctrl_c() -> Stop {
    let stop = Stop::default();
    let raised = stop.clone();
    on_ctrl_c(move || if raised.is_requested() { exit() } else { raised.request() });
    stop
}

/// For a command that has nothing to finish, but may be in the middle of a file.
pub(super) fn exit_on_ctrl_c() {
    on_ctrl_c(exit);
}

fn on_ctrl_c(handler: impl FnMut() + Send + 'static) {
    // Without the handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(handler);
}

fn exit() {
    store::remove_drafts();
    std::process::exit(Status::Interrupted as i32);
}
