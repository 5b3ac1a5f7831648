//! Opens the window for a person who double-clicked the program, or dragged a picture onto it.

use std::ffi::OsString;
use std::path::Path;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::screenshot;

/// What starts a program on a double-click. GNOME and KDE hand it to systemd. Linux cuts names at 15 letters.
const DESKTOP_PROGRAMS: [&str; 15] = [
    "explorer.exe",
    "nautilus",
    "gnome-shell",
    "dolphin",
    "plasmashell",
    "nemo",
    "caja",
    "thunar",
    "xfdesktop",
    "pcmanfm",
    "pcmanfm-qt",
    "peony",
    "dde-file-manage",
    "dde-desktop",
    "systemd",
];

/// This process's arguments, with the command `ui` put in where that is what was meant.
pub(super) fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let wants_window = match &arguments[..] {
        [] => false,
        [program] => is_double_clicked(Path::new(program)),
        [program, files @ ..] => files.iter().all(|file| is_dragged(Path::new(file), Path::new(program))),
    };
    if wants_window {
        // Of several pictures, the first is opened.
        arguments.truncate(2);
        arguments.insert(1, "ui".into());
    }
    arguments
}

/// From the desktop any file counts, so that the window can say why it is no picture.
fn is_dragged(file: &Path, program: &Path) -> bool {
    file.is_file() && (screenshot::has_image_ending(file) || file.is_absolute() && is_double_clicked(program))
}

fn is_double_clicked(program: &Path) -> bool {
    if cfg!(target_os = "macos") {
        // Finder has Terminal run the whole path in a new shell, which is in the home folder.
        let is_in_terminal = std::env::var_os("TERM_PROGRAM").is_some_and(|name| name == "Apple_Terminal");
        return is_in_terminal && program.is_absolute() && std::env::current_dir().ok() == std::env::home_dir();
    }
    let has_desktop =
        cfg!(windows) || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    has_desktop
        && parent_name().is_some_and(|name| DESKTOP_PROGRAMS.iter().any(|known| name.eq_ignore_ascii_case(known)))
}

fn parent_name() -> Option<OsString> {
    let mut system = System::new();
    let mut describe = |pid| {
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
        system.process(pid).map(|process| (process.name().to_owned(), process.parent()))
    };
    let (_, parent) = describe(sysinfo::get_current_pid().ok()?)?;
    describe(parent?).map(|(name, _)| name)
}
