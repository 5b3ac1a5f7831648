//! An open page as a device.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use url::Url;

use super::driver::Driver;
use super::fault::{BrowserFault, Suspect};
use super::install::Installation;
use super::options::{Options, Source, capabilities};
use super::webdriver::{Client, Failure, Verb};
use crate::device::interface::{Device, DeviceError, Fault, Wording};
use crate::device::{Button, Gesture, Statement};
use crate::grid::{Point, Rect};
use crate::{Screenshot, Stop};

const LOAD_LIMIT: Duration = Duration::from_secs(60);
const COMMAND_LIMIT: Duration = Duration::from_secs(20);
const QUIT_LIMIT: Duration = Duration::from_secs(3);

/// A web page in Chrome or Firefox. The browser is closed when this is dropped.
pub struct Browser {
    session: Client,
    wording: Wording,
    source: Option<Source>,
    /// Screenshot pixels to a page pixel, and the width of screenshot that this was measured on.
    scale: (f64, u32),
    /// Declared last, so that the session is closed before its driver goes.
    _driver: Option<Driver>,
}

impl Browser {
    /// Starts a browser and loads the page at this `http`, `https` or `file` address.
    pub fn open(address: &str, options: &Options) -> Result<Self, DeviceError> {
        let url = Url::parse(address)
            .map_err(|error| BrowserFault::NotLoaded { url: address.to_owned(), cause: Some(error.to_string()) });
        let browser = url.and_then(|url| Self::start(&url, options, &Stop::default(), Wording::default()));
        browser.map_err(|fault| fault.worded(Wording::default()))
    }

    pub(crate) fn start(url: &Url, options: &Options, stop: &Stop, wording: Wording) -> Result<Self, BrowserFault> {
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

        let browser = Self { session, wording, source: options.source, scale: (1.0, 0), _driver: driver };
        let loaded = browser.session.call(Verb::Post(&json!({"url": url.as_str()})), "/url", LOAD_LIMIT);
        // Chrome shows its own page for some failures, and reports none.
        let is_error_page =
            || browser.script("return location.protocol == 'chrome-error:'", &[]).map(|answer| answer == true);
        let cause = match loaded {
            Err(failure) if failure.code.contains("alert") => return Err(explain(failure)),
            Err(failure) => Some(failure.message),
            Ok(_) if is_error_page()? => None,
            Ok(_) => return Ok(browser),
        };
        Err(BrowserFault::NotLoaded { url: url.to_string(), cause })
    }

    pub(crate) fn is_open(&self) -> bool {
        self.session.call(Verb::Get, "/window", COMMAND_LIMIT).is_ok()
    }

    /// Scrolls down by half a window. At the end of the page it goes back to the top, and returns false.
    pub(crate) fn scroll_on(&mut self) -> Result<bool, BrowserFault> {
        let script = "const from = scrollY; scrollBy({top: innerHeight / 2, behavior: 'instant'}); \
            if (scrollY > from) return true; scrollTo({top: 0, behavior: 'instant'})";
        Ok(self.script(script, &[])? == true)
    }

    /// Scrolls this part of the last screenshot to the middle of the window.
    pub(crate) fn centre_on(&mut self, part: Rect) -> Result<(), BrowserFault> {
        let (_, y) = self.on_page(Point { x: 0, y: part.top.midpoint(part.bottom) });
        self.script("scrollBy({top: arguments[0] - innerHeight / 2, behavior: 'instant'})", &[y.into()]).map(drop)
    }

    pub(crate) fn screenshot(&mut self) -> Result<Screenshot, BrowserFault> {
        let encoded = self.session.call(Verb::Get, "/screenshot", COMMAND_LIMIT).map_err(explain)?;
        let bytes = BASE64_STANDARD.decode(encoded.as_str().unwrap_or_default()).unwrap_or_default();
        let screenshot = Screenshot::decode(bytes).map_err(BrowserFault::BadScreenshot)?;
        if screenshot.size().0 != self.scale.1 {
            let ratio = self.script("return devicePixelRatio", &[])?.as_f64().filter(|ratio| *ratio > 0.0);
            self.scale = (ratio.unwrap_or(1.0), screenshot.size().0);
        }
        Ok(screenshot)
    }

    fn read_page(&mut self) -> Result<Option<Statement>, BrowserFault> {
        // A minimised window stops drawing while keys still move the game.
        if self.source == Some(Source::Pixels) {
            return if self.script("return document.hidden", &[])? == true {
                Err(BrowserFault::Hidden)
            } else {
                Ok(None)
            };
        }
        let mut answer = self.post("/execute/async", &json!({"script": include_str!("statement.js"), "args": []}))?;
        if answer == "hidden" {
            return Err(BrowserFault::Hidden);
        }
        match answer.get_mut("board").and_then(|board| serde_json::from_value(board.take()).ok()) {
            Some(board) => Ok(Some(Statement {
                score: answer["score"].as_u64(),
                is_won: answer["won"] == true,
                ..Statement::new(board)
            })),
            None if self.source == Some(Source::Page) => Err(BrowserFault::NoTiles),
            None => Ok(None),
        }
    }

    fn post(&self, path: &str, body: &Value) -> Result<Value, BrowserFault> {
        self.session.call(Verb::Post(body), path, COMMAND_LIMIT).map_err(explain)
    }

    /// Values go in as arguments, never as part of the script's text.
    fn script(&self, script: &str, arguments: &[Value]) -> Result<Value, BrowserFault> {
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

fn not_started(failure: &Failure, installation: Option<&Installation>, options: &Options) -> BrowserFault {
    let suspect = match installation {
        None => Suspect::Address,
        Some(installation) if options.headless || failure.message.contains("version") => {
            Suspect::Driver(installation.advice())
        }
        Some(_) => Suspect::Display,
    };
    BrowserFault::NotStarted { message: failure.message.clone(), suspect }
}

fn explain(Failure { code, message }: Failure) -> BrowserFault {
    match code.as_str() {
        "unexpected alert open" => BrowserFault::Alert(message),
        "no such window" | "invalid session id" | "unreachable" => BrowserFault::Closed(message),
        _ => BrowserFault::Failed(message),
    }
}

impl Device for Browser {
    fn capture(&mut self) -> Result<Screenshot, DeviceError> {
        self.screenshot().map_err(|fault| fault.worded(self.wording))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        for &gesture in gestures {
            let actions = json!({"actions": [self.actions(gesture)]});
            self.post("/actions", &actions).map_err(|fault| fault.worded(self.wording))?;
        }
        Ok(())
    }

    fn has_keys(&self) -> bool {
        true
    }

    fn statement(&mut self) -> Result<Option<Statement>, DeviceError> {
        self.read_page().map_err(|fault| fault.worded(self.wording))
    }

    fn press(&mut self, button: Button) -> Result<bool, DeviceError> {
        let selector = match button {
            Button::Restart => ".restart-button, .retry-button",
            Button::Continue => ".game-won .keep-playing-button",
            Button::Start | Button::Dismiss => return Ok(false),
        };
        let answer = self.script(include_str!("press.js"), &[selector.into()]);
        Ok(answer.map_err(|fault| fault.worded(self.wording))? == true)
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.session.stop.also_obey(stop);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session.stop = Stop::default();
        let _ = self.session.call(Verb::Delete, "", QUIT_LIMIT);
    }
}
