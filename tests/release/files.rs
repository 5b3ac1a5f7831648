//! What each release stored still opens, whole.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

fn with_sample(arguments: &str, name: &str) -> Ran {
    let sample = format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"));
    Sandbox::new().command(arguments).arg(sample).output().unwrap().into()
}

#[test]
fn a_profile_keeps_every_field() {
    for (name, text) in [
        ("profile-1.json", include_str!("../formats/profile-1.json")),
        ("profile-2.json", include_str!("../formats/profile-2.json")),
        ("profile-2-picture.json", include_str!("../formats/profile-2-picture.json")),
    ] {
        let shown = with_sample("profiles show --json", name).ends(0, &[]).last();
        let stored: Value = serde_json::from_str(text).unwrap();
        for (key, value) in stored.as_object().unwrap().iter().filter(|(key, _)| *key != "version") {
            assert_eq!(&shown["profile"][key], value, "{name}: {key}");
        }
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
fn a_run_with_settings_replays_with_every_step() {
    for (name, steps, moves, outcome) in [
        ("run-1-settings", 8, 2, "solved"),
        ("run-1-settings-2048", 4, 3, "max_moves"),
        ("run-1-settings-picture", 5, 2, "solved"),
    ] {
        let result = with_sample("replay --json", name).ends(0, &[]).last();
        let found = json!([result["same"], result["steps"], result["moves"], result["outcomes"]]);
        assert_eq!(found, json!([true, steps, moves, [outcome]]), "{name}");
    }
}

#[test]
fn sliding_tables_are_used_and_not_built_again() {
    let sandbox = Sandbox::new();
    let name = "home/cache/sliding-2x5-9-small-v2.patterns";
    sandbox.write(name, include_bytes!("../formats/sliding-2x5-9-small-v2.patterns"));
    let long_ago = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    File::options().write(true).open(sandbox.path(name)).unwrap().set_modified(long_ago).unwrap();
    let result = sandbox.run("bench sliding --grid 2x5 --count 3 --think 0 --json").ends(0, &[]).last();
    assert_eq!(json!([result["proven"], result["mean_moves"], result["mean_nodes"]]), json!([3, 31.0, 264]));
    assert_eq!(sandbox.path(name).metadata().unwrap().modified().unwrap(), long_ago);
    assert_eq!(sandbox.path("home/cache").read_dir().unwrap().count(), 1);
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
