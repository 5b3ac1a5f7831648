//! The virtual touch screen and the stream.

use serde_json::Value;

use crate::adb_server::attach;
use crate::android::{Android, HARDEST, Uinput};
use crate::support::{puzzle, wait_until};

/// The moves that `HARDEST` takes.
const MOVES: usize = 31;

fn with(uinput: Uinput) -> Android {
    Android { game: puzzle(HARDEST), uinput, ..Android::default() }
}

/// Solves the puzzle, and gives how many touches went to the virtual screen.
#[track_caller]
fn fingers(uinput: Uinput, input: &str) -> usize {
    let (sandbox, server) = attach([with(uinput)]);
    sandbox.run(&format!("play --controls tap --input {input}")).ends(0, &["solved"]);
    sandbox.run("replay last").ends(0, &["as logged"]);
    wait_until("the virtual screen has gone", || server.phone(0).virtual_screen.is_none());
    let phone = server.phone(0);
    assert!(phone.is_solved() && phone.inputs == MOVES);
    phone.fingers
}

#[test]
fn a_virtual_screen_takes_over_once_input_has_made_a_move() {
    assert!((MOVES / 2..MOVES).contains(&fingers(Uinput::Works, "auto")));
}

#[test]
fn one_that_makes_no_move_gets_only_its_two_trials() {
    assert_eq!(fingers(Uinput::Deaf, "auto"), 2);
}

#[test]
fn one_that_might_miss_gets_none() {
    assert_eq!(fingers(Uinput::Turned, "auto"), 0);
}

#[test]
fn the_user_can_choose_either_way() {
    assert_eq!([fingers(Uinput::Works, "shell"), fingers(Uinput::Works, "virtual")], [0, MOVES]);
    let (sandbox, server) = attach([with(Uinput::Missing)]);
    sandbox.run("play --input virtual").ends(3, &["Android 12", "not found", "--input auto"]);
    assert_eq!(server.phone(0).inputs, 0);
}

#[test]
fn it_is_no_way_round_a_phone_that_refuses_input() {
    for input in ["auto", "virtual"] {
        let (sandbox, server) =
            attach([Android { input_refusal: Some(("INJECT_EVENTS", 255)), ..with(Uinput::Works) }]);
        sandbox.run(&format!("play --input {input}")).ends(3, &["Security settings"]);
        assert_eq!(server.phone(0).fingers, 0);
    }
}

#[test]
fn a_recorder_that_is_cut_off_is_started_again_and_not_held_against_the_phone() {
    let (sandbox, server) = attach([Android { has_brief_recorder: true, ..with(Uinput::Missing) }]);
    sandbox.run("play --capture stream").ends(0, &["solved"]);
    assert!(server.phone(0).scripts.iter().filter(|script| script.contains("screenrecord")).count() > 1);
    let remembered: Value = serde_json::from_str(&sandbox.text("home/cache/capture-phone.json")).unwrap();
    assert_eq!(remembered["stream"], Value::Null);
}

#[test]
fn doctor_reports_on_both_and_touches_nothing() {
    let report = |phone| {
        let (sandbox, server) = attach([phone]);
        sandbox.run("doctor --report phone.json").ends(0, &["stream", "virtual"]);
        wait_until("the virtual screen has gone", || server.phone(0).virtual_screen.is_none());
        assert_eq!(server.phone(0).inputs, 0);
        serde_json::from_str::<Value>(&sandbox.text("phone.json")).unwrap()
    };
    let good = report(Android { has_brief_recorder: true, ..with(Uinput::Works) });
    assert!(good["stream"]["agrees"] == true && good["virtual"]["ready_ms"].is_u64(), "{good}");
    let bare = report(with(Uinput::Missing));
    for part in ["stream", "virtual"] {
        assert!(bare[part]["error"].as_str().unwrap().contains("not found"), "{bare}");
    }
}
