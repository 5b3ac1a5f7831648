//! Whole games over adb, and profiles.

use serde_json::json;
use tilepilot::device::SimulatedPhone;
use tilepilot::games::Controls;

use crate::adb_server::attach;
use crate::android::{Android, HARDEST};
use crate::support::{Sandbox, image, puzzle};

fn showing(game: SimulatedPhone) -> [Android; 1] {
    [Android { game, ..Android::default() }]
}

#[test]
fn the_hardest_3x3_takes_31_moves_in_few_calls() {
    let (sandbox, server) = attach(showing(puzzle(HARDEST)));
    let result = sandbox.run("play --json -v").ends(0, &["capture", "think"]).last();
    assert_eq!(
        (&result["outcome"], &result["moves"], &result["controls"]),
        (&"solved".into(), &31.into(), &"tap".into())
    );
    let phone = server.phone(0);
    let taps_per_call: Vec<usize> =
        phone.scripts.iter().map(|script| script.matches("input tap").count()).filter(|&taps| taps > 0).collect();
    assert!(
        phone.is_solved() && phone.inputs <= 32 && taps_per_call.iter().all(|&taps| taps <= 8),
        "{taps_per_call:?}"
    );
    assert!(phone.scripts.iter().any(|script| script.contains("tail -c")), "only the board's rows are fetched");
}

#[test]
fn some_endings_need_no_touch() {
    for (board, options, code, outcome) in [
        (HARDEST, "--dry-run", 0, "dry_run"),
        (HARDEST, "--max-moves 0", 0, "max_moves"),
        ("1 2 3/4 5 6/7 8 0", "--patience 1", 1, "not_started"),
        ("1 2 3/4 5 6/8 7 0", "--patience 5", 1, "unsolvable"),
        (HARDEST, "--game 2048 --patience 0", 1, "no_board"),
    ] {
        let (sandbox, server) = attach(showing(puzzle(board)));
        assert_eq!(sandbox.run(&format!("play --json {options}")).ends(code, &[]).last()["outcome"], outcome);
        assert_eq!(server.phone(0).inputs, 0, "{options}");
    }
}

#[test]
fn a_game_that_ignores_its_controls_is_stuck() {
    let (sandbox, _) = attach(showing(puzzle(HARDEST).with_controls(Controls::Drag)));
    assert_eq!(
        sandbox.run("play --json --controls tap --patience 1").ends(1, &["--controls"]).last()["outcome"],
        "stuck"
    );
}

#[test]
fn it_plays_2048_to_the_end_and_restarts_only_when_asked() {
    let game = SimulatedPhone::twenty48("3x3".parse().unwrap(), 1).unwrap();
    let restart = game.restart_button();
    let (sandbox, server) = attach(showing(game));
    sandbox.run("play --games 2 --max-moves 1").ends(1, &["--button restart", "1 of 2 games finished"]);
    let lines = sandbox
        .run(&format!("play --json --strategy random --seed 1 --games 2 --button restart={restart}"))
        .ends(0, &["2 of 2 games", "pressed the button at"])
        .lines();
    assert!(
        lines.len() == 2 && lines.iter().all(|line| line["outcome"] == "game_over" && line["score"].as_u64() > Some(0))
    );
    let phone = server.phone(0);
    assert_eq!(
        (lines[1]["best_tile"].as_u64(), phone.inputs_off_board),
        (Some(phone.game.board().highest().into()), 1)
    );
}

#[test]
fn a_profile_is_picked_by_its_screen_and_play_never_writes_it() {
    let (sandbox, _) = attach(showing(puzzle("5 1 6 4/10 0 2 3/9 14 15 8/7 13 12 11").with_controls(Controls::Lines)));
    sandbox.run("calibrate --name 我的 --bounds 20,330,520,790 --grid 4x4").ends(0, &["9  14  15"]);
    sandbox.run("profiles").ends(0, &["我的: sliding, 4x4, 540x1080, com.game/com.game.Main", "qq-huarongdao"]);
    let calibrated = sandbox.text("home/profiles/我的.json");
    let has_learned = || sandbox.run("profiles show 我的").out.contains("learned in play: the controls are lines");
    sandbox.run("play --dry-run").ends(0, &["using the profile 我的"]);
    assert!(!has_learned());
    sandbox.run("play --metric lines --max-moves 12").ends(0, &["using the profile 我的"]);
    assert!(has_learned());
    sandbox.run("play --all").ends(0, &["using the profile 我的", "solved"]);
    assert_eq!(sandbox.text("home/profiles/我的.json"), calibrated);
    sandbox.run("calibrate --name 我的").ends(0, &[]);
    assert!(!has_learned());
    sandbox.run("profiles remove 我的").ends(0, &[]);
    sandbox.run("play --profile 我的").ends(2, &["no such profile", "qq-huarongdao"]);
}

#[test]
fn another_game_in_the_same_app_gets_nothing_from_a_profile() {
    let (sandbox, _) = attach(showing(puzzle(HARDEST)));
    let mut other = image(&puzzle(HARDEST).screenshot().unwrap());
    for y in (100..300).chain(860..960) {
        (0..540).for_each(|x| other.put_pixel(x, y, [if (x / 40 + y / 30) % 5 == 0 { 90 } else { 250 }; 3].into()));
    }
    other.save(sandbox.path("other.png")).unwrap();
    let old =
        r#"{"app": "com.game/com.game.Main", "screen": [540, 1080], "bounds": [30, 320, 510, 800], "goal": "snake"}"#;
    sandbox.write("home/profiles/old.json", old);
    sandbox.write("home/profiles/other.json", old);
    sandbox.run("calibrate --name other --image other.png").ends(0, &[]);
    let listed = sandbox.run("profiles").out;
    assert!(listed.contains("old: 540x1080, com.game/com.game.Main, used only with --profile"), "{listed}");
    assert!(listed.contains("other: sliding, 3x3, 540x1080, com.game/com.game.Main\n"), "{listed}");

    let goal = |options: &str| sandbox.run(&format!("play --dry-run --json{options}")).last()["goal"].clone();
    assert_eq!([goal(""), goal(" --profile old")], ["classic", "snake"]);
    sandbox.run("calibrate --name old --profile old").ends(0, &["old.json.bak"]);
    assert_eq!(goal(""), "snake");
}

#[test]
fn a_stored_profile_of_the_third_format_still_recognises_its_game() {
    let (sandbox, _) = attach(showing(puzzle(HARDEST)));
    sandbox.write("home/profiles/third.json", include_bytes!("../formats/profile-3.json"));
    let result = sandbox.run("play --dry-run --json --goal classic").ends(0, &["using the profile third"]).last();
    assert_eq!(result["outcome"], "dry_run");
    sandbox.run("profiles show third").ends(0, &[r#"{"restart":[270,915],"next":"下一关"}"#, "snake"]);
}

#[test]
fn a_profile_for_another_screen_is_scaled_or_refused() {
    let (sandbox, server) = attach([Android::default()]);
    sandbox.write("wide.json", r#"{"screen": [1080, 1920], "bounds": [60, 640, 1020, 1600]}"#);
    sandbox.run("play --profile wide.json").ends(2, &["another shape"]);
    sandbox.run("play --profile qq-huarongdao").ends(2, &["does not fit"]);
    assert_eq!(server.phone(0).inputs, 0);
    let double = r#"{"screen": [1080, 2160], "bounds": [60, 640, 1020, 1600], "grid": "3x3"}"#;
    sandbox.write(
        "double.json",
        format!("\u{feff}{double}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    sandbox.run("play --profile double.json").ends(0, &["solved"]);
}

#[test]
fn the_demo_plays_both_games() {
    let sandbox = Sandbox::new();
    sandbox.run("demo --seed 1").ends(0, &["the fewest possible", "solved: 20 moves"]);
    assert_eq!(sandbox.run("demo 2048 --seed 1 --until 64 --json").ends(0, &[]).last()["best_tile"], 64);
    assert_eq!(sandbox.run("demo --grid 3x4 --goal snake --games 2 --json").ends(0, &[]).lines().len(), 2);
    let delayed = sandbox.run("demo --seed 1 --max-moves 3 --delay 100-120 --json").last();
    assert!(delayed["moves"] == 3 && delayed["seconds"].as_f64() >= Some(0.3), "{delayed}");
}

#[test]
fn games_are_tries_at_a_tile_or_fill_the_time() {
    let sandbox = Sandbox::new();
    let tries = sandbox.run("demo 2048 --seed 1 --games 3 --until 32 --json").ends(0, &["reached 32 on try 1"]);
    assert_eq!((tries.lines().len(), &tries.last()["outcome"]), (1, &json!("reached")));
    sandbox.run("demo 2048 --games 2 --max-moves 3").ends(0, &["2048 was not reached; 2 of 2 games finished: 6 moves"]);
    let timed = sandbox.run("demo 2048 --games 0 --for 2s --delay 50 --json").ends(0, &["0 games finished"]).last();
    assert!(timed["outcome"] == "time_up" && timed["moves"].as_u64() < Some(42), "{timed}");
}

#[test]
fn a_stopped_2048_carries_its_score_on() {
    let (sandbox, server) = attach(showing(SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap()));
    let score = |options: &str| sandbox.run(&format!("play --json {options}")).ends(0, &[]).last()["score"].as_u64();
    let first = score("--max-moves 12");
    assert!(first > Some(0));
    assert_eq!(score("--dry-run"), first);
    assert!(score("--max-moves 5") > first);
    server.phone(0).game = SimulatedPhone::twenty48("4x4".parse().unwrap(), 2).unwrap();
    assert_eq!(score("--dry-run"), Some(0));
}

#[test]
fn events_let_a_script_follow_the_game() {
    let (sandbox, server) = attach(showing(puzzle("1 2 3/4 0 6/7 5 8")));
    assert_eq!(sandbox.run("play --events").ends(2, &["add --json"]).out, "");
    let lines = sandbox.run("play --json --events").ends(0, &[]).lines();
    let of_kind = |kind: &'static str| lines.iter().filter(move |line| line["event"] == kind);
    assert_eq!(of_kind("look").next().unwrap()["cells"], json!([[1, 2, 3], [4, 0, 6], [7, 5, 8]]));
    assert_eq!(of_kind("plan").next().unwrap()["moves"], "UL");
    let gestures: usize = of_kind("touch").map(|line| line["gestures"].as_array().unwrap().len()).sum();
    assert_eq!((gestures, server.phone(0).inputs), (2, 2));
    let (result, events) = lines.split_last().unwrap();
    assert!(result["outcome"] == "solved" && result["event"].is_null());
    assert!(events.iter().map(|line| line["seconds"].as_f64().unwrap()).is_sorted());
}

#[test]
fn a_phone_with_no_recorder_is_played_by_captures() {
    let (sandbox, server) = attach(showing(SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap()));
    sandbox.run("play --capture stream --max-moves 12 --strategy monotonic").ends(0, &["12 moves"]);
    assert_eq!(server.phone(0).scripts.iter().filter(|script| script.contains("screenrecord")).count(), 1);
}
