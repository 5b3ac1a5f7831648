//! Asks the phone what is in front, beside captures and gestures so that it costs no time.

use std::time::{Duration, Instant};

use super::fault::AdbFault;
use super::link::{Call, Link, QUERY_LIMIT};
use super::window::{self, WindowState};

/// A streamed frame waits for the answer that is on its way, unless the last one was asked for this recently.
const MAX_ANSWER_AGE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct FocusWatch {
    /// As at the last capture.
    pub state: WindowState,
    /// Whether the focus has to be asked for in another section, as on old phones.
    is_focus_apart: bool,
    /// The question that went out beside gestures, and when.
    pending: Option<(Call, Instant)>,
    /// When the last of those was asked, if its answer was the same as at the capture.
    unchanged_at: Option<Instant>,
}

impl FocusWatch {
    fn query(&self) -> String {
        window::query(self.is_focus_apart)
    }

    /// Starts the question that goes with a capture.
    pub fn ask(&mut self, link: &Link) -> Result<Call, AdbFault> {
        self.pending = None;
        self.unchanged_at = None;
        link.start(&self.query())
    }

    /// Takes its answer. The list of windows is long, so it is asked for only when the rest leaves a doubt.
    pub fn take_answer(&mut self, link: &Link, call: Call) -> Result<(), AdbFault> {
        let mut state = window::parse(&call.finish(QUERY_LIMIT)?.text());
        if !self.is_focus_apart && (state.needs_windows || !state.has_focus_line) {
            self.is_focus_apart = !state.has_focus_line;
            state = window::parse(&link.run(&window::query(true), QUERY_LIMIT)?.text());
        }
        self.state = state;
        Ok(())
    }

    /// A streamed frame does not say what is in front, so that is asked while the gestures go out.
    pub fn ask_beside_gestures(&mut self, link: &Link) {
        self.collect(false);
        if self.pending.is_none() {
            self.pending = link.start(&self.query()).ok().map(|call| (call, Instant::now()));
        }
    }

    /// Whether all was still as at the last capture, when gestures last went out or just before.
    pub fn is_unchanged(&mut self) -> bool {
        self.collect(self.unchanged_at.is_none_or(|then| then.elapsed() > MAX_ANSWER_AGE));
        self.unchanged_at.is_some()
    }

    fn collect(&mut self, must_wait: bool) {
        if let Some((call, asked_at)) = self.pending.take_if(|(call, _)| must_wait || call.is_finished()) {
            let is_same =
                call.finish(QUERY_LIMIT).is_ok_and(|output| window::parse(&output.text()).is_like(&self.state));
            self.unchanged_at = is_same.then_some(asked_at);
        }
    }
}
