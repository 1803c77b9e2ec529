//! A file that git has left with conflict markers.

pub fn has_conflict(text: &str) -> bool {
    text.starts_with("<<<<<<<") || text.contains("\n<<<<<<<")
}

/// The text with each branch's side of every conflict, or just the text if it has none.
pub fn versions_in(text: &str) -> Vec<String> {
    if !has_conflict(text) {
        return vec![text.into()];
    }
    let mut versions = vec![String::new(), String::new()];
    let mut receivers = 0..2;
    for line in text.split_inclusive('\n') {
        match line.get(..7) {
            Some("<<<<<<<") => receivers = 0..1,
            // What both branches started from.
            Some("|||||||") => receivers = 0..0,
            Some("=======") => receivers = 1..2,
            Some(">>>>>>>") => receivers = 0..2,
            _ => versions[receivers.clone()].iter_mut().for_each(|version| version.push_str(line)),
        }
    }
    versions
}
