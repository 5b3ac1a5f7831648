//! Logs and their replay.

use std::fs::File;
use std::time::{Duration, SystemTime};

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
        .ends(1, &["step 2 differs", "tap 1,2", "swipe 269,"]);
    replay_edited(|header, _| header["settings"]["max_moves"] = json!(3))
        .ends(1, &["step 4 differs", "the game goes on", "move limit"]);
}

#[test]
fn a_run_played_by_older_rules_says_that_its_gestures_were_not_checked() {
    let ran = replay_edited(|header, touch| {
        header["settings"]["rules"] = json!(1);
        touch["gestures"] = json!(["tap 1,2"]);
    });
    ran.ends(0, &["7 frames read again", "6 moves", "not checked: the gestures and endings"]);
}

/// A run whose tiles are known by their images, as those of a picture are.
fn logged_image_run() -> Sandbox {
    let (sandbox, _) = attach([Android::default()]);
    sandbox.run("play --log run --cells 4+1+3/7+2+6/0+5+8 --delay 1").ends(0, &[]);
    sandbox
}

/// Makes the log one of an earlier release, which has no settings and no checksums.
fn make_old(sandbox: &Sandbox, run: &str) {
    let mut text = String::new();
    for mut entry in entries(sandbox, run) {
        entry.as_object_mut().unwrap().retain(|key, _| !["settings", "checksum", "total"].contains(&key.as_str()));
        text += &format!("{entry}\n");
    }
    sandbox.write(&format!("{run}/run.jsonl"), text);
}

#[test]
fn tiles_that_are_images_are_read_again() {
    let sandbox = logged_image_run();
    make_old(&sandbox, "run");
    let result = sandbox.run("replay run --json").ends(0, &[]).last();
    assert!(result["frames"].as_u64() > Some(6), "{result}");
    assert_eq!(result["unchecked"][1], json!({"part": "tile_numbers", "count": 1}));
    std::fs::copy(sandbox.path("run/000004.png"), sandbox.path("run/000003.png")).unwrap();
    sandbox.run("replay run").ends(1, &["reads differently"]);
}

#[test]
fn a_black_damaged_or_deleted_frame_is_never_the_same() {
    let sandbox = logged_image_run();
    let frame = sandbox.path("run/000001.png");
    let differs = |words| assert_eq!(sandbox.run("replay run --json").ends(1, &[words]).last()["same"], false);
    let mut image = image::open(&frame).unwrap().into_rgb8();
    image.get_pixel_mut(0, 0).0[0] ^= 1;
    image.save(&frame).unwrap();
    differs("has been changed");
    make_old(&sandbox, "run");
    image.fill(0);
    image.save(&frame).unwrap();
    differs("is black");
    sandbox.write("run/000001.png", "no image");
    differs("missing or damaged");
    std::fs::remove_file(&frame).unwrap();
    differs("missing or damaged");
}

#[test]
fn refused_frames_are_read_again() {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/run-1")).unwrap().flatten() {
        sandbox.write(&format!("run/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    std::fs::copy(sandbox.path("run/000001.png"), sandbox.path("run/000003.png")).unwrap();
    let result = sandbox.run("replay run --json").ends(0, &[]).last();
    assert_eq!([&result["refused_frames"], &result["readable"]["step"]], [4, 3]);
    assert_eq!(result["readable"]["cells"], json!([[0, 3], [2, 1]]));
    std::fs::remove_file(sandbox.path("run/000004.png")).unwrap();
    sandbox.run("replay run").ends(1, &["step 4 differs"]);
}

#[test]
fn a_replay_that_could_check_nothing_does_not_say_same() {
    let sandbox = Sandbox::new();
    sandbox.run("demo 2048 --seed 1 --max-moves 3 --strategy monotonic --log run --log-frames none").ends(0, &[]);
    sandbox.run("replay run").ends(0, &["as logged", "not checked: boards with no stored frame: 4"]);
    make_old(&sandbox, "run");
    assert_eq!(sandbox.run("replay run --json").ends(0, &[]).last()["same"], Value::Null);
}

#[test]
fn moves_that_a_dialog_hid_are_counted_as_in_play() {
    let sandbox = logged_demo();
    make_old(&sandbox, "记录");
    let mut entries = entries(&sandbox, "记录");
    entries.remove(entries.iter().rposition(|entry| entry["type"] == "move").unwrap());
    sandbox.write("记录/run.jsonl", entries.iter().map(|entry| format!("{entry}\n")).collect::<String>());
    assert_eq!(sandbox.run("replay 记录 --json").ends(0, &[]).last()["moves"], 6);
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
fn a_whole_screen_is_stored_only_when_asked_for() {
    for (frames, stored) in [("board", 0), ("whole", 1)] {
        let (sandbox, _) = attach([Android::default()]);
        // The grid is read, and is no board of that game.
        sandbox.run(&format!("play --log run --game 2048 --patience 1 --log-frames {frames}")).ends(1, &[]);
        let looks = entries(&sandbox, "run").into_iter().filter(|entry| entry["type"] == "look");
        let has_frame: Vec<bool> = looks.map(|look| !look["frame"].is_null()).collect();
        assert_eq!(has_frame.iter().filter(|has_frame| **has_frame).count(), stored, "{has_frame:?}");
    }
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
fn runs_are_listed_and_replayed_by_name() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("runs --json").ends(0, &["no run"]).out.is_empty());
    sandbox.run("demo --seed 1 --games 2").ends(0, &[]);
    sandbox.run("demo 2048 --seed 1 --max-moves 3 --strategy monotonic").ends(0, &[]);
    let runs = sandbox.run("runs --json").ends(0, &[]).lines();
    let facts: Value = runs.iter().map(|run| json!([run["game"], run["games"], run["outcome"]])).collect();
    assert_eq!(facts, json!([["sliding", 2, "solved"], ["2048", 1, "max_moves"]]));
    let name = runs[0]["name"].as_str().unwrap();
    assert_eq!(sandbox.run(&format!("replay {name} --json")).ends(0, &[]).last()["moves"], runs[0]["moves"]);
    sandbox.run("runs").ends(0, &[&format!("{name}: sliding puzzle, 2 games, solved")]);

    let journal = format!("home/runs/{name}/run.jsonl");
    let text = sandbox.text(&journal);
    sandbox.write(&journal, &text[..text.len() - 30]);
    sandbox.run("runs").ends(0, &["killed or still going"]);
    sandbox.write(&journal, "{}\n{}");
    assert_eq!(sandbox.run("runs --json").ends(2, &["line 1 is damaged"]).lines().len(), 2);
    sandbox.run("runs missing").ends(2, &["missing"]);
}

#[test]
fn an_old_run_is_announced_before_it_is_deleted() {
    let sandbox = Sandbox::new();
    let backdate = |name: &str| {
        let file = File::options().write(true).open(sandbox.path(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(2 * 24 * 3600)).unwrap();
    };
    sandbox.write("home/runs/1/run.jsonl", r#"{"type":"run","version":1,"started":"","device":""}"#);
    backdate("home/runs/1/run.jsonl");
    File::create(sandbox.path("home/runs/1/000001.png")).unwrap().set_len(1100 << 20).unwrap();
    sandbox.run("demo --dry-run").ends(0, &["will be deleted after a day"]);
    sandbox.run("runs").ends(0, &["to be deleted"]);
    backdate("home/runs/1/expires");
    sandbox.run("demo --dry-run").ends(0, &["deleted 1 and"]);
    assert!(!sandbox.path("home/runs/1").exists());
}

#[test]
fn a_failure_is_told_in_the_language_of_the_replay() {
    let (sandbox, _) = attach([Android { game: puzzle("2 1 3/4 5 6/7 8 0"), ..Android::default() }]);
    sandbox.run("play --log run").ends(1, &[]);
    let told = sandbox.run("replay run --lang zh").ends(0, &["无解"]).out;
    assert!(!told.contains("the "), "{told}");
}

#[test]
fn a_device_error_is_told_in_the_language_of_the_replay() {
    for played_in in ["en", "zh"] {
        let (sandbox, _) = attach([Android { input_refusal: Some(("INJECT_EVENTS", 255)), ..Android::default() }]);
        sandbox.run(&format!("play --log run --lang {played_in}")).ends(3, &[]);
        sandbox.run("replay run --lang en").ends(0, &["the device failed: the phone refuses simulated touches"]);
        sandbox.run("replay run --lang zh").ends(0, &["设备故障：手机拒绝模拟点击"]);
    }
}

#[test]
fn a_failure_that_an_old_log_has_in_one_language_is_worded_from_its_cause() {
    let sandbox = Sandbox::new();
    let failed_touch = json!({"type": "touch", "at": 0, "touches": [], "gestures": [], "failed": true});
    let hidden = |obstacle: &str| json!({"type": "look", "obstacle": obstacle});
    for (last, outcome, english, chinese) in [
        (failed_touch, "device_error", "did not take a touch", "没有接受触摸"),
        (hidden("device_error"), "device_error", "no screenshot came", "没有收到截图"),
        (hidden("dark"), "no_board", "may forbid screenshots", "禁止截图"),
        (hidden("in_motion"), "stuck", "not paused", "没有暂停"),
        (hidden("in_motion"), "unsolvable", "--goal", "--goal"),
    ] {
        for (stored, language, expected) in
            [("出错了：请重试", "en", english), ("it failed (USB模拟点击)", "zh", chinese)]
        {
            let header = json!({"type": "run", "version": 1, "started": "", "device": ""});
            let end = json!({"type": "end", "outcome": outcome, "confirmed": false, "moves": 0, "seconds": 1, "error": stored});
            sandbox.write("run/run.jsonl", format!("{header}\n{last}\n{end}\n"));
            let told = sandbox.run(&format!("replay run --lang {language}")).ends(0, &[expected]).out;
            assert!(!told.contains(stored), "{told}");
        }
    }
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
