//! Which operation a request's URL, or a link into a docs page, stands for.

pub mod link;
pub mod router;

use crate::model::{Document, Entry, Template};

/// Whether an operation lies under a prefix: by whole segments, of its documented path or of its request path.
pub fn is_under<'a>(document: &Document<'a>, entry: &Entry<'a>, prefix: &str) -> bool {
    prefix == "/"
        || starts_with_segments(entry.path, prefix)
        || starts_with_segments(&document.request_path(entry), prefix)
}

pub fn starts_with_segments(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?', '{']))
}

/// A path with `{}` for each variable. The names of variables are not sent, so they may change freely.
pub fn without_names(path: &str) -> String {
    Template::parse(path).filled(|_| "{}".into())
}
