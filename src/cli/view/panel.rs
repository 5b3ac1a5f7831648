//! Lines at the foot of a terminal that can be drawn again.

use std::io::{IsTerminal, Write};

#[derive(Default)]
pub(crate) struct Panel {
    height: usize,
}

impl Panel {
    pub fn is_possible() -> bool {
        std::io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
            && anstyle_query::windows::enable_ansi_colors() != Some(false)
    }

    pub fn draw(&mut self, lines: &[String]) {
        let size = terminal_size::terminal_size_of(std::io::stderr());
        let rows = size.map_or(24, |(_, terminal_size::Height(rows))| usize::from(rows)).saturating_sub(1).max(1);
        let lines = &lines[lines.len().saturating_sub(rows)..];
        let mut text = lines.iter().map(|line| format!("{line}\n")).collect::<String>();
        if anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never {
            text = anstream::adapter::strip_str(&text).to_string();
        }
        let up = if self.height > 0 { format!("\x1b[{}F", self.height) } else { String::new() };
        // Wrapping is off while drawing, so that a narrow window cuts lines short and the count of them holds.
        let _ = std::io::stderr().write_all(format!("{up}\x1b[J\x1b[?7l{text}\x1b[?7h").as_bytes());
        self.height = lines.len();
    }
}
