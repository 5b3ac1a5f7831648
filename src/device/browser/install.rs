//! Finding a browser and its driver on this computer.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::fault::{BrowserFault, DriverAdvice};
use crate::device::deadline::Pending;
use crate::{Stop, store};

/// A browser's program is read this far, to see whether it only starts a snap.
const MAX_SCRIPT_BYTES: usize = 1 << 16;

/// A kind of browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Chrome, Chromium or Edge.
    Chrome,
    /// Firefox.
    Firefox,
}

impl Family {
    pub(crate) const ALL: [Self; 2] = [Self::Chrome, Self::Firefox];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Chrome => "chrome",
            Self::Firefox => "firefox",
        }
    }

    fn find(self) -> Option<PathBuf> {
        let (commands, on_macos, on_windows): (&[&str], &[&str], &[&str]) = match self {
            Self::Chrome => (
                &["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge"],
                &["Google Chrome", "Chromium", "Microsoft Edge"],
                &[r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"],
            ),
            Self::Firefox => (&["firefox", "firefox-esr"], &["firefox"], &[r"Mozilla Firefox\firefox.exe"]),
        };
        let roots = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].map(std::env::var_os);
        let bundles =
            on_macos.iter().map(|name| PathBuf::from(format!("/Applications/{name}.app/Contents/MacOS/{name}")));
        let programs =
            on_windows.iter().flat_map(|path| roots.iter().flatten().map(move |root| Path::new(root).join(path)));
        commands
            .iter()
            .filter_map(|name| which::which(name).ok())
            .chain(bundles)
            .chain(programs)
            .find(|path| path.is_file())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Installation {
    pub family: Family,
    pub browser: PathBuf,
    pub driver: PathBuf,
}

fn has_in_name(path: &Path, word: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains(word))
}

impl Installation {
    /// With no family given, the first browser that has its driver too.
    pub fn find(family: Option<Family>, browser: Option<&Path>, driver: Option<&Path>) -> Result<Self, BrowserFault> {
        let is_firefox = |path: &Path| has_in_name(path, "firefox") || has_in_name(path, "gecko");
        let family =
            family.or(browser.or(driver).map(|path| if is_firefox(path) { Family::Firefox } else { Family::Chrome }));
        let families = Family::ALL.into_iter().filter(|&each| family.is_none_or(|family| family == each));
        let browsers = families.filter_map(|family| {
            Some((family, browser.map_or_else(|| family.find(), |path| which::which(path).ok())?))
        });
        let mut problem = None;
        for (family, browser) in browsers {
            let mut found = Self { family, browser, driver: PathBuf::new() };
            let wanted = driver.unwrap_or(Path::new(found.driver_name()));
            let in_snap = if driver.is_none() { found.snap_driver() } else { None };
            if let Some(driver) = in_snap.or_else(|| which::which(wanted).ok()) {
                found.driver = driver;
                return Ok(found);
            }
            problem.get_or_insert(BrowserFault::NoDriver { wanted: wanted.to_owned(), advice: found.advice() });
        }
        Err(problem.unwrap_or_else(|| {
            let wanted = browser.map_or(family.map_or("Chrome / Firefox", Family::name).into(), Path::to_string_lossy);
            BrowserFault::NoBrowser { wanted: wanted.into_owned() }
        }))
    }

    /// Ubuntu's browsers on the path are links to `snap`, or scripts that run one. A driver can start neither.
    pub fn is_snap(&self) -> bool {
        let is_link = self.browser.canonicalize().is_ok_and(|program| program.ends_with("snap"));
        let script = store::read_file(&self.browser, MAX_SCRIPT_BYTES).unwrap_or_default();
        is_link || self.browser.starts_with("/snap") || String::from_utf8_lossy(&script).contains("/snap/bin/")
    }

    /// Only the snap's own driver shares its private /tmp.
    fn snap_driver(&self) -> Option<PathBuf> {
        let name = match self.family {
            Family::Chrome => "chromium.chromedriver",
            Family::Firefox => "geckodriver",
        };
        Some(Path::new("/snap/bin").join(name)).filter(|driver| driver.exists() && self.is_snap())
    }

    pub fn is_edge(&self) -> bool {
        has_in_name(&self.browser, "edge")
    }

    fn driver_name(&self) -> &'static str {
        match self.family {
            Family::Chrome if self.is_edge() => "msedgedriver",
            Family::Chrome => "chromedriver",
            Family::Firefox => "geckodriver",
        }
    }

    /// How to get the driver that suits this browser.
    pub fn advice(&self) -> DriverAdvice {
        let command = match self.family {
            Family::Firefox => "cargo install --locked geckodriver".to_owned(),
            Family::Chrome if self.is_edge() && cfg!(windows) => "winget install Microsoft.EdgeDriver".to_owned(),
            Family::Chrome if self.is_edge() => "npx edgedriver --version".to_owned(),
            Family::Chrome if cfg!(target_os = "linux") && has_in_name(&self.browser, "chromium") => {
                "sudo apt install chromium chromium-driver".to_owned()
            }
            Family::Chrome => format!(
                "npx @puppeteer/browsers install chromedriver@{}",
                major_version(&self.browser).map_or("stable".to_owned(), |version| version.to_string())
            ),
        };
        DriverAdvice { browser: self.browser.clone(), command }
    }

    /// chromedriver works with the Chrome of its own major version, and with the next.
    pub fn check_versions(&self) -> Result<(), BrowserFault> {
        if self.family == Family::Chrome
            && let Some((browser, driver)) = major_version(&self.browser).zip(major_version(&self.driver))
            && !matches!(browser.checked_sub(driver), Some(0 | 1))
        {
            return Err(BrowserFault::VersionsDiffer { browser, driver, advice: self.advice() });
        }
        Ok(())
    }
}

fn major_version(program: &Path) -> Option<u32> {
    // On Windows, Chrome answers --version by opening a window.
    let program = (!cfg!(windows)).then(|| program.to_owned())?;
    let asking = Pending::start(move || Command::new(program).arg("--version").stdin(Stdio::null()).output());
    let text = String::from_utf8(asking.wait(Duration::from_secs(10), &Stop::default())?.ok()?.stdout).ok()?;
    text.split(' ').find_map(|word| word.split_once('.')?.0.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_browser_may_be_one_version_ahead_of_its_driver() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        let program = |version: u32| {
            let path = folder.path().join(version.to_string());
            std::fs::write(&path, format!("#!/bin/sh\necho Chromium {version}.0.1\n")).unwrap();
            std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
            path
        };
        let browsers = [139, 140, 141, 142].map(program);
        let suits = |browser| {
            Installation { family: Family::Chrome, browser, driver: browsers[1].clone() }.check_versions().is_ok()
        };
        assert_eq!(browsers.clone().map(suits), [false, true, true, false]);
    }

    #[test]
    fn ubuntus_wrapper_is_known_for_a_snap() {
        let folder = tempfile::tempdir().unwrap();
        let is_snap = |script: &str| {
            let browser = folder.path().join("firefox");
            std::fs::write(&browser, script).unwrap();
            Installation { family: Family::Firefox, browser, driver: PathBuf::new() }.is_snap()
        };
        assert!(is_snap("#!/bin/sh\nexec /snap/bin/firefox \"$@\"\n"));
        assert!(!is_snap("#!/bin/sh\nexec /usr/lib/firefox/firefox \"$@\"\n"));
    }
}
