//! Ctrl-C.

use super::output::Status;
use crate::Stop;

/// The first Ctrl-C asks for a tidy end, and a second one does not wait for it.
pub(super) fn stop_on_ctrl_c() -> Stop {
    let stop = Stop::default();
    let raised = stop.clone();
    // Without the handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if raised.is_requested() {
            std::process::exit(Status::Interrupted as i32);
        }
        raised.request();
    });
    stop
}
