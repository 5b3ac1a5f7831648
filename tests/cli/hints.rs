//! `hint`, and `solve` for people.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};
use tilepilot::device::{Device, Gesture, SimulatedPhone};
use tilepilot::grid::Point;

use crate::adb_server::attach;
use crate::android::Android;
use crate::support::{Sandbox, png, puzzle};

#[test]
fn hints_follow_a_player_who_goes_another_way_and_touch_nothing() {
    let (sandbox, server) = attach([Android { game: puzzle("1 2 3/4 5 6/7 0 8"), ..Android::default() }]);
    let mut child = sandbox.command("hint --json").spawn().unwrap();
    let mut hints = BufReader::new(child.stdout.take().unwrap()).lines();
    for (moves, x) in [("L", 110), ("LL", 270), ("L", 430), ("", 430)] {
        let hint: Value = serde_json::from_str(&hints.next().unwrap().unwrap()).unwrap();
        assert_eq!((&hint["moves"], &hint["cells"]), (&json!(moves), &json!(server.phone(0).game.board())));
        if !moves.is_empty() {
            server.phone(0).game.send(&[Gesture::Tap(Point { x, y: 720 })]).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(server.phone(0).inputs, 0);
}

#[test]
fn a_screenshot_is_solved_in_words() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("shot.png", "4 1 3/7 2 6/0 5 8");
    sandbox.run("solve shot.png").ends(0, &["DDLUUL", "7 4 1 2 5  |  8"]);
    sandbox.run("solve 1+2+3/4+5+6/0+7+8 --show --metric lines").ends(0, &["slide 7 8 left"]);
    sandbox.write("merge.png", png(&SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap().capture().unwrap()));
    sandbox.run("solve merge.png").ends(0, &["swipe ", "of its worth", "%"]);
}

#[test]
fn boards_come_from_a_file_and_mistakes_are_pointed_at() {
    let sandbox = Sandbox::new();
    sandbox.write("我的.txt", "\u{feff}# two boards\r\n3\r\n1 2 3\r\n4 5 6\r\n7 0 8\r\n\r\n123/456/078\r\n");
    let lines = sandbox.run("solve 我的.txt --json").ends(0, &[]).lines();
    assert_eq!(lines.iter().map(|line| line["moves"].as_str().unwrap()).collect::<Vec<_>>(), ["L", "LL"]);
    sandbox.run("solve missing.txt").ends(2, &["missing.txt", "check the path"]);
    sandbox.run("solve 867254301").ends(0, &["31 moves"]);
    sandbox.run("solve 1+2+3/4+56/7+0+8").ends(2, &["56 looks like two tiles"]);
    sandbox.run("solve 1+2+2/4+5+6/7+0+8").ends(2, &["2 is there twice", "3 is missing"]);
}
