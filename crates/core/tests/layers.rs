//! Data flows one way: no step of the core names a later one.
#![allow(clippy::unwrap_used)]

use std::path::Path;

const STEPS: [&str; 8] = ["address", "fetch", "syntax", "discover", "document", "query", "render", "tools"];

fn assert_names_none(path: &Path, later: &[&str]) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| assert_names_none(&entry.unwrap().path(), later));
    }
    let source = std::fs::read_to_string(path).unwrap();
    for step in later {
        assert!(!source.contains(&format!("crate::{step}")), "{} uses {step}", path.display());
    }
}

#[test]
fn no_step_imports_a_later_one() {
    for (index, step) in STEPS.iter().enumerate() {
        assert_names_none(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(step), &STEPS[index + 1..]);
    }
}
