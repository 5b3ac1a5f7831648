//! Whole games over adb, and profiles.

use tilepilot::device::SimulatedPhone;
use tilepilot::games::Controls;

use crate::adb_server::attach;
use crate::android::{Android, HARDEST};
use crate::support::{Sandbox, puzzle};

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
        ("1 2 3/4 5 6/7 8 0", "--patience 5", 0, "solved"),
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
    sandbox.run("play --games 2 --max-moves 1").ends(1, &["--button restart"]);
    let lines = sandbox
        .run(&format!("play --json --strategy random --seed 1 --games 2 --button restart={restart}"))
        .ends(0, &["2 of 2 games"])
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
fn a_profile_is_picked_by_its_app_and_keeps_the_controls_learned() {
    let (sandbox, _) = attach(showing(puzzle("5 1 6 4/10 0 2 3/9 14 15 8/7 13 12 11").with_controls(Controls::Lines)));
    sandbox.run("calibrate --name 我的 --bounds 20,330,520,790 --grid 4x4").ends(0, &["9  14  15"]);
    sandbox.run("profiles").ends(0, &["我的: sliding, 4x4, 540x1080, com.game/com.game.Main", "qq-huarongdao"]);
    sandbox.run("play").ends(0, &["using the profile 我的", "solved"]);
    sandbox.run("profiles show 我的").ends(0, &["\"controls\": \"lines\""]);
    sandbox.run("profiles remove 我的").ends(0, &[]);
    sandbox.run("play --profile 我的").ends(2, &["no such profile", "qq-huarongdao"]);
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
fn a_phone_with_no_recorder_is_played_by_captures() {
    let (sandbox, server) = attach(showing(SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap()));
    sandbox.run("play --capture stream --max-moves 12 --strategy monotonic").ends(0, &["12 moves"]);
    assert_eq!(server.phone(0).scripts.iter().filter(|script| script.contains("screenrecord")).count(), 1);
}
