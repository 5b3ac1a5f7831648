//! The report of a run.

use serde_json::{Value, json};

use crate::adb_server::attach;
use crate::android::{Android, HARDEST, Mishap};
use crate::remote::{Driver, Page};
use crate::support::{Sandbox, puzzle, wait_until};

fn file_url(sandbox: &Sandbox, name: &str) -> String {
    url::Url::from_file_path(sandbox.path(name)).unwrap().into()
}

/// Opens the report of a log with these settings and lines, and no frames.
fn open_log<'d>(driver: &'d Driver, sandbox: &Sandbox, language: &str, settings: Value, lines: &[Value]) -> Page<'d> {
    let started = "2026-01-02T03:04:05Z";
    let header = json!({"type": "run", "version": 1, "started": started, "device": "simulated", "settings": settings});
    sandbox
        .write("run/run.jsonl", [&header].into_iter().chain(lines).map(|line| format!("{line}\n")).collect::<String>());
    sandbox.run(&format!("replay run --html run.html --lang {language}")).ends(0, &[]);
    driver.open(&file_url(sandbox, "run.html"))
}

/// A look at a 2x3 puzzle, a second after the one before.
fn look(step: u32, key: &str, value: Value) -> Value {
    json!({"type": "look", "step": step, "at": step, "grid": "2x3", "bounds": [0, 0, 300, 200], "game": "sliding", key: value})
}

fn first_board(step: u32) -> [Value; 2] {
    [look(step, "cells", json!([[0, 1, 2], [4, 5, 3]])), json!({"type": "begin", "game": "sliding"})]
}

fn tap(cell: u32) -> Value {
    json!({"type": "touch", "at": 0, "touches": [format!("tap {cell}")], "gestures": []})
}

fn end(outcome: &str, moves: u32, error: Option<&str>) -> Value {
    json!({"type": "end", "outcome": outcome, "confirmed": error.is_none(), "moves": moves, "seconds": 9, "error": error})
}

#[test]
#[ignore = "needs a browser"]
fn the_report_steps_through_a_run_and_treats_names_as_text() {
    let (sandbox, name) = (Sandbox::new(), "<img+src=x+onerror=window.hacked=1>");
    sandbox.run(&format!("demo 2048 --seed 1 --max-moves 20 --strategy monotonic --log {name}")).ends(0, &[]);
    let folder = name.replace('+', " ");
    let journal = format!("{folder}/run.jsonl");
    sandbox.write(&journal, sandbox.text(&journal).replace("simulated", "</script><script>window.hacked=1</script>"));
    std::fs::remove_file(sandbox.path(&format!("{folder}/000009.png"))).unwrap();
    sandbox.run(&format!("replay {name} --html run.html")).ends(1, &["000009.png is missing"]);

    for driver in Driver::each() {
        let page = driver.open(&file_url(&sandbox, "run.html"));
        assert_eq!((page.text("name"), page.evaluate("window.hacked")), (folder.clone(), Value::Null));
        assert!(page.text("summary").starts_with("</script>") && page.text("touches").starts_with("swipe"));
        assert_eq!(page.evaluate("verdict.className"), "good");
        let first = page.text("reading");
        page.click("forward");
        assert!(page.text("step").starts_with("2 / 21") && page.text("reading") != first);
        wait_until("the picture shows", || page.evaluate("picture.naturalWidth") == 400);
        assert_eq!(page.evaluate("[grid.children.length, curve.points.length]"), json!([16, 21]));
        page.fill("move", "8");
        assert!(page.text("step").ends_with("8 moves") && page.evaluate("picture.hidden") == true);
        let fits = "(document.body.style.width = '300px', document.body.scrollWidth <= 300)";
        assert_eq!(page.evaluate(fits), true);
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_report_of_a_device_error_opens_on_its_reason() {
    let pulled = Some((5, Mishap::CablePulled, u32::MAX));
    let (sandbox, _) = attach([Android { game: puzzle(HARDEST), mishap: pulled, ..Android::default() }]);
    sandbox.run("play --log run --patience 1").ends(3, &[]);
    sandbox.run("replay run --html run.html").ends(0, &["the device failed: cannot reach phone"]);
    sandbox.run("replay run --html zh.html --lang zh").ends(0, &[]);
    for driver in Driver::each() {
        let page = driver.open(&file_url(&sandbox, "run.html"));
        assert!(page.evaluate("verdict.className") == "bad" && page.text("verdict").contains("cannot reach phone"));
        assert_eq!(page.text("reading"), "The device gave no frame");
        page.fill("move", "0");
        assert!(["tap tile 3", "tap tile 1", "tap tile 5"].contains(&page.text("touches").as_str()));
        drop(page);
        let page = driver.open(&file_url(&sandbox, "zh.html"));
        assert!(page.text("verdict").starts_with("设备故障：") && !page.text("verdict").contains("cannot"));
        assert_eq!(page.evaluate("original.hidden"), true);
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_report_opens_on_the_look_at_which_the_game_was_left() {
    let chat = Some((5, Mishap::Front("mCurrentFocus=Window{1 u0 com.chat/com.chat.Inbox}"), u32::MAX));
    let (sandbox, _) = attach([Android { game: puzzle(HARDEST), mishap: chat, ..Android::default() }]);
    sandbox.run("play --log run --patience 1").ends(1, &[]);
    sandbox.run("replay run --html run.html").ends(0, &[]);
    assert!(!sandbox.text("run.html").contains("com.chat"));
    let driver = Driver::start();
    let page = driver.open(&file_url(&sandbox, "run.html"));
    assert_eq!(page.text("verdict"), "Another app is in front: go back to the game");
    assert_eq!(page.text("reading"), "Another app is in front");
    assert!(page.text("caption").contains("The faded picture is from look"));
    assert!(page.text("summary").contains("0 of 1 game finished"));
    page.click("back");
    assert_ne!(page.text("reading"), "Another app is in front");
}

#[test]
#[ignore = "needs a browser"]
fn the_report_of_15000_moves_stays_small() {
    let sandbox = Sandbox::new();
    sandbox.run("demo 2048 --seed 1 --max-moves 1 --strategy monotonic --log run --log-frames none").ends(0, &[]);
    let text = sandbox.text("run/run.jsonl");
    let lines: Vec<&str> = text.lines().collect();
    let step = lines[lines.len() - 3..lines.len() - 1].join("\n") + "\n";
    sandbox.write("run/run.jsonl", text.clone() + &step.repeat(15_000));
    sandbox.run("replay run --html run.html").ends(0, &["cut short"]);
    assert!(sandbox.text("run.html").len() < 4 << 20);

    let driver = Driver::start();
    let page = driver.open(&file_url(&sandbox, "run.html"));
    page.click("slider");
    assert!(page.evaluate("Number(slider.value)").as_u64() > Some(7000));
    assert!(page.evaluate("document.querySelectorAll('*').length").as_u64() < Some(200));
}

#[test]
#[ignore = "needs a browser"]
fn an_advert_in_an_old_log_is_no_moving_tile_in_either_language() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let mut lines = first_board(1).to_vec();
    lines.push(look(2, "obstacle", json!("moving")));
    lines.push(look(3, "cells", json!([[1, 0, 2], [4, 5, 3]])));
    lines.extend((4..9).map(|step| look(step, "obstacle", json!("moving"))));
    lines.push(end("no_board", 1, Some("not now: a tile seems to be moving")));

    let page = open_log(&driver, &sandbox, "en", Value::Null, &lines);
    assert!(page.text("verdict").starts_with("Something covers the board"));
    assert!(page.text("step").starts_with("4 / 8") && page.text("reading") == "Something covers the board");
    // The brief animation is one still, and is no doubt.
    assert_eq!(page.evaluate("(show(1), reading.innerText)"), "A tile is moving");
    page.click("doubt");
    page.click("doubt");
    assert!(page.text("step").starts_with("4 / 8"));
    drop(page);

    let page = open_log(&driver, &sandbox, "zh", Value::Null, &lines);
    let shown = page.evaluate("document.body.innerText.replace('run', '')");
    assert!(!shown.as_str().unwrap().contains(|letter: char| letter.is_ascii_alphabetic()), "{shown}");
    assert!(page.text("verdict").contains("请关掉它"));
    page.click("original");
    assert_eq!(page.text("message"), "not now: a tile seems to be moving");
}

#[test]
#[ignore = "needs a browser"]
fn moves_between_two_readings_can_be_reached_and_hidden_ones_are_counted() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let mut lines = vec![json!({"type": "look", "step": 1, "at": 1, "obstacle": "not_now"})];
    lines.extend(first_board(2));
    for (step, cell) in [(3, 1), (4, 2), (5, 5)] {
        lines.extend([tap(cell), look(step, "obstacle", json!("in_motion"))]);
    }
    lines.push(end("solved", 3, None));
    let page = open_log(&driver, &sandbox, "en", Value::Null, &lines);
    assert!(page.text("step").starts_with("2 / 5"), "it opens on the first board");
    assert!(page.text("summary").ends_with("1 of 1 game finished · 3 moves") && page.text("ends").contains("3 moves"));
    page.click("back");
    assert_eq!(page.text("reading"), "Waiting for the screen to hold still");
    page.fill("move", "2");
    assert!(page.text("step").starts_with("4 / 5") && page.text("touches") == "tap tile 3");
    page.click("back");
    assert_eq!(page.evaluate("move.value"), "1");
}

#[test]
#[ignore = "needs a browser"]
fn a_game_that_was_left_open_is_not_counted_as_finished() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    for ending in [Some("dry_run"), Some("max_moves"), None] {
        let lines: Vec<Value> = first_board(1).into_iter().chain(ending.map(|outcome| end(outcome, 0, None))).collect();
        let page = open_log(&driver, &sandbox, "en", Value::Null, &lines);
        assert!(page.text("summary").contains("0 of 1 game finished"), "{ending:?}");
        assert_eq!(page.evaluate("games.hidden"), ending.is_none());
        assert!(!page.text("times").contains("Waiting"), "no time is known to have been spent on a move");
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_game_played_by_hand_shows_its_hints() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let mut last = end("unconfirmed", 0, Some("something hides the last move"));
    last["acknowledged"] = json!(true);
    last["plan"] = json!({"at": 1, "moves": "LLU"});
    let lines: Vec<Value> = first_board(1).into_iter().chain([last]).collect();
    let page = open_log(&driver, &sandbox, "en", json!({"is_played_by_hand": true}), &lines);
    assert!(page.text("hint") == "←" && page.text("verdict").contains("the game offered a new one"));
    assert_eq!(page.evaluate("[touches.parentElement.hidden, original.hidden]"), json!([true, true]));
}
