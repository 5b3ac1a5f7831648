//! The window against the test phone: real adb, in front of a real game.

use std::process::Command;

use serde_json::Value;

use crate::remote::{DRIVERS, Driver, Page};
use crate::support::{Ran, Sandbox, Served};

/// Set inside the test phone's namespaces, to the driver that is to be used there.
const INSIDE: &str = "TILEPILOT_TEST_DRIVER";

/// The test phone has a network of its own, so the test runs itself again inside that, once for each browser.
/// `in_window` is what it does there, and `check` gets the phone's own report afterwards.
fn on_test_phone(phone_options: &str, in_window: impl Fn(&Page<'_>, &Sandbox), check: impl Fn(&Value)) {
    let mut sandbox = Sandbox::new();
    if let Ok(program) = std::env::var(INSIDE) {
        sandbox.variables.push(("ADB_SERVER_SOCKET", "tcp:127.0.0.1:5037".to_owned()));
        let (window, driver) = (Served::ui(&sandbox, ""), Driver::of(&program));
        return in_window(&driver.open(&window.address), &sandbox);
    }
    for program in DRIVERS {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/phone/run"));
        command.args(phone_options.split(' ')).arg("--report").arg(sandbox.path("report.json"));
        command.args(["--", "env", &format!("{INSIDE}={program}")]).arg(std::env::current_exe().unwrap());
        command.args(["--ignored", "--exact", std::thread::current().name().unwrap()]);
        Ran::from(command.output().unwrap()).ends(0, &["1 passed"]);
        check(&serde_json::from_str(&sandbox.text("report.json")).unwrap());
    }
}

#[test]
#[ignore = "needs a browser and the test phone"]
fn play_waits_out_an_advert_and_a_dropped_link() {
    let in_window = |page: &Page<'_>, _: &Sandbox| {
        page.wait_for("checks", "Sliding puzzle, 3x3");
        assert_eq!(page.evaluate("checks.querySelectorAll('li:not(.failed)').length"), 5);
        page.click("go-play");
        page.wait_for("status", "Ready");
        page.click("start");
        page.wait_for("status", "Waiting. Something covers the board");
        assert_eq!(page.evaluate("document.querySelectorAll('#screen .step').length"), 0);
        page.wait_for("status", "Solved");
    };
    on_test_phone(
        "--game huarongdao --param trouble=advert --param after=1 --param seconds=4 --quirk disconnect-after=12",
        in_window,
        |report| assert!(report["final_state"]["solved"] == true && report["inputs_outside_board"] == 0, "{report}"),
    );
}

#[test]
#[ignore = "needs a browser and the test phone"]
fn a_board_of_letters_is_put_right_kept_and_played() {
    let in_window = |page: &Page<'_>, sandbox: &Sandbox| {
        page.click("go-play");
        page.wait_for("status", "board");
        assert_eq!(page.evaluate("document.getElementById('status').className"), "notice warn");
        page.click("start");
        page.wait_for("status", "Waiting");
        page.click("put-right");
        page.wait_for("reading", "type the cells");
        page.fill("cells.children[0]", &["4", "1", "3", "7", "2", "6", "0", "5", "8"].join("\u{e004}"));
        page.wait_for("reading", "Sliding puzzle, 3x3");
        page.fill("document.getElementById('profile-name')", "../letters");
        page.click("save");
        page.wait_for("reading", "without a slash");
        page.fill("document.getElementById('profile-name')", "letters");
        page.click("save");
        page.wait_for("saved", "Saved as “letters”");

        // Marking the same screen again starts from the cells that were typed.
        let pick = Served::pick(sandbox, "--name letters");
        page.click("go-on");
        page.wait_for("status", "Solved: 6 moves");
        page.visit(&pick.address);
        page.wait_for("reading", "Sliding puzzle, 3x3");
        assert_eq!(page.evaluate("[...cells.children].map(cell => cell.value).join('')"), "413726058");
    };
    on_test_phone("--game huarongdao --param faces=letters --param cells=4,1,3,7,2,6,0,5,8", in_window, |report| {
        assert!(report["final_state"]["solved"] == true && report["taps"] == 6, "{report}");
    });
}
