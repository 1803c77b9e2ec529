//! The prefix by which a project's calls differ from the document's paths. Its base URL holds one that the calls lack,
//! such as `/admin-api`, or its dev proxy removes one that they have, such as `/dev-api`.

use super::given::GivenCall;
use super::routing::Routes;
use crate::model::Document;
use crate::routing::router::{RequestLine, is_placeholder, segments};
use crate::routing::{is_under, starts_with_segments};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::borrow::Cow;

const SAMPLED_CALLS: usize = 200;
const MAX_CANDIDATES: usize = 8;
const MAX_SEGMENTS: usize = 4;

#[derive(Clone, Debug)]
pub struct Base {
    pub prefix: String,
    pub action: BaseAction,
}

/// What was done with the prefix, to each call.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum BaseAction {
    Added,
    Dropped,
}

impl Base {
    /// The user's own, or else the one that makes most of a list fit. `/` means none.
    pub fn choose(document: &Document, routes: &Routes, calls: &[GivenCall], given: Option<&str>) -> Option<Self> {
        let Some(typed) = given else { return Self::infer(document, routes, calls) };
        let prefix = format!("/{}", typed.trim().trim_matches('/'));
        let is_documented = document.operations().any(|entry| is_under(document, entry, &prefix));
        let action = if is_documented { BaseAction::Added } else { BaseAction::Dropped };
        (prefix != "/").then_some(Self { prefix, action })
    }

    /// A few calls that fit under a prefix are a moved module, which is a finding. So the prefix has to fit more than
    /// twice as many calls as fit without it.
    fn infer(document: &Document, routes: &Routes, calls: &[GivenCall]) -> Option<Self> {
        let sample: Vec<_> =
            calls.iter().step_by(calls.len().div_ceil(SAMPLED_CALLS).max(1)).map(|call| call.line.as_str()).collect();
        let fits = |base: Option<&Self>, line: &str| {
            let based = apply(base, line);
            let [own, based] = [line, &based].map(RequestLine::new);
            routes.has_path(&based, segments(own.path).count().min(segments(based.path).count()))
        };
        let fitting = |base: Option<&Self>| sample.iter().filter(|line| fits(base, line)).count();
        let as_they_are = fitting(None);
        if sample.len() < 2 || as_they_are * 2 >= sample.len() {
            return None;
        }
        let to_add = commonest_starts(document.operations().map(|entry| entry.path))
            .map(|prefix| Self { prefix, action: BaseAction::Added });
        let to_drop = commonest_starts(sample.iter().map(|line| RequestLine::new(line).path))
            .map(|prefix| Self { prefix, action: BaseAction::Dropped });
        let rated = to_add.chain(to_drop).map(|base| (fitting(Some(&base)), base));
        let (count, best) = rated.min_by_key(|(count, base)| (std::cmp::Reverse(*count), base.prefix.len()))?;
        (count >= 2 && (count >= 5 || count * 3 >= sample.len()) && count > 2 * as_they_are).then_some(best)
    }
}

/// The call as the document would have it.
pub fn apply<'l>(base: Option<&Base>, line: &'l str) -> Cow<'l, str> {
    let call = RequestLine::new(line);
    let Some(Base { prefix, action }) = base else { return line.into() };
    let path = match (action, starts_with_segments(call.path, prefix)) {
        (BaseAction::Dropped, true) => call.path[prefix.len()..].to_owned(),
        // `${base}/users` has its prefix already.
        (BaseAction::Added, false) if !call.path.starts_with('$') => {
            format!("{prefix}/{}", call.path.trim_start_matches('/'))
        }
        _ => return line.into(),
    };
    format!("{} {path}{}{}", call.method.unwrap_or_default(), if call.query.is_empty() { "" } else { "?" }, call.query)
        .into()
}

fn commonest_starts<'p>(paths: impl Iterator<Item = &'p str>) -> impl Iterator<Item = String> {
    let mut counts = FxHashMap::<String, usize>::default();
    for path in paths {
        let mut start = String::new();
        for segment in segments(path).take(MAX_SEGMENTS).take_while(|segment| !is_placeholder(segment)) {
            start.extend(["/", segment]);
            *counts.entry(start.clone()).or_default() += 1;
        }
    }
    let mut starts = Vec::from_iter(counts);
    starts.sort_by(|(a, a_count), (b, b_count)| b_count.cmp(a_count).then(a.cmp(b)));
    starts.into_iter().take(MAX_CANDIDATES).map(|(start, _)| start)
}
