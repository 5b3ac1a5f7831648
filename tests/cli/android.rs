//! The simulated phone behind an Android shell, with the oddities of real ones.

use std::io::{Read, Write};
use std::sync::Mutex;
use std::time::Duration;

use flate2::{Compression, write::GzEncoder};
use image::imageops;
use serde_json::Value;
use tilepilot::Screenshot;
use tilepilot::device::{Device, Gesture, SimulatedPhone};
use tilepilot::grid::Point;

use crate::support::{image, png, puzzle};

pub const SHUFFLED: &str = "4 1 3/7 2 6/0 5 8";
pub const HARDEST: &str = "8 6 7/2 5 4/3 0 1";
const GAME: &str = "mCurrentFocus=Window{1 u0 com.game/com.game.Main}";

pub enum Failure {
    Hangs,
    Drops,
}

/// Something that happens after a number of inputs, and lasts for a number of captures or connections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    /// With what `dumpsys window` then says. The game's pixels stay, so only that can tell.
    Front(&'static str),
    BlackFrames,
    EmptyFrames,
    CutFrames,
    CaptureHangs,
    CablePulled,
    Rotation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Uinput {
    Missing,
    Works,
    /// Android lists the device, but its touches go nowhere.
    Deaf,
    /// It works, on a screen that is upside down.
    Turned,
}

pub struct Android {
    pub serial: String,
    /// Empty while it is not listed.
    pub state: &'static str,
    /// Entries with the same one are one phone. With none, each has its own.
    pub boot_id: Option<&'static str>,
    pub game: SimulatedPhone,
    /// No shell v2, no gzip, a 12-byte header, and line endings changed.
    pub is_android_6: bool,
    pub pixel_format: u32,
    pub warning: &'static str,
    pub has_dark_default_panel: bool,
    /// How many of `input`'s pixels make one of a capture's.
    pub input_scale: i32,
    pub input_refusal: Option<(&'static str, u8)>,
    pub mishap: Option<(usize, Mishap, u32)>,
    /// What the sections of `dumpsys window` say, if not that the game is in front.
    pub displays: &'static str,
    pub windows: &'static str,
    pub uinput: Uinput,
    /// The name of the virtual touch screen, while there is one.
    pub virtual_screen: Option<String>,
    /// How many of the inputs came from it.
    pub fingers: usize,
    /// Whether `screenrecord` gives one frame and ends, as when the link breaks. Otherwise there is none.
    pub has_brief_recorder: bool,
    pub inputs: usize,
    pub inputs_while_away: usize,
    pub inputs_off_board: usize,
    pub scripts: Vec<String>,
    /// How long each input takes by the shell's clock, and how long the present script has run.
    pub input_seconds: usize,
    pub script_seconds: usize,
}

impl Default for Android {
    fn default() -> Self {
        Self {
            serial: "phone".to_owned(),
            state: "device",
            boot_id: None,
            game: puzzle(SHUFFLED),
            is_android_6: false,
            pixel_format: 1,
            warning: "",
            has_dark_default_panel: false,
            input_scale: 1,
            input_refusal: None,
            mishap: None,
            displays: GAME,
            windows: "",
            uinput: Uinput::Missing,
            virtual_screen: None,
            fingers: 0,
            has_brief_recorder: false,
            inputs: 0,
            inputs_while_away: 0,
            inputs_off_board: 0,
            scripts: Vec::new(),
            input_seconds: 0,
            script_seconds: 0,
        }
    }
}

type Streams = (Vec<u8>, Vec<u8>);

/// Each alternative of the quoted pattern counts up to its first special character.
fn grep(pattern: &str, text: &str) -> String {
    let starts: Vec<&str> =
        pattern.trim_matches('\'').split('|').filter_map(|each| each.split(['-', '[']).next()).collect();
    text.split_inclusive('\n').filter(|line| starts.iter().any(|start| line.contains(start))).collect()
}

impl Android {
    pub fn is_solved(&self) -> bool {
        self.game.board().to_string() == "1 2 3/4 5 6/7 8 0"
    }

    fn mishap(&self) -> Option<Mishap> {
        self.mishap.filter(|&(after, _, left)| self.inputs >= after && left > 0).map(|(_, mishap, _)| mishap)
    }

    fn wear_off(&mut self) {
        self.mishap.iter_mut().for_each(|(_, _, left)| *left -= 1);
    }

    pub fn is_reachable(&mut self) -> bool {
        let is_pulled = self.mishap() == Some(Mishap::CablePulled);
        is_pulled.then(|| self.wear_off());
        self.state == "device" && !is_pulled
    }

    /// Knows `;`, `&&`, `|` and the two redirections of stderr.
    pub fn run(&mut self, script: &str) -> Result<Streams, Failure> {
        self.scripts.push(script.to_owned());
        self.script_seconds = 0;
        let (mut stdout, mut stderr, mut status) = (Vec::new(), Vec::new(), 0);
        for list in script.split("; ") {
            for pipeline in list.replace("$?", &status.to_string()).split(" && ") {
                let mut piped = Vec::new();
                for command in pipeline.split(" | ") {
                    let words: Vec<&str> = command.split(' ').filter(|word| !word.contains('>')).collect();
                    let (output, complaint);
                    (output, complaint, status) = self.program(&words, piped)?;
                    piped = if command.ends_with("2>&1 >/dev/null") { complaint.into() } else { output };
                    stderr.extend(complaint.bytes().filter(|_| !command.contains("2>")));
                }
                stdout.extend(piped);
                if status != 0 {
                    break;
                }
            }
        }
        Ok(([self.warning.as_bytes(), &stdout].concat(), stderr))
    }

    fn program(&mut self, words: &[&str], input: Vec<u8>) -> Result<(Vec<u8>, &'static str, u8), Failure> {
        let number = |word: &str| word.parse::<usize>().unwrap();
        let text = match words {
            ["screencap", options @ ..] => return self.screencap(options),
            ["input", ..] if self.input_refusal.is_some() => {
                self.inputs += 1;
                return Ok(self.input_refusal.map(|(complaint, status)| (Vec::new(), complaint, status)).unwrap());
            }
            ["input", arguments @ ..] => self.input(arguments).map(|()| String::new())?,
            ["tail", "-c", from] => return Ok((input.get(number(from) - 1..).unwrap_or_default().to_vec(), "", 0)),
            ["head", "-c", count] => return Ok((input[..number(count).min(input.len())].to_vec(), "", 0)),
            ["gzip", "-1"] if !self.is_android_6 => {
                let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
                encoder.write_all(&input).unwrap();
                return Ok((encoder.finish().unwrap(), "", 0));
            }
            ["grep", "-E", pattern @ ..] => grep(&pattern.join(" "), &String::from_utf8_lossy(&input)),
            ["grep", ..] => return Ok((input, "", 0)),
            ["cat", _] => format!("{}\n", self.boot_id.unwrap_or(&self.serial)),
            ["dumpsys", "window", "displays" | "policy"] => {
                format!("{}\n", if let Some(Mishap::Front(dump)) = self.mishap() { dump } else { self.displays })
            }
            ["dumpsys", "window", "windows"] => format!("{}\n", self.windows),
            ["dumpsys", "input"] => format!(
                "Device 9: {}\nTouch Input Mapper (mode - DIRECT):\nViewport INTERNAL: displayId=0, orientation={}, isActive=[1]\n",
                self.virtual_screen.as_deref().unwrap_or("panel"),
                if self.uinput == Uinput::Turned { 2 } else { 0 }
            ),
            ["exec", "screenrecord", _, "--size", size, "-"] if self.has_brief_recorder => {
                let (width, height) = size.split_once('x').unwrap();
                return Ok((self.recorded_frame(number(width) as u32, number(height) as u32), "", 0));
            }
            ["dumpsys", "SurfaceFlinger", _] if self.has_dark_default_panel => {
                "Display 11 (HWC)\nDisplay 22 (HWC)\n".to_owned()
            }
            ["dumpsys", ..] => String::new(),
            ["wm", "size"] => format!(
                "Physical size: 1440x2880\nOverride size: {}x{}\n",
                540 * self.input_scale,
                1080 * self.input_scale
            ),
            ["getprop", name] => format!("{}\n", if name.contains("model") { "Test" } else { "14" }),
            ["echo"] => "\n".to_owned(),
            ["test", "${SECONDS:-0}", "-lt", limit] => {
                return Ok((Vec::new(), "", u8::from(self.script_seconds >= number(limit))));
            }
            ["echo", "$$"] => "4321\n".to_owned(),
            ["echo", text] => format!("{text}\n"),
            _ => return Ok((Vec::new(), "sh: not found\n", 127)),
        };
        Ok((text.into(), "", 0))
    }

    /// Takes the commands of `uinput` until they end. Only taps are known.
    pub fn run_uinput(phone: &Mutex<Self>, stdin: impl Read) {
        let mut place = [0; 2];
        for command in serde_json::Deserializer::from_reader(stdin).into_iter::<Value>().map_while(Result::ok) {
            let mut phone = phone.lock().unwrap();
            if command["command"] == "register" {
                phone.virtual_screen = command["name"].as_str().map(str::to_owned);
                continue;
            }
            for event in serde_json::from_value::<Vec<i32>>(command["events"].clone()).unwrap().chunks(3) {
                match *event {
                    [3, 53, x] => place[0] = x,
                    [3, 54, y] => place[1] = y,
                    [1, 330, 0] => {
                        phone.fingers += 1;
                        if phone.uinput != Uinput::Deaf {
                            let _ = phone.input(&["tap", &place[0].to_string(), &place[1].to_string()]);
                        }
                    }
                    _ => {}
                }
            }
        }
        phone.lock().unwrap().virtual_screen = None;
    }

    fn recorded_frame(&self, width: u32, height: u32) -> Vec<u8> {
        let picture = imageops::thumbnail(&image(&self.game.screenshot().unwrap()), width, height);
        let header = [16 + 3 * width * height, width, height, 3 * width, 3].map(u32::to_le_bytes);
        [header.as_flattened(), picture.as_raw()].concat()
    }

    fn input(&mut self, arguments: &[&str]) -> Result<(), Failure> {
        let is_turned = self.mishap() == Some(Mishap::Rotation);
        let point = |x: &str, y: &str| {
            let [x, y] = [x, y].map(|place| place.parse::<i32>().unwrap() / self.input_scale);
            if is_turned { Point { x: x - 270, y: y + 290 } } else { Point { x, y } }
        };
        let (start, gesture) = match arguments {
            ["tap", x, y] => (point(x, y), Gesture::Tap(point(x, y))),
            ["swipe", x, y, to_x, to_y, _] => {
                (point(x, y), Gesture::Swipe { from: point(x, y), to: point(to_x, to_y), duration: Duration::ZERO })
            }
            _ => return Ok(()),
        };
        self.inputs_off_board += usize::from(!self.game.bounds().contains(start));
        if let Some(Mishap::Front(_)) = self.mishap() {
            self.inputs_while_away += 1;
        } else {
            self.game.send(&[gesture]).unwrap();
        }
        self.inputs += 1;
        self.script_seconds += self.input_seconds;
        if self.mishap() == Some(Mishap::CablePulled) { Err(Failure::Drops) } else { Ok(()) }
    }

    fn screencap(&mut self, options: &[&str]) -> Result<(Vec<u8>, &'static str, u8), Failure> {
        let (mishap, mut picture) = (self.mishap(), image(&self.game.screenshot().unwrap()));
        if mishap.is_some_and(|mishap| !matches!(mishap, Mishap::Rotation | Mishap::CablePulled)) {
            self.wear_off();
        }
        if mishap == Some(Mishap::Rotation) {
            let upright =
                std::mem::replace(&mut picture, image::RgbImage::from_pixel(1080, 540, [250, 247, 240].into()));
            imageops::replace(&mut picture, &upright, 270, -290);
        }
        if mishap == Some(Mishap::BlackFrames) || self.has_dark_default_panel && !options.contains(&"22") {
            picture.fill(0);
        }
        let (width, height) = picture.dimensions();
        let mut bytes: Vec<u8> =
            [width, height, self.pixel_format, 1].map(u32::to_le_bytes)[..4 - usize::from(self.is_android_6)].concat();
        for &image::Rgb([red, green, blue]) in picture.pixels() {
            match self.pixel_format {
                3 => bytes.extend([red, green, blue]),
                4 => bytes.extend(
                    (u16::from(red) >> 3 << 11 | u16::from(green) >> 2 << 5 | u16::from(blue) >> 3).to_le_bytes(),
                ),
                5 => bytes.extend([blue, green, red, 255]),
                _ => bytes.extend([red, green, blue, 255]),
            }
        }
        if options.contains(&"-p") {
            bytes = png(&Screenshot::from_rgb(width, height, picture.into_raw()).unwrap());
        }
        match mishap {
            Some(Mishap::CaptureHangs) => return Err(Failure::Hangs),
            Some(Mishap::EmptyFrames) => return Ok((Vec::new(), "Capturing failed.\n", 1)),
            Some(Mishap::CutFrames) => bytes.truncate(bytes.len() / 3),
            _ => {}
        }
        Ok((bytes, if self.has_dark_default_panel { "[Warning] Multiple displays were found\n" } else { "" }, 0))
    }
}
