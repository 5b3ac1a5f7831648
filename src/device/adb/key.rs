//! The key by which a phone knows this computer when there is no adb.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rsa::RsaPrivateKey;
use rsa::pkcs8::{EncodePrivateKey, LineEnding};

use crate::store::Folder;

/// adb's own key, which the phone may trust already, or else ours.
pub(super) fn path() -> io::Result<PathBuf> {
    match etcetera::home_dir().map(|home| home.join(".android").join("adbkey")) {
        Ok(theirs) if theirs.is_file() => Ok(theirs),
        _ => ours(&Folder::Keys.path()),
    }
}

/// Made once and kept, or the phone would ask on every run.
fn ours(folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join("adbkey");
    if !path.is_file() {
        let key = RsaPrivateKey::new(&mut rsa::rand_core::OsRng, 2048).map_err(io::Error::other)?;
        fs::create_dir_all(folder)?;
        // A temporary file is readable only by its owner, as a key should be.
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(key.to_pkcs8_pem(LineEnding::LF).map_err(io::Error::other)?.as_bytes())?;
        // Another run may have been quicker, and the phone may have been shown its key already.
        if let Err(failure) = draft.persist_noclobber(&path)
            && !path.is_file()
        {
            return Err(failure.error);
        }
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_start_together_and_later_ones_share_one_key() {
        let folder = tempfile::tempdir().unwrap();
        let key = || fs::read_to_string(ours(folder.path()).unwrap()).unwrap();
        let keys = std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(key)).map(|run| run.join().unwrap()));
        assert!(keys.iter().all(|each| *each == key() && each.contains("BEGIN PRIVATE KEY")));
    }
}
