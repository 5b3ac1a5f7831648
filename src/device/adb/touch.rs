//! Sends each gesture by `input` or by the virtual touch screen.

use std::time::{Duration, Instant};

use super::fault::{AdbFault, VirtualScreenFlaw};
use super::link::{Link, QUERY_LIMIT};
use super::shell_input::{self, Geometry, ShellBurst};
use super::trust::Trust;
use super::virtual_screen::{START_LIMIT, VirtualScreen};
use crate::device::Gesture;
use crate::device::interface::Fault;

/// A trial that is due waits for the virtual screen until this long after its start.
const USUAL_START: Duration = Duration::from_millis(1500);

/// How a phone is touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// With the `input` command, and with a virtual touch screen once that has made a move.
    #[default]
    Auto,
    /// Only with the `input` command.
    Shell,
    /// Only with a virtual touch screen, which takes Android 12 or later.
    Virtual,
}

#[derive(Default)]
pub(super) struct Toucher {
    pub input: Input,
    screen: Option<VirtualScreen>,
    trust: Trust,
    /// What the screen was set up for, and the trust was earned on.
    geometry: Geometry,
    /// Why [`Input::Virtual`] cannot be had, once that is certain.
    failure: Option<AdbFault>,
}

/// Gestures that are going out.
pub(super) enum Underway {
    Shell(ShellBurst),
    /// With the time when the last finger lifts.
    Virtual(Instant),
}

impl Underway {
    pub fn finish(self) -> Result<(), AdbFault> {
        match self {
            Self::Shell(burst) => burst.finish(),
            Self::Virtual(lifts_at) => {
                std::thread::sleep(lifts_at.saturating_duration_since(Instant::now()));
                Ok(())
            }
        }
    }
}

impl Toucher {
    /// Does whatever may take time ahead of a gesture.
    pub fn prepare(&mut self, link: &Link, geometry: Geometry) -> Result<(), AdbFault> {
        if geometry != self.geometry || self.screen.as_ref().is_some_and(VirtualScreen::is_lost) {
            *self = Self { input: self.input, geometry, ..Self::default() };
        }
        match self.input {
            Input::Virtual if self.screen.is_none() && self.failure.is_none() => {
                // A phone that refuses simulated touches is not to be touched by another way.
                match shell_input::check_permission(link).and_then(|()| ready_screen(link, geometry.frame)) {
                    Ok(screen) => self.screen = Some(screen),
                    Err(fault) if fault.may_pass() => return Err(fault),
                    Err(fault) => self.failure = Some(fault),
                }
            }
            Input::Auto if !self.trust.is_refused() => {
                let screen = match &mut self.screen {
                    Some(screen) => screen,
                    none => none.insert(VirtualScreen::start(link, geometry.frame)?),
                };
                let limit = if self.trust.is_due() { USUAL_START } else { Duration::ZERO };
                if let Some(Err(_)) = screen.readiness(link, limit) {
                    self.refuse();
                }
            }
            _ => {}
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Whether a virtual screen is there or on its way.
    pub fn may_be_virtual(&self) -> bool {
        self.screen.as_ref().is_some_and(VirtualScreen::is_running)
    }

    /// Whether the agent should check on the trial before it touches again.
    pub fn needs_pause(&mut self) -> bool {
        self.trust.needs_pause()
    }

    pub fn confirm(&mut self, has_landed: bool) {
        if self.input == Input::Auto {
            self.trust.confirm(has_landed);
            if self.trust.is_refused() {
                self.refuse();
            }
        }
    }

    /// Follows [`prepare`](Self::prepare). `is_on_board` is false for a button, where no look would judge a trial.
    pub fn start(&mut self, link: &Link, gestures: &[Gesture], is_on_board: bool) -> Result<Underway, AdbFault> {
        let has_keys = gestures.iter().any(|gesture| matches!(gesture, Gesture::Key(_)));
        let is_ready = self.screen.as_ref().is_some_and(VirtualScreen::is_ready);
        let share = match self.input {
            _ if has_keys || !is_ready => 0,
            Input::Virtual => gestures.len(),
            _ => self.trust.share(gestures.len(), is_on_board),
        };
        let (by_shell, by_screen) = gestures.split_at(gestures.len().saturating_sub(share));
        match &mut self.screen {
            Some(screen) if share > 0 => {
                if !by_shell.is_empty() {
                    ShellBurst::start(link, by_shell, self.geometry)?.finish()?;
                }
                Ok(Underway::Virtual(screen.queue(by_screen)))
            }
            _ => ShellBurst::start(link, gestures, self.geometry).map(Underway::Shell),
        }
    }

    fn refuse(&mut self) {
        self.trust.refuse();
        self.screen = None;
    }
}

/// A virtual screen that Android has taken up.
pub(super) fn ready_screen(link: &Link, size: (u32, u32)) -> Result<VirtualScreen, AdbFault> {
    let mut screen = VirtualScreen::start(link, size)?;
    let not_listed = Err(AdbFault::NoVirtualScreen(VirtualScreenFlaw::NotListed));
    screen.readiness(link, START_LIMIT + QUERY_LIMIT).unwrap_or(not_listed)?;
    Ok(screen)
}
