//! Logs and their replay.

use serde_json::{Value, json};

use crate::adb_server::attach;
use crate::android::{Android, HARDEST, Mishap};
use crate::support::{Ran, Sandbox, puzzle};

fn logged_demo() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("demo 2048 --seed 1 --max-moves 6 --strategy monotonic --log 记录").ends(0, &[]);
    sandbox
}

fn entries(sandbox: &Sandbox, run: &str) -> Vec<Value> {
    sandbox.text(&format!("{run}/run.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_first_format_still_opens() {
    let ran = Sandbox::new()
        .command("replay --json")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/run-1"))
        .output();
    let result = Ran::from(ran.unwrap()).ends(0, &[]).last();
    assert!(result["moves"] == 4 && result["frames"].as_u64() >= Some(3), "{result}");
}

#[test]
fn replay_names_the_first_step_that_reads_differently() {
    let sandbox = logged_demo();
    assert_eq!(sandbox.run("replay 记录 --json").ends(0, &[]).last()["moves"], 6);
    std::fs::copy(sandbox.path("记录/000005.png"), sandbox.path("记录/000003.png")).unwrap();
    sandbox.run("replay 记录").ends(1, &["step 3 differs", "reads differently"]);
    let mut unheard = sandbox.command("replay 记录").spawn().unwrap();
    drop(unheard.stdout.take());
    assert_eq!(unheard.wait().unwrap().code(), Some(1));
    sandbox.run("replay 记录/missing.jsonl").ends(2, &["missing.jsonl"]);
}

/// Replays the demo's log after a change to its header and its second touch.
fn replay_edited(edit: impl Fn(&mut Value, &mut Value)) -> Ran {
    let sandbox = logged_demo();
    let mut entries = entries(&sandbox, "记录");
    let (header, rest) = entries.split_first_mut().unwrap();
    edit(header, rest.iter_mut().filter(|entry| entry["type"] == "touch").nth(1).unwrap());
    sandbox.write("记录/run.jsonl", entries.iter().map(|entry| format!("{entry}\r\n")).collect::<String>());
    sandbox.run("replay 记录")
}

#[test]
fn replay_names_the_first_gesture_that_differs() {
    replay_edited(|_, touch| touch["gestures"] = json!(["tap 1,2"]))
        .ends(1, &["step 2 differs", "tap 1,2", "swipe 270,"]);
    replay_edited(|header, _| header["settings"]["max_moves"] = json!(3)).ends(1, &["step 4 differs", "no gesture"]);
}

#[test]
fn a_run_played_by_older_rules_is_checked_move_by_move() {
    let ran = replay_edited(|header, touch| {
        header["settings"]["rules"] = json!(0);
        touch["touches"] = json!([]);
    });
    ran.ends(1, &["step 3 differs", "does not follow"]);
}

#[test]
fn a_killed_run_opens_and_a_newer_one_is_refused() {
    let sandbox = logged_demo();
    let text = sandbox.text("记录/run.jsonl");
    sandbox.write("记录/run.jsonl", &text[..text.len() - 30]);
    sandbox.run("replay 记录").ends(0, &["6 moves", "cut short"]);
    sandbox.write("记录/run.jsonl", text.replacen("\"version\":1", "\"version\":2", 1));
    sandbox.run("replay 记录").ends(2, &["upgrade"]);
}

#[test]
fn only_the_board_is_stored_and_never_another_app() {
    let chat = Mishap::Front("mCurrentFocus=Window{1 u0 com.chat/com.chat.Inbox}");
    let (sandbox, _) =
        attach([Android { game: puzzle(HARDEST), mishap: Some((5, chat, u32::MAX)), ..Android::default() }]);
    sandbox.run("play --log run --patience 0.5").ends(1, &[]);
    let looks: Vec<Value> = entries(&sandbox, "run").into_iter().filter(|entry| entry["type"] == "look").collect();
    assert!(looks.iter().any(|look| look["obstacle"] == "other_app"));
    for look in &looks {
        assert_eq!(look["frame"].is_null(), look["obstacle"] == "other_app", "{look}");
    }
    assert!(image::open(sandbox.path("run/000001.png")).unwrap().height() < 600);
}

#[test]
fn the_last_run_becomes_a_page_and_an_animation() {
    let sandbox = Sandbox::new();
    sandbox.run("replay last").ends(2, &["no run"]);
    sandbox.run("demo --seed 1 --max-moves 2").ends(0, &[]);
    sandbox.run("demo --seed 1").ends(0, &[]);
    sandbox.run("replay last --html run.html --gif run.gif").ends(0, &["20 moves"]);
    assert!(sandbox.text("run.html").contains("\"outcome\":\"solved\""));
    assert_eq!(image::open(sandbox.path("run.gif")).unwrap().width(), 320);
}

#[test]
fn plain_screenshots_are_replayed_in_natural_order() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("shots/shot10.png", "1 2 3/4 5 6/7 0 8");
    sandbox.screenshot("shots/shot2.PNG", "1 2 3/4 0 6/7 5 8");
    sandbox.write("shots/notes.txt", "");
    let lines = sandbox.run("replay shots --json").ends(0, &[]).lines();
    assert_eq!(lines.iter().map(|line| line["next"].as_str().unwrap()).collect::<String>(), "UL");
}
