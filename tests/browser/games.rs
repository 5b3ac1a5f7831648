//! Playing on web pages.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::remote::Driver;
use crate::support::{Ran, Sandbox, press_ctrl_c, wait_until};

const BROWSERS: [&str; 2] = ["chrome", "firefox"];

fn url_of(path: impl AsRef<Path>) -> String {
    url::Url::from_file_path(path).unwrap().into()
}

fn original() -> String {
    url_of(std::env::var("TILEPILOT_ORIGINAL_2048").unwrap())
}

fn puzzle(mode: &str) -> String {
    format!("{}#{mode}", url_of(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/puzzle.html")))
}

/// The processes that a run in this sandbox started: they inherit its working folder or its variables.
fn processes(sandbox: &Sandbox) -> Vec<(i32, String)> {
    let home = sandbox.path("home");
    let ours = |entry: std::fs::DirEntry| {
        let read =
            |name| String::from_utf8_lossy(&std::fs::read(entry.path().join(name)).unwrap_or_default()).into_owned();
        let is_ours = read("environ").contains(home.to_str()?)
            || std::fs::read_link(entry.path().join("cwd")).ok().as_deref() == home.parent();
        Some((entry.file_name().to_str()?.parse().ok()?, read("comm"))).filter(|_| is_ours)
    };
    std::fs::read_dir("/proc").unwrap().flatten().filter_map(ours).collect()
}

fn command(sandbox: &Sandbox, url: &str, options: &str) -> Command {
    let mut command = sandbox.command(&format!("play --json --headless {options} --url"));
    command.arg(url);
    command
}

fn play(sandbox: &Sandbox, url: &str, options: &str) -> Ran {
    let ran = command(sandbox, url, options).output().unwrap().into();
    wait_until("no browser or driver is left", || processes(sandbox).is_empty());
    ran
}

#[test]
#[ignore = "needs a browser"]
fn the_original_2048_is_won_with_the_pages_own_score() {
    for browser in BROWSERS {
        let result = play(&Sandbox::new(), &original(), &format!("--browser {browser} --until 2048 --think 1"))
            .ends(0, &[])
            .last();
        assert!(result["outcome"] == "reached" && result["score"] == result["page_score"], "{result}");
        println!("{browser}: {} moves in {} s, score {}", result["moves"], result["seconds"], result["score"]);
    }
}

/// The original game in a page that runs `before` ahead of it.
fn original_with(sandbox: &Sandbox, before: &str) -> String {
    let page = std::fs::read_to_string(std::env::var("TILEPILOT_ORIGINAL_2048").unwrap()).unwrap();
    let head = format!("<head><base href=\"{}\"><script>{before}</script>", original());
    sandbox.write("game.html", page.replacen("<head>", &head, 1));
    url_of(sandbox.path("game.html"))
}

#[test]
#[ignore = "needs a browser"]
fn its_win_dialog_is_passed_and_it_restarts() {
    let sandbox = Sandbox::new();
    let saved = "localStorage.gameState = JSON.stringify({score: 0, grid: {size: 4, cells: [0, 1, 2, 3].map(x => \
        [x < 2 ? {position: {x, y: 0}, value: 1024} : null, null, null, null])}})";
    let lines = play(&sandbox, &original_with(&sandbox, saved), "--strategy monotonic --max-moves 20 --games 2")
        .ends(0, &[])
        .lines();
    assert!(lines[0]["best_tile"] == 2048 && lines[1]["best_tile"].as_u64() < Some(128), "{lines:?}");
    assert!(lines.iter().all(|line| line["moves"] == 20 && line["score"] == line["page_score"]), "{lines:?}");
}

#[test]
#[ignore = "needs a browser"]
fn every_reading_from_pixels_equals_the_pages() {
    let (sandbox, listener) = (Sandbox::new(), tiny_http::Server::http("127.0.0.1:0").unwrap());
    // The game saves itself after each move. The page sends each saved board here.
    let report = format!(
        "const save = Storage.prototype.setItem; let turn = 0; Storage.prototype.setItem = function (key, text) {{ save.call(this, key, text); \
         if (key == 'gameState') fetch('http://{}/', {{method: 'POST', mode: 'no-cors', body: JSON.stringify([turn++, \
         [0, 1, 2, 3].map(y => JSON.parse(text).grid.cells.map(column => column[y]?.value ?? 0))])}}) }}",
        listener.server_addr()
    );
    let states = std::thread::spawn(move || {
        let state =
            |mut request: tiny_http::Request| serde_json::from_reader::<_, (u32, Value)>(request.as_reader()).unwrap();
        listener.incoming_requests().take(201).map(state).collect::<std::collections::BTreeMap<_, _>>()
    });
    let result = play(&sandbox, &original_with(&sandbox, &report), "--read pixels --max-moves 200 --think 1 --log run")
        .ends(0, &[])
        .last();
    assert!(result["moves"] == 200 && result["page_score"].is_null(), "{result}");

    let entries: Vec<Value> =
        sandbox.text("run/run.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let accepted = entries.windows(2).filter(|pair| pair[1]["type"] == "begin" || pair[1]["type"] == "move");
    let mut readings: Vec<&Value> = accepted.map(|pair| &pair[0]["cells"]).collect();
    readings.dedup();
    assert_eq!(readings.len(), 201);
    for (reading, (turn, state)) in readings.into_iter().zip(states.join().unwrap()) {
        assert_eq!(reading.to_string(), state.to_string(), "after move {turn}");
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_canvas_puzzle_is_solved_at_any_pixel_ratio_with_any_controls() {
    for (browser, ratio, mode, controls) in [
        ("chrome", 1, "click", "tap"),
        ("chrome", 2, "click", "tap"),
        ("firefox", 1, "click", "tap"),
        ("firefox", 2, "click", "tap"),
        ("chrome", 1, "drag", "drag"),
        ("chrome", 1, "keys", "keys"),
    ] {
        let sandbox = Sandbox::new();
        let result = play(&sandbox, &puzzle(mode), &format!("--browser {browser} --pixel-ratio {ratio} --log run"))
            .ends(0, &[])
            .last();
        assert!(
            result["outcome"] == "solved" && result["confirmed"] == true && result["controls"] == controls,
            "{result}"
        );
        assert!(
            image::open(sandbox.path("run/000001.png")).unwrap().width().abs_diff(460 * ratio) < 20,
            "{browser} at {ratio}"
        );
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_running_driver_is_used_for_playing_and_calibrating() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    assert_eq!(
        play(&sandbox, &original(), &format!("--webdriver {} --max-moves 30", driver.address)).ends(0, &[]).last()["moves"],
        30
    );
    let calibrated = sandbox
        .command(&format!("calibrate --headless --json --webdriver {} --url", driver.address))
        .arg(puzzle("click"))
        .output();
    assert_eq!(Ran::from(calibrated.unwrap()).ends(0, &[]).last()["rows"], 4);
}

#[test]
#[ignore = "needs a browser"]
fn a_page_that_cannot_be_played_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.html", "<p>Nothing to play here");
    let closed_port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for browser in BROWSERS {
        let options = format!("--browser {browser} --patience 1");
        play(&sandbox, &format!("http://{closed_port}/"), &options).ends(3, &["did not load"]);
        play(&sandbox, "empty.html", &options).ends(1, &["no board"]);
        play(&sandbox, &puzzle("alert"), &options).ends(3, &["alert"]);
    }
    play(&sandbox, "empty.html", "--driver-path missing").ends(3, &["missing was not found", "install"]);
}

#[test]
#[ignore = "needs a browser"]
fn nothing_is_left_after_ctrl_c_or_a_closed_browser() {
    for (browser, program, by_ctrl_c) in
        [("chrome", "chromium", true), ("firefox", "firefox", true), ("chrome", "chromium", false)]
    {
        let sandbox = Sandbox::new();
        let child =
            command(&sandbox, &original(), &format!("--browser {browser} --delay 50 --log run")).spawn().unwrap();
        wait_until("it is playing", || {
            std::fs::read_to_string(sandbox.path("run/run.jsonl")).is_ok_and(|log| log.contains("\"move\""))
        });
        let browsers: Vec<i32> =
            processes(&sandbox).into_iter().filter(|(_, name)| name.starts_with(program)).map(|(id, _)| id).collect();
        assert!(!browsers.is_empty());
        if by_ctrl_c {
            press_ctrl_c(child).ends(130, &["interrupted"]);
        } else {
            for id in browsers.into_iter().filter_map(rustix::process::Pid::from_raw) {
                let _ = rustix::process::kill_process(id, rustix::process::Signal::KILL);
            }
            Ran::from(child.wait_with_output().unwrap()).ends(3, &["closed"]);
        }
        wait_until("no browser or driver is left", || processes(&sandbox).is_empty());
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_puzzle_in_a_frame_in_a_shadow_dom_is_solved() {
    let sandbox = Sandbox::new();
    sandbox.write("inner.html", include_str!("puzzle.html").replace("height: 1300px", "height: 0"));
    let frame = "<iframe src=inner.html width=600 height=560 style=border:0></iframe>";
    sandbox.write(
        "outer.html",
        format!("<div id=host></div><script>host.attachShadow({{mode: 'closed'}}).innerHTML = '{frame}'</script>"),
    );
    assert_eq!(play(&sandbox, "outer.html", "--browser chrome").ends(0, &[]).last()["outcome"], "solved");
}

#[test]
#[ignore = "needs a browser"]
fn awkward_page_that_listens_only_for_touch() {
    play(&Sandbox::new(), &puzzle("touch"), "--browser chrome").ends(0, &["solved"]);
}

#[test]
#[ignore = "needs a browser"]
fn awkward_page_that_opens_a_tab() {
    play(&Sandbox::new(), &puzzle("advert"), "--browser chrome --patience 10").ends(0, &["solved"]);
}

#[test]
#[ignore = "needs a browser"]
fn awkward_page_whose_advert_never_loads() {
    let (sandbox, silent) = (Sandbox::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let advert = format!("<img src=\"http://{}/advert.png\">", silent.local_addr().unwrap());
    sandbox.write("game.html", format!("{}{advert}", include_str!("puzzle.html")));
    play(&sandbox, "game.html", "--browser chrome").ends(0, &["solved"]);
}

/// chromedriver's log has each command that it gives the browser.
#[test]
#[ignore = "needs a browser"]
fn screenshots_leave_the_keyboard_to_the_user() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.write("logging", "#!/bin/sh\nexec chromedriver --verbose --log-path=driver.log \"$@\"\n");
    std::fs::set_permissions(sandbox.path("logging"), PermissionsExt::from_mode(0o755)).unwrap();
    play(&sandbox, &puzzle("click"), "--browser chrome --driver-path ./logging").ends(0, &["solved"]);
    let log = sandbox.text("driver.log");
    assert!(log.contains("Page.captureScreenshot") && !log.contains("COMMAND Screenshot"));
}

#[test]
#[ignore = "needs a browser"]
fn ctrl_c_once_or_twice_ends_a_page_that_hangs() {
    for is_impatient in [false, true] {
        let mut sandbox = Sandbox::new();
        let scratch = tempfile::tempdir().unwrap();
        sandbox.variables.push(("TMPDIR", scratch.path().display().to_string()));
        let child = command(&sandbox, &puzzle("hang"), "--browser chrome --log run").spawn().unwrap();
        wait_until("it is playing", || {
            std::fs::read_to_string(sandbox.path("run/run.jsonl")).is_ok_and(|log| log.contains("\"begin\""))
        });
        std::thread::sleep(Duration::from_secs(2));
        let began = Instant::now();
        if is_impatient {
            rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
                .unwrap();
            std::thread::sleep(Duration::from_millis(300));
        }
        press_ctrl_c(child).ends(130, &[]);
        // A command's own limit is 20 s.
        assert!(began.elapsed() < Duration::from_secs(12));
        wait_until("no browser or driver is left", || processes(&sandbox).is_empty());
        assert_eq!(std::fs::read_dir(scratch.path()).unwrap().count(), 0, "the profile is left");
    }
}
