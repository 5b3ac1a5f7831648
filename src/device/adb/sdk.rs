//! Where adb is when it is not on the path.

use std::path::PathBuf;

/// Android Studio installs it with the SDK, and leaves the path alone.
pub(super) fn find_adb() -> Option<PathBuf> {
    let named = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let in_home =
        etcetera::home_dir().into_iter().flat_map(|home| [home.join("Android/Sdk"), home.join("Library/Android/sdk")]);
    let on_windows = std::env::var_os("LOCALAPPDATA").map(|folder| PathBuf::from(folder).join("Android/Sdk"));
    let mut in_sdks = named.chain(in_home).chain(on_windows).map(|sdk| sdk.join("platform-tools").join("adb"));
    which::which("adb").ok().or_else(|| in_sdks.find_map(|adb| which::which(adb).ok()))
}
