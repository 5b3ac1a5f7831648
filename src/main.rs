//! The `tilepilot` command.

fn main() -> std::process::ExitCode {
    tilepilot::run_command_line()
}
