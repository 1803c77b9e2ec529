//! Whether calls keep to the document: where each goes, and what is wrong with its values. Nothing is sent.
//!
//! `pasted` reads a call, `routing` finds its operation, `request` compares the two part by part, and `values` walks each
//! value beside its schema. `secrets` words whatever of the user's appears in the report.

mod assertions;
mod base;
mod body;
mod call;
mod conditions;
mod findings;
mod given;
mod members;
mod parameters;
pub mod pasted;
mod request;
mod routing;
mod secrets;
mod spelling;
pub mod text;
mod text_tree;
mod values;
mod variants;
mod verdict;

#[cfg(test)]
mod tests;

pub use base::{Base, BaseAction};
pub use findings::CallFinding;
pub use given::{GivenBody, GivenCall, Keys, Provenance};
pub use values::Deadline;
pub use verdict::{CheckedCall, Verdict, VerdictCounts};

use crate::model::{Document, Entry, split_origin};
use crate::routing::router::RequestLine;
use crate::routing::starts_with_segments;
use crate::syntax::OrderedMap;
use call::Checker;
use routing::{Destination, Routes};
use rustc_hash::FxHashMap;
use values::Validator;

#[derive(Debug, Default)]
pub struct Options {
    pub base: Option<String>,
    /// The calls under these prefixes are left out.
    pub ignore: Vec<String>,
}

#[derive(Debug)]
pub struct Report {
    pub calls: Vec<CheckedCall>,
    pub base: Option<Base>,
    /// How many calls were left out, as ignored or as another host's.
    pub skipped: usize,
    /// The sites of the calls that fit nothing, and whose start is unknown. They may be another host's.
    pub unresolved: Vec<String>,
}

pub fn check(document: &Document, calls: &[GivenCall], options: &Options, deadline: Deadline) -> Report {
    let graph = document.graph();
    let routes = Routes::new(document, &graph);
    let base = Base::choose(document, &routes, calls, options.base.as_deref());
    let validator = Validator::new(&graph, deadline);
    let is_single = matches!(calls, [only] if only.site().is_none());
    let mut checker = Checker { document, routes, validator, base, is_single };

    let is_ignored = |call: &GivenCall| {
        let based = base::apply(checker.base.as_ref(), &call.line);
        let is_under = |prefix: &String, line| {
            starts_with_segments(RequestLine::new(line).path, &format!("/{}", prefix.trim_matches('/')))
        };
        options.ignore.iter().any(|prefix| is_under(prefix, &call.line) || is_under(prefix, &based))
    };
    let wanted: Vec<_> = calls.iter().filter(|call| !is_ignored(call)).collect();
    let mut checked: Vec<_> = wanted.into_iter().map(|call| (call, checker.check(call))).collect();
    drop_other_hosts(&mut checked);
    let skipped = calls.len() - checked.len();
    let has_open_start =
        |call: &GivenCall| call.site().is_some() && RequestLine::new(&call.line).path.starts_with("${");
    let open = checked.extract_if(.., |(call, checked)| {
        has_open_start(call) && checked.operation.is_none() && checked.verdict != Verdict::Ok
    });
    let unresolved = open.filter_map(|(_, checked)| checked.site).collect();
    Report { calls: each_cause_once(checked), base: checker.base, skipped, unresolved }
}

/// The operations that some calls from source code reach, each with the sites of those calls.
pub fn sites_by_operation(
    document: &Document,
    calls: &[GivenCall],
    base: Option<&str>,
) -> OrderedMap<String, Vec<String>> {
    let graph = document.graph();
    let routes = Routes::new(document, &graph);
    let base = Base::choose(document, &routes, calls, base);
    let mut sites = OrderedMap::<_, Vec<_>>::default();
    for call in calls {
        let entries: Vec<&Entry> = match routes.find(&RequestLine::new(&base::apply(base.as_ref(), &call.line))) {
            Destination::Found(reached) | Destination::UnknownPrefix(_, reached) => vec![reached.entry],
            Destination::AnyOf(entries) => entries,
            Destination::WrongMethod(entries) if RequestLine::new(&call.line).method.is_none() => entries,
            Destination::WrongMethod(_) | Destination::NotFound(_) => Vec::new(),
        };
        for entry in entries {
            sites.entry(entry.label()).or_default().extend(call.site().map(String::from));
        }
    }
    sites
}

/// A page and its source also call other services. A host is the API's if some request of a page fits an operation, or
/// most calls in source code do.
fn drop_other_hosts(checked: &mut Vec<(&GivenCall, CheckedCall)>) {
    let host = |call: &GivenCall| split_origin(RequestLine::new(&call.line).text).0.to_owned();
    let mut votes = FxHashMap::<_, isize>::default();
    for (call, checked) in &*checked {
        let vote = if call.is_sent() {
            isize::from(checked.verdict != Verdict::NotFound)
        } else if checked.operation.is_some() {
            1
        } else {
            -1
        };
        *votes.entry(host(call)).or_default() += vote;
    }
    let has_api = votes.values().any(|votes| *votes > 0);
    checked.retain(|(call, _)| {
        let is_gathered = call.site().is_some() || call.is_sent() && has_api;
        !is_gathered || !host(call).contains("//") || votes[&host(call)] > 0
    });
}

/// A page repeats its requests. Those with the same findings become the first of them, with a count.
fn each_cause_once(checked: Vec<(&GivenCall, CheckedCall)>) -> Vec<CheckedCall> {
    let mut causes = OrderedMap::<_, CheckedCall>::default();
    for (index, (call, checked)) in checked.into_iter().enumerate() {
        let findings = checked.problems.iter().chain(&checked.notes);
        let faults: Vec<_> = findings
            .map(|one| (one.at.replace(char::is_numeric, ""), one.message.split([',', '(']).next().map(String::from)))
            .collect();
        let target =
            checked.operation.clone().unwrap_or_else(|| checked.call.split('?').next().unwrap_or_default().into());
        let key = if call.is_sent() { Ok((target, faults)) } else { Err(index) };
        causes.entry(key).and_modify(|first| first.count = Some(first.count.unwrap_or(1) + 1)).or_insert(checked);
    }
    causes.into_values().collect()
}
