//! Ctrl-C.

use std::time::{Duration, Instant};

use super::output::Status;
use crate::device::browser;
use crate::{Stop, store};

/// `timeout` and shells signal both a process and its group, so two signals this close together are one.
const SAME_SIGNAL: Duration = Duration::from_millis(100);

/// The first Ctrl-C asks for a tidy end, and a second one does not wait for it.
pub(super) fn stop_on_ctrl_c() -> Stop {
    let stop = Stop::default();
    let raised = stop.clone();
    let mut first: Option<Instant> = None;
    on_ctrl_c(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > SAME_SIGNAL {
            exit();
        }
        raised.request();
    });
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
    // Exiting runs no destructors.
    super::keyboard::restore_terminal();
    browser::kill_drivers();
    store::remove_drafts();
    std::process::exit(Status::Interrupted as i32);
}
