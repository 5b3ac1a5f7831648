//! Hears the space bar during play and the keys that step through a solution, and leaves the terminal as it was found.

use std::io::IsTerminal;
use std::time::Duration;

use console::{Key, Term};

use crate::Stop;

/// How often the terminal is asked for keys.
const POLL_INTERVAL: Duration = Duration::from_millis(30);

/// It listens until it is dropped.
pub(super) struct SpaceBar {
    done: Stop,
}

impl SpaceBar {
    /// `None` unless a person is at the terminal.
    pub fn listen(on_press: impl Fn() + Send + 'static) -> Option<Self> {
        if !std::io::stdin().is_terminal() || !std::io::stderr().is_terminal() || !terminal::take_keys() {
            return None;
        }
        let space_bar = Self { done: Stop::default() };
        let done = space_bar.done.clone();
        let listen = move || {
            while !done.is_requested() {
                for _ in 0..terminal::count_spaces() {
                    on_press();
                }
                std::thread::sleep(POLL_INTERVAL);
            }
        };
        std::thread::Builder::new().spawn(listen).ok()?;
        Some(space_bar)
    }
}

impl Drop for SpaceBar {
    fn drop(&mut self) {
        self.done.request();
        restore_terminal();
    }
}

pub(super) enum StepKey {
    Next,
    Back,
    Quit,
}

/// Ctrl-C and a terminal that has gone both quit.
pub(super) fn wait_for_step() -> StepKey {
    match Term::stderr().read_key_raw() {
        Ok(Key::ArrowLeft | Key::ArrowUp | Key::Backspace) => StepKey::Back,
        Ok(Key::Char('q' | 'Q') | Key::Escape | Key::CtrlC) | Err(_) => StepKey::Quit,
        Ok(_) => StepKey::Next,
    }
}

/// For an exit that runs no destructors.
pub(super) fn restore_terminal() {
    terminal::restore();
}

#[cfg(unix)]
mod terminal {
    use std::fs::File;
    use std::io::{stdin, stdout};
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    use std::sync::{Mutex, MutexGuard, PoisonError};

    use rustix::process::{Signal, getpgrp, kill_current_process_group};
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr};

    /// A byte that no key sends.
    const NO_KEY: u8 = 0xff;

    /// The terminal's modes as they were found, while they are changed.
    fn original() -> MutexGuard<'static, Option<Termios>> {
        static ORIGINAL: Mutex<Option<Termios>> = Mutex::new(None);
        ORIGINAL.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns false if the keys may be another program's, such as a pager's at the end of a pipe.
    pub fn take_keys() -> bool {
        let output = stdout().as_fd().try_clone_to_owned().and_then(|output| File::from(output).metadata());
        if !is_in_foreground() || output.is_ok_and(|output| output.file_type().is_fifo()) {
            return false;
        }
        let mut original = original();
        *original = tcgetattr(stdin()).ok();
        original.is_some()
    }

    /// Never blocks. The modes are checked each time, since they are put back while the job is suspended.
    pub fn count_spaces() -> usize {
        let original = original();
        let Some(original) = original.as_ref() else { return 0 };
        if !is_in_foreground() {
            return 0;
        }
        let Ok(mut modes) = tcgetattr(stdin()) else { return 0 };
        if modes.local_modes.contains(LocalModes::ICANON) {
            modes.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
            modes.special_codes[SpecialCodeIndex::VMIN] = 1;
            modes.special_codes[SpecialCodeIndex::VTIME] = 0;
            modes.special_codes[SpecialCodeIndex::VSUSP] = NO_KEY;
            let _ = tcsetattr(stdin(), OptionalActions::Now, &modes);
        }
        if rustix::io::ioctl_fionread(stdin()).unwrap_or(0) == 0 {
            return 0;
        }
        let mut keys = [0; 64];
        let count = rustix::io::read(stdin(), &mut keys).unwrap_or(0);
        // Ctrl-Z comes here as a plain key, since not every shell would put the modes back.
        if keys[..count].contains(&original.special_codes[SpecialCodeIndex::VSUSP]) {
            let _ = tcsetattr(stdin(), OptionalActions::Now, original);
            let _ = kill_current_process_group(Signal::TSTP);
        }
        keys[..count].iter().filter(|&&key| key == b' ').count()
    }

    pub fn restore() {
        if let Some(modes) = original().take()
            && is_in_foreground()
        {
            let _ = tcsetattr(stdin(), OptionalActions::Now, &modes);
        }
    }

    /// A background job that touches the terminal is suspended.
    fn is_in_foreground() -> bool {
        tcgetpgrp(stdin()) == Ok(getpgrp())
    }
}

/// A Windows console gives single keys with no change of mode.
#[cfg(not(unix))]
mod terminal {
    pub fn take_keys() -> bool {
        true
    }

    /// Waits for a key.
    pub fn count_spaces() -> usize {
        usize::from(matches!(console::Term::stderr().read_key(), Ok(console::Key::Char(' '))))
    }

    pub fn restore() {}
}
