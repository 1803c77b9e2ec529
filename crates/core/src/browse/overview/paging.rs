//! The parameters by which lists are paged. Only a set that operations really take together is named.

use super::tally::{Counted, Tally};
use crate::model::schema::Graph;
use crate::model::{Document, Entry, Location, Parameter, Payload};
use crate::text::{has_any, squash};

const POSITIONS: [&str; 10] = [
    "page",
    "pageno",
    "pagenum",
    "pagenumber",
    "pageindex",
    "currentpage",
    "offset",
    "cursor",
    "pagetoken",
    "skipcount",
];
/// These mean paging only beside another.
const COMPANIONS: [&str; 9] =
    ["current", "after", "skip", "pagesize", "perpage", "size", "limit", "maxresultcount", "startingafter"];
/// Bodies and query objects are looked into for a sample of the operations that are named like lists.
const MAX_OPENED: usize = 24;

pub fn usual_paging<'a>(document: &Document<'a>) -> Vec<Counted<Parameter<'a>>> {
    let graph = document.graph();
    let mut sets = Tally::new();
    let mut add = |mut names: Vec<(Location, &'a str)>, entry| {
        names.sort_by_key(|(_, name)| *name);
        if names.len() > 1 || names.iter().any(|(_, name)| POSITIONS.contains(&&*squash(name))) {
            sets.add(names, entry, 1);
        }
    };
    let mut paged_in_query = 0;
    let mut other_lists = Vec::new();
    for entry in document.operations() {
        let in_query =
            document.parameter_names(entry).filter(|(location, name)| *location == Location::Query && is_paging(name));
        let names: Vec<_> = in_query.collect();
        if !names.is_empty() {
            paged_in_query += 1;
            add(names, entry);
        } else if has_any(entry.path.rsplit('/').next().unwrap_or_default(), &["list", "page", "search", "query"]) {
            other_lists.push(entry);
        }
    }
    if paged_in_query < MAX_OPENED {
        for entry in other_lists.iter().step_by(other_lists.len().div_ceil(MAX_OPENED).max(1)) {
            add(
                fields_of_objects(document, &graph, entry).iter().map(|field| (field.location, field.name)).collect(),
                entry,
            );
        }
    }
    let Some(Counted { example: entry, count }) = sets.commonest_first().into_iter().next().filter(|set| set.count > 1)
    else {
        return Vec::new();
    };
    let mut parameters = document.parameters(entry, Location::Query);
    parameters.retain(|parameter| is_paging(parameter.name));
    if parameters.is_empty() {
        parameters = fields_of_objects(document, &graph, entry);
    }
    parameters.into_iter().map(|example| Counted { example, count }).collect()
}

fn is_paging(name: &str) -> bool {
    let letters = || name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
    let first = letters().next();
    POSITIONS
        .iter()
        .chain(&COMPANIONS)
        .any(|known| known.bytes().next() == first && known.len() <= name.len() && known.bytes().eq(letters()))
}

/// The paging fields of an operation's body and query objects.
fn fields_of_objects<'a>(document: &Document<'a>, graph: &Graph<'a>, entry: &Entry<'a>) -> Vec<Parameter<'a>> {
    let operation = document.operation_without(entry, entry.node.get("responses").as_slice());
    let mut fields = Vec::new();
    for object in operation.parameters_in(Location::Query).chain(operation.parameters_in(Location::Body).take(1)) {
        for field in graph.schema(&object.payload.slot).shape.properties.iter().filter(|field| is_paging(field.name)) {
            let description = graph.schema(&field.slot).notes.description.unwrap_or_default();
            let payload = Payload { slot: field.slot.clone(), ..Payload::default() };
            fields.push(Parameter {
                required: field.required,
                description,
                ..Parameter::new(field.name, object.location, payload)
            });
        }
    }
    fields
}
