//! The headers that most operations take.

use super::tally::{Counted, Tally};
use crate::model::{Document, Entry, Location, Parameter};

const MAX_HEADERS: usize = 20;

/// Each as the first operation to take it declares it, commonest first.
pub fn usual_headers<'a>(document: &Document<'a>) -> Vec<Counted<Parameter<'a>>> {
    let mut tally = Tally::new();
    for entry in document.operations() {
        for (_, name) in document.parameter_names(entry).filter(|(location, _)| *location == Location::Header) {
            tally.add(name, (name, entry), 1);
        }
    }
    let half = (document.operations().count() / 2).max(1);
    let lowered = |Counted { example: (name, entry), count }: Counted<(&str, &Entry<'a>)>| {
        let example =
            document.parameters(entry, Location::Header).into_iter().find(|parameter| parameter.name == name)?;
        Some(Counted { example, count })
    };
    tally
        .commonest_first()
        .into_iter()
        .filter(|usage| usage.count > half)
        .take(MAX_HEADERS)
        .filter_map(lowered)
        .collect()
}
