//! Data flows one way: no step of the core names a later one.
#![allow(clippy::unwrap_used)]

use std::path::Path;

/// Every path that starts at `crate::`, by its first name. `crate::{a::b, c}` gives `a` and `c`.
fn steps_named(source: &str) -> Vec<&str> {
    let first_name = |path: &'_ str| path.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(path.len());
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        let mut starts = vec![0];
        let mut depth = 0;
        for (position, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match depth {
                0 => break,
                1 if c == '{' || c == ',' => starts.push(position + 1),
                _ => {}
            }
        }
        names.extend(starts.into_iter().map(|start| path[start..].trim_start()).map(|rest| &rest[..first_name(rest)]));
    }
    names
}

fn assert_names_none(path: &Path, later: &[&str]) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| assert_names_none(&entry.unwrap().path(), later));
    }
    for step in steps_named(&std::fs::read_to_string(path).unwrap()) {
        assert!(!later.contains(&step), "{} uses {step}", path.display());
    }
}

#[test]
fn grouped_imports_are_seen() {
    assert_eq!(steps_named("use crate::{a::{x, y},\n b}; crate::c::d()"), ["", "a", "b", "c"]);
}

#[test]
fn no_step_imports_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = std::fs::read_to_string(source.join("lib.rs")).unwrap();
    let steps: Vec<_> = root.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    assert!(steps.len() > 10);
    for (index, step) in steps.iter().enumerate() {
        let folder = source.join(step);
        assert_names_none(&if folder.exists() { folder } else { folder.with_extension("rs") }, &steps[index + 1..]);
    }
}
