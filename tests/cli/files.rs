//! `read`, `calibrate --image` and `train`.

use serde_json::json;
use tilepilot::Screenshot;

use crate::support::{Ran, Sandbox, png};

const BOARD: &str = "1 2 3/4 0 6/7 5 8";

#[test]
fn a_batch_goes_on_past_bad_files_and_ends_with_the_worst_code() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("good.jpg", BOARD);
    sandbox.write("blank.png", png(&Screenshot::from_rgb(9, 9, vec![200; 243]).unwrap()));
    sandbox.write("text.png", "hello");
    let lines = sandbox
        .run("read --json text.png missing.png blank.png good.jpg")
        .ends(2, &["not an image", "calibrate"])
        .lines();
    assert!(lines[..3].iter().all(|line| line["game"].is_null() && line["error"].is_string()));
    assert_eq!(lines[3]["cells"], json!([[1, 2, 3], [4, 0, 6], [7, 5, 8]]));
    sandbox.run("read blank.png good.jpg").ends(1, &[]);
    sandbox.feed("read -", &std::fs::read(sandbox.path("good.jpg")).unwrap()).ends(0, &["4  .  6"]);
}

#[test]
fn pictures_are_saved_but_never_over_the_screenshot() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", BOARD);
    sandbox.run("read a.png --overlay seen.jpg --debug stages").ends(0, &[]);
    assert_eq!(image::open(sandbox.path("seen.jpg")).unwrap().height(), 1080);
    assert!(sandbox.path("stages/01-finder.png").exists() && sandbox.path("stages/04-ink.png").exists());
    sandbox.run("read a.png --overlay ./a.png").ends(2, &["would replace"]);
}

#[test]
fn bad_options_are_explained() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", BOARD);
    sandbox.run("read a.png --grid 11x11").ends(2, &["10x10"]);
    sandbox.run("read a.png --grid 4x4 --bounds 30,320,510,800").ends(1, &["3x3"]);
    sandbox.run("read a.png --bounds 600,0,900,300").ends(1, &["off the screen"]);
    sandbox.run("read a.png --ocr-model a.png").ends(2, &["model"]);
    let ours = sandbox
        .command("read a.png --ocr-model")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/models/digits.onnx"))
        .output();
    Ran::from(ours.unwrap()).ends(0, &["4  .  6"]);
}

#[test]
fn calibrating_again_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", BOARD);
    sandbox.write("p.json", "{ my notes");
    sandbox.run("calibrate --image a.png --name p.json --button restart=270,915").ends(0, &["p.json.bak"]);
    sandbox.run("calibrate --image a.png --name p.json --controls drag").ends(0, &[]);
    assert!(sandbox.text("p.json").contains("\"restart\":[270,915]") && sandbox.text("p.json.bak") == "{ my notes");
    sandbox.run("read a.png --profile p.json").ends(0, &["4  .  6"]);
    sandbox.run("calibrate --image a.png --button restart=9000,9").ends(2, &["off this"]);
}

#[test]
fn calibrating_again_replaces_wrong_faces() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", BOARD);
    sandbox.run("calibrate --image a.png --name p.json --cells 213/406/758").ends(0, &[]);
    sandbox.run("read a.png --profile p.json").ends(0, &["2  1  3"]);
    sandbox.run("calibrate --image a.png --name p.json").ends(0, &["1  2  3", "p.json.bak"]);
    sandbox.run("read a.png --profile p.json").ends(0, &["1  2  3"]);
    assert!(sandbox.text("p.json.bak").contains("faces") && !sandbox.text("p.json").contains("faces"));
}

#[test]
fn training_resumes_from_the_first_format_and_writes_weights_that_play() {
    let (sandbox, board) = (Sandbox::new(), "2+2+0+0/0+0+0+0/0+0+0+0/0+0+0+4");
    sandbox.write("old.weights", include_bytes!("../formats/weights-1"));
    sandbox.run(&format!("solve {board} --weights old.weights")).ends(0, &[]);
    sandbox.run("train --moves 1k -o old.weights").ends(2, &["overwritten"]);
    sandbox.write("new.weights.checkpoint", include_bytes!("../formats/checkpoint-1"));
    let curve = sandbox.run("train --moves 2k -o new.weights --json").ends(0, &[]).lines();
    assert_eq!(curve.last().unwrap()["moves"], 2000);
    sandbox.run(&format!("solve {board} --weights new.weights")).ends(0, &[]);
    sandbox.run(&format!("solve {board} --weights new.weights.checkpoint")).ends(2, &["not the right kind"]);
}

#[test]
fn the_second_format_of_profiles_still_reads_its_faces() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", "1 2 3/4 5 6/7 0 8");
    sandbox.write("p.json", include_bytes!("../formats/profile-2.json"));
    // It was made with `--cells` that call each tile by another number.
    let reading = sandbox.run("read a.png --profile p.json --json").ends(0, &[]).last();
    assert_eq!(reading["cells"], json!([[8, 7, 6], [5, 4, 3], [2, 0, 1]]));
}
