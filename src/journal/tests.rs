//! Sample runs, which show when the rules of play have changed and `RULES_REVISION` has not.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::entry::Entry;
use super::{Frames, Journal, Log, RunSettings, Unchecked, replay};
use crate::Clock;
use crate::agent::{Agent, RULES_REVISION, Settings};
use crate::device::{Device, DeviceError, Foreground, Frame, Gesture, Request, SimulatedPhone};
use crate::games::sliding::Goal;
use crate::grid::Grid;
use crate::perception::Role;
use crate::vision::Reader;

const RENEW: &str = "cargo test --lib write_samples -- --ignored";

/// A phone that fails now and then, and shows no board from some capture on.
struct Unreliable {
    phone: SimulatedPhone,
    captures: u32,
    sends: u32,
    hidden_from: u32,
}

impl Device for Unreliable {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        self.captures += 1;
        let mut screenshot = self.phone.screenshot()?;
        if self.captures % 11 == 5 {
            return Err(DeviceError::Transient(String::new()));
        }
        if self.captures % 13 == 7 || self.captures >= self.hidden_from {
            screenshot.0.fill(200);
        }
        Ok(Frame::new(screenshot, request.clock.now(), Foreground::Unknown))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        self.sends += 1;
        match self.sends % 7 {
            2 => Ok(()),
            5 => Err(DeviceError::Transient(String::new())),
            _ => self.phone.send(gestures),
        }
    }
}

/// Each sample's name, phone, first capture with no board, and settings.
fn samples() -> [(&'static str, SimulatedPhone, u32, Settings); 4] {
    let puzzle = || SimulatedPhone::shuffled(Grid::new(3, 3).unwrap(), &Goal::Classic, 1).unwrap();
    let twenty48 = |side| SimulatedPhone::twenty48(Grid::new(side, side).unwrap(), 1).unwrap();
    let buttons = [(Role::Restart, crate::agent::NamedButton::At(puzzle().restart_button()))].into();
    let delay = Some(Duration::from_millis(50)..=Duration::from_millis(90));
    let usual = Settings { patience: Some(Duration::from_secs(4)), ..Settings::default() };
    [
        ("two-puzzles", puzzle(), u32::MAX, Settings { games: 2, buttons, ..usual.clone() }),
        ("board-lost", puzzle(), 9, Settings { delay, ..usual.clone() }),
        ("tile-reached", twenty48(3), u32::MAX, Settings { until: Some(16), ..usual.clone() }),
        ("hurry", twenty48(4), u32::MAX, Settings { hurry: true, max_moves: Some(15), ..usual }),
    ]
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/rules").join(name)
}

fn is_of_todays_rules(log: &Log) -> bool {
    matches!(&log.header, Entry::Run { settings, .. } if settings["rules"] == RULES_REVISION)
}

#[test]
fn the_rules_change_only_with_their_revision() {
    let reader = Reader::new().unwrap();
    for (name, ..) in samples() {
        let log = Log::open(&folder(name)).unwrap();
        assert!(is_of_todays_rules(&log), "{name} is of another revision: run `{RENEW}`");
        let findings = replay(&log, &reader);
        let difference = findings.difference;
        assert!(difference.is_none(), "{name}: {difference:?}: raise RULES_REVISION, and run `{RENEW}`");
        assert!(findings.moves > 0 && !findings.unchecked.contains_key(&Unchecked::Actions), "{name}");
    }
}

/// A sample of today's revision is kept, so that this cannot hide a change of the rules.
#[test]
#[ignore = "writes the samples"]
fn write_samples() {
    let reader = Reader::new().unwrap();
    for (name, phone, hidden_from, settings) in samples() {
        let folder = folder(name);
        if Log::open(&folder).is_ok_and(|log| is_of_todays_rules(&log)) {
            continue;
        }
        let _ = std::fs::remove_dir_all(&folder);
        let mut phone = Unreliable { phone, captures: 0, sends: 0, hidden_from };
        let logged = RunSettings::new(&settings, &phone, 1);
        let mut journal =
            Journal::create(Some(&folder), "simulated", Frames::None, &logged, ToString::to_string).unwrap();
        let agent = Agent::new(&mut phone, &reader).with_settings(settings).with_seed(1);
        agent.with_clock(Clock::fake()).play_with_events(|event| journal.record(event));
        journal.finish().unwrap();
        let findings = replay(&Log::open(&folder).unwrap(), &reader);
        assert!(findings.difference.is_none(), "{name}: the log lacks something that the rules use: {findings:?}");
    }
}
