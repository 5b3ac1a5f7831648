//! Whether there is room for the large tables, asked before any work is done.

use std::path::{Path, PathBuf};

use sysinfo::System;

/// What is too small for the tables, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// There is too little memory.
    Memory {
        /// What building the tables takes.
        needed: u64,
        /// What is free, if the system says.
        free: Option<u64>,
    },
    /// There is too little disk space.
    Disk {
        /// The size of the tables' file.
        needed: u64,
        /// What is free.
        free: u64,
        /// Where the file would go.
        folder: PathBuf,
    },
}

pub(super) fn check(memory: u64, disk: u64, folder: Option<&Path>) -> Result<(), Shortage> {
    if let Some(free) = free_memory().filter(|&free| free < memory) {
        return Err(Shortage::Memory { needed: memory, free: Some(free) });
    }
    let Some(folder) = folder else { return Ok(()) };
    // The folder itself may not have been made yet.
    let free = folder.ancestors().find_map(|folder| fs4::available_space(folder).ok());
    match free {
        Some(free) if free < disk => Err(Shortage::Disk { needed: disk, free, folder: folder.to_owned() }),
        _ => Ok(()),
    }
}

/// `None` where the system does not say.
fn free_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    if system.total_memory() == 0 {
        return None;
    }
    // In a container, cached files count as used, but they give way.
    let in_container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(in_container))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_there_is_is_refused() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("not made yet");
        assert_eq!(check(1, 1, Some(&folder)), Ok(()));
        assert!(matches!(check(u64::MAX, 1, Some(&folder)), Err(Shortage::Memory { free: Some(_), .. })));
        assert!(matches!(check(1, u64::MAX, Some(&folder)), Err(Shortage::Disk { .. })));
    }
}
