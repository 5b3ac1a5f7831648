//! Where stored things live.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

#[derive(Clone, Copy)]
pub(crate) enum Folder {
    Profiles,
    Runs,
    Cache,
    Keys,
}

impl Folder {
    pub fn path(self) -> PathBuf {
        let name = ["profiles", "runs", "cache", "keys"][self as usize];
        if let Some(home) = std::env::var_os("TILEPILOT_HOME").filter(|home| !home.is_empty()) {
            return Path::new(&home).join(name);
        }
        let usual = etcetera::base_strategy::choose_native_strategy().map(|folders| match self {
            Self::Profiles | Self::Keys => folders.config_dir(),
            Self::Runs => folders.data_dir(),
            Self::Cache => folders.cache_dir(),
        });
        usual.unwrap_or_default().join("tilepilot").join(name)
    }
}

/// Makes text from a user or a device safe as one part of a path, on every system.
pub(crate) fn file_name_for(text: &str) -> String {
    text.chars()
        .take(60)
        .map(|character| if character.is_alphanumeric() || character == '-' { character } else { '_' })
        .collect()
}
