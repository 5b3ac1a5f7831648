//! Runs the real program in a scratch folder with nothing of the user's in reach.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use tilepilot::Screenshot;
use tilepilot::device::SimulatedPhone;

pub struct Sandbox {
    folder: TempDir,
    pub variables: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Ran {
    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {self:?}")))
            .collect()
    }

    pub fn last(&self) -> Value {
        self.lines().pop().unwrap_or_else(|| panic!("no output: {self:?}"))
    }

    /// Checks the exit code, and that each of the words was said.
    #[track_caller]
    pub fn ends(self, code: i32, words: &[&str]) -> Self {
        assert!(
            self.code == code && words.iter().all(|word| self.out.contains(word) || self.err.contains(word)),
            "{self:#?}"
        );
        self
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: tempfile::Builder::new().prefix("工作 folder").tempdir().unwrap(), variables: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Arguments are split at spaces; `+` stands for a space inside one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilepilot"));
        command.args(arguments.split(' ').map(|word| word.replace('+', " "))).current_dir(self.folder.path());
        for name in ["ANDROID_SERIAL", "LANGUAGE", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        // An address that cannot be used keeps a test away from any real adb server.
        command.env("TILEPILOT_HOME", self.path("home")).env("LC_ALL", "C").env("ADB_SERVER_SOCKET", "none");
        command.envs(self.variables.clone()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, b"")
    }

    pub fn feed(&self, arguments: &str, input: &[u8]) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn screenshot(&self, name: &str, board: &str) {
        self.write(name, png(&puzzle(board).screenshot().unwrap()));
    }

    /// Writes `pieces.png`, a 3x3 picture puzzle whose pieces do not join, and `finished.png`, which alone tells their order.
    pub fn picture_puzzle(&self, cells: [u32; 9]) {
        let pixel = |piece: u32, x: u32, y: u32| {
            let stripe = if ((x + y * (piece % 3)) / (12 + 3 * piece)).is_multiple_of(2) { 220 } else { 40 };
            image::Rgb([((piece * 97 + x) % 200 + 30) as u8, ((piece * 53 + y) % 200 + 30) as u8, stripe])
        };
        let finished = image::RgbImage::from_fn(480, 480, |x, y| pixel(x / 160 + 3 * (y / 160), x % 160, y % 160));
        finished.save(self.path("finished.png")).unwrap();
        let mut screen = image::RgbImage::from_pixel(540, 1080, [250, 247, 240].into());
        image::imageops::replace(&mut screen, &image::RgbImage::from_pixel(492, 492, [120; 3].into()), 24, 314);
        for (tile, cell) in cells.into_iter().zip(0..).filter(|&(tile, _)| tile != 0) {
            let piece = image::RgbImage::from_fn(154, 154, |x, y| pixel(tile - 1, x + 3, y + 3));
            image::imageops::replace(&mut screen, &piece, 33 + cell % 3 * 160, 323 + cell / 3 * 160);
        }
        screen.save(self.path("pieces.png")).unwrap();
    }
}

/// A command that serves the window. It is ended when this is dropped.
pub struct Served {
    pub child: Child,
    pub address: String,
}

impl Served {
    pub fn ui(sandbox: &Sandbox, options: &str) -> Self {
        Self::by(sandbox.command(format!("ui --no-open {options}").trim_end()))
    }

    /// The address is the first line on stdout.
    pub fn by(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let address = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address }
    }

    pub fn pick(sandbox: &Sandbox, options: &str) -> Self {
        let mut child = sandbox.command(&format!("calibrate --pick {options}")).spawn().unwrap();
        let line = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: line.rsplit(' ').next().unwrap().to_owned() }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn puzzle(board: &str) -> SimulatedPhone {
    SimulatedPhone::sliding(board.parse().unwrap()).unwrap()
}

pub fn image(screenshot: &Screenshot) -> image::RgbImage {
    image::RgbImage::from_raw(screenshot.size().0, screenshot.size().1, screenshot.rgb().to_vec()).unwrap()
}

pub fn png(screenshot: &Screenshot) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image(screenshot).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[cfg(unix)]
pub fn press_ctrl_c(child: std::process::Child) -> Ran {
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    child.wait_with_output().unwrap().into()
}
