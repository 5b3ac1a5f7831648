//! The window's Connect, Play, Hint, Past runs and My own 2048 game, with phones that a test can change at any moment.

use std::time::Duration;

use serde_json::json;
use tilepilot::device::{Device, Gesture, SimulatedPhone};
use tilepilot::grid::Point;

use crate::adb_server::{Server, attach};
use crate::android::{Android, HARDEST};
use crate::remote::{ARROWS, Driver, ENTER, Page};
use crate::support::{Sandbox, Served, puzzle, wait_until};

/// Longer than any pause between the touches of a game that goes on.
const QUIET_TIME: Duration = Duration::from_millis(700);

fn endless_game() -> Android {
    Android { game: SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap(), ..Android::default() }
}

fn start(page: &Page<'_>, view: &str) {
    page.click(&format!("to-{view}"));
    page.wait_for("game-title", "x");
    page.click("start");
}

fn wait_for_touches(server: &Server) {
    let before = server.phone(0).inputs;
    wait_until("the phone is touched", || server.phone(0).inputs > before + 3);
}

#[track_caller]
fn assert_untouched(server: &Server) {
    let before = server.phone(0).inputs;
    std::thread::sleep(QUIET_TIME);
    assert_eq!(server.phone(0).inputs, before);
}

#[test]
#[ignore = "needs a browser"]
fn the_window_leads_from_no_phone_to_a_solved_board_and_its_report() {
    let serial = "<img/src/onerror=window.hacked=1>";
    for driver in Driver::each() {
        let input_refusal = Some(("java.lang.SecurityException: Injecting input events requires INJECT_EVENTS", 255));
        let phone = Android { serial: serial.into(), state: "", input_refusal, ..Android::default() };
        let (sandbox, server) = attach([phone]);
        let window = Served::ui(&sandbox, "");
        let page = driver.open(&window.address);
        page.wait_for("usb-steps", "Build number");
        assert!(page.is_shown("searching") && !page.is_shown("go-play"));

        server.phone(0).state = "unauthorized";
        page.wait_for("phones", "Not ready");
        assert!(page.text("phones").contains(serial) && page.is_shown("usb-steps"));
        server.phone(0).state = "device";
        page.wait_for("vendor", "USB debugging (Security settings)");
        assert!(page.text("checks").contains("Sliding puzzle, 3x3") && !page.is_shown("usb-steps"));
        start(&page, "play");
        page.wait_for("status", "the switch that Connect names");

        server.phone(0).input_refusal = None;
        page.click("start");
        page.wait_for("status", "Solved: 6 moves");
        assert!(server.phone(0).is_solved());
        page.click("language");
        assert!(page.text("status").starts_with("已解开") && page.text("stop") == "停止");

        page.click("to-runs");
        page.wait_for("runs", serial);
        let verdicts = page.evaluate("[...runs.querySelectorAll('.chip')].map(chip => chip.className)");
        assert_eq!(verdicts, json!(["chip good", "chip bad"]));
        assert!(page.evaluate("window.hacked").is_null());
        page.visit(page.evaluate("runs.firstChild.href").as_str().unwrap());
        page.wait_for("verdict", "已解开");
    }
}

#[test]
#[ignore = "needs a browser"]
fn play_pauses_outlasts_a_pulled_cable_and_ends_with_its_own_tab() {
    for driver in Driver::each() {
        let (sandbox, server) = attach([endless_game()]);
        let window = Served::ui(&sandbox, "");
        let page = driver.open("about:blank");
        let watcher = page.open_tab(&window.address);
        let player = page.open_tab(&window.address);
        start(&page, "play");
        page.wait_for("figures", "Score");
        wait_until("the board is drawn on the screen", || {
            page.evaluate("!!document.querySelector('#screen .read')") == true
        });

        page.click("pause");
        page.wait_for("status", "Paused");
        std::thread::sleep(QUIET_TIME);
        assert_untouched(&server);
        page.click("pause");
        wait_for_touches(&server);

        server.phone(0).state = "";
        page.wait_for("status", "Waiting. Cannot reach phone");
        server.phone(0).state = "device";
        page.wait_for("status", "Playing");

        // The other tab shows the same run. It can stop that, but cannot begin a second.
        page.go_to_tab(&watcher);
        page.wait_for("running", "A game is being played");
        page.click("to-play");
        page.wait_for("status", "started in another tab");
        assert_eq!(page.evaluate("start.ariaDisabled"), "true");
        page.click("stop");
        page.wait_for("status", "Stopped");
        assert_untouched(&server);

        page.go_to_tab(&player);
        page.wait_for("status", "Stopped");
        page.click("start");
        page.open_tab(&window.address);
        page.wait_for("status", "started in another tab");
        page.close_tab();
        page.go_to_tab(&player);
        wait_for_touches(&server);
        page.close_tab();
        page.go_to_tab(&watcher);
        page.wait_for("status", "the page that started it was closed");
        assert_untouched(&server);

        server.phone(0).state = "";
        page.reload();
        page.wait_for("status", "closed");
        page.click("start");
        page.wait_for("status", "The phone is not connected");
        drop(window);
        page.wait_for("lost", "no longer running");
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_page_from_another_origin_can_do_nothing_even_with_the_secret() {
    let stranger = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let strangers_page = format!("http://{}/", stranger.server_addr());
    std::thread::spawn(move || {
        let html = tiny_http::Header::from_bytes("Content-Type", "text/html").unwrap();
        for request in stranger.incoming_requests() {
            let _ = request.respond(tiny_http::Response::from_string("<p>Hello").with_header(html.clone()));
        }
    });
    for driver in Driver::each() {
        let (sandbox, server) = attach([endless_game()]);
        let window = Served::ui(&sandbox, "");
        let address = &window.address;
        let page = driver.open(address);
        start(&page, "play");
        wait_for_touches(&server);
        let stop =
            format!("fetch('{address}stop', {{method: 'POST', mode: 'no-cors'}}).catch(() => {{}}).then(() => 1)");

        page.open_tab(&strangers_page);
        page.evaluate(&stop);
        assert_eq!(page.evaluate(&format!("fetch('{address}updates').then(() => 'read', () => 'refused')")), "refused");
        wait_for_touches(&server);

        // The same request works from the window's own origin.
        page.visit(address);
        page.evaluate(&stop);
        page.wait_for("nav", "");
        page.click("to-play");
        page.wait_for("start", "");
        wait_until("the run has ended", || page.evaluate("start.ariaDisabled") == "false");
        assert_untouched(&server);
    }
}

#[test]
#[ignore = "needs a browser"]
fn hints_follow_a_person_whose_2048_is_then_analysed() {
    for driver in Driver::each() {
        let (sandbox, server) = attach([Android { game: puzzle("1 2 3/4 0 6/7 5 8"), ..Android::default() }]);
        let window = Served::ui(&sandbox, "");
        let page = driver.open(&format!("{}#analysis", window.address));
        page.wait_for("no-own-games", "Play 2048 with Hint on");
        start(&page, "hint");
        page.wait_for("steps", "Slide 5 up");
        assert!(page.text("steps").ends_with("Slide 8 left"));
        wait_until("both arrows show", || page.evaluate("document.querySelectorAll('#screen .step').length") == 2);
        server.phone(0).game.send(&[Gesture::Tap(Point { x: 270, y: 720 })]).unwrap();
        wait_until("the hint moves on", || page.text("steps") == "Slide 8 left");
        page.click("stop");
        page.wait_for("status", "Stopped");
        assert_eq!(server.phone(0).inputs, 0);

        page.click("to-connect");
        page.click("demo-2048");
        start(&page, "hint");
        page.wait_for("steps", "Swipe");
        page.evaluate("document.getElementById('screen').focus()");
        let mut played = Vec::new();
        for moves in 1..=5 {
            // A hinted move is always legal.
            wait_until("the hint is fresh", || page.evaluate("!!document.querySelector('#screen .step')") == true);
            let way = page.text("steps").replace("Swipe ", "");
            page.press(ARROWS.iter().find(|(name, _)| *name == way).unwrap().1);
            page.wait_for("figures", &format!("Moves\n{moves}"));
            played.push(way);
        }
        page.click("stop");
        page.click("review");
        page.wait_for("own-number", "of 5");
        page.press(&ARROWS[2].1.repeat(5));
        for (way, number) in played.iter().zip(1..) {
            assert_eq!(page.text("own-number"), format!("Move {number} of 5"));
            assert_eq!(&page.text("own-played").trim().to_lowercase(), way);
            assert_eq!(
                page.text("own-played") == page.text("own-best"),
                page.text("own-verdict").contains("the best move")
            );
            page.click("own-next");
        }
    }
}

#[test]
#[ignore = "needs a browser"]
fn of_two_phones_only_the_chosen_one_is_used() {
    let other = Android { serial: "other".into(), game: puzzle(HARDEST), ..Android::default() };
    let (sandbox, server) = attach([other, Android::default()]);
    let (window, driver) = (Served::ui(&sandbox, ""), Driver::start());
    let page = driver.open(&window.address);
    page.wait_for("phones", "other");
    page.click("to-play");
    page.wait_for("no-source", "No phone");
    page.click("to-connect");
    page.evaluate("phones.lastChild.click()");
    page.click("go-play");
    start(&page, "play");
    page.wait_for("status", "Solved");
    assert!(server.phone(1).is_solved() && !server.phone(0).scripts.iter().any(|script| script.contains("screencap")));
}

#[test]
#[ignore = "needs a browser"]
fn a_fifth_tab_is_turned_away_so_that_stop_always_gets_through() {
    let (sandbox, server) = attach([endless_game()]);
    let (window, driver) = (Served::ui(&sandbox, ""), Driver::start());
    let page = driver.open(&window.address);
    start(&page, "play");
    wait_for_touches(&server);
    let tabs = [(); 4].map(|()| page.open_tab(&window.address));
    page.wait_for("lost", "Too many tabs");
    page.go_to_tab(&tabs[2]);
    page.click("stop");
    page.wait_for("status", "Stopped");
    assert_untouched(&server);
}

#[test]
#[ignore = "needs a browser"]
fn the_demo_is_played_by_keys_and_every_view_fits_360_pixels_in_both_languages() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let window = Served::ui(&sandbox, "--demo --lang zh");
    let page = driver.open(&window.address);
    page.set_width(360);
    page.wait_for("status", "已看到棋盘");
    page.evaluate("(speed.value = 'fast', games.value = 2, start.focus())");
    page.press(ENTER);
    page.wait_for("status", "已解开");
    assert!(page.text("details").starts_with("2 局中完成 2 局") && page.evaluate("results.children.length") == 2);
    page.click("put-right");
    page.wait_for("reading", "数字华容道");

    let untranslated = "[...document.querySelectorAll('nav a, h1, h2, .lead, label > span, button')]\
        .filter(each => each.checkVisibility() && each.id !== 'language' && /[a-z]{3}/.test(each.innerText.replace('tilepilot', '')))\
        .map(each => each.innerText)";
    for is_chinese in [true, false] {
        for view in ["connect", "play", "hint", "correct", "solve", "runs", "analysis"] {
            page.click(&format!("to-{view}"));
            page.wait_for(if view == "correct" { "reading" } else { "nav" }, "");
            assert!(page.evaluate("document.documentElement.scrollWidth").as_u64() <= Some(360), "{view}");
            assert_eq!(page.evaluate(untranslated) == json!([]), is_chinese, "{view}: {}", page.evaluate(untranslated));
        }
        page.click("language");
    }
}
