//! The run report and the calibration page, in each browser.

use std::io::{BufRead, BufReader};
use std::process::Child;

use serde_json::{Value, json};
use tilepilot::device::{Device, SimulatedPhone};

use crate::adb_server::attach;
use crate::android::{Android, HARDEST, Mishap};
use crate::remote::Driver;
use crate::support::{Sandbox, png, puzzle, wait_until};

const ESCAPE: &str = "\u{e00c}";
const RIGHT: &str = "\u{e014}";

fn file_url(sandbox: &Sandbox, name: &str) -> String {
    url::Url::from_file_path(sandbox.path(name)).unwrap().into()
}

/// The running command, and its page's address.
fn pick(sandbox: &Sandbox, options: &str) -> (Child, String) {
    let mut child = sandbox.command(&format!("calibrate --pick {options}")).spawn().unwrap();
    let line = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    (child, line.rsplit(' ').next().unwrap().to_owned())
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
    sandbox.run(&format!("replay {name} --html run.html")).ends(0, &[]);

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
        assert!(!page.text("verdict").contains(|letter: char| letter.is_ascii_alphabetic()));
    }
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
fn a_board_on_a_phone_is_marked_by_hand() {
    for driver in Driver::each() {
        let (sandbox, _) = attach([Android { game: puzzle("1 2 3/4 0 6/7 5 8"), ..Android::default() }]);
        let (mut child, address) = pick(&sandbox, "--name p.json --bounds 30,20,300,280 --grid 4x4");
        let root = address.trim_end_matches('/').rsplit_once('/').unwrap().0;
        assert_eq!([format!("{root}/"), format!("{root}/guess/")].map(|url| driver.status_of(&url)), [Some(403); 2]);

        let page = driver.open(&address);
        wait_until("the refusal shows", || page.evaluate("reading.className") == "bad");
        assert_eq!(page.evaluate("save.disabled"), true);
        page.drag(page.point("bottom-right", 0.5, 0.5), page.point("picture", 0.95, 0.745));
        page.drag(page.point("top-left", 0.5, 0.5), page.point("picture", 0.05, 0.29));
        let left = || page.evaluate("parseFloat(document.getElementById('top-left').style.left)").as_f64().unwrap();
        let before = left();
        page.evaluate("document.getElementById('top-left').focus()");
        page.press(RIGHT);
        assert!((0.1..1.0).contains(&(left() - before)), "an arrow key nudges the corner by a fraction of a percent");
        page.fill("rows", "1");
        assert!(page.text("reading").contains("from 2 to 10"));
        page.fill("rows", "3");
        page.fill("cols", "3");
        wait_until("the reading shows", || page.text("reading") == "sliding puzzle, 3x3");
        assert_eq!(page.evaluate("[...cells.children].map(cell => cell.value).join('')"), "123406758");

        page.click("continue");
        page.press(ESCAPE);
        page.click("picture");
        page.click("restart");
        let button = page.point("picture", 0.5, 0.847);
        page.drag(button, button);
        page.click("save");
        assert!(child.wait().unwrap().success());
        wait_until("the page says so", || page.evaluate("done.hidden") == false);
        assert_eq!(driver.status_of(&address), None);

        let profile: Value = serde_json::from_str(&sandbox.text("p.json")).unwrap();
        let buttons = &profile["buttons"];
        assert!(profile["grid"] == "3x3" && buttons["continue"].is_null(), "{profile}");
        assert!(buttons["restart"][1].as_i64().unwrap().abs_diff(915) < 5, "{profile}");
    }
}

#[test]
#[ignore = "needs a browser"]
fn part_of_a_board_is_not_saved_and_neither_is_a_failed_write() {
    for driver in Driver::each() {
        let sandbox = Sandbox::new();
        sandbox.write("a.png", png(&SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap().capture().unwrap()));
        let (mut child, address) = pick(&sandbox, "--image a.png --name p.json --bounds 30,320,510,560 --grid 2x4");
        let page = driver.open(&address);
        wait_until("the refusal shows", || page.text("reading").contains("only part of a 4x4"));
        assert_eq!(page.evaluate("save.disabled"), true);
        page.click("snap");
        wait_until("the reading shows", || page.text("reading") == "2048, 4x4");

        std::fs::create_dir(sandbox.path("p.json")).unwrap();
        page.click("save");
        wait_until("the failure shows", || page.text("reading").contains("cannot write it"));
        assert_eq!(page.evaluate("done.hidden"), true);
        child.kill().unwrap();
        child.wait().unwrap();
        page.click("save");
        wait_until("the page says so", || page.text("reading").contains("no longer running"));
    }
}

#[test]
#[ignore = "needs a browser"]
fn cells_that_are_typed_over_name_their_faces() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    sandbox.screenshot("a.png", "1 2 3/4 0 6/7 5 8");
    let (mut child, address) = pick(&sandbox, "--image a.png --name p.json");
    let page = driver.open(&address);
    wait_until("the reading shows", || page.evaluate("reading.className") == "good");
    page.fill("cells.children[0]", "2");
    wait_until("the mistake shows", || page.text("reading").contains("no board of either game"));
    page.fill("cells.children[1]", "1");
    wait_until("it reads again", || page.evaluate("reading.className") == "good");
    page.click("save");
    assert!(child.wait().unwrap().success());
    sandbox.run("read a.png --profile p.json").ends(0, &["2  1  3"]);
}
