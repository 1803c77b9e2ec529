//! Checked calls as text: the counts, then each call that has something to say.

use crate::check::{CheckedCall, Verdict, VerdictCounts};
use crate::text::{unlinked, wire_name};

pub fn verdicts(counts: VerdictCounts, calls: &[CheckedCall]) -> String {
    let all = [
        (counts.ok, "ok"),
        (counts.invalid, "invalid"),
        (counts.wrong_method, "wrong_method"),
        (counts.not_found, "not_found"),
        (counts.unchecked, "unchecked"),
    ];
    let counted: Vec<_> =
        all.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
    let mut text = if counted.is_empty() { "No calls".into() } else { counted.join(", ") } + "\n";
    for call in calls.iter().filter(|call| call.is_noteworthy()) {
        let candidates = call.candidates.as_deref().unwrap_or_default().join(", ");
        let ending = match (&call.operation, call.verdict) {
            (Some(operation), _) if !candidates.is_empty() => format!(" · {operation}, unless it is {candidates} now"),
            (Some(operation), _) if !call.call.starts_with(operation) => format!(" · {operation}"),
            // Many routes exist without being documented.
            (_, Verdict::NotFound) if call.site.is_some() && candidates.is_empty() => " · not in the document".into(),
            (_, Verdict::NotFound) if call.site.is_some() => format!(" · not in the document, which has {candidates}"),
            _ if candidates.is_empty() => String::new(),
            (_, Verdict::NotFound) => format!(" · probably {candidates}"),
            _ => format!(" · there is {candidates}"),
        };
        let site = call.site.as_ref().map(|site| format!("{site} ")).unwrap_or_default();
        let count = call.count.map(|count| format!(" ({count} times)")).unwrap_or_default();
        text += &(unlinked(&format!("{}: {site}{}{count}{ending}", wire_name(&call.verdict), call.call)) + "\n");
        for (label, findings) in [("", &call.problems), ("note, ", &call.notes)] {
            text.extend(
                findings.iter().map(|one| format!("- {}\n", unlinked(&format!("{label}{}: {}", one.at, one.message)))),
            );
        }
    }
    text
}
