//! The folder on disk: which of its files are ours, and a change to it that happens whole or not at all.

use crate::error::{Code, Error, Result, Stage};
use crate::text::some_of;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub const MANIFEST: &str = ".swagger-docs-mcp.json";
const FORMAT: u32 = 1;

/// Stored data: every later release must read this format.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    format: u32,
    /// The digest of each file as it was written.
    files: BTreeMap<String, String>,
    /// By `METHOD path`.
    pub functions: BTreeMap<String, String>,
}

#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    pub manifest: Manifest,
}

/// What a file is to hold.
#[derive(Debug)]
pub struct Content<'t> {
    text: Cow<'t, str>,
    digest: String,
}

impl<'t> Content<'t> {
    pub fn new(text: impl Into<Cow<'t, str>>) -> Self {
        let text = text.into();
        Self { digest: digest(text.as_bytes()), text }
    }
}

/// What it takes for the folder to hold a set of files.
#[derive(Debug, Default)]
pub struct Plan<'t> {
    pub writes: BTreeMap<String, Cow<'t, str>>,
    pub removals: Vec<String>,
    /// Those of the writes that would replace something which is not ours.
    pub in_the_way: Vec<String>,
    /// Files that were ours, have been edited, and are no longer generated. They are left alone.
    pub orphans: Vec<String>,
}

#[derive(Debug)]
enum OnDisk {
    Nothing,
    File { digest: String },
    Link,
}

impl Folder {
    /// A manifest that cannot be read, as after a merge conflict, vouches for no file.
    pub fn open(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path.join(MANIFEST)).unwrap_or_default();
        let mut manifest: Manifest = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
        if manifest.format > FORMAT {
            return Err(refusal(format!(
                "{} was written by a later release. Upgrade {}.",
                path.display(),
                crate::NAME
            )));
        }
        manifest.files.retain(|name, _| Path::new(name).file_name().is_some_and(|own| own == name.as_str()));
        Ok(Self { path: path.into(), manifest })
    }

    /// The text of one of the files that an earlier run wrote.
    pub fn read(&self, name: &str) -> Option<String> {
        self.manifest.files.get(name).and_then(|_| fs::read_to_string(self.path.join(name)).ok())
    }

    /// Whether the folder has a file that no run wrote.
    pub fn is_shared(&self) -> bool {
        let is_ours = |name: &str| self.has_written(name) || [MANIFEST, ".DS_Store", ".gitkeep"].contains(&name);
        let Ok(files) = fs::read_dir(&self.path) else { return false };
        files.flatten().any(|file| !is_ours(&file.file_name().to_string_lossy()))
    }

    pub fn has_written(&self, name: &str) -> bool {
        self.manifest.files.contains_key(name)
    }

    pub fn plan<'t>(
        &self,
        mut files: BTreeMap<String, Content<'t>>,
        functions: BTreeMap<String, String>,
    ) -> Result<Plan<'t>> {
        let digests = files.iter().map(|(name, content)| (name.clone(), content.digest.clone())).collect();
        let manifest = Manifest { format: FORMAT, files: digests, functions };
        let mut plan = Plan::default();
        for (name, written) in self.manifest.files.iter().filter(|(name, _)| !files.contains_key(*name)) {
            match self.look_at(name) {
                Ok(OnDisk::Nothing) => {}
                Ok(OnDisk::File { digest }) if digest == *written => plan.removals.push(name.clone()),
                _ => plan.orphans.push(name.clone()),
            }
        }
        let manifest_text = serde_json::to_string_pretty(&manifest).map_err(|_| Error::internal())? + "\n";
        files.insert(MANIFEST.into(), Content::new(manifest_text));
        for (name, content) in files {
            let is_ours = match self.look_at(&name)? {
                OnDisk::File { digest } if digest == content.digest => continue,
                OnDisk::File { digest } => name == MANIFEST || self.manifest.files.get(&name) == Some(&digest),
                OnDisk::Nothing => true,
                OnDisk::Link => false,
            };
            if !is_ours {
                plan.in_the_way.push(name.clone());
            }
            plan.writes.insert(name, content.text);
        }
        Ok(plan)
    }

    pub fn apply(&self, plan: &Plan, force: bool) -> Result<()> {
        if !plan.in_the_way.is_empty() && !force {
            let names: Vec<_> = plan.in_the_way.iter().map(|name| self.path.join(name).display().to_string()).collect();
            let message = format!(
                "Nothing was written, since this would replace what generate did not write or what has been edited: {}. \
                 Move it away, or pass --force.",
                some_of(&names, 10)
            );
            return Err(refusal(message).detail("files", &plan.in_the_way));
        }
        if plan.writes.is_empty() && plan.removals.is_empty() {
            return Ok(());
        }
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let new_folders: Vec<_> = self.path.ancestors().take_while(is_missing).collect();
        fs::create_dir_all(&self.path).and_then(|()| self.swap_in(plan)).map_err(|error| {
            for folder in new_folders {
                let _ = fs::remove_dir(folder);
            }
            self.failure("", &error)
        })
    }

    /// Everything is written aside first. Then only renames are left, and those can be undone.
    fn swap_in(&self, plan: &Plan) -> io::Result<()> {
        let staging = tempfile::Builder::new().prefix(".swagger-docs-mcp-").tempdir_in(&self.path)?;
        let aside = |age: &str, name: &str| staging.path().join(format!("{age}-{name}"));
        let mut moves = Vec::new();
        for name in plan.removals.iter().chain(plan.writes.keys()) {
            let place = self.path.join(name);
            if place.symlink_metadata().is_ok() {
                moves.push((place, aside("old", name)));
            }
        }
        for (name, text) in &plan.writes {
            fs::write(aside("new", name), text.as_bytes())?;
            moves.push((aside("new", name), self.path.join(name)));
        }
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                for (from, to) in moves[..done].iter().rev() {
                    let _ = fs::rename(to, from);
                }
                return Err(error);
            }
        }
        Ok(())
    }

    fn look_at(&self, name: &str) -> Result<OnDisk> {
        let path = self.path.join(name);
        let found = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(OnDisk::Nothing),
            Ok(metadata) if metadata.is_symlink() => Ok(OnDisk::Link),
            Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a file, so even --force leaves it")),
            _ => fs::read(&path).map(|bytes| OnDisk::File { digest: digest(&bytes) }),
        };
        found.map_err(|error| self.failure(name, &error))
    }

    fn failure(&self, name: &str, error: &io::Error) -> Error {
        let message = format!("{} cannot be written: {error}. Nothing was changed.", self.path.join(name).display());
        Error::new(Code::WriteFailed, Stage::WriteFiles, message)
    }
}

fn refusal(message: String) -> Error {
    Error::new(Code::OutputConflict, Stage::WriteFiles, message)
}

/// Git changes line ends, so carriage returns do not count.
fn digest(bytes: &[u8]) -> String {
    let mut hasher = Sha256::new();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\r', bytes).chain([bytes.len()]) {
        hasher.update(&bytes[start..end]);
        start = end + 1;
    }
    hex::encode(hasher.finalize())
}
