//! Finding and choosing phones.

use serde_json::json;
use tilepilot::device::SimulatedPhone;
use tilepilot::games::sliding::Goal;

use crate::adb_server::attach;
use crate::android::{Android, Mishap};

fn named(serial: &str, state: &'static str) -> Android {
    Android { serial: serial.to_owned(), state, ..Android::default() }
}

#[test]
fn each_state_has_its_remedy() {
    let states = ["device", "unauthorized", "offline", "authorizing", "no permissions (missing udev rules?)"];
    let (sandbox, _) = attach(states.map(|state| named(&format!("adb-{} (2)", &state[..2]), state)));
    sandbox.run("devices").ends(0, &["adb-de (2): ready", "accept its USB debugging prompt", "again", "wait"]);
    sandbox.run("play --serial adb-un+(2)").ends(3, &["accept its USB debugging prompt"]);
}

/// A program with a static glibc can crash on this.
#[test]
fn the_server_may_be_given_by_a_host_name() {
    let (mut sandbox, _) = attach([Android::default()]);
    for (_, address) in &mut sandbox.variables {
        *address = address.replace("127.0.0.1", "localhost");
    }
    sandbox.run("devices").ends(0, &["ready"]);
}

#[test]
fn with_no_phone_it_says_what_to_do() {
    let (sandbox, _) = attach([]);
    assert_eq!(sandbox.run("play --json").ends(3, &["USB debugging", "demo"]).last()["outcome"], "device_error");
    sandbox.run("devices").ends(1, &["no phone"]);
    sandbox.run("doctor").ends(3, &["no phone"]);
}

#[test]
fn among_several_phones_it_never_guesses() {
    let (mut sandbox, server) = attach([named("one", "device"), named("two; reboot", "device")]);
    sandbox.run("play").ends(3, &["one", "two; reboot", "--serial"]);
    sandbox.run("play --serial three").ends(3, &["\"three\"", "one"]);
    sandbox.variables.push(("ANDROID_SERIAL", "two; reboot".to_owned()));
    sandbox.run("play").ends(0, &["solved"]);
    assert!(server.phone(0).inputs == 0 && server.phone(1).is_solved());
    assert!(server.phone(1).scripts.iter().all(|script| !script.contains("reboot")));
}

#[test]
fn one_phone_listed_twice_is_played_once_by_cable() {
    for command in ["play --json", "play --all --json"] {
        let (sandbox, server) = attach(
            ["10.0.0.2:5555", "R58M"].map(|serial| Android { boot_id: Some("same"), ..named(serial, "device") }),
        );
        assert_eq!(sandbox.run(command).ends(0, &[]).lines().len(), 1);
        assert!(server.phone(0).inputs == 0 && server.phone(1).is_solved());
    }
}

#[test]
fn two_phones_with_one_serial_are_two() {
    let (sandbox, server) =
        attach(["a", "b"].map(|boot_id| Android { boot_id: Some(boot_id), ..named("0123", "device") }));
    sandbox.run("play").ends(3, &["0123#10", "0123#11"]);
    sandbox.run("play --serial 0123#11").ends(0, &["solved"]);
    assert!(server.phone(0).inputs == 0 && server.phone(1).is_solved());
}

#[test]
fn a_report_names_no_serial_and_no_app() {
    let (sandbox, _) = attach([named("R58M", "device")]);
    sandbox.run("doctor --report phone.json").ends(0, &[]);
    let text = sandbox.text("phone.json");
    assert!(text.contains("Android 14") && text.contains("mCurrentFocus") && text.contains("gzip"), "{text}");
    assert!(!text.contains("R58M") && !text.contains("com.game"), "{text}");
}

#[test]
fn a_phone_on_wifi_is_paired_and_connected() {
    let (sandbox, server) = attach([named("cabled", "device"), named("127.0.0.1:41000", "")]);
    sandbox.run("devices --pair 127.0.0.1:37000 --code 000000").ends(3, &["pairing code"]);
    sandbox.run("devices --pair 127.0.0.1:37000 --code 292929").ends(3, &["too old"]);
    sandbox.run("devices --pair 127.0.0.1:37000 --code 123456").ends(0, &["paired"]);
    sandbox.run("play --connect 127.0.0.1:37000").ends(3, &["Wireless debugging"]);
    sandbox.run("play --connect 127.0.0.1:41000").ends(0, &["solved"]);
    assert!(server.phone(1).is_solved());
}

#[test]
fn doctor_checks_each_link_and_touches_nothing() {
    let locked = Some((0, Mishap::Front("mShowingLockscreen=true"), u32::MAX));
    let ailing = Android { mishap: locked, input_refusal: Some(("INJECT_EVENTS", 255)), ..named("ailing", "device") };
    let (sandbox, server) = attach([named("well", "device"), ailing]);
    let checks = |serial: &str, code| {
        let lines = sandbox.run(&format!("doctor --json --serial {serial}")).ends(code, &[]).lines();
        lines[..6].iter().map(|line| json!([line["check"], line["ok"]])).collect::<Vec<_>>()
    };
    let expected = |is_well| {
        json!([
            ["adb", true],
            ["phone", true],
            ["screen", is_well],
            ["capture", true],
            ["input", is_well],
            ["board", true]
        ])
    };
    assert_eq!(json!(checks("well", 0)), expected(true));
    assert_eq!(json!(checks("ailing", 3)), expected(false));
    assert_eq!(server.phone(0).inputs, 0);
}

#[test]
fn twenty_phones_play_at_once_whatever_happens_to_others() {
    let game = |seed| SimulatedPhone::shuffled("3x3".parse().unwrap(), &Goal::Classic, seed).unwrap();
    let well = (0..20).map(|seed| Android { game: game(seed), ..named(&format!("../farm {seed}"), "device") });
    let refusing = Android { input_refusal: Some(("Killed", 137)), ..named("refusing", "device") };
    let (sandbox, server) = attach(well.chain([refusing, named("asking", "unauthorized")]));
    let lines = sandbox.run("play --all --json --log runs --patience 120").ends(3, &[]).lines();
    let count =
        |outcome: &str| lines.iter().filter(|line| line["outcome"] == outcome && line["serial"].is_string()).count();
    assert_eq!((count("solved"), count("device_error")), (20, 2));
    assert!((0..20).all(|index| server.phone(index).is_solved()));
    assert_eq!(sandbox.run("replay runs --json").ends(0, &[]).lines().len(), 21);
}
