//! The window's server, how the window is opened, and what `solve` shares with it. tests/browser has the page itself.

use std::io::{Read, Write};
use std::net::TcpStream;

use url::Url;

use crate::support::{Sandbox, Served};

/// The whole answer to a request, which is sent to the window's own port whatever its headers say.
fn ask(window: &Served, request_line: &str, headers: &str, body: &[u8]) -> String {
    let port = Url::parse(&window.address).unwrap().port().unwrap();
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let head = format!("{request_line} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

/// The window's host with its port, and its path with the secret.
fn parts(window: &Served) -> (String, String) {
    let url = Url::parse(&window.address).unwrap();
    (url.authority().to_owned(), url.path().to_owned())
}

fn call(window: &Served, name: &str, body: &[u8]) -> String {
    let (host, root) = parts(window);
    ask(window, &format!("POST {root}{name}"), &format!("Host: {host}\r\nOrigin: http://{host}\r\n"), body)
}

#[test]
fn only_the_windows_own_page_is_served() {
    let sandbox = Sandbox::new();
    let window = Served::ui(&sandbox, "");
    let (host, root) = parts(&window);
    let (own, port) = (format!("Host: {host}\r\n"), host.strip_prefix("127.0.0.1:").unwrap());
    let renamed = format!("Host: other.test:{port}\r\nOrigin: http://other.test:{port}\r\n");
    for (request, headers, status) in [
        (format!("GET {root}"), own.clone(), 200),
        (format!("GET {root}main.js"), format!("Host: localhost:{port}\r\n"), 200),
        (format!("POST {root}stop"), format!("{own}Origin: http://{host}\r\n"), 200),
        ("GET /".to_owned(), own.clone(), 403),
        (format!("GET /{}/", "x".repeat(root.len() - 2)), own.clone(), 403),
        (format!("GET /{}", "é".repeat(root.len())), own.clone(), 403),
        (format!("GET {root}"), String::new(), 403),
        (format!("POST {root}stop"), renamed, 403),
        (format!("POST {root}stop"), own.clone(), 403),
        (format!("POST {root}stop"), format!("{own}Origin: null\r\n"), 403),
        (format!("GET {root}updates"), format!("{own}Origin: http://other.test\r\n"), 403),
        (format!("GET {root}stop"), own.clone(), 404),
        (format!("GET {root}../Cargo.toml"), own.clone(), 404),
        (format!("GET {root}report?run=..%2Fruns"), own.clone(), 404),
    ] {
        let answer = ask(&window, &request, &headers, b"");
        assert!(answer.starts_with(&format!("HTTP/1.1 {status} ")), "{request} {headers} {answer}");
        assert!(answer.contains("frame-ancestors 'none'"));
    }
    assert_ne!(parts(&Served::ui(&sandbox, "")).1, root);
    sandbox.run(&format!("ui --no-open --port {port}")).ends(2, &["give another --port"]);
}

#[test]
fn what_a_page_sends_has_the_limits_of_the_command_line() {
    let sandbox = Sandbox::new();
    let window = Served::ui(&sandbox, "");
    let mut huge = b"BM".to_vec();
    huge.extend([54, 0, 54, 40, 20_000, 20_000, 0x18_0001, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes).concat());
    for (name, body, words) in [
        ("upload", vec![0; (200 << 20) + 1], "over the limit of 200 MB"),
        ("upload", huge, "megapixels"),
        ("solve", b"{".to_vec(), "bad_input"),
        ("solve", br#"{"puzzle": {"picture": 7}, "fewest_taps": false}"#.to_vec(), "no longer kept"),
        ("look", br#"{"source": {"demo": "2048"}, "profile": {"saved": "../p.json"}}"#.to_vec(), "without a slash"),
    ] {
        let answer = call(&window, name, &body);
        assert!(answer.starts_with("HTTP/1.1 422 ") && answer.contains(words), "{answer}");
    }
    // With no page to close, nothing would ever stop it.
    let play = br#"{"page": "none", "source": {"demo": "2048"}, "by_hand": false, "games": 0, "fewest_taps": false,
        "is_slow": false, "presses_start": false}"#;
    assert!(call(&window, "play", play).contains("lost touch"));
}

#[test]
fn solve_takes_a_picture_and_writes_a_page_only_where_they_apply() {
    let sandbox = Sandbox::new();
    sandbox.screenshot("a.png", "1 2 3/4 5 6/7 0 8");
    sandbox.write("boards.txt", "1 2/0 3");
    sandbox.run("solve 1+2/0+3 --html steps.html --lang zh").ends(0, &["steps.html"]);
    let page = sandbox.text("steps.html");
    assert!(page.contains("<html lang=\"zh\">") && page.contains("[[1,2],[0,3]]") && !page.contains("\nimport "));
    sandbox.run("solve boards.txt --html steps.html").ends(2, &["one board"]);
    sandbox.run("solve a.png --html a.png").ends(2, &["a.png"]);
    sandbox.run("solve 1+2/0+3 --picture a.png").ends(2, &["for a screenshot"]);
    sandbox.run("solve a.png --picture none.png").ends(2, &["none.png"]);
    sandbox.picture_puzzle([4, 1, 3, 7, 2, 6, 0, 5, 8]);
    sandbox.run("solve pieces.png").ends(1, &[]);
    sandbox.run("solve pieces.png --picture finished.png").ends(0, &["DDLUUL"]);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;
    use crate::support::{Ran, press_ctrl_c, wait_until};

    /// Runs `program` as the sandbox runs tilepilot, on a desktop whose browser only writes down its address.
    fn on_desktop(sandbox: &Sandbox, program: &str) -> Command {
        sandbox.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >opened\n");
        std::fs::set_permissions(sandbox.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
        let model = sandbox.command("");
        let mut command = Command::new(program);
        command.envs(model.get_envs().filter_map(|(name, value)| Some((name, value?)))).current_dir(sandbox.path(""));
        command.env("PATH", sandbox.path("bin")).env("DISPLAY", "none");
        command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped());
        command
    }

    #[test]
    fn a_double_click_opens_the_window_and_a_shell_gets_the_help() {
        let (sandbox, program) = (Sandbox::new(), env!("CARGO_BIN_EXE_tilepilot"));
        let started_by = |parent: &str| {
            symlink("/bin/sh", sandbox.path(parent)).unwrap();
            let mut command = on_desktop(&sandbox, sandbox.path(parent).to_str().unwrap());
            command.args(["-c", "\"$0\"; exit", program]);
            command
        };
        Ran::from(started_by("bash").output().unwrap()).ends(2, &["Usage:", "ui "]);

        let mut window = Served::by(started_by("nautilus"));
        let opened = || std::fs::read_to_string(sandbox.path("opened")).unwrap_or_default();
        wait_until("the browser is opened", || opened().trim_end() == window.address);

        // The program ends by itself after its last page.
        let (host, root) = parts(&window);
        let mut page = TcpStream::connect(&host).unwrap();
        write!(page, "GET {root}updates?page=a HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        page.read_exact(&mut [0; 12]).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
        drop(page);
        wait_until("it ends", || window.child.try_wait().unwrap().is_some_and(|status| status.success()));
    }

    #[test]
    fn a_picture_that_is_dragged_onto_the_program_opens_in_the_window() {
        let sandbox = Sandbox::new();
        sandbox.screenshot("截图 1.png", "1 2 3/4 5 6/7 0 8");
        sandbox.write("broken.png", "");
        let dragged = |name: &str| {
            let mut command = on_desktop(&sandbox, env!("CARGO_BIN_EXE_tilepilot"));
            command.arg(sandbox.path(name));
            Served::by(command)
        };
        let window = dragged("截图 1.png");
        assert!(call(&window, "opening", b"").contains(r#""picture":1"#));
        let solution = call(&window, "solve", br#"{"puzzle": {"picture": 1}, "fewest_taps": false}"#);
        assert!(solution.contains(r#""steps":[{"way":"L","tiles":[8],"cells":[8]}]"#));
        assert!(call(&dragged("broken.png"), "opening", b"").contains("bad_file"));
        sandbox.run("missing.png").ends(2, &["missing.png"]);
    }

    #[test]
    fn ctrl_c_ends_the_window() {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("ui --no-open --json").spawn().unwrap();
        let mut start = [0; 28];
        child.stdout.as_mut().unwrap().read_exact(&mut start).unwrap();
        assert_eq!(&start, br#"{"address":"http://127.0.0.1"#);
        press_ctrl_c(child).ends(130, &["Ctrl-C ends"]);
    }

    #[test]
    fn on_a_terminal_show_waits_for_a_key() {
        let sandbox = Sandbox::new();
        let mut command = on_desktop(&sandbox, "/usr/bin/script");
        command.env("TERM", "xterm").env("SHELL", "/bin/sh").env("PROGRAM", env!("CARGO_BIN_EXE_tilepilot"));
        command.args(["-qefc", "\"$PROGRAM\" solve '4 1 3/7 2 6/0 5 8' --show", "screen"]);
        let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
        let screen = || std::fs::read_to_string(sandbox.path("screen")).unwrap_or_default();
        for (count, shown, key) in [(1, "0/6", " "), (1, "1/6 D: slide 7 down", "\x1b[D"), (2, "0/6", "q")] {
            wait_until(shown, || screen().matches(shown).count() == count);
            std::thread::sleep(std::time::Duration::from_millis(500));
            child.stdin.as_mut().unwrap().write_all(key.as_bytes()).unwrap();
        }
        assert!(child.wait().unwrap().success() && screen().contains("DDLUUL") && !screen().contains("2/6"));
    }
}
