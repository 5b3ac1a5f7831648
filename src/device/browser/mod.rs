//! A web page in Chrome or Firefox, over WebDriver.

mod driver;
mod install;
mod webdriver;

use std::path::PathBuf;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use url::Url;

use self::driver::Driver;
pub(crate) use self::install::{Family, Installation};
use self::webdriver::{Client, Failure, Verb};
use super::{Button, Device, DeviceError, Gesture, Statement};
use crate::grid::{Point, Rect};
use crate::language::tr;
use crate::{Screenshot, Stop};

const LOAD_LIMIT: Duration = Duration::from_secs(60);
const COMMAND_LIMIT: Duration = Duration::from_secs(20);
const QUIT_LIMIT: Duration = Duration::from_secs(3);

/// Where the board is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Page,
    Pixels,
}

#[derive(Default)]
pub(crate) struct Options {
    pub family: Option<Family>,
    pub browser_path: Option<PathBuf>,
    pub driver_path: Option<PathBuf>,
    /// A driver or a Selenium Grid that is running already.
    pub webdriver: Option<Url>,
    pub headless: bool,
    pub pixel_ratio: Option<f32>,
    pub source: Option<Source>,
}

pub(crate) struct Browser {
    session: Client,
    source: Option<Source>,
    /// Screenshot pixels to a page pixel, and the width of screenshot that this was measured on.
    scale: (f64, u32),
    /// Declared last, so that the session is closed before its driver goes.
    _driver: Option<Driver>,
}

impl Browser {
    pub fn open(url: &Url, options: &Options, stop: &Stop) -> Result<Self, DeviceError> {
        let find =
            || Installation::find(options.family, options.browser_path.as_deref(), options.driver_path.as_deref());
        let installation = options.webdriver.is_none().then(find).transpose()?;
        let driver = installation.as_ref().map(|installation| Driver::start(installation, stop)).transpose()?;
        let address =
            driver.as_ref().map(|driver| driver.address.as_str()).or(options.webdriver.as_ref().map(Url::as_str));
        let mut session = Client::new(address.unwrap_or_default(), stop.clone());
        let created = session.call(Verb::Post(&capabilities(options, installation.as_ref())), "/session", LOAD_LIMIT);
        let created = created.map_err(|failure| not_started(&failure, installation.as_ref(), options))?;
        session.base = format!("{}/session/{}", session.base, created["sessionId"].as_str().unwrap_or_default());

        let browser = Self { session, source: options.source, scale: (1.0, 0), _driver: driver };
        let loaded = browser.session.call(Verb::Post(&json!({"url": url.as_str()})), "/url", LOAD_LIMIT);
        // Chrome shows its own page for some failures, and reports none.
        let is_error_page =
            || browser.script("return location.protocol == 'chrome-error:'", &[]).map(|answer| answer == true);
        let cause = match loaded {
            Err(failure) if failure.code.contains("alert") => return Err(explain(failure)),
            Err(failure) => failure.message,
            Ok(_) if is_error_page()? => tr!("the browser shows its error page", "浏览器显示了错误页"),
            Ok(_) => return Ok(browser),
        };
        Err(DeviceError::Lasting(tr!(
            "{url} did not load ({cause}): check the address",
            "{url} 没有加载（{cause}）：请检查地址"
        )))
    }

    pub fn is_open(&self) -> bool {
        self.session.call(Verb::Get, "/window", COMMAND_LIMIT).is_ok()
    }

    /// Scrolls down by half a window. At the end of the page it goes back to the top, and returns false.
    pub fn scroll_on(&mut self) -> Result<bool, DeviceError> {
        let script = "const from = scrollY; scrollBy({top: innerHeight / 2, behavior: 'instant'}); \
            if (scrollY > from) return true; scrollTo({top: 0, behavior: 'instant'})";
        Ok(self.script(script, &[])? == true)
    }

    /// Scrolls this part of the last screenshot to the middle of the window.
    pub fn centre_on(&mut self, part: Rect) -> Result<(), DeviceError> {
        let (_, y) = self.on_page(Point { x: 0, y: part.top.midpoint(part.bottom) });
        self.script("scrollBy({top: arguments[0] - innerHeight / 2, behavior: 'instant'})", &[y.into()]).map(drop)
    }

    fn post(&self, path: &str, body: &Value) -> Result<Value, DeviceError> {
        self.session.call(Verb::Post(body), path, COMMAND_LIMIT).map_err(explain)
    }

    /// Values go in as arguments, never as part of the script's text.
    fn script(&self, script: &str, arguments: &[Value]) -> Result<Value, DeviceError> {
        self.post("/execute/sync", &json!({"script": script, "args": arguments}))
    }

    fn on_page(&self, point: Point) -> (i64, i64) {
        [point.x, point.y].map(|place| (f64::from(place) / self.scale.0) as i64).into()
    }

    fn actions(&self, gesture: Gesture) -> Value {
        let go = |point, time: Duration| {
            let (x, y) = self.on_page(point);
            json!({"type": "pointerMove", "x": x, "y": y, "duration": time.as_millis() as u64})
        };
        let [down, up] = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        let mouse = |actions: Value| json!({"type": "pointer", "id": "mouse", "actions": actions});
        match gesture {
            Gesture::Tap(point) => mouse(json!([go(point, Duration::ZERO), down, up])),
            Gesture::Swipe { from, to, duration } => {
                let halfway = Point { x: from.x.midpoint(to.x), y: from.y.midpoint(to.y) };
                mouse(json!([go(from, Duration::ZERO), down, go(halfway, duration / 2), go(to, duration / 2), up]))
            }
            Gesture::Key(direction) => {
                let key = ["\u{e013}", "\u{e015}", "\u{e012}", "\u{e014}"][direction as usize];
                let strokes = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
                json!({"type": "key", "id": "keys", "actions": strokes})
            }
        }
    }
}

fn capabilities(options: &Options, installation: Option<&Installation>) -> Value {
    let mut chrome = vec!["--window-size=1000,1100".to_owned(), "--disable-smooth-scrolling".to_owned()];
    chrome
        .extend(["--disable-background-networking", "--disable-component-update", "--disable-quic"].map(String::from));
    chrome.extend(options.headless.then(|| "--headless=new".to_owned()));
    chrome.extend(driver::is_root().then(|| "--no-sandbox".to_owned()));
    chrome.extend(options.pixel_ratio.map(|ratio| format!("--force-device-scale-factor={ratio}")));
    let mut firefox = json!({"args": ["--width=1000", "--height=1100"], "prefs": {"general.smoothScroll": false}});
    if let (Some(arguments), true) = (firefox["args"].as_array_mut(), options.headless) {
        arguments.push("-headless".into());
    }
    if let Some(ratio) = options.pixel_ratio {
        firefox["prefs"]["layout.css.devPixelsPerPx"] = ratio.to_string().into();
    }
    let wish = |family: Family| {
        let (name, key, mut settings) = match family {
            Family::Firefox => ("firefox", "moz:firefoxOptions", firefox.clone()),
            Family::Chrome if installation.is_some_and(Installation::is_edge) => {
                ("MicrosoftEdge", "ms:edgeOptions", json!({"args": chrome}))
            }
            Family::Chrome => ("chrome", "goog:chromeOptions", json!({"args": chrome})),
        };
        if let Some(path) = installation.map(|found| &found.browser).or(options.browser_path.as_ref()) {
            settings["binary"] = path.to_string_lossy().into();
        }
        json!({"browserName": name, key: settings})
    };
    let family = installation.map(|found| found.family).or(options.family);
    let wishes: Vec<Value> =
        Family::ALL.into_iter().filter(|&each| family.is_none_or(|family| family == each)).map(wish).collect();
    json!({"capabilities": {"alwaysMatch": {"unhandledPromptBehavior": "ignore"}, "firstMatch": wishes}})
}

fn not_started(failure: &Failure, installation: Option<&Installation>, options: &Options) -> DeviceError {
    let advice = match installation {
        None => tr!("check the address given to --webdriver, and --browser", "请检查 --webdriver 的地址和 --browser"),
        Some(installation) if options.headless || failure.message.contains("version") => installation.advice(),
        Some(_) => tr!(
            "with no display, add --headless; otherwise run `tilepilot doctor`",
            "没有显示器时请加 --headless；否则请运行 `tilepilot doctor`"
        ),
    };
    DeviceError::Lasting(tr!(
        "the browser did not start ({}): {advice}",
        "浏览器没有启动（{}）：{advice}",
        failure.message
    ))
}

fn explain(Failure { code, message }: Failure) -> DeviceError {
    match code.as_str() {
        "unexpected alert open" => DeviceError::Lasting(tr!(
            "the page raised an alert, which is not ours to answer ({message}): play again once it no longer does",
            "页面弹出了提示框，不应由程序代答（{message}）：请在它不再弹出后重试"
        )),
        "no such window" | "invalid session id" | "unreachable" => DeviceError::Lasting(tr!(
            "the page or its browser was closed ({message}): play again, and leave the window open",
            "页面或浏览器已被关闭（{message}）：请重试，并保持窗口打开"
        )),
        _ => DeviceError::Passing(tr!("the browser failed ({message}): play again", "浏览器出错（{message}）：请重试")),
    }
}

impl Device for Browser {
    fn capture(&mut self) -> Result<Screenshot, DeviceError> {
        let encoded = self.session.call(Verb::Get, "/screenshot", COMMAND_LIMIT).map_err(explain)?;
        let bytes = BASE64_STANDARD.decode(encoded.as_str().unwrap_or_default()).unwrap_or_default();
        let screenshot = Screenshot::decode(bytes).map_err(|error| DeviceError::Passing(error.0))?;
        if screenshot.size().0 != self.scale.1 {
            let ratio = self.script("return devicePixelRatio", &[])?.as_f64().filter(|ratio| *ratio > 0.0);
            self.scale = (ratio.unwrap_or(1.0), screenshot.size().0);
        }
        Ok(screenshot)
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        gestures
            .iter()
            .try_for_each(|&gesture| self.post("/actions", &json!({"actions": [self.actions(gesture)]})).map(drop))
    }

    fn has_keys(&self) -> bool {
        true
    }

    fn statement(&mut self) -> Result<Option<Statement>, DeviceError> {
        if self.source == Some(Source::Pixels) {
            return Ok(None);
        }
        let mut answer = self.post("/execute/async", &json!({"script": include_str!("statement.js"), "args": []}))?;
        match answer.get_mut("board").and_then(|board| serde_json::from_value(board.take()).ok()) {
            Some(board) => {
                Ok(Some(Statement { board, score: answer["score"].as_u64(), is_won: answer["won"] == true }))
            }
            None if self.source == Some(Source::Page) => Err(DeviceError::Passing(tr!(
                "the page has no tiles like the original 2048's: leave out --read page",
                "页面里没有原版 2048 那样的方块元素：请去掉 --read page"
            ))),
            None => Ok(None),
        }
    }

    fn press(&mut self, button: Button) -> Result<bool, DeviceError> {
        let selector =
            if button == Button::Restart { ".restart-button, .retry-button" } else { ".game-won .keep-playing-button" };
        let script = "const button = document.querySelector(arguments[0]); button?.click(); return !!button";
        Ok(self.script(script, &[selector.into()])? == true)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session.stop = Stop::default();
        let _ = self.session.call(Verb::Delete, "", QUIT_LIMIT);
    }
}
