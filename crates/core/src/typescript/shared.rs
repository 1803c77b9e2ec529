//! What several operations have in common, so that an answer says it once.

use super::comments::credential;
use crate::model::MediaType;
use crate::model::{Location, Operation, Parameter, Response, SecurityScheme};
use indexmap::IndexSet;

/// Shared headers and responses are looked for among so many, of the first few operations.
const MAX_SHARED: usize = 32;
const SAMPLED_OPERATIONS: usize = 8;

#[derive(Debug, Default)]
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
            operations.iter().filter(|operation| takes(operation, header)).count() * 2 > operations.len()
        };
        let common_headers_of = |operation: &'o Operation<'a>| -> Vec<_> {
            operation.parameters_in(Location::Header).take(MAX_SHARED).filter(is_common).collect()
        };
        let headers = operations.iter().take(SAMPLED_OPERATIONS).map(common_headers_of).max_by_key(Vec::len);
        let is_shared = |response: &&Response| {
            let is_result = response.status.is_2xx() && response.payload.is_documented();
            !is_result && operations.iter().all(|operation| operation.responses.iter().any(|own| own.is_like(response)))
        };
        let mut shared = Self {
            auth: majority(operations.iter().map(auth)).flatten(),
            body_media: majority(operations.iter().filter_map(body_media)),
            response_media: majority(operations.iter().filter_map(response_media)),
            responses: first.responses.iter().take(MAX_SHARED).filter(is_shared).collect(),
            headers: headers.unwrap_or_default(),
            all_have_headers: false,
        };
        shared.all_have_headers = operations.iter().all(|operation| shared.are_headers_of(operation));
        shared
    }

    pub fn are_headers_of(&self, operation: &Operation) -> bool {
        !self.headers.is_empty() && self.headers.iter().all(|header| takes(operation, header))
    }
}

fn takes(operation: &Operation, parameter: &Parameter) -> bool {
    operation.parameters.iter().any(|own| own.is_like(parameter))
}

/// The value that more than half have, if several do.
fn majority<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.collect();
    let is_most = |value: &T| values.iter().filter(|other| *other == value).count() * 2 > values.len().max(2);
    values.iter().position(is_most).map(|index| values.swap_remove(index))
}

/// `None` where the document does not say. Schemes that come to the same are said once, and so are alternatives that
/// differ only in their scopes, of which Google lists dozens.
pub fn auth(operation: &Operation) -> Option<String> {
    let mut groups: Vec<Vec<&[SecurityScheme]>> = Vec::new();
    for alternative in operation.security.as_ref()? {
        match groups.iter_mut().find(|group| differ_only_in_scopes(group[0], alternative)) {
            Some(group) => group.push(alternative),
            None => groups.push(vec![alternative]),
        }
    }
    Some(distinct(groups.iter().map(|group| with_any_scopes(group)), ", or "))
}

/// `alternatives` differ only in their scopes.
fn with_any_scopes(alternatives: &[&[SecurityScheme]]) -> String {
    if let [only] = alternatives {
        return distinct(only.iter().map(credential), " and ");
    }
    let unscoped = |scheme: &SecurityScheme| credential(&SecurityScheme { scopes: None, ..scheme.clone() });
    let schemes = distinct(alternatives[0].iter().map(unscoped), " and ");
    let scopes =
        |alternative: &&[SecurityScheme]| format!("({})", Vec::from_iter(alternative[0].real_scopes()).join(" "));
    format!("{schemes} with the scopes {}", distinct(alternatives.iter().map(scopes), " or "))
}

fn differ_only_in_scopes(first: &[SecurityScheme], second: &[SecurityScheme]) -> bool {
    let has_one_set_of_scopes = |schemes: &[SecurityScheme]| {
        schemes.first().is_some_and(|head| head.real_scopes().next().is_some())
            && schemes.iter().all(|scheme| scheme.scopes == schemes[0].scopes)
    };
    first.iter().map(|scheme| &scheme.name).eq(second.iter().map(|scheme| &scheme.name))
        && has_one_set_of_scopes(first)
        && has_one_set_of_scopes(second)
}

fn distinct(texts: impl Iterator<Item = String>, separator: &str) -> String {
    let texts: IndexSet<_> = texts.collect();
    if texts.is_empty() { "none".into() } else { Vec::from_iter(texts).join(separator) }
}

fn body_media(operation: &Operation) -> Option<String> {
    let body = operation.parameters_in(Location::Body).next()?;
    Some(MediaType::join(&body.payload.media_types)).filter(|media| !media.is_empty())
}

/// The media types of the responses, if some response has them all.
pub fn response_media(operation: &Operation) -> Option<String> {
    let has_all = |response: &Response| response.payload.media_types == operation.produces;
    (!operation.produces.is_empty() && operation.responses.iter().any(has_all))
        .then(|| MediaType::join(&operation.produces))
}
