//! Changes as release notes: the counts, then the worst first, a line each.

use crate::compare::{ApiChange, ChangeCounts};
use crate::text::{some_of, unlinked, wire_name};

const NAMED: usize = 2;

pub fn release_notes(counts: ChangeCounts, changes: &[ApiChange], is_blind: bool) -> String {
    let ChangeCounts { breaking, risky, safe } = counts;
    if breaking + risky + safe == 0 {
        return if is_blind { "Nothing changed in the parts that could be compared.\n" } else { "No changes found.\n" }
            .into();
    }
    let mut text = format!("{breaking} breaking, {risky} risky, {safe} safe\n");
    for change in changes {
        text += &unlinked(&format!("{}: {}{}", wire_name(&change.level), change.message, reach(change)));
        text.push('\n');
    }
    text
}

/// The functions or else the operations that a change touches, unless its message names the only one.
fn reach(change: &ApiChange) -> String {
    if let Some(sites) = &change.sites {
        return format!(" · {}", some_of(sites, 2 * NAMED));
    }
    if let Some(functions) = change.functions.as_ref().filter(|functions| !functions.is_empty()) {
        return format!(" · {}", some_of(functions, 2 * NAMED));
    }
    let named = &change.operations[..change.operations.len().min(NAMED)];
    match (named, change.operation_count - named.len()) {
        ([only], 0) if change.message.starts_with(only) => String::new(),
        (_, 0) => format!(" · {}", named.join(", ")),
        (_, more) => format!(" · {} and {more} more", named.join(", ")),
    }
}
