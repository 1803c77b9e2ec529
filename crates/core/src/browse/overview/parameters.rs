//! The parameters that many operations take.

use super::tally::{Counted, Tally};
use crate::model::{Document, Entry, Location, Parameter};
use crate::text::squash;

const MAX_HEADERS: usize = 20;
const MAX_PAGING_PARAMETERS: usize = 4;
const PAGING_NAMES: [&str; 14] = [
    "page",
    "pageno",
    "pagenum",
    "pagenumber",
    "pageindex",
    "current",
    "offset",
    "cursor",
    "after",
    "pagesize",
    "perpage",
    "size",
    "limit",
    "pagetoken",
];

/// Each as the first operation to take it declares it, commonest first.
#[derive(Debug)]
pub struct UsualParameters<'a> {
    /// Those that more than half of the operations take.
    pub headers: Vec<Counted<Parameter<'a>>>,
    /// Those by which lists are paged.
    pub paging: Vec<Counted<Parameter<'a>>>,
}

/// A parameter that has not been lowered.
#[derive(Debug)]
struct Declared<'d, 'a> {
    location: Location,
    name: &'a str,
    entry: &'d Entry<'a>,
}

impl<'a> UsualParameters<'a> {
    pub fn headers(document: &Document<'a>) -> Vec<Counted<Parameter<'a>>> {
        Self::of(document).headers
    }

    pub fn of(document: &Document<'a>) -> Self {
        let mut tally = Tally::new();
        for entry in document.operations() {
            for (location, name) in document.parameter_names(entry) {
                tally.add((location, name), Declared { location, name, entry }, 1);
            }
        }
        let all = tally.commonest_first();
        let half = (document.operations().count() / 2).max(1);
        let headers = all.iter().filter(|usage| usage.example.location == Location::Header && usage.count > half);
        let paging = all.iter().filter(|usage| usage.count > 1 && is_paging(&usage.example));
        Self {
            headers: headers.take(MAX_HEADERS).filter_map(|usage| lowered(document, usage)).collect(),
            paging: paging.take(MAX_PAGING_PARAMETERS).filter_map(|usage| lowered(document, usage)).collect(),
        }
    }
}

fn is_paging(parameter: &Declared) -> bool {
    parameter.location == Location::Query
        && parameter.name.len() < 12
        && PAGING_NAMES.contains(&&*squash(parameter.name))
}

fn lowered<'a>(document: &Document<'a>, usage: &Counted<Declared<'_, 'a>>) -> Option<Counted<Parameter<'a>>> {
    let Declared { location, name, entry } = usage.example;
    let example = document.parameters(entry, location).into_iter().find(|parameter| parameter.name == name)?;
    Some(Counted { example, count: usage.count })
}
