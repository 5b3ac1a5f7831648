//! The window's Put it right, as `calibrate --pick` opens it.

use serde_json::Value;
use tilepilot::device::SimulatedPhone;

use crate::adb_server::attach;
use crate::android::Android;
use crate::remote::{ARROWS, Driver, ESCAPE, Page};
use crate::support::{Sandbox, Served, png, puzzle, wait_until};

fn cells(page: &Page<'_>) -> Value {
    page.evaluate("[...cells.children].map(cell => cell.value).join('')")
}

fn save(page: &Page<'_>, mut pick: Served) {
    page.click("save");
    page.wait_for("saved", "tilepilot play --profile \"p.json\"");
    assert!(pick.child.wait().unwrap().success());
}

#[test]
#[ignore = "needs a browser"]
fn a_board_on_a_phone_is_marked_by_hand() {
    for driver in Driver::each() {
        let (sandbox, _) = attach([Android { game: puzzle("1 2 3/4 0 6/7 5 8"), ..Android::default() }]);
        let pick = Served::pick(&sandbox, "--name p.json --bounds 30,20,300,280 --grid 4x4");
        let address = pick.address.clone();
        let page = driver.open(&address);
        wait_until("the refusal shows", || page.evaluate("reading.className") == "notice bad");
        assert_eq!(page.evaluate("save.disabled"), true);
        page.drag(page.point("picture", 0.7, 0.6), page.point("picture", 0.05, 0.29));
        page.drag(page.point("bottom-right", 0.5, 0.5), page.point("picture", 0.95, 0.745));
        let left = || page.evaluate("parseFloat(document.getElementById('top-left').style.left)").as_f64().unwrap();
        let before = left();
        page.evaluate("document.getElementById('top-left').focus()");
        page.press(ARROWS[3].1);
        assert!((0.1..1.0).contains(&(left() - before)), "an arrow key nudges the corner by a fraction of a percent");
        page.fill("cols", "3");
        page.fill("rows", "3");
        page.wait_for("reading", "Sliding puzzle, 3x3");
        page.fill("rows", "11");
        page.drag(page.point("bottom-right", 0.5, 0.5), page.point("picture", 0.94, 0.74));
        assert!(page.text("reading").contains("from 2 to 10") && page.evaluate("save.disabled") == true);
        page.fill("rows", "3");
        page.wait_for("reading", "Sliding puzzle, 3x3");
        assert_eq!(cells(&page), "123406758");

        page.click("continue-role");
        page.press(ESCAPE);
        page.click("picture");
        page.click("restart-role");
        let button = page.point("picture", 0.5, 0.847);
        page.drag(button, button);
        page.reload();
        page.wait_for("reading", "Sliding puzzle, 3x3");
        save(&page, pick);
        assert!(driver.status_of(&address).is_none() && !page.is_shown("lost"));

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
        let phone = SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap();
        sandbox.write("a.png", png(&phone.screenshot().unwrap()));
        let pick = Served::pick(&sandbox, "--image a.png --name p.json --bounds 30,320,510,560 --grid 2x4");
        let page = driver.open(&pick.address);
        page.wait_for("reading", "only part of a 4x4");
        assert_eq!(page.evaluate("save.disabled"), true);
        page.click("snap");
        page.wait_for("reading", "2048, 4x4");
        page.fill("cols", "3");
        page.wait_for("reading", "looks like a 4x4");
        assert_eq!(page.evaluate("save.disabled"), true);
        page.fill("cols", "4");
        page.wait_for("reading", "2048, 4x4");

        std::fs::create_dir(sandbox.path("p.json")).unwrap();
        page.click("save");
        page.wait_for("reading", "cannot write it");
        assert!(!page.is_shown("saved"));
        drop(pick);
        page.wait_for("lost", "no longer running");
    }
}

#[test]
#[ignore = "needs a browser"]
fn typed_cells_stay_until_they_are_saved_and_marking_again_repairs_them() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    sandbox.screenshot("a.png", "1 2 3/4 0 6/7 5 8");
    let pick = Served::pick(&sandbox, "--image a.png --name p.json");
    let page = driver.open(&pick.address);
    page.wait_for("reading", "Sliding puzzle");
    page.fill("cells.children[0]", "2");
    page.wait_for("reading", "no board of either game");
    page.fill("cells.children[1]", "1");
    page.drag(page.point("top-left", 0.5, 0.5), page.point("top-left", 0.7, 0.7));
    page.fill("rows", "4");
    page.fill("rows", "3");
    page.reload();
    page.wait_for("reading", "Sliding puzzle");
    assert_eq!(cells(&page), "213406758");
    save(&page, pick);
    sandbox.run("read a.png --profile p.json").ends(0, &["2  1  3"]);

    let pick = Served::pick(&sandbox, "--image a.png --name p.json");
    page.visit(&pick.address);
    page.wait_for("reading", "Sliding puzzle");
    assert_eq!(cells(&page), "123406758");
    save(&page, pick);
    assert!(page.text("backup").ends_with("p.json.bak"));
    sandbox.run("read a.png --profile p.json").ends(0, &["1  2  3"]);
}
