//! What to tell a person when a browser fails.

use super::language::{Language, Words, english_errors, say};
use crate::device::browser::{BrowserFault, DriverAdvice, Suspect};

english_errors!(BrowserFault);

impl Words for BrowserFault {
    fn words(&self, language: Language) -> String {
        match self {
            Self::NoBrowser { wanted } => say!(
                language,
                "the browser {wanted} was not found: install it, or give its place with --browser-path",
                "没有找到浏览器 {wanted}：请安装它，或用 --browser-path 指定位置"
            ),
            Self::NoDriver { wanted, advice } => {
                say!(language, "{} was not found: {}", "没有找到 {}：{}", wanted.display(), advice.words(language))
            }
            Self::VersionsDiffer { browser, driver, advice } => say!(
                language,
                "the browser is version {browser} but its driver is {driver}: {}",
                "浏览器版本是 {browser}，而驱动是 {driver}：{}",
                advice.words(language)
            ),
            Self::DriverNotStarted { driver, error, advice } => {
                let driver = driver.display();
                let advice = advice.words(language);
                say!(language, "{driver} did not start ({error}): {advice}", "{driver} 没有启动（{error}）：{advice}")
            }
            Self::NotStarted { message, suspect } => {
                let advice = suspect.words(language);
                say!(language, "the browser did not start ({}): {advice}", "浏览器没有启动（{}）：{advice}", message)
            }
            Self::NotLoaded { url, cause } => {
                let cause =
                    cause.clone().unwrap_or(say!(language, "the browser shows its error page", "浏览器显示了错误页"));
                say!(
                    language,
                    "{url} did not load ({cause}): check the address",
                    "{url} 没有加载（{cause}）：请检查地址"
                )
            }
            Self::Alert(message) => say!(
                language,
                "the page raised an alert, which is not ours to answer ({message}): play again once it no longer does",
                "页面弹出了提示框，不应由程序代答（{message}）：请在它不再弹出后重试"
            ),
            Self::Closed(message) => say!(
                language,
                "the page or its browser was closed ({message}): play again, and leave the window open",
                "页面或浏览器已被关闭（{message}）：请重试，并保持窗口打开"
            ),
            Self::Failed(message) => {
                say!(language, "the browser failed ({message}): play again", "浏览器出错（{message}）：请重试")
            }
            Self::BadScreenshot(error) => error.words(language),
            Self::Hidden => say!(
                language,
                "the window is minimised or hidden, and no longer draws the game: bring it back",
                "窗口被最小化或隐藏，不再绘制游戏：请恢复窗口"
            ),
            Self::NoTiles => say!(
                language,
                "the page has no tiles like the original 2048's: leave out --read page",
                "页面里没有原版 2048 那样的方块元素：请去掉 --read page"
            ),
        }
    }
}

impl Words for Suspect {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Address => say!(
                language,
                "check the address given to --webdriver, and --browser",
                "请检查 --webdriver 的地址和 --browser"
            ),
            Self::Driver(advice) => advice.words(language),
            Self::Display => say!(
                language,
                "with no display, add --headless; otherwise run `tilepilot doctor`",
                "没有显示器时请加 --headless；否则请运行 `tilepilot doctor`"
            ),
        }
    }
}

impl Words for DriverAdvice {
    fn words(&self, language: Language) -> String {
        let command = &self.command;
        say!(
            language,
            "install the driver for {} with `{command}`, and put it on PATH or give it with --driver-path",
            "请用 `{command}` 为 {} 安装驱动，并把它放进 PATH 或用 --driver-path 指定",
            self.browser.display()
        )
    }
}
