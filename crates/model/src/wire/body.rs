//! The body of a request: its media type, and how its content is written.

use super::{Encoding, Field, is_file};
use crate::schema::{Graph, Schema, Types};
use crate::syntax::Node;
use crate::warning::{Kind, Warning};
use crate::{Dialect, Location, MediaKind, MediaType, Operation, Parameter, Style};

/// How far into a form's field a file is looked for, and how many variants of a form are read.
const MAX_FILE_DEPTH: usize = 3;
const MAX_VARIANTS: usize = 16;
const MAX_MEDIA_TYPES: usize = 16;

#[derive(Debug)]
pub struct Body<'a> {
    pub media_type: MediaType<'a>,
    pub content: Content<'a>,
    /// What describes the whole. `None` for a form that is a list of parameters.
    pub declared: Option<Parameter<'a>>,
}

#[derive(Debug)]
pub enum Content<'a> {
    Json,
    /// A string as it is, with no quotes around it.
    Text,
    File,
    Form(Vec<Field<'a>>),
    /// A multipart body of files whose field names the document has lost.
    UnnamedFiles,
}

/// Best first. `files` are those of the query objects. A request has one body, so `warnings` gets any others.
pub(super) fn all<'a>(
    graph: &Graph<'a>,
    operation: &Operation<'a>,
    files: Vec<Field<'a>>,
    warnings: &mut Vec<Warning>,
) -> Vec<Body<'a>> {
    let (fields, bodies): (Vec<_>, Vec<_>) = operation
        .parameters
        .iter()
        .filter(|parameter| matches!(parameter.sent_in(), Location::FormData | Location::Body))
        .partition(|parameter| is_form_field(graph, parameter));
    let mut fields: Vec<_> = fields.into_iter().map(|parameter| Field::of_parameter(graph, parameter)).collect();
    fields.extend(files);
    let has_upload = fields.iter().any(|field| is_file(graph, &graph.schema(&field.parameter.payload.slot)));
    if has_upload || bodies.is_empty() {
        warnings.extend(bodies.iter().map(|body| Kind::SecondBody.at(body.name)));
        let offers = |media| operation.consumes.iter().any(|own| own.is(media));
        let mut media_types = vec![MediaType::URL_ENCODED, MediaType::MULTIPART];
        media_types.retain(|media| if has_upload { *media == MediaType::MULTIPART } else { offers(*media) });
        media_types.extend(media_types.is_empty().then_some(MediaType::URL_ENCODED));
        let form = |media_type| Body { media_type, content: Content::Form(fields.clone()), declared: None };
        return if fields.is_empty() { Vec::new() } else { media_types.into_iter().map(form).collect() };
    }
    let is_structured = |body: &&Parameter<'a>| !graph.schema(&body.payload.slot).shape.is_scalar();
    let name = bodies.iter().copied().find(is_structured).unwrap_or(bodies[0]).name;
    // Those of the same name are one body under several media types.
    let (own, others): (Vec<_>, Vec<_>) = bodies.into_iter().partition(|body| body.name == name);
    let left_out = others.iter().map(|other| other.name).chain(fields.iter().map(Field::name));
    warnings.extend(left_out.map(|name| Kind::SecondBody.at(name)));

    let mut all = Vec::new();
    for declared in own.into_iter().take(MAX_MEDIA_TYPES) {
        let schema = graph.schema(&declared.payload.slot);
        let offered = &declared.payload.media_types;
        let media_types =
            offered.iter().copied().take(MAX_MEDIA_TYPES).chain(offered.is_empty().then_some(MediaType::ANY));
        all.extend(media_types.map(|media_type| Body::new(graph, declared, &schema, media_type)));
    }
    all.sort_by_key(Body::preference);
    if matches!(all[0].content, Content::UnnamedFiles) {
        warnings.push(Kind::UnnamedUpload.into());
    }
    all
}

impl<'a> Body<'a> {
    pub fn is_required(&self) -> bool {
        match (&self.declared, &self.content) {
            (Some(declared), _) => declared.required,
            (None, Content::Form(fields)) => fields.iter().any(|field| field.parameter.required),
            (None, _) => false,
        }
    }

    fn new(graph: &Graph<'a>, declared: &Parameter<'a>, schema: &Schema<'a>, offered: MediaType<'a>) -> Self {
        let dialect = graph.dialect();
        let may_be_json = matches!(offered.kind, MediaKind::Json | MediaKind::Any);
        let as_json = if offered.is_range() { MediaType::JSON } else { offered };
        let has_files = || schema.shape.properties.iter().any(|field| is_file(graph, &graph.schema(&field.slot)));
        let is_text = schema.kinds() == Types::STRING;
        let form = |media_type| (media_type, Content::Form(form_fields(graph, declared, schema, media_type)));
        let (media_type, content) = match offered.kind {
            // Springfox's OpenAPI 3 turns `@RequestParam MultipartFile file` into a nameless body. `byte[]` is "byte".
            _ if dialect == Dialect::Springfox && schema.rules.format == Some("binary") && declared.name == "body" => {
                (MediaType::MULTIPART, Content::UnnamedFiles)
            }
            _ if schema.rules.is_binary() || dialect.is_spring() && schema.rules.format == Some("byte") => {
                (if may_be_json || offered.is_form() { MediaType::ANY } else { offered }, Content::File)
            }
            MediaKind::Multipart => form(offered),
            // springdoc calls an upload JSON unless it is told otherwise.
            _ if (may_be_json || offered.is_form()) && has_files() => form(MediaType::MULTIPART),
            MediaKind::UrlEncoded if !is_text => form(offered),
            // Spring hands `@RequestBody String` the text as it came, quotes and all. An enum or a date is parsed.
            _ if may_be_json
                && dialect.is_spring()
                && is_text
                && schema.rules.choices.is_none()
                && schema.rules.format.is_none() =>
            {
                (as_json, Content::Text)
            }
            _ if may_be_json => (as_json, Content::Json),
            MediaKind::Binary => (offered, Content::File),
            _ => (offered, Content::Text),
        };
        let declared = Some(declared.clone());
        Self { media_type, content, declared }
    }

    /// Lower is better. JSON comes first, unless the value is a string that may go as plain text.
    fn preference(&self) -> u8 {
        let is_string = || {
            self.declared
                .as_ref()
                .and_then(|body| body.payload.slot.only_part())
                .is_some_and(|schema| schema.text("type") == "string")
        };
        match &self.content {
            Content::Text if self.media_type.is(MediaType::TEXT) && is_string() => 0,
            Content::Json if self.media_type.is(MediaType::JSON) => 1,
            Content::Json => 2,
            Content::Form(_) if self.media_type.kind == MediaKind::UrlEncoded => 3,
            Content::Form(_) | Content::UnnamedFiles => 4,
            Content::Text => 5,
            Content::File => 6 + u8::from(self.media_type.is_range()),
        }
    }
}

/// The fields of a form that one schema describes. Those of its variants are among them, and are not required.
fn form_fields<'a>(
    graph: &Graph<'a>,
    form: &Parameter<'a>,
    schema: &Schema<'a>,
    media_type: MediaType<'a>,
) -> Vec<Field<'a>> {
    let encodings = form.payload.encoding.map(Node::members).unwrap_or_default();
    let variants: Vec<_> = graph.all_branches(schema).take(MAX_VARIANTS).map(|branch| branch.schema).collect();
    let mut fields = indexmap::IndexMap::new();
    for (index, holder) in [schema].into_iter().chain(&variants).enumerate() {
        for property in &holder.shape.properties {
            let own = graph.schema(&property.slot);
            let stated =
                encodings.get(property.name).and_then(|stated| stated_encoding(graph, *stated, &own, media_type));
            let encoding = stated.unwrap_or_else(|| default_encoding(graph, schema, &own, media_type));
            let mut field = Field::of_property(property, &own, Location::FormData, encoding);
            field.parameter.required &= index == 0;
            fields.entry(property.name).or_insert(field);
        }
    }
    fields.into_values().collect()
}

/// What a form's `encoding` says of one field, if anything that matters.
fn stated_encoding<'a>(
    graph: &Graph<'a>,
    stated: Node<'a>,
    field: &Schema<'a>,
    form: MediaType,
) -> Option<Encoding<'a>> {
    let kinds = graph.kinds_of_parameter(field);
    let style = stated.get("style").and_then(Node::str);
    let explode = stated.get("explode").and_then(Node::bool);
    if is_file(graph, field) {
        return None;
    }
    if style.is_some() || explode.is_some() {
        let style = Style::read(style, explode, Location::FormData);
        let is_spread = style == (Style::Form, true) && kinds == Types::OBJECT;
        return Some(if is_spread { Encoding::Spread } else { Encoding::of_style(style, kinds) });
    }
    let media_type = MediaType::new(stated.get("contentType")?.str()?.split(',').next()?);
    Some(match form.kind {
        _ if media_type.is(MediaType::TEXT) || media_type.is_range() => Encoding::of_bean_field(graph, field),
        MediaKind::Multipart => Encoding::Part(media_type),
        _ => Encoding::Content(media_type),
    })
}

fn default_encoding<'a>(
    graph: &Graph<'a>,
    form: &Schema<'a>,
    field: &Schema<'a>,
    media_type: MediaType,
) -> Encoding<'a> {
    let is_spring = graph.dialect().is_spring();
    let is_multipart = media_type.kind == MediaKind::Multipart;
    let kinds = graph.kinds_of_parameter(field);
    let as_bean_field = Encoding::of_bean_field(graph, field);
    // A form that is a model is a `@ModelAttribute` bean. One that is written in place lists `@RequestPart` arguments.
    if holds_file(graph, field, MAX_FILE_DEPTH) || is_spring && (form.model.is_some() || !is_multipart) {
        return as_bean_field;
    }
    let element = field.shape.is_list().then(|| graph.kinds_of_parameter(&graph.schema(&field.shape.items.slot)));
    let has_objects = element.unwrap_or(kinds) == Types::OBJECT;
    match (is_multipart, element) {
        // Jackson reads every part but a string, and refuses one that is not labelled as JSON.
        (true, _) if is_spring && !element.unwrap_or(kinds).meets(Types::STRING) => Encoding::Part(MediaType::JSON),
        (true, Some(_)) if has_objects => Encoding::PartPerItem(MediaType::JSON),
        (true, None) if has_objects => Encoding::Part(MediaType::JSON),
        (false, None) if has_objects => Encoding::Content(MediaType::JSON),
        _ => as_bean_field,
    }
}

/// JSON cannot hold a file, so such a value is taken apart into fields.
fn holds_file<'a>(graph: &Graph<'a>, schema: &Schema<'a>, depth: usize) -> bool {
    let mut inner = schema.shape.inner().take(4 * MAX_VARIANTS);
    schema.rules.is_binary() || depth > 0 && inner.any(|slot| holds_file(graph, &graph.schema(slot), depth - 1))
}

/// Springfox's Swagger 2.0 documents a `MultipartFile` argument as a body, under the argument's name.
fn is_form_field<'a>(graph: &Graph<'a>, parameter: &Parameter<'a>) -> bool {
    parameter.sent_in() == Location::FormData
        || parameter.name != "body"
            && (parameter.payload.is_form() || graph.dialect() == Dialect::Springfox)
            && is_file(graph, &graph.schema(&parameter.payload.slot))
}
