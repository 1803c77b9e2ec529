//! Lowers one operation of either dialect. A malformed part becomes a warning and spoils nothing else.

use super::{Document, Entry, SecurityScheme};
use crate::syntax::{Node, OrderedMap};
use serde::Serialize;
use std::rc::Rc;

/// References let a few bytes stand for many parameters, responses and headers, so their text is bounded in sum.
const MAX_OPERATION_BYTES: usize = 4 << 20;

pub struct Operation<'a> {
    pub entry: &'a Entry<'a>,
    pub request_path: String,
    pub servers: Vec<String>,
    pub security: Option<Vec<Vec<SecurityScheme>>>,
    pub consumes: Vec<&'a str>,
    pub produces: Vec<&'a str>,
    /// Bodies too: one for each distinct schema.
    pub parameters: Vec<Parameter<'a>>,
    /// One for each status and distinct schema.
    pub responses: Vec<Response<'a>>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ParameterLocation"))]
pub enum Location {
    Path,
    Query,
    Header,
    Cookie,
    FormData,
    Body,
}

/// A schema, and the media types that carry it.
#[derive(Clone, Default)]
pub struct Payload<'a> {
    pub schema: Option<Node<'a>>,
    pub media_types: Vec<&'a str>,
    /// The schema describes each item of a stream, not the whole.
    pub is_stream: bool,
    pub example: Option<Node<'a>>,
    /// How the parts of a form are encoded.
    pub encoding: Option<Node<'a>>,
}

#[derive(Clone)]
pub struct Parameter<'a> {
    pub name: &'a str,
    pub location: Location,
    pub required: bool,
    pub deprecated: bool,
    pub description: &'a str,
    pub payload: Payload<'a>,
    pub collection_format: Option<&'a str>,
    pub style: Option<&'a str>,
    pub explode: Option<bool>,
}

pub struct Response<'a> {
    pub status: &'a str,
    pub description: &'a str,
    pub payload: Payload<'a>,
    pub headers: Rc<[Parameter<'a>]>,
}

impl<'a> Document<'a> {
    pub fn operation(&self, entry: &'a Entry<'a>) -> Operation<'a> {
        let mut lowering = Lowering { document: self, entry, warnings: Vec::new(), room: Some(MAX_OPERATION_BYTES) };
        let (parameters, responses) = (lowering.parameters(), lowering.responses());
        let in_use = |key, payloads: Vec<&Payload<'a>>| {
            let all = lowering
                .declared_media(key)
                .into_iter()
                .chain(payloads.iter().flat_map(|payload| payload.media_types.clone()));
            all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
        };
        let bodies = parameters.iter().filter(|parameter| parameter.location == Location::Body);
        let consumes = in_use("consumes", bodies.map(|body| &body.payload).collect());
        let produces = in_use("produces", responses.iter().map(|response| &response.payload).collect());
        let mut warnings = lowering.warnings;
        let security = self.security(entry, &mut warnings);
        let (request_path, servers) = (self.request_path(entry), self.servers(entry));
        Operation { entry, request_path, servers, security, consumes, produces, parameters, responses, warnings }
    }
}

struct Lowering<'d, 'a> {
    document: &'d Document<'a>,
    entry: &'a Entry<'a>,
    warnings: Vec<String>,
    room: Option<usize>,
}

impl<'a> Lowering<'_, 'a> {
    fn parameters(&mut self) -> Vec<Parameter<'a>> {
        // The operation's own replace the path's. A header's name has no letter case.
        let mut declared = OrderedMap::default();
        for owner in [self.entry.item, self.entry.node] {
            for site in self.expect(owner, "parameters", Node::is_array).into_iter().flat_map(Node::items) {
                if let Some(parameter) = self.object(site, "A parameter").and_then(|node| self.parameter(site, node)) {
                    let is_header = parameter.location == Location::Header;
                    let name = if is_header { parameter.name.to_ascii_lowercase() } else { parameter.name.into() };
                    declared.insert((parameter.location, name), parameter);
                }
            }
        }
        for variable in self.entry.path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            let name = variable.split(':').next().unwrap_or_default().trim_matches(['*', '+', '?']);
            if ![name, variable].iter().any(|name| declared.contains_key(&(Location::Path, name.to_string()))) {
                self.warnings.push(format!("The path parameter \"{name}\" is not declared, so its type is unknown."));
            }
        }
        let mut parameters: Vec<_> = declared.into_values().collect();
        if let Some(site) = self.entry.node.get("requestBody")
            && let Some(node) = self.object(site, "The request body")
        {
            let body = self.holder("body", Location::Body, site, node);
            let payloads =
                self.payloads(node, "consumes").into_iter().map(|payload| Parameter { payload, ..body.clone() });
            parameters.extend(payloads);
        }
        parameters
    }

    fn parameter(&mut self, site: Node<'a>, node: Node<'a>) -> Option<Parameter<'a>> {
        let name = node.text("name");
        let location = match node.text("in").to_ascii_lowercase().as_str() {
            "body" => Location::Body,
            _ if name.is_empty() => return self.skip("A parameter has no name"),
            "path" => Location::Path,
            "query" | "querystring" => Location::Query,
            "header" => Location::Header,
            "cookie" => Location::Cookie,
            "formdata" | "form" => Location::FormData,
            _ => return self.skip(&format!("The parameter \"{name}\" has no known location")),
        };
        Some(self.holder(if name.is_empty() { "body" } else { name }, location, site, node))
    }

    /// A parameter, a header or a body. `site` is where it is used, and `node` what that refers to.
    fn holder(&mut self, name: &'a str, location: Location, site: Node<'a>, node: Node<'a>) -> Parameter<'a> {
        let media = if location == Location::Body { "consumes" } else { "" };
        let mut payload = self.payloads(node, media).swap_remove(0);
        // Swagger 2.0 writes a parameter's type and limits on the parameter itself.
        if !matches!(node.text("type"), "" | "ref") && location != Location::Body
            || payload.schema.is_none() && node.get("items").is_some()
        {
            payload.schema = Some(node);
        }
        let is_list = self.document.is_swagger2() && node.text("type") == "array";
        let is_whole_query = node.text("in") == "querystring";
        Parameter {
            name,
            location,
            required: location == Location::Path || node.flag("required"),
            deprecated: node.flag("deprecated"),
            description: description(site, node),
            payload,
            collection_format: node.get("collectionFormat").and_then(Node::str).or(is_list.then_some("csv")),
            style: node.get("style").and_then(Node::str).or(is_whole_query.then_some("querystring")),
            explode: node.get("explode").and_then(Node::bool),
        }
    }

    fn responses(&mut self) -> Vec<Response<'a>> {
        let mut responses = Vec::new();
        let declared =
            self.expect(self.entry.node, "responses", Node::is_object).map(Node::members).unwrap_or_default();
        for (status, site) in declared.into_iter().filter(|(status, _)| !status.starts_with("x-")) {
            let Some(node) = self.object(site, &format!("Response {status}")) else {
                responses.push(Response {
                    status,
                    description: "",
                    payload: Payload::default(),
                    headers: Rc::default(),
                });
                continue;
            };
            let header = |(name, site)| {
                let node = self.object(site, &format!("The header \"{name}\" of response {status}"))?;
                Some(self.holder(name, Location::Header, site, node))
            };
            let headers: Vec<_> = node.map("headers").into_iter().filter_map(header).collect();
            let (description, headers) = (description(site, node), Rc::<[_]>::from(headers));
            let response = |payload| Response { status, description, payload, headers: headers.clone() };
            responses.extend(self.payloads(node, "produces").into_iter().map(response));
        }
        responses
    }

    /// One payload for each distinct schema, JSON first. Never empty.
    fn payloads(&mut self, holder: Node<'a>, media_key: &str) -> Vec<Payload<'a>> {
        let mut content: Vec<_> =
            self.expect(holder, "content", Node::is_object).map(Node::members).into_iter().flatten().collect();
        if content.is_empty() {
            let schema = holder.get("schema");
            let media_types = schema.map(|_| self.declared_media(media_key)).unwrap_or_default();
            return vec![Payload { schema, media_types, example: example(holder), ..Payload::default() }];
        }
        content
            .sort_by_key(|(media_type, _)| (!media_type.starts_with("application/json"), !media_type.contains("json")));
        let mut distinct = OrderedMap::<_, Payload>::default();
        for (media_type, site) in &content {
            let media = if site.is_null() {
                *site
            } else {
                self.object(*site, &format!("The content for {media_type}")).unwrap_or(*site)
            };
            let (whole, item) = (media.get("schema"), media.get("itemSchema"));
            let kinds = [(whole.is_some() || item.is_none()).then_some((whole, false)), item.map(|_| (item, true))];
            for (schema, is_stream) in kinds.into_iter().flatten() {
                let key = (schema.filter(|_| content.len() > 1).map(Node::source), is_stream);
                let payload = distinct.entry(key).or_insert(Payload { schema, is_stream, ..Payload::default() });
                payload.media_types.push(media_type);
                payload.example = payload.example.or_else(|| example(media));
                payload.encoding = payload.encoding.or(media.get("encoding").filter(|encoding| !encoding.is_empty()));
            }
        }
        distinct.into_values().collect()
    }

    /// Swagger 2.0's `consumes` or `produces`, the operation's own or else the document's.
    fn declared_media(&self, key: &str) -> Vec<&'a str> {
        self.entry.node.get(key).or(self.document.root.get(key)).into_iter().flat_map(Node::strings).collect()
    }

    fn object(&mut self, site: Node<'a>, what: &str) -> Option<Node<'a>> {
        let room = self.room?;
        match self.document.references.follow(site) {
            Ok(node) if node.is_object() => {
                self.room = room.checked_sub(200 + description(site, node).len() + node.text("name").len());
                self.room.map(|_| node).or_else(|| self.skip("What follows passes the limit of one operation"))
            }
            Ok(_) => self.skip(&format!("{what} is malformed")),
            Err(broken) => self.skip(&format!("{what} cannot be read ({broken})")),
        }
    }

    /// PHP writes an empty object as `[]`, so an empty collection of either kind is no fault.
    fn expect(&mut self, owner: Node<'a>, key: &str, has_shape: fn(Node<'a>) -> bool) -> Option<Node<'a>> {
        let value = owner.get(key).filter(|value| !value.is_empty() || value.scalar().is_some())?;
        if has_shape(value) { Some(value) } else { self.skip(&format!("\"{key}\" is malformed")) }
    }

    fn skip<T>(&mut self, fault: &str) -> Option<T> {
        self.warnings.push(format!("{fault} and was skipped."));
        None
    }
}

/// A description beside a reference replaces its target's.
fn description<'a>(site: Node<'a>, node: Node<'a>) -> &'a str {
    [site.text("description"), node.text("description"), node.text("summary")]
        .into_iter()
        .find(|text| !text.is_empty())
        .unwrap_or_default()
}

fn example(holder: Node) -> Option<Node> {
    let first_named = || {
        let (name, first) = holder.get("examples")?.entries().next()?;
        // Swagger 2.0 keys its examples by media type, and does not wrap them.
        if name.contains('/') { Some(first) } else { first.get("value").or(first.get("dataValue")) }
    };
    holder.get("example").or(holder.get("x-example")).or_else(first_named)
}
