//! An open page as a device.

use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use url::Url;

use super::driver::Driver;
use super::fault::{BrowserFault, Suspect};
use super::install::Installation;
use super::options::{Options, Source, capabilities};
use super::pointer::Pointer;
use super::webdriver::{Client, Failure, Verb};
use crate::device::interface::{Device, DeviceError, Fault, Wording};
use crate::device::{Capabilities, Foreground, Frame, Gesture, PageBoard, Request};
use crate::grid::Rect;
use crate::perception::Role;
use crate::{Screenshot, Stop};

/// For the browser to start, and for a page's own text to arrive.
const LOAD_LIMIT: Duration = Duration::from_secs(60);
/// Pictures and fonts get this much longer. A page is played without those that are still missing.
const RESOURCES_LIMIT: Duration = Duration::from_secs(3);
/// For any other command.
const COMMAND_LIMIT: Duration = Duration::from_secs(20);
/// For the browser to close by itself, before it is killed.
const QUIT_LIMIT: Duration = Duration::from_secs(3);

/// A web page in Chrome or Firefox. The browser is closed when this is dropped.
pub struct Browser {
    session: Client,
    wording: Wording,
    source: Option<Source>,
    /// Screenshot pixels to a page pixel, and the width of screenshot that this was measured on.
    scale: (f64, u32),
    pointer: Pointer,
    /// Where the driver takes DevTools commands, if it does.
    devtools: Option<&'static str>,
    /// How many tabs there were when the page was last found hidden.
    tabs: usize,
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

        let browser = Self {
            session,
            wording,
            source: options.source,
            scale: (1.0, 0),
            pointer: Pointer::default(),
            devtools: devtools_path(&created["capabilities"]),
            tabs: 1,
            _driver: driver,
        };
        let loaded = browser.session.call(Verb::Post(&json!({"url": url.as_str()})), "/url", LOAD_LIMIT);
        // Chrome shows its own page for some failures, and reports none.
        let is_error_page =
            || browser.script("return location.protocol == 'chrome-error:'", &[]).map(|answer| answer == true);
        let cause = match loaded {
            Err(failure) if failure.code.contains("alert") => return Err(explain(failure)),
            Err(failure) => Some(failure.message),
            Ok(_) if is_error_page()? => None,
            Ok(_) => return browser.await_resources().map(|()| browser),
        };
        Err(BrowserFault::NotLoaded { url: url.to_string(), cause })
    }

    fn await_resources(&self) -> Result<(), BrowserFault> {
        let began = Instant::now();
        while began.elapsed() < RESOURCES_LIMIT && self.script("return document.readyState", &[])? != "complete" {
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(())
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
        let y = (f64::from(part.top.midpoint(part.bottom)) / self.scale.0) as i64;
        self.script("scrollBy({top: arguments[0] - innerHeight / 2, behavior: 'instant'})", &[y.into()]).map(drop)
    }

    pub(crate) fn screenshot(&mut self) -> Result<Screenshot, BrowserFault> {
        let encoded = self.encoded_screenshot()?;
        let bytes = BASE64_STANDARD.decode(encoded.as_str().unwrap_or_default()).unwrap_or_default();
        let screenshot = Screenshot::decode(bytes).map_err(BrowserFault::BadScreenshot)?;
        if screenshot.size().0 != self.scale.1 {
            let ratio = self.script("return devicePixelRatio", &[])?.as_f64().filter(|ratio| *ratio > 0.0);
            self.scale = (ratio.unwrap_or(1.0), screenshot.size().0);
        }
        Ok(screenshot)
    }

    /// chromedriver's own command raises the window each time, which takes the keyboard from the user.
    fn encoded_screenshot(&mut self) -> Result<Value, BrowserFault> {
        if let Some(path) = self.devtools {
            let command = json!({"cmd": "Page.captureScreenshot", "params": {"optimizeForSpeed": true}});
            match self.session.call(Verb::Post(&command), path, COMMAND_LIMIT) {
                Ok(mut answer) => return Ok(answer.get_mut("data").map(Value::take).unwrap_or_default()),
                // A grid may not pass it on.
                Err(failure) if failure.code.starts_with("unknown") || failure.code.starts_with("unsupported") => {
                    self.devtools = None;
                }
                Err(failure) => return Err(explain(failure)),
            }
        }
        self.session.call(Verb::Get, "/screenshot", COMMAND_LIMIT).map_err(explain)
    }

    /// If a new tab is what hides the page, as an advert's does, the page is brought back for the next look.
    fn hidden(&mut self) -> BrowserFault {
        let get = |path| self.session.call(Verb::Get, path, COMMAND_LIMIT).unwrap_or_default();
        let tabs = get("/window/handles").as_array().map_or(self.tabs, Vec::len);
        if tabs > self.tabs {
            let _ = self.post("/window", &json!({"handle": get("/window")}));
        }
        self.tabs = tabs;
        BrowserFault::Hidden
    }

    fn frame(&mut self, request: &Request<'_>) -> Result<Frame, BrowserFault> {
        let taken_at = request.clock.now();
        if request.may_read_page
            && let Some(board) = self.read_page()?
        {
            return Ok(Frame::of_page(board, taken_at));
        }
        Ok(Frame::new(self.screenshot()?, taken_at, Foreground::Unknown))
    }

    pub(crate) fn read_page(&mut self) -> Result<Option<PageBoard>, BrowserFault> {
        // A minimised window stops drawing while keys still move the game.
        if self.source == Some(Source::Pixels) {
            return if self.script("return document.hidden", &[])? == true { Err(self.hidden()) } else { Ok(None) };
        }
        let mut answer = self.post("/execute/async", &json!({"script": include_str!("board.js"), "args": []}))?;
        if answer == "hidden" {
            return Err(self.hidden());
        }
        match answer.get_mut("board").and_then(|board| serde_json::from_value(board.take()).ok()) {
            Some(board) => Ok(Some(PageBoard {
                score: answer["score"].as_u64(),
                is_won: answer["won"] == true,
                ..PageBoard::new(board)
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
}

fn devtools_path(capabilities: &Value) -> Option<&'static str> {
    [("goog:chromeOptions", "/goog/cdp/execute"), ("ms:edgeOptions", "/ms/cdp/execute")]
        .into_iter()
        .find_map(|(key, path)| capabilities.get(key).and(Some(path)))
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
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        self.frame(request).map_err(|fault| fault.worded(self.wording))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        self.pointer.choose(gestures);
        for &gesture in gestures {
            let actions = json!({"actions": [self.pointer.actions(gesture, self.scale.0)]});
            self.post("/actions", &actions).map_err(|fault| fault.worded(self.wording))?;
        }
        Ok(())
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { has_keys: true, is_touch_screen: false, can_overlap: false }
    }

    fn press(&mut self, button: Role) -> Result<bool, DeviceError> {
        let selector = match button {
            Role::Restart => ".restart-button, .retry-button",
            Role::Continue => ".game-won .keep-playing-button",
            Role::Start | Role::Next | Role::Dismiss => return Ok(false),
        };
        let answer = self.script(include_str!("press.js"), &[selector.into()]);
        Ok(answer.map_err(|fault| fault.worded(self.wording))? == true)
    }

    fn confirm(&mut self, has_landed: bool) {
        self.pointer.confirm(has_landed);
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.session.stop = stop.clone();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session.stop = Stop::default();
        let _ = self.session.call(Verb::Delete, "", QUIT_LIMIT);
    }
}
