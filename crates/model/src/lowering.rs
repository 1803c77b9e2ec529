//! Reads the parts of one operation, in Swagger 2.0 or OpenAPI 3. A malformed part becomes a warning and spoils nothing else.

use super::schema::{Mask, Slot};
use super::{Document, Entry, Location, Parameter, Payload, Response, Template};
use crate::Dialect;
use crate::syntax::{Node, OrderedMap};
use crate::warning::{Kind, Warning};
use crate::{MediaKind, MediaType, Status};
use indexmap::IndexSet;
use std::borrow::Cow;
use std::rc::Rc;

/// References let a few bytes stand for many parameters, responses and headers, so their text is bounded in sum.
const MAX_OPERATION_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub struct Lowering<'d, 'a> {
    pub document: &'d Document<'a>,
    pub entry: Entry<'a>,
    pub skipped: &'d [Node<'a>],
    pub warnings: Vec<Warning>,
    pub bytes: usize,
}

impl<'d, 'a> Lowering<'d, 'a> {
    pub fn new(document: &'d Document<'a>, entry: &Entry<'a>) -> Self {
        Self { document, entry: entry.clone(), skipped: &[], warnings: Vec::new(), bytes: 0 }
    }

    pub fn parameters(&mut self) -> Vec<Parameter<'a>> {
        let mut declared = self.declared_parameters(None);
        let path = if self.entry.event.is_some() { "" } else { self.entry.path };
        for variable in Template::parse(path).variables() {
            // ASP.NET declares `Id` for `{id}`.
            let position = |is_same: fn(&str, &str) -> bool| {
                let is_it = |name: &str| is_same(name, variable.name) || is_same(name, variable.written);
                declared.keys().position(|(location, name)| *location == Location::Path && is_it(name))
            };
            let index = position(|a, b| a == b).or_else(|| position(str::eq_ignore_ascii_case));
            match index {
                Some(index) => {
                    declared[index].name = variable.name;
                    declared[index].path_pattern = variable.pattern.or(variable.segments);
                }
                None => self.warnings.push(Kind::UndeclaredPathParameter.at(variable.name)),
            }
        }
        let mut parameters: Vec<_> = declared.into_values().collect();
        if let Some(site) = self.entry.node.get("requestBody")
            && let Some(node) = self.object(site, || "The request body".into())
        {
            let body = self.holder("body", Location::Body, site, node, Payload::default());
            let payloads = self.payloads(node, "consumes");
            parameters.extend(payloads.into_iter().map(|payload| Parameter { payload, ..body.clone() }));
        }
        self.hide(&mut parameters);
        let uploads = parameters.iter().filter(|parameter| parameter.is_likely_upload);
        self.warnings.extend(uploads.map(|upload| Kind::LikelyUpload.at(upload.name)));
        parameters
    }

    /// The operation's own replace the path's.
    pub fn declared_parameters(
        &mut self,
        only: Option<Location>,
    ) -> OrderedMap<(Location, Cow<'a, str>), Parameter<'a>> {
        let mut declared = OrderedMap::default();
        for owner in [self.entry.item, self.entry.node] {
            for site in self.expect(owner, "parameters", Node::is_array).into_iter().flat_map(Node::items) {
                let Some(node) = self.object(site, || "A parameter".into()) else { continue };
                let name = node.text("name");
                match location_of(node).map(|location| self.real_location(node, location)) {
                    Some(Location::Body) if self.is_yapi_placeholder(node) => {}
                    Some(location) if only.is_some_and(|only| only != location) => {}
                    Some(location) if location == Location::Body || !name.is_empty() => {
                        let parameter =
                            self.parameter(if name.is_empty() { "body" } else { name }, location, site, node);
                        declared.insert(parameter.key(), parameter);
                        if node.get("in").is_none() {
                            self.warnings.push(Kind::Unplaced.at(name));
                        }
                    }
                    _ => self.warnings.push(Kind::Malformed.at(format!("The parameter \"{name}\""))),
                }
            }
        }
        declared
    }

    /// Springfox calls any argument that has only `@ApiParam` a body. Spring reads a scalar from the query, and that is
    /// certain where there can be no such body: on a GET, or beside another body.
    fn real_location(&self, parameter: Node<'a>, written: Location) -> Location {
        if written != Location::Body {
            return written;
        }
        let is_scalar = |schema: Node| {
            matches!(schema.text("type"), "string" | "integer" | "number" | "boolean")
                && !Slot::from(schema).is_written_as_file()
        };
        let has_several_bodies =
            || self.entry.written_parameters().filter(|other| other.text("in") == "body").count() > 1;
        let is_argument = parameter.get("schema").is_some_and(is_scalar) && (self.is_get() || has_several_bodies());
        if is_argument { Location::Query } else { written }
    }

    /// YApi's Swagger export gives a GET an empty binary body called `raw`.
    fn is_yapi_placeholder(&self, body: Node<'a>) -> bool {
        self.is_get() && body.text("name") == "raw"
    }

    fn is_get(&self) -> bool {
        matches!(&*self.entry.method, "GET" | "HEAD")
    }

    fn parameter(&mut self, name: &'a str, location: Location, site: Node<'a>, node: Node<'a>) -> Parameter<'a> {
        let is_body = location == Location::Body;
        let mut payload = self.payloads(node, if is_body { "consumes" } else { "" }).swap_remove(0);
        // Swagger 2.0 writes a parameter's type and limits on the parameter itself.
        let kind = node.text("type");
        if !matches!(kind, "" | "ref") && !is_body || payload.slot.is_empty() && node.get("items").is_some() {
            payload.slot = node.into();
        }
        let is_multipart = || self.declared_media("consumes").iter().any(|media| media.kind == MediaKind::Multipart);
        let lost_its_type =
            kind == "ref" && payload.slot.is_empty() && location == Location::FormData && is_multipart();
        if lost_its_type {
            payload.slot = Slot::upload();
        }
        let is_likely_upload = lost_its_type || location == Location::Query && payload.slot.is_written_as_file();
        let mut parameter = Parameter { is_likely_upload, ..self.holder(name, location, site, node, payload) };
        if node.text("in") == "body" && !is_body {
            parameter.payload.media_types.clear();
        }
        if location == Location::Query && self.document.dialect() == Dialect::Springfox {
            mend_springfox_list(&mut parameter);
        }
        parameter
    }

    /// `site` is where a parameter, a header or a body is used, and `node` what that refers to.
    fn holder(
        &self,
        name: &'a str,
        location: Location,
        site: Node<'a>,
        node: Node<'a>,
        payload: Payload<'a>,
    ) -> Parameter<'a> {
        let is_list = self.document.is_swagger2() && node.text("type") == "array";
        let is_whole_query = node.text("in") == "querystring";
        Parameter {
            required: location == Location::Path || node.flag("required"),
            deprecated: node.flag("deprecated"),
            description: description(site, node),
            collection_format: node.get("collectionFormat").and_then(Node::str).or(is_list.then_some("csv")),
            style: node.get("style").and_then(Node::str).or(is_whole_query.then_some("querystring")),
            explode: node.get("explode").and_then(Node::bool),
            allows_reserved: node.flag("allowReserved"),
            allows_empty: node.flag("allowEmptyValue"),
            ..Parameter::new(name, location, payload)
        }
    }

    /// The path cannot be written without its variables, so they stay.
    fn hide(&self, parameters: &mut Vec<Parameter<'a>>) {
        let body = parameters.iter().find(|parameter| parameter.location == Location::Body);
        let Some(mask) = Mask::of(self.entry.node, body.map(|body| body.name)) else { return };
        parameters.retain_mut(|parameter| match parameter.location {
            Location::Path => true,
            Location::Body => {
                parameter.payload.slot = parameter.payload.slot.hiding(&mask);
                true
            }
            _ => mask.shows(parameter.name),
        });
    }

    pub fn responses(&mut self) -> Vec<Response<'a>> {
        let warnings = self.warnings.len();
        let declared =
            self.expect(self.entry.node, "responses", Node::is_object).map(Node::members).unwrap_or_default();
        let mut responses = Vec::new();
        for (status, site) in declared.into_iter().filter(|(status, _)| !status.starts_with("x-")) {
            let bare = || Response {
                status: Status { written: status },
                description: "",
                payload: Payload::default(),
                headers: Rc::default(),
                links: None,
            };
            let Some(node) = self.object(site, || format!("Response {status}")) else {
                responses.push(bare());
                continue;
            };
            let headers = self.headers(node, status);
            let links = node.get("links").filter(|links| !links.is_empty());
            for payload in self.payloads(node, "produces") {
                responses.push(Response {
                    description: description(site, node),
                    payload,
                    headers: headers.clone(),
                    links,
                    ..bare()
                });
            }
        }
        if responses.is_empty() && self.warnings.len() == warnings && self.entry.event.is_none() {
            self.warnings.push(Kind::NoResponses.into());
        }
        responses
    }

    fn headers(&mut self, response: Node<'a>, status: &str) -> Rc<[Parameter<'a>]> {
        let mut headers = Vec::new();
        for (name, site) in response.map("headers") {
            if let Some(node) = self.object(site, || format!("The header \"{name}\" of response {status}")) {
                headers.push(self.parameter(name, Location::Header, site, node));
            }
        }
        headers.into()
    }

    /// One payload for each distinct schema, JSON first. Never empty.
    pub fn payloads(&mut self, holder: Node<'a>, media_key: &str) -> Vec<Payload<'a>> {
        let content = self.expect(holder, "content", Node::is_object).map(Node::members);
        let mut content: Vec<_> =
            content.into_iter().flatten().map(|(key, site)| (MediaType::new(key), site)).collect();
        if content.is_empty() {
            let schema = holder.get("schema");
            return vec![Payload {
                slot: schema.map(Slot::from).unwrap_or_default(),
                media_types: schema.map(|_| self.declared_media(media_key)).unwrap_or_default(),
                example: self.example(holder),
                ..Payload::default()
            }];
        }
        content.sort_by_key(|(media_type, _)| (!media_type.is(MediaType::JSON), media_type.kind != MediaKind::Json));
        let mut distinct = OrderedMap::<_, Payload>::default();
        for &(media_type, site) in &content {
            let resolved =
                if site.is_null() { None } else { self.object(site, || format!("The content for {media_type}")) };
            let media = resolved.unwrap_or(site);
            for (schema, is_stream) in schemas_in(media) {
                let key = (schema.filter(|_| content.len() > 1).map(Node::source), is_stream);
                let slot = schema.map(Slot::from).unwrap_or_default();
                let payload = distinct.entry(key).or_insert(Payload { slot, is_stream, ..Payload::default() });
                let encoding = ["encoding", "prefixEncoding", "itemEncoding"].iter().find_map(|key| media.get(key));
                payload.media_types.push(media_type);
                payload.example = payload.example.or_else(|| self.example(media)).or_else(|| self.example(holder));
                payload.encoding = payload.encoding.or(encoding.filter(|encoding| !encoding.is_empty()));
            }
        }
        distinct.into_values().collect()
    }

    fn example(&self, holder: Node<'a>) -> Option<Node<'a>> {
        let first_named = || {
            let (name, first) = holder.get("examples")?.entries().next()?;
            // Swagger 2.0 keys its examples by media type, and does not wrap them.
            if self.document.is_swagger2() && name.contains('/') {
                return Some(first);
            }
            let first = self.document.references.follow(first).ok()?;
            ["value", "dataValue", "serializedValue"].iter().find_map(|key| first.get(key))
        };
        holder.get("example").or(holder.get("x-example")).or_else(first_named)
    }

    /// Swagger 2.0's `consumes` or `produces`, the operation's own or else the document's.
    fn declared_media(&self, key: &str) -> Vec<MediaType<'a>> {
        self.entry
            .node
            .get(key)
            .or(self.document.root.get(key))
            .into_iter()
            .flat_map(Node::strings)
            .map(MediaType::new)
            .collect()
    }

    pub fn media_in_use<'p>(&self, key: &str, payloads: impl Iterator<Item = &'p Payload<'a>>) -> Vec<MediaType<'a>>
    where
        'a: 'p,
    {
        let mut all: IndexSet<_> = self.declared_media(key).into_iter().collect();
        all.extend(payloads.flat_map(|payload| payload.media_types.iter().copied()));
        all.into_iter().collect()
    }

    fn is_skipped(&self, node: Node) -> bool {
        self.skipped.iter().any(|skipped| skipped.id() == node.id())
    }

    /// What `site` is or refers to, unless that is no object or the operation is too large already.
    fn object(&mut self, site: Node<'a>, place: impl Fn() -> String) -> Option<Node<'a>> {
        if self.bytes > MAX_OPERATION_BYTES || self.is_skipped(site) {
            return None;
        }
        let warning = match self.document.references.follow(site) {
            Ok(node) if node.is_object() => {
                self.bytes += 200 + description(site, node).len() + node.text("name").len();
                if self.bytes <= MAX_OPERATION_BYTES {
                    return Some(node);
                }
                Kind::OperationTooLarge.into()
            }
            Ok(_) => Kind::Malformed.at(place()),
            Err(gap) => Kind::Unreadable(gap).at(place()),
        };
        self.warnings.push(warning);
        None
    }

    /// PHP writes an empty object as `[]`, so an empty collection of either kind is no fault.
    fn expect(&mut self, owner: Node<'a>, key: &str, has_shape: fn(Node<'a>) -> bool) -> Option<Node<'a>> {
        let value = owner
            .get(key)
            .filter(|value| (!value.is_empty() || value.scalar().is_some()) && !self.is_skipped(*value))?;
        if !has_shape(value) {
            self.warnings.push(Kind::Malformed.at(format!("\"{key}\"")));
            return None;
        }
        Some(value)
    }
}

/// Springfox's OpenAPI 3 says `pipeDelimited` for a bean's list, which Spring binds only from repeated names. It writes
/// `@RequestParam List<Long> ids` as one integer with `explode: true`.
fn mend_springfox_list(parameter: &mut Parameter) {
    let is_scalar = |schema: Node| matches!(schema.text("type"), "string" | "integer" | "number" | "boolean");
    if parameter.style == Some("pipeDelimited") {
        parameter.style = Some("form");
        parameter.explode = Some(true);
    } else if parameter.explode == Some(true) && parameter.payload.slot.only_part().is_some_and(is_scalar) {
        parameter.payload.slot = std::mem::take(&mut parameter.payload.slot).into_list();
    }
}

pub fn location_of(parameter: Node) -> Option<Location> {
    let names = [
        ("query", Location::Query),
        ("path", Location::Path),
        ("header", Location::Header),
        ("body", Location::Body),
        ("formData", Location::FormData),
        ("form", Location::FormData),
        ("cookie", Location::Cookie),
        ("querystring", Location::Query),
    ];
    let written = match parameter.get("in") {
        Some(written) => written.str()?,
        // Springfox leaves `in` out of an implicit parameter with no `paramType`, which Spring reads from the query.
        None if !parameter.text("name").is_empty() => "query",
        None => return None,
    };
    names.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(written)).map(|(_, location)| location)
}

/// The schema of a whole payload and that of each item of a stream, each with whether it is the latter. Never empty.
fn schemas_in(media: Node<'_>) -> Vec<(Option<Node<'_>>, bool)> {
    match (media.get("schema"), media.get("itemSchema")) {
        (whole, None) => vec![(whole, false)],
        (None, item) => vec![(item, true)],
        (whole, item) => vec![(whole, false), (item, true)],
    }
}

/// A description beside a reference replaces its target's.
fn description<'a>(site: Node<'a>, node: Node<'a>) -> &'a str {
    let places = [(site, "description"), (node, "description"), (node, "summary")];
    places.into_iter().map(|(holder, key)| holder.text(key)).find(|text| !text.is_empty()).unwrap_or_default()
}
