//! The window's Solve a screenshot, and the file of `solve --html`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::remote::{ARROWS, Driver, END, Page};
use crate::support::{Sandbox, Served, png, puzzle};

/// The tiles in the order in which they lie on the page, with 0 for the gap.
fn tiles(page: &Page<'_>) -> Value {
    page.evaluate(
        "[...document.querySelectorAll('#stepper .tile')].reduce((cells, {style, dataset}) => cells.with(\
         3 * Math.round(parseFloat(style.top) / 33.3) + Math.round(parseFloat(style.left) / 33.3), dataset.value), \
         Array(9).fill(0)).join('')",
    )
}

/// WebDriver cannot drag a file in, nor fill the clipboard.
fn send_picture(page: &Page<'_>, event: &str, field: &str, board: &str) {
    let encoded = BASE64_STANDARD.encode(png(&puzzle(board).screenshot().unwrap()));
    page.evaluate(&format!(
        "(transfer => (transfer.items.add(new File([Uint8Array.from(atob('{encoded}'), letter => letter.charCodeAt(0))], 'a.png')), \
         dispatchEvent(Object.assign(new Event('{event}'), {{{field}: transfer}}))))(new DataTransfer())"
    ));
}

#[test]
#[ignore = "needs a browser"]
fn a_screenshot_is_stepped_through_with_its_own_tiles_however_it_comes() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", "4 1 3/7 2 6/0 5 8");
    sandbox.screenshot("swapped.png", "2 1 3/4 5 6/7 8 0");
    sandbox.picture_puzzle([1, 2, 3, 0, 5, 6, 4, 7, 8]);
    sandbox.write("notes.png", "<b>no picture</b>");
    sandbox.run("solve a.png --html steps.html").ends(0, &["DDLUUL", "wrote steps.html"]);
    let [_, _, (_, left), (_, right)] = ARROWS;
    for driver in Driver::each() {
        let window = Served::ui(&sandbox, "a.png");
        let page = driver.open("about:blank");
        for address in [url::Url::from_file_path(sandbox.path("steps.html")).unwrap().as_str(), &window.address] {
            page.visit(address);
            page.wait_for("instruction", "Slide 7 down");
            assert_eq!(tiles(&page), "413726058");
            let face =
                page.evaluate("getComputedStyle(document.querySelector('#stepper .tile > span')).backgroundImage");
            assert!(face.as_str().unwrap().starts_with("url(\"data:image/jpeg"));
            page.press(&format!("{right}{right}{left}"));
            assert_eq!((tiles(&page), page.text("step-count")), ("413026758".into(), "1 of 6 made".into()));
            page.click("step-next");
            assert_eq!(tiles(&page), "013426758");
            page.press(END);
            assert_eq!((tiles(&page), page.text("instruction")), ("123456780".into(), "Solved".into()));
        }

        page.click("to-runs");
        send_picture(&page, "drop", "dataTransfer", "1 2 3/4 5 6/7 0 8");
        page.wait_for("instruction", "Slide 8 left");
        send_picture(&page, "paste", "clipboardData", "1 2 3/4 5 0/7 8 6");
        page.wait_for("instruction", "Slide 6 up");

        page.choose_file("file", &sandbox.path("notes.png"));
        page.wait_for("solve-error", "image");
        assert!(!page.is_shown("solution") && !page.is_shown("correct-failure"));

        page.choose_file("file", &sandbox.path("pieces.png"));
        page.wait_for("choose-finished", "");
        page.choose_file("finished-file", &sandbox.path("finished.png"));
        page.wait_for("instruction", "Slide the marked tile up");
        assert_eq!(tiles(&page), "123056478");

        // Two tiles that are taken for each other make a board unsolvable, until they are typed over.
        page.choose_file("file", &sandbox.path("swapped.png"));
        page.wait_for("solve-error", "check that it was read right");
        page.click("correct-failure");
        page.wait_for("reading", "Sliding puzzle");
        page.fill("cells.children[0]", "1");
        page.fill("cells.children[1]", "2");
        page.wait_for("reading", "Sliding puzzle");
        page.click("use");
        page.wait_for("stepper", "Already solved");

        page.evaluate("document.getElementById('solve-metric').value = 'taps'");
        page.fill("typed", "1 2 3/4 5 6/0 7 8");
        page.click("solve-typed");
        page.wait_for("instruction", "Slide 7, 8 left");
        page.press(&format!("{right}{left}"));
        assert_eq!(tiles(&page), "123456078");
        page.fill("typed", "2 4 8/0 0 16/0 0 <b>");
        page.click("solve-typed");
        page.wait_for("solve-error", "<b>");
        page.fill("typed", "2 4 8/4 8 16/0 0 0");
        page.click("solve-typed");
        page.wait_for("instruction", "Swipe down");
    }
}
