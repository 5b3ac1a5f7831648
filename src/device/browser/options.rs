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
        let program = installation
            .map_or(options.browser_path.as_ref(), |found| Some(&found.browser).filter(|_| !found.is_snap()));
        if let Some(path) = program {
            settings["binary"] = path.to_string_lossy().into();
        }
        json!({"browserName": name, key: settings})
    };
    let family = installation.map(|found| found.family).or(options.family);
    let wishes: Vec<Value> =
        Family::ALL.into_iter().filter(|&each| family.is_none_or(|family| family == each)).map(wish).collect();
    json!({"capabilities": {"alwaysMatch": {"unhandledPromptBehavior": "ignore"}, "firstMatch": wishes}})
}
