//! The start that nearly all paths of a document share, such as `/api/services/app`. It tells no two of them apart.

use crate::routing::router::segments;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

const SHARED_PERCENT: usize = 80;
const MAX_SEGMENTS: usize = 8;

#[derive(Debug)]
pub struct SharedPrefix<'a>(Vec<&'a str>);

impl<'a> SharedPrefix<'a> {
    pub fn of(paths: &[&'a str]) -> Self {
        let all: Vec<Vec<_>> = paths.iter().map(|path| segments(path).take(MAX_SEGMENTS + 2).collect()).collect();
        let mut prefix = Vec::new();
        while prefix.len() < MAX_SEGMENTS {
            let mut counts = BTreeMap::<&str, usize>::new();
            for next in all.iter().filter_map(|path| path.strip_prefix(&prefix[..])?.first()) {
                *counts.entry(next).or_default() += 1;
            }
            let is_shared =
                |(next, count): &(&str, usize)| count * 100 >= all.len() * SHARED_PERCENT && !is_variable(next);
            let Some((next, _)) = counts.into_iter().find(is_shared) else { break };
            prefix.push(next);
        }
        // In `/orders/list` and `/orders/create` the shared segment is the subject, and `getList` would say too little.
        while prefix.last().is_some_and(|last| !is_boilerplate(last)) && !leads_to_resources(&all, &prefix) {
            prefix.pop();
        }
        Self(prefix)
    }

    /// A path that does not have all of it loses as much as it has.
    pub fn strip<'p>(&self, mut path: &'p str) -> &'p str {
        for segment in &self.0 {
            match path.strip_prefix('/').and_then(|rest| rest.strip_prefix(segment)) {
                Some(rest) if rest.len() > 1 && rest.starts_with('/') && !is_variable(&rest[1..]) => path = rest,
                _ => break,
            }
        }
        path
    }
}

/// Whether most of the paths under the prefix go on to one of several names that has more after it.
fn leads_to_resources(paths: &[Vec<&str>], prefix: &[&str]) -> bool {
    let under: Vec<_> = paths.iter().filter_map(|path| path.strip_prefix(prefix)).collect();
    let resources: Vec<_> =
        under.iter().filter(|rest| rest.len() > 1 && !is_variable(rest[0])).map(|rest| rest[0]).collect();
    resources.len() * 2 >= under.len() && FxHashSet::from_iter(resources).len() > 1
}

/// Such as `api`, `admin-api` or `v2`.
pub fn is_boilerplate(segment: &str) -> bool {
    let segment = segment.to_ascii_lowercase();
    let is_version = segment.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_version || matches!(segment.as_str(), "api" | "rest" | "openapi") || segment.ends_with("-api")
}

pub fn is_variable(segment: &str) -> bool {
    segment.starts_with(['{', ':'])
}
