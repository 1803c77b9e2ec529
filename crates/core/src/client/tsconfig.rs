//! What the project's TypeScript settings demand of the generated code.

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
