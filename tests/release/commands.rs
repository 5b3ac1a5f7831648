//! Each command's flags, JSON and exit code, against snapshots taken from the release.
//!
//! A command may print more fields than its snapshot. Where a value varies from run to run, the snapshot has its
//! type in angle brackets.

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Sandbox, png};

#[derive(Deserialize)]
struct Snapshot {
    command: String,
    code: i32,
    lines: Vec<Value>,
}

fn agrees(found: &Value, snapshot: &Value) -> bool {
    match snapshot {
        Value::String(kind) if kind == "<number>" => found.is_number(),
        Value::String(kind) if kind == "<string>" => found.is_string(),
        Value::Object(fields) => {
            fields.iter().all(|(key, value)| found.get(key).is_some_and(|found| agrees(found, value)))
        }
        Value::Array(items) => found.as_array().is_some_and(|found| {
            found.len() == items.len() && found.iter().zip(items).all(|(found, item)| agrees(found, item))
        }),
        _ => found == snapshot,
    }
}

/// The commands run in order in one folder, since some use what others stored.
#[test]
fn json_and_exit_codes_are_as_released() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("board.png", "1 2 3/4 0 6/7 5 8");
    sandbox.write("blank.png", png(&tilepilot::Screenshot::from_rgb(9, 9, vec![200; 243]).unwrap()));
    for line in include_str!("commands-0.1.0.jsonl").lines() {
        let snapshot: Snapshot = serde_json::from_str(line).unwrap();
        let ran = sandbox.run(&snapshot.command);
        let mut lines = ran.lines();
        // Which browsers `doctor` finds depends on the computer.
        lines.retain(|line| line["check"] != "chrome" && line["check"] != "firefox");
        let is_same = ran.code == snapshot.code && agrees(&lines.into(), &snapshot.lines.into());
        assert!(is_same, "{line}\n{ran:#?}");
    }
}

#[test]
fn every_flag_is_still_there() {
    let sandbox = Sandbox::new();
    for line in include_str!("flags-0.1.0.txt").lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        let help = sandbox.run(&format!("{command} --help")).ends(0, &[]).out;
        let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
        for flag in flags.split(' ') {
            assert!(words.contains(&flag), "{command} {flag}");
        }
    }
}
