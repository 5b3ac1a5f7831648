//! Which phone or browser to use, and opening it.

use std::net::SocketAddrV4;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use url::Url;

use super::options::{Vision, one_of};
use super::output::Output;
use crate::device::adb::search::{self, Listing};
use crate::device::adb::{AdbFault, Route, server};
use crate::device::browser::{self, Browser, BrowserFault, Family, Source};
use crate::device::{AdbPhone, Capture, Device, DeviceError, Foreground, Input, whole_screen};
use crate::grid::text;
use crate::messages::Language;
use crate::messages::Phrase;
use crate::messages::help as words;
use crate::vision::{Cause, Refusal};
use crate::{Screenshot, Stop};

/// Without a port, the one that `adb tcpip` uses.
pub(super) fn phone_address(text: &str) -> Result<SocketAddrV4, Phrase> {
    let plain = text::plain(text);
    server::resolve(&if plain.contains(':') { plain } else { format!("{plain}:5555") })
        .ok_or(Phrase(Language::give_an_address))
}

fn page_address(text: &str) -> Result<Url, Phrase> {
    let file = std::path::absolute(Path::new(text)).ok().filter(|path| path.exists());
    let file = file
        .map(|path| if path.is_dir() { path.join("index.html") } else { path })
        .and_then(|path| Url::from_file_path(path).ok());
    file.or_else(|| Url::parse(text).ok().filter(|url| ["http", "https", "file"].contains(&url.scheme())))
        .ok_or(Phrase(Language::give_a_page))
}

#[derive(Args, Clone)]
#[command(next_help_heading = words::PHONE_HEADING)]
pub(super) struct PhoneOptions {
    #[arg(long, short, help = words::SERIAL)]
    pub serial: Option<String>,
    #[arg(long, value_name = "HOST:PORT", value_parser = phone_address, help = words::DEVICES_CONNECT)]
    pub connect: Option<SocketAddrV4>,
    #[arg(long, value_name = "HOW", default_value = "auto", help = words::CAPTURE)]
    #[arg(value_parser = one_of([("auto", Capture::Auto), ("screencap", Capture::Screencap), ("stream", Capture::Stream)]))]
    capture: Capture,
    #[arg(long, value_name = "HOW", default_value = "auto", help = words::INPUT)]
    #[arg(value_parser = one_of([("auto", Input::Auto), ("shell", Input::Shell), ("virtual", Input::Virtual)]))]
    input: Input,
}

impl PhoneOptions {
    pub fn list(&self, stop: &Stop) -> Result<Vec<Listing>, AdbFault> {
        search::list(self.connect, stop)
    }

    /// The serial of the phone that the options or `ANDROID_SERIAL` name.
    pub fn named(&self) -> Option<String> {
        let in_environment = || std::env::var("ANDROID_SERIAL").ok().filter(|serial| !serial.is_empty());
        self.serial.clone().or(self.connect.map(|address| address.to_string())).or_else(in_environment)
    }

    /// The phone and its serial.
    pub fn open(&self, stop: &Stop, output: Output) -> Result<(AdbPhone, String), AdbFault> {
        let route = search::choose(self.list(stop)?, self.named().as_deref(), stop)?;
        let phone = self.phone_at(route.clone(), stop, output);
        // No adb server has said that this one is ready.
        if route.is_direct() {
            phone.connect()?;
        }
        Ok((phone, route.serial()))
    }

    pub fn phone_at(&self, route: Route, stop: &Stop, output: Output) -> AdbPhone {
        AdbPhone::new(route, stop.clone(), output.wording()).with_capture(self.capture).with_input(self.input)
    }
}

#[derive(Args)]
#[command(next_help_heading = words::BROWSER_HEADING)]
pub(super) struct BrowserOptions {
    #[arg(long, value_name = "URL|FILE", value_parser = page_address, conflicts_with_all = ["serial", "connect"], help = words::URL)]
    pub url: Option<Url>,
    #[arg(long, requires = "url", value_parser = one_of(Family::ALL.map(|family| (family.name(), family))), help = words::BROWSER)]
    browser: Option<Family>,
    #[arg(long, requires = "url", value_name = "FILE", help = words::BROWSER_PATH)]
    browser_path: Option<PathBuf>,
    #[arg(long, requires = "url", value_name = "FILE", help = words::DRIVER_PATH)]
    driver_path: Option<PathBuf>,
    #[arg(long, requires = "url", value_name = "URL", conflicts_with = "driver_path", help = words::WEBDRIVER)]
    webdriver: Option<Url>,
    #[arg(long, requires = "url", help = words::HEADLESS)]
    headless: bool,
    #[arg(long, requires = "url", value_name = "N", value_parser = one_of([("1", 1.0f32), ("1.5", 1.5), ("2", 2.0), ("3", 3.0)]), help = words::PIXEL_RATIO)]
    pixel_ratio: Option<f32>,
    #[arg(long, requires = "url", value_parser = one_of([("page", Source::Page), ("pixels", Source::Pixels)]), help = words::READ_FROM)]
    read: Option<Source>,
}

impl BrowserOptions {
    pub fn open(&self, url: &Url, vision: &Vision, stop: &Stop, output: Output) -> Result<Browser, BrowserFault> {
        let options = browser::Options {
            family: self.browser,
            browser_path: self.browser_path.clone(),
            driver_path: self.driver_path.clone(),
            webdriver: self.webdriver.clone(),
            headless: self.headless,
            pixel_ratio: self.pixel_ratio,
            source: self.read,
        };
        let mut browser = Browser::start(url, &options, stop, output.wording())?;
        if matches!(browser.read_page(), Ok(None)) && vision.given.bounds.is_none() {
            scroll_to_board(&mut browser, vision)?;
        }
        Ok(browser)
    }
}

/// Goes down the page until a board shows, and then centres it, in case the window's edge cut off a row.
fn scroll_to_board(browser: &mut Browser, vision: &Vision) -> Result<(), BrowserFault> {
    const MAX_SCROLLS: usize = 24;
    for _ in 0..MAX_SCROLLS {
        match vision.reader.read(&browser.screenshot()?, vision.given) {
            Ok(reading) => return browser.centre_on(reading.bounds()),
            Err(Refusal { cause: Cause::CutOff, lattice: Some(part), .. }) => {
                return browser.centre_on(part.area.rounded());
            }
            Err(_) => {}
        }
        if !browser.scroll_on()? {
            break;
        }
    }
    Ok(())
}

/// A capture, past a stray black or broken frame.
pub(super) fn steady_capture(device: &mut dyn Device) -> Result<(Screenshot, Foreground), DeviceError> {
    for _ in 0..3 {
        match whole_screen(device) {
            Ok((screenshot, _)) if screenshot.is_black() => {}
            Err(DeviceError::Transient(_)) => {}
            result => return result,
        }
    }
    whole_screen(device)
}
