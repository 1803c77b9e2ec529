//! Replaces a config file in one step, so that a failure at any moment leaves the old one whole.

use std::io::{ErrorKind, Result, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Claude Code's own rule: a lock that is not refreshed for this long was left by a process that died.
const STALE_LOCK: Duration = Duration::from_secs(10);
const LOCK_PATIENCE: Duration = Duration::from_secs(12);

/// A file that does not exist reads as empty.
pub fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(String::new()) } else { Err(error) })
}

/// Keeps the file's mode and owner, and writes through symbolic links. A new file is private.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let path = behind_links(path);
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let existing = std::fs::metadata(&path).ok();
    // A rename would succeed, but the user has said that this file is not to change.
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(std::io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = tempfile::Builder::new().prefix(".swagger-docs-").tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Matters under sudo. Anyone else may not give a file away, and has no need to.
            let _ = fchown(file.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link whose target is yet to be written.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default()
}

/// The directory `<file>.lock`, which the client makes around its own writes.
#[derive(Debug)]
pub struct Lock(PathBuf);

impl Lock {
    pub fn take(file: &Path) -> Result<Self> {
        let mut path = file.as_os_str().to_owned();
        path.push(".lock");
        let path = PathBuf::from(path);
        let start = Instant::now();
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        loop {
            match std::fs::create_dir(&path) {
                Ok(()) => return Ok(Self(path)),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                Err(_) if start.elapsed() > LOCK_PATIENCE => {
                    return Err(std::io::Error::other(format!("the client holds {}", path.display())));
                }
                Err(_) => {
                    let age = std::fs::metadata(&path)
                        .and_then(|lock| lock.modified())
                        .ok()
                        .and_then(|time| time.elapsed().ok());
                    if age.is_none_or(|age| age < STALE_LOCK) || std::fs::remove_dir(&path).is_err() {
                        std::thread::sleep(Duration::from_millis(50));
                    }
                }
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir(&self.0);
    }
}
