//! What the project around a folder demands of the generated imports.

use super::options::Settings;
use crate::error::{Error, Result};
use crate::syntax::{Node, Tree};
use std::fs;
use std::path::{Path, PathBuf};

/// Settings may extend each other in a circle.
const MAX_FILES: usize = 32;

/// Node's own resolution wants `.js` on an import, and webpack's cannot have it.
pub fn import_extension(out: &Path) -> &'static str {
    match module_setting(out) {
        Some(module) if module.to_ascii_lowercase().starts_with("node") => ".js",
        _ => "",
    }
}

/// A relative `--request` is imported from the folder. One that is right only from the current folder is a slip.
pub fn check_relative_import(out: &Path, settings: &Settings) -> Result<()> {
    let Some((module, _)) = settings.wrapper().filter(|(module, _)| module.starts_with('.')) else { return Ok(()) };
    let exists_from = |start: &Path| {
        let mut file = std::path::absolute(start).unwrap_or_default();
        // The folder may not exist yet, so `..` cannot be left to the file system.
        for step in module.trim_end_matches(".js").split('/') {
            if step == ".." { _ = file.pop() } else { file.push(step) }
        }
        ["", ".ts", ".js", ".tsx", ".mjs"]
            .iter()
            .any(|extension| Path::new(&format!("{}{extension}", file.display())).exists())
    };
    if exists_from(out) || !exists_from(Path::new(".")) {
        return Ok(());
    }
    let message = format!(
        "--request {module} would be imported from {}, where it leads to no file. Give it from there, or by the project's alias.",
        out.display()
    );
    Err(Error::argument(message))
}

/// From the nearest `tsconfig.json`, or else from what that extends, of which the last wins.
fn module_setting(out: &Path) -> Option<String> {
    let out = std::path::absolute(out).ok()?;
    let nearest = out.ancestors().map(|folder| folder.join("tsconfig.json")).find(|file| file.is_file())?;
    let mut unread = vec![nearest];
    for _ in 0..MAX_FILES {
        let file = unread.pop()?;
        let Some(tree) = read(&file) else { continue };
        if let Some(module) = tree.root().get("compilerOptions").and_then(|options| options.get("module")?.str()) {
            return Some(module.into());
        }
        let bases = tree.root().get("extends").into_iter().flat_map(Node::strings);
        unread.extend(bases.filter_map(|base| locate(base, file.parent()?)));
    }
    None
}

fn read(file: &Path) -> Option<Tree> {
    Tree::parse(&fs::read_to_string(file).ok()?).ok()
}

/// `base` is a path from `folder`, or names a package or a file in one.
fn locate(base: &str, folder: &Path) -> Option<PathBuf> {
    let starts: Vec<_> = if base.starts_with('.') {
        vec![folder.into()]
    } else {
        folder.ancestors().map(|folder| folder.join("node_modules")).collect()
    };
    let spellings = [base.to_owned(), format!("{base}.json"), format!("{base}/tsconfig.json")];
    let mut files = starts.iter().flat_map(|start| spellings.iter().map(|spelling| start.join(spelling)));
    files.find(|file| file.is_file())
}
