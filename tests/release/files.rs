//! What each release stored still opens, whole.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

fn with_sample(arguments: &str, name: &str) -> Ran {
    let sample = format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"));
    Sandbox::new().command(arguments).arg(sample).output().unwrap().into()
}

#[test]
fn a_profile_keeps_every_field() {
    let shown = with_sample("profiles show --json", "profile-1.json").ends(0, &[]).last();
    let stored: Value = serde_json::from_str(include_str!("../formats/profile-1.json")).unwrap();
    for (key, value) in stored.as_object().unwrap().iter().filter(|(key, _)| *key != "version") {
        assert_eq!(&shown["profile"][key], value, "{key}");
    }
}

#[test]
fn a_run_replays_with_every_step() {
    for (name, steps, frames, moves) in [("run-1", 8, 4, 4), ("run-1-2048", 4, 4, 3)] {
        let result = with_sample("replay --json", name).ends(0, &[]).last();
        let found = json!([result["same"], result["steps"], result["frames"], result["moves"]]);
        assert_eq!(found, json!([true, steps, frames, moves]), "{name}");
    }
}

#[test]
fn a_checkpoint_and_weights_give_the_same_network() {
    let sandbox = Sandbox::new();
    sandbox.write("resumed.checkpoint", include_bytes!("../formats/checkpoint-1"));
    sandbox.write("stored", include_bytes!("../formats/weights-1"));
    sandbox.run("train --moves 1 -o resumed").ends(0, &[]);
    let scores = ["resumed", "stored"].map(|weights| {
        let played =
            sandbox.run(&format!("bench 2048 --json --strategy ntuple --games 3 --think 0 --weights {weights}"));
        played.ends(0, &[]).last()["mean_score"].clone()
    });
    assert_eq!(json!(scores), json!([857.0, 857.0]));
}
