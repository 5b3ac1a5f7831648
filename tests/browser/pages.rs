//! The run report and the calibration page.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::remote::Driver;
use crate::support::{Sandbox, wait_until};

fn file_url(sandbox: &Sandbox, name: &str) -> String {
    url::Url::from_file_path(sandbox.path(name)).unwrap().into()
}

#[test]
#[ignore = "needs a browser"]
fn the_report_steps_through_a_run_and_treats_names_as_text() {
    let (sandbox, name) = (Sandbox::new(), "<img+src=x+onerror=window.hacked=1>");
    sandbox.run(&format!("demo 2048 --seed 1 --max-moves 20 --strategy monotonic --log {name}")).ends(0, &[]);
    let journal = format!("{}/run.jsonl", name.replace('+', " "));
    sandbox.write(&journal, sandbox.text(&journal).replace("simulated", "</script><script>window.hacked=1</script>"));
    sandbox.run(&format!("replay {name} --html run.html")).ends(0, &[]);

    let driver = Driver::start();
    let page = driver.open(&file_url(&sandbox, "run.html"));
    assert_eq!((page.text("name"), page.evaluate("window.hacked")), (name.replace('+', " "), Value::Null));
    assert!(page.text("summary").starts_with("</script>") && page.text("touches").starts_with("swipe"));
    let first = page.text("reading");
    page.click("forward");
    assert!(page.text("step").starts_with("2 / 21") && page.text("reading") != first);
    assert_eq!(
        page.evaluate("[picture.naturalWidth, grid.children.length, curve.points.length]"),
        json!([400, 16, 21])
    );
}

#[test]
#[ignore = "needs a browser"]
fn the_report_of_15000_moves_stays_small() {
    let sandbox = Sandbox::new();
    sandbox.run("demo 2048 --seed 1 --max-moves 1 --strategy monotonic --log run").ends(0, &[]);
    let text = sandbox.text("run/run.jsonl");
    let lines: Vec<&str> = text.lines().collect();
    let step = lines[lines.len() - 3..lines.len() - 1].join("\n") + "\n";
    sandbox.write("run/run.jsonl", text.clone() + &step.repeat(15_000));
    sandbox.run("replay run --html run.html").ends(0, &[]);
    assert!(sandbox.text("run.html").len() < 12 << 20);

    let driver = Driver::start();
    let page = driver.open(&file_url(&sandbox, "run.html"));
    page.click("slider");
    assert!(page.evaluate("Number(slider.value)").as_u64() > Some(7000));
    assert!(page.evaluate("document.querySelectorAll('*').length").as_u64() < Some(200));
}

#[test]
#[ignore = "needs a browser"]
fn a_board_is_marked_by_hand() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    sandbox.screenshot("a.png", "1 2 3/4 0 6/7 5 8");
    let mut child = sandbox
        .command("calibrate --pick --image a.png --name p.json --bounds 30,20,300,280 --grid 4x4")
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    let address = messages.next().unwrap().unwrap().rsplit(' ').next().unwrap().to_owned();
    let root = address.trim_end_matches('/').rsplit_once('/').unwrap().0;
    assert_eq!([format!("{root}/"), format!("{root}/guess/")].map(|url| driver.status_of(&url)), [Some(403); 2]);

    let page = driver.open(&address);
    wait_until("the refusal shows", || page.evaluate("reading.className") == "bad");
    assert_eq!(page.evaluate("save.disabled"), true);
    page.drag(page.point("bottom-right", 0.5, 0.5), page.point("picture", 0.95, 0.745));
    page.drag(page.point("top-left", 0.5, 0.5), page.point("picture", 0.05, 0.29));
    page.evaluate("(rows.value = cols.value = 3, rows.dispatchEvent(new Event('input')))");
    wait_until("the reading shows", || page.text("reading") == "sliding: 1 2 3 / 4 0 6 / 7 5 8");
    page.click("restart");
    let button = page.point("picture", 0.5, 0.847);
    page.drag(button, button);
    page.click("save");
    assert!(child.wait().unwrap().success());
    wait_until("the page says so", || page.evaluate("done.hidden") == false);
    assert_eq!(driver.status_of(&address), None);

    let profile: Value = serde_json::from_str(&sandbox.text("p.json")).unwrap();
    assert!(
        profile["grid"] == "3x3" && profile["buttons"]["restart"][1].as_i64().unwrap().abs_diff(915) < 5,
        "{profile}"
    );
}
