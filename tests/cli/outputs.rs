//! No command loses a file.

use crate::support::{Sandbox, png};

const BOARD: &str = "1 2 3/4 0 6/7 5 8";

#[test]
fn no_output_replaces_an_input() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("shot.png", BOARD);
    sandbox.run("demo --seed 1 --max-moves 2 --log run").ends(0, &[]);
    let inputs =
        || ["shot.png", "run/run.jsonl", "run/000001.png"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
    let before = inputs();
    for command in [
        "replay run --html run/run.jsonl",
        "replay run --gif ./run/../run/000001.png",
        "replay run --html both --gif ./both",
        "calibrate --image shot.png --name ./shot.png",
        "train --moves 1k -o w --checkpoint ./w",
    ] {
        sandbox.run(command).ends(2, &["would replace"]);
    }
    sandbox.write("shot.png.checkpoint", include_bytes!("../formats/checkpoint-1"));
    sandbox.run("train --moves 2k -o shot.png").ends(2, &["overwritten"]);
    sandbox.run("train -o run").ends(2, &["folder"]);
    sandbox.run("train -o w --checkpoint shot.png.checkpoint --start missing").ends(2, &["missing"]);
    assert!(inputs() == before);
}

#[test]
fn a_profile_keeps_what_another_does_not_say_and_a_newer_one_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", BOARD);
    sandbox.run("calibrate --image a.png --name k.json --button restart=270,915 --goal snake").ends(0, &[]);
    sandbox.write("other.json", r#"{"controls": "drag"}"#);
    sandbox.run("calibrate --image a.png --name k.json --profile other.json").ends(0, &["k.json.bak"]);
    assert!(["[270,915]", "snake", "drag"].iter().all(|kept| sandbox.text("k.json").contains(kept)));
    sandbox.write("new.json", r#"{"version": 99}"#);
    sandbox.run("calibrate --image a.png --name new.json").ends(2, &["upgrade"]);
    assert_eq!(sandbox.text("new.json"), r#"{"version": 99}"#);
}

#[test]
fn a_profile_whose_board_has_moved_is_named() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", BOARD);
    sandbox.write("p.json", r#"{"screen": [540, 1080], "bounds": [30, 100, 510, 580], "grid": "4x4"}"#);
    sandbox.run("read a.png --profile p.json").ends(0, &["4  .  6", "profile p.json"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_the_standard_output_is_written_through_and_ctrl_c_leaves_nothing() {
    use crate::support::{press_ctrl_c, wait_until};
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("/dev/stdout", sandbox.path("out.csv")).unwrap();
    sandbox.run("dataset --depth 1 -o out.csv").ends(0, &["depth,cell0,"]);
    assert!(sandbox.path("out.csv").is_symlink());

    let child = sandbox.command("dataset --grid 4x4 --depth 21 -o big/d.txt").spawn().unwrap();
    let sizes = || {
        std::fs::read_dir(sandbox.path("big")).into_iter().flatten().flatten().filter_map(|file| file.metadata().ok())
    };
    wait_until("the draft grows", || sizes().any(|file| file.len() > 0));
    press_ctrl_c(child).ends(130, &[]);
    assert_eq!(sizes().count(), 0);
}

#[test]
fn every_json_error_has_a_cause() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", BOARD);
    sandbox.write("blank.png", png(&tilepilot::Screenshot::from_rgb(9, 9, vec![200; 243]).unwrap()));
    for (command, cause) in [
        ("read blank.png", "no_grid"),
        ("read a.png --bounds 600,0,900,300", "off_screen"),
        ("read a.png --bounds 30,320,510,800 --grid 4x4", "wrong_grid"),
        ("read missing.png", "bad_file"),
        ("solve 123/456/870", "unsolvable"),
        ("solve 1+2+3/4+5", "bad_board"),
        ("solve 2+4/4+2", "game_over"),
        ("demo --until 64", "bad_input"),
        ("demo --bounds 600,0,900,300 --patience 0", "off_screen"),
        ("play", "device_error"),
        ("play --gamez", "usage"),
    ] {
        let result = sandbox.run(&format!("{command} --json")).last();
        assert!(result["error"].is_string() && result["cause"] == cause, "{command}: {result}");
    }
}

#[test]
fn a_usage_error_is_json_or_chinese_when_asked() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("play --games x --json").ends(2, &[]).last()["error"].as_str().unwrap().contains("--games"));
    for (options, advice) in [
        ("--for 8", "with its unit"),
        ("--for 0s", "with its unit"),
        ("--button again=Go", "restart, next or continue"),
        ("--button continue=看视频继续", "never pressed"),
        ("--button restart=Watch+Ad", "never pressed"),
    ] {
        sandbox.run(&format!("play {options}")).ends(2, &[advice]);
    }
    sandbox.run("play --gamez 2 --lang zh").ends(2, &["没有 --gamez", "想写 --game"]);
    sandbox.run("play --game chess --lang zh").ends(2, &["可以是：sliding, 2048"]);
    assert!(!sandbox.run("play --help --lang zh").out.contains("default"));
}
