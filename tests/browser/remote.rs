//! A driver that the test starts and talks to itself.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::wait_until;

/// It only keeps a broken test from hanging.
const MAX_WAIT: Duration = Duration::from_secs(60);
pub const DRIVERS: [&str; 2] = ["chromedriver", "geckodriver"];
/// Keys as WebDriver writes them.
pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const END: &str = "\u{e010}";
pub const ARROWS: [(&str, &str); 4] =
    [("up", "\u{e013}"), ("down", "\u{e015}"), ("left", "\u{e012}"), ("right", "\u{e014}")];

pub struct Driver {
    process: Child,
    pub address: String,
    pub is_firefox: bool,
    agent: ureq::Agent,
}

impl Driver {
    pub fn start() -> Self {
        Self::of("chromedriver")
    }

    /// One for each browser in turn.
    pub fn each() -> impl Iterator<Item = Self> {
        DRIVERS.into_iter().map(Self::of)
    }

    pub fn of(program: &str) -> Self {
        let socket = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let process = Command::new(program)
            .arg(format!("--port={}", socket.port()))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the driver listens", || TcpStream::connect(socket).is_ok());
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { process, address: format!("http://{socket}"), is_firefox: program == "geckodriver", agent }
    }

    pub fn status_of(&self, url: &str) -> Option<u16> {
        self.agent.get(url).call().ok().map(|response| response.status().as_u16())
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let answer = self
            .agent
            .post(format!("{}{path}", self.address))
            .send(body.to_string())
            .unwrap()
            .body_mut()
            .read_to_string();
        let value = serde_json::from_str::<Value>(&answer.unwrap()).unwrap()["value"].take();
        assert!(value["error"].is_null(), "{value}");
        value
    }

    pub fn open(&self, url: &str) -> Page<'_> {
        let mut arguments = vec![
            "--headless=new",
            "--window-size=1100,1000",
            "--disable-background-networking",
            "--disable-component-update",
        ];
        arguments.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let options = if self.is_firefox {
            json!({"moz:firefoxOptions": {"args": ["-headless", "--width=1100", "--height=1100"]}})
        } else {
            json!({"goog:chromeOptions": {"args": arguments}})
        };
        let session = self.post("/session", json!({"capabilities": {"alwaysMatch": options}}));
        let page = Page(self, format!("/session/{}", session["sessionId"].as_str().unwrap()));
        page.visit(url);
        page
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Page<'a>(&'a Driver, String);

impl Page<'_> {
    fn post(&self, path: &str, body: Value) -> Value {
        self.0.post(&format!("{}{path}", self.1), body)
    }

    pub fn visit(&self, url: &str) {
        self.post("/url", json!({"url": url}));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// Opens a tab and goes to it. Returns its handle.
    pub fn open_tab(&self, url: &str) -> Value {
        let handle = self.post("/window/new", json!({"type": "tab"}))["handle"].take();
        self.go_to_tab(&handle);
        self.visit(url);
        handle
    }

    pub fn go_to_tab(&self, handle: &Value) {
        self.post("/window", json!({"handle": handle}));
    }

    pub fn close_tab(&self) {
        self.0.agent.delete(format!("{}{}/window", self.0.address, self.1)).call().unwrap();
    }

    /// Only Chromium can be made as narrow as a phone.
    pub fn set_width(&self, width: u32) {
        let metrics = json!({"width": width, "height": 760, "deviceScaleFactor": 1, "mobile": false});
        self.post("/goog/cdp/execute", json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": metrics}));
    }

    pub fn choose_file(&self, id: &str, path: &Path) {
        let found = self.evaluate(&format!("document.getElementById('{id}')"));
        let reference = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{reference}/value"), json!({"text": path}));
    }

    pub fn is_shown(&self, id: &str) -> bool {
        self.evaluate(&format!("!!document.getElementById('{id}')?.checkVisibility({{visibilityProperty: true}})"))
            == true
    }

    /// Waits until the element shows these words.
    #[track_caller]
    pub fn wait_for(&self, id: &str, words: &str) {
        let began = Instant::now();
        while !(self.is_shown(id) && self.text(id).contains(words)) {
            assert!(
                began.elapsed() < MAX_WAIT,
                "#{id} never showed {words:?}: {}",
                self.evaluate("document.body.innerText")
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    pub fn text(&self, id: &str) -> String {
        self.evaluate(&format!("document.getElementById('{id}').innerText")).as_str().unwrap().to_owned()
    }

    /// The point at these shares of an element's width and height.
    pub fn point(&self, id: &str, across: f64, down: f64) -> [i64; 2] {
        let place = format!("(r => [r.left + {across} * r.width, r.top + {down} * r.height].map(Math.round))");
        serde_json::from_value(
            self.evaluate(&format!("{place}(document.getElementById('{id}').getBoundingClientRect())")),
        )
        .unwrap()
    }

    pub fn drag(&self, from: [i64; 2], to: [i64; 2]) {
        let go = |[x, y]: [i64; 2]| json!({"type": "pointerMove", "x": x, "y": y});
        let actions =
            json!([go(from), {"type": "pointerDown", "button": 0}, go(to), {"type": "pointerUp", "button": 0}]);
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}));
    }

    /// Keys as WebDriver writes them.
    pub fn press(&self, keys: &str) {
        let strokes = keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})));
        self.post(
            "/actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": strokes.collect::<Vec<_>>()}]}),
        );
    }

    /// Types over an input's text.
    pub fn fill(&self, input: &str, text: &str) {
        self.evaluate(&format!("({input}.focus(), {input}.select())"));
        self.press(text);
    }

    pub fn click(&self, id: &str) {
        self.wait_for(id, "");
        self.evaluate(&format!("document.getElementById('{id}').scrollIntoView({{block: 'nearest'}})"));
        self.drag(self.point(id, 0.5, 0.5), self.point(id, 0.5, 0.5));
    }
}

impl Drop for Page<'_> {
    fn drop(&mut self) {
        let _ = self.0.agent.delete(format!("{}{}", self.0.address, self.1)).call();
    }
}
