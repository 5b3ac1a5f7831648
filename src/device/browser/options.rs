//! How a browser is to be started.

use std::path::PathBuf;

use serde_json::{Value, json};
use url::Url;

use super::driver;
use super::install::{Family, Installation};

/// Where the board is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The elements of a page that is built like the original 2048.
    Page,
    /// Screenshots.
    Pixels,
}

/// How to start a browser. The default is whichever is installed, in a window.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which browser to use.
    pub family: Option<Family>,
    /// The browser's program.
    pub browser_path: Option<PathBuf>,
    /// Its chromedriver or geckodriver.
    pub driver_path: Option<PathBuf>,
    /// A driver or a Selenium Grid that is running already.
    pub(crate) webdriver: Option<Url>,
    /// Show no window.
    pub headless: bool,
    /// Screen pixels to a page pixel.
    pub pixel_ratio: Option<f32>,
    /// With `None`, the page if it can be read, and otherwise screenshots.
    pub source: Option<Source>,
}

pub(super) fn capabilities(options: &Options, installation: Option<&Installation>) -> Value {
    let program = match installation {
        Some(found) if found.is_snap() => None,
        Some(found) => Some(&found.browser),
        None => options.browser_path.as_ref(),
    };
    let wish = |family: Family| {
        let (name, key, mut settings) = match family {
            Family::Firefox => ("firefox", "moz:firefoxOptions", firefox(options)),
            Family::Chrome if installation.is_some_and(Installation::is_edge) => {
                ("MicrosoftEdge", "ms:edgeOptions", chrome(options))
            }
            Family::Chrome => ("chrome", "goog:chromeOptions", chrome(options)),
        };
        if let Some(path) = program {
            settings["binary"] = path.to_string_lossy().into();
        }
        json!({"browserName": name, key: settings})
    };
    let family = installation.map(|found| found.family).or(options.family);
    let wishes: Vec<Value> =
        Family::ALL.into_iter().filter(|&each| family.is_none_or(|family| family == each)).map(wish).collect();
    // One stalled advert would hold up the load event of a page that can be played.
    let always = json!({"unhandledPromptBehavior": "ignore", "pageLoadStrategy": "eager"});
    json!({"capabilities": {"alwaysMatch": always, "firstMatch": wishes}})
}

fn chrome(options: &Options) -> Value {
    let mut arguments = vec![
        "--window-size=1000,1100".to_owned(),
        "--disable-smooth-scrolling".to_owned(),
        "--disable-background-networking".to_owned(),
        "--disable-backgrounding-occluded-windows".to_owned(),
        "--disable-component-update".to_owned(),
        "--disable-quic".to_owned(),
    ];
    arguments.extend(options.headless.then(|| "--headless=new".to_owned()));
    arguments.extend(driver::is_root().then(|| "--no-sandbox".to_owned()));
    arguments.extend(options.pixel_ratio.map(|ratio| format!("--force-device-scale-factor={ratio}")));
    // chromedriver would turn the popup blocker off.
    json!({"args": arguments, "excludeSwitches": ["disable-popup-blocking"]})
}

fn firefox(options: &Options) -> Value {
    let mut arguments = vec!["--width=1000", "--height=1100"];
    arguments.extend(options.headless.then_some("-headless"));
    let mut preferences = json!({
        "general.smoothScroll": false,
        "dom.disable_open_during_load": true,
        "widget.windows.window_occlusion_tracking.enabled": false,
    });
    if let Some(ratio) = options.pixel_ratio {
        preferences["layout.css.devPixelsPerPx"] = ratio.to_string().into();
    }
    json!({"args": arguments, "prefs": preferences})
}
