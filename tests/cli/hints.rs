//! `hint`, and `solve` for people.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use serde_json::{Value, json};
use tilepilot::device::{Device, Gesture, SimulatedPhone};
use tilepilot::grid::Point;

use crate::adb_server::attach;
use crate::android::Android;
use crate::support::{Ran, Sandbox, png, puzzle};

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
    sandbox
        .write("merge.png", png(&SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap().screenshot().unwrap()));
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

const SWIPES: [(&str, [i32; 4]); 4] = [
    ("L", [400, 560, 140, 560]),
    ("D", [270, 430, 270, 690]),
    ("R", [140, 560, 400, 560]),
    ("U", [270, 690, 270, 430]),
];

/// Goes round the four ways as a careless person would, and gives the next that moves a tile.
fn swipe_carelessly(game: &mut SimulatedPhone, turn: usize) -> &'static str {
    let before = game.board().clone();
    let mut ways = SWIPES.into_iter().cycle().skip(turn).take(4);
    let moves_tiles = |(_, [x, y, to_x, to_y]): &(&str, [i32; 4])| {
        let (from, to) = (Point { x: *x, y: *y }, Point { x: *to_x, y: *to_y });
        game.send(&[Gesture::Swipe { from, to, duration: Duration::from_millis(60) }]).unwrap();
        *game.board() != before
    };
    ways.find(moves_tiles).unwrap().0
}

fn twenty48() -> SimulatedPhone {
    SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap()
}

fn played(analysis: &Value) -> String {
    analysis["moves"].as_array().unwrap().iter().map(|judged| judged["played"].as_str().unwrap()).collect()
}

#[test]
fn a_game_under_hint_is_logged_without_its_idle_looks_and_analysed() {
    let (sandbox, server) = attach([Android { game: twenty48(), ..Android::default() }]);
    let mut child = sandbox.command("hint --json").spawn().unwrap();
    let mut hints = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut swipes = String::new();
    for turn in 0..6 {
        hints.next().unwrap().unwrap();
        if turn == 2 {
            std::thread::sleep(Duration::from_secs(2));
        }
        swipes += swipe_carelessly(&mut server.phone(0).game, turn);
    }
    hints.next().unwrap().unwrap();
    // It stops once nobody reads its hints.
    drop(hints);
    swipes += swipe_carelessly(&mut server.phone(0).game, 6);
    Ran::from(child.wait_with_output().unwrap()).ends(130, &["tilepilot analyse last"]);

    let analysis = sandbox.run("analyse last --json").ends(0, &[]).last();
    assert_eq!((played(&analysis), &analysis["gaps"]), (swipes, &json!(0)));
    let replay = sandbox.run("replay last --json").ends(0, &[]).last();
    assert_eq!([&replay["same"], &replay["unchecked"]], [&json!(true), &json!([])]);
    // It takes two looks to see that a new board holds still. The long thought before the third move adds none.
    let step = |index: usize| analysis["moves"][index]["step"].as_u64().unwrap();
    assert_eq!(step(3) - step(2), 2);
    assert_eq!(sandbox.run("runs --json").last()["by_hand"], true);
}

#[test]
fn screenshots_are_analysed_in_natural_order_and_strangers_left_out() {
    let (sandbox, mut game, mut swipes) = (Sandbox::new(), twenty48(), Vec::new());
    for turn in 0..13 {
        sandbox.write(&format!("我的/{turn}.png"), png(&game.screenshot().unwrap()));
        swipes.push(swipe_carelessly(&mut game, turn));
    }
    sandbox.screenshot("我的/5.png", "1 2 3/4 5 6/7 0 8");
    let analysis = sandbox.run("analyse 我的 --json").ends(0, &["5.png is left out"]).last();
    assert_eq!(played(&analysis), swipes[..4].concat() + &swipes[6..12].concat());
    let after_gap = &analysis["moves"][4];
    assert!(after_gap["follows_gap"] == true && after_gap["file"].as_str().unwrap().ends_with("6.png"), "{after_gap}");
    sandbox.run("analyse 我的/0.png --json").ends(1, &["no_moves"]);
    sandbox.run("analyse missing").ends(2, &["missing"]);
}

#[test]
fn the_worst_mistakes_are_shown_with_their_boards() {
    let sandbox = Sandbox::new();
    sandbox.run("demo 2048 --seed 1 --strategy random --log 记录 --log-frames none").ends(0, &[]);
    let analysis = sandbox.run("analyse 记录 --json").ends(0, &[]).last();
    let worst = &analysis["moves"][analysis["worst"][0].as_u64().unwrap() as usize - 1];
    assert!(worst["played"] != worst["best"] && worst["loss"].as_f64() > Some(0.05), "{worst}");
    sandbox.run("analyse 记录").ends(0, &[&format!("move {} (look {})", worst["number"], worst["step"])]);
    let told = sandbox.run("analyse 记录 --lang zh").ends(0, &["最严重"]).out;
    assert!(!told.contains(|letter: char| letter.is_ascii_alphabetic()), "{told}");
    sandbox.run("demo sliding --seed 1 --max-moves 2").ends(0, &[]);
    sandbox.run("analyse last").ends(1, &["no move of 2048"]);
}
