//! Which phone or browser to use, and opening it.

use std::net::SocketAddrV4;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use url::Url;

use super::options::{Vision, one_of};
use crate::device::adb::search::{self, Listing};
use crate::device::adb::server;
use crate::device::browser::{self, Browser, Family, Source};
use crate::device::{AdbPhone, Device, DeviceError};
use crate::grid::notation;
use crate::language::tr;
use crate::{Screenshot, Stop};

/// Without a port, the one that `adb tcpip` uses.
pub(super) fn phone_address(text: &str) -> Result<SocketAddrV4, String> {
    let plain = notation::plain(text);
    server::resolve(&if plain.contains(':') { plain } else { format!("{plain}:5555") }).ok_or_else(|| {
        tr!("write HOST:PORT with an IPv4 host, as the phone shows it", "请照手机上显示的写成 主机:端口（IPv4）")
    })
}

fn page_address(text: &str) -> Result<Url, String> {
    let file = std::path::absolute(Path::new(text)).ok().filter(|path| path.exists());
    let file = file
        .map(|path| if path.is_dir() { path.join("index.html") } else { path })
        .and_then(|path| Url::from_file_path(path).ok());
    file.or_else(|| Url::parse(text).ok().filter(|url| ["http", "https", "file"].contains(&url.scheme()))).ok_or_else(
        || {
            tr!(
                "there is no such file: give one, or an address that starts with https://",
                "没有这个文件：请给出文件，或以 https:// 开头的地址"
            )
        },
    )
}

#[derive(Args)]
#[command(next_help_heading = tr!("Phone", "手机"))]
pub(super) struct PhoneOptions {
    #[arg(long, short, help = tr!("Which phone, from `tilepilot devices` [default: $ANDROID_SERIAL]", "哪台手机，见 `tilepilot devices` [默认：$ANDROID_SERIAL]"))]
    pub serial: Option<String>,
    #[arg(long, value_name = "HOST:PORT", value_parser = phone_address, help = tr!("Connect to a phone over Wi-Fi", "通过 Wi-Fi 连接手机"))]
    pub connect: Option<SocketAddrV4>,
}

impl PhoneOptions {
    pub fn list(&self, stop: &Stop) -> Result<Vec<Listing>, DeviceError> {
        search::list(self.connect, stop)
    }

    /// The phone and its serial.
    pub fn open(&self, stop: &Stop) -> Result<(AdbPhone, String), DeviceError> {
        let named = self.serial.clone().or(self.connect.map(|address| address.to_string()));
        let route = search::choose(self.list(stop)?, named.as_deref())?;
        Ok((AdbPhone::new(route.clone(), stop.clone()), route.serial()))
    }
}

#[derive(Args)]
#[command(next_help_heading = tr!("Browser", "浏览器"))]
pub(super) struct BrowserOptions {
    #[arg(long, value_name = "URL|FILE", value_parser = page_address, conflicts_with_all = ["serial", "connect"], help = tr!(
        "Use this web page instead of a phone", "使用这个网页，而不是手机"))]
    pub url: Option<Url>,
    #[arg(long, requires = "url", value_parser = one_of(Family::ALL.map(|family| (family.name(), family))), help = tr!(
        "Chromium and Edge count as chrome [default: whichever is installed]", "Chromium 和 Edge 算作 chrome [默认：已安装的那个]"))]
    browser: Option<Family>,
    #[arg(long, requires = "url", value_name = "FILE", help = tr!("The browser's program", "浏览器程序的位置"))]
    browser_path: Option<PathBuf>,
    #[arg(long, requires = "url", value_name = "FILE", help = tr!("Its chromedriver or geckodriver", "chromedriver 或 geckodriver 的位置"))]
    driver_path: Option<PathBuf>,
    #[arg(long, requires = "url", value_name = "URL", conflicts_with = "driver_path", help = tr!(
        "Use a running driver or Selenium Grid, over http", "使用已在运行的驱动或 Selenium Grid（http）"))]
    webdriver: Option<Url>,
    #[arg(long, requires = "url", help = tr!("Show no window", "不显示窗口"))]
    headless: bool,
    #[arg(long, requires = "url", value_name = "N", value_parser = one_of([("1", 1.0f32), ("1.5", 1.5), ("2", 2.0), ("3", 3.0)]), help = tr!(
        "Screen pixels to a page pixel; more helps with tiny digits", "每个页面像素对应的屏幕像素数；数字很小时可以调大"))]
    pixel_ratio: Option<f32>,
    #[arg(long, requires = "url", value_parser = one_of([("page", Source::Page), ("pixels", Source::Pixels)]), help = tr!(
        "Where to read the board [default: the page if it is built like the original 2048]", "从哪里读棋盘 [默认：结构同原版 2048 时读页面]"))]
    read: Option<Source>,
}

impl BrowserOptions {
    pub fn open(&self, url: &Url, vision: &Vision, stop: &Stop) -> Result<Browser, DeviceError> {
        let options = browser::Options {
            family: self.browser,
            browser_path: self.browser_path.clone(),
            driver_path: self.driver_path.clone(),
            webdriver: self.webdriver.clone(),
            headless: self.headless,
            pixel_ratio: self.pixel_ratio,
            source: self.read,
        };
        let mut browser = Browser::open(url, &options, stop)?;
        if matches!(browser.statement(), Ok(None)) && vision.given.bounds.is_none() {
            scroll_to_board(&mut browser, vision)?;
        }
        Ok(browser)
    }
}

/// Goes down the page until a board shows, and then centres it, in case the window's edge cut off a row.
fn scroll_to_board(browser: &mut Browser, vision: &Vision) -> Result<(), DeviceError> {
    const MOST_SCROLLS: usize = 24;
    for _ in 0..MOST_SCROLLS {
        if let Ok(reading) = vision.reader.read(&browser.capture()?, vision.given) {
            return browser.centre_on(reading.bounds());
        }
        if !browser.scroll_on()? {
            break;
        }
    }
    Ok(())
}

/// A capture, past a stray black or broken frame.
pub(super) fn steady_capture(device: &mut dyn Device) -> Result<Screenshot, DeviceError> {
    for _ in 0..3 {
        match device.capture() {
            Ok(screenshot) if screenshot.is_black() => {}
            Err(DeviceError::Passing(_)) => {}
            result => return result,
        }
    }
    device.capture()
}
