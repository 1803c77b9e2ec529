//! What several operations have in common, so that an answer says it once.

use super::comments::credential;
use crate::document::{Location, Operation, Parameter, Response, SecurityScheme};
use indexmap::IndexSet;

#[derive(Default)]
pub struct Shared<'o, 'a> {
    /// These three hold for most operations. One that differs says so.
    pub auth: Option<String>,
    pub body_media: Option<String>,
    pub response_media: Option<String>,
    /// The headers that most operations take.
    pub headers: Vec<&'o Parameter<'a>>,
    pub all_have_headers: bool,
    /// The responses that every operation has.
    pub responses: Vec<&'o Response<'a>>,
}

impl<'o, 'a> Shared<'o, 'a> {
    pub fn new(operations: &'o [Operation<'a>]) -> Self {
        let [first, _, ..] = operations else { return Self::default() };
        let is_common = |header: &&Parameter| {
            let takers =
                operations.iter().filter(|operation| operation.parameters.iter().any(|own| own.is_like(header)));
            takers.count() * 2 > operations.len()
        };
        let candidates = operations
            .iter()
            .take(8)
            .map(|operation| operation.parameters_in(Location::Header).take(32).filter(is_common).collect());
        let headers = candidates.max_by_key(Vec::len).unwrap_or_default();
        let is_everywhere = |response: &&Response| {
            operations.iter().all(|operation| operation.responses.iter().any(|own| own.is_like(response)))
        };
        let is_own = |response: &Response| response.status.starts_with('2') && response.payload.is_documented();
        let mut shared = Self {
            auth: majority(operations.iter().map(auth)).flatten(),
            body_media: majority(operations.iter().filter_map(body_media)),
            response_media: majority(operations.iter().filter_map(response_media)),
            responses: first
                .responses
                .iter()
                .take(32)
                .filter(|response| !is_own(response))
                .filter(is_everywhere)
                .collect(),
            headers,
            all_have_headers: false,
        };
        shared.all_have_headers = operations.iter().all(|operation| shared.are_headers_of(operation));
        shared
    }

    pub fn are_headers_of(&self, operation: &Operation) -> bool {
        let takes = |header: &&Parameter| operation.parameters.iter().any(|own| own.is_like(header));
        !self.headers.is_empty() && self.headers.iter().all(takes)
    }
}

/// The value that more than half have, if several do.
fn majority<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.collect();
    let is_most = |value: &T| values.iter().filter(|other| *other == value).count() * 2 > values.len().max(2);
    values.iter().position(is_most).map(|index| values.swap_remove(index))
}

/// `None` where the document does not say. Schemes that come to the same are said once.
pub fn auth(operation: &Operation) -> Option<String> {
    let distinct = |texts: Vec<String>, separator| {
        let texts: IndexSet<_> = texts.into_iter().collect();
        if texts.is_empty() { "none".into() } else { Vec::from_iter(texts).join(separator) }
    };
    let together = |all: &Vec<SecurityScheme>| distinct(all.iter().map(credential).collect(), " and ");
    Some(distinct(operation.security.as_ref()?.iter().map(together).collect(), ", or "))
}

fn body_media(operation: &Operation) -> Option<String> {
    let body = operation.parameters_in(Location::Body).next()?;
    Some(body.payload.media_types.join(", ")).filter(|media| !media.is_empty())
}

/// The media types of the responses, if some response has them all.
pub fn response_media(operation: &Operation) -> Option<String> {
    let has_all = |response: &Response| response.payload.media_types == operation.produces;
    (!operation.produces.is_empty() && operation.responses.iter().any(has_all)).then(|| operation.produces.join(", "))
}
