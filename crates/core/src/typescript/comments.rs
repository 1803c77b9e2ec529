//! The words for what a type cannot say. Each comment is whole, and true wherever it is pasted.

use super::printer::Flavor;
use super::syntax::Comment;
use crate::model::MediaKind;
use crate::model::MediaType;
use crate::model::schema::Graph;
use crate::model::schema::{Notes, Rules, Schema, Types};
use crate::model::wire::{Body, Content, Encoding, Field};
use crate::model::{OAuthFlow, Parameter, SecurityScheme};
use crate::syntax::Node;
use crate::text::one_line;
use std::borrow::Cow;

const MAX_EXAMPLE_BYTES: usize = 80;

/// A whole line, with its line break. Nothing in a description can end it early.
pub fn line_comment(text: &str) -> String {
    let mut line = String::new();
    push_line_comment(&one_line(text), &mut line);
    line
}

/// The same for a whole comment.
pub(super) fn push_comment(comment: &Comment, out: &mut String) {
    push_line_comment(&on_one_line(comment), out);
}

fn push_line_comment(line: &str, out: &mut String) {
    // Chinese sets no space after a mark.
    let is_chinese = line.starts_with(|c: char| !c.is_ascii() && c.is_alphabetic());
    out.extend([if is_chinese { "//" } else { "// " }, &defused(line), "\n"]);
}

/// `@ts-expect-error` and its kin are orders to the compiler.
pub(super) fn defused(text: &str) -> Cow<'_, str> {
    if text.contains('@') { text.replace("@ts-", "@ ts-").into() } else { text.into() }
}

pub(super) fn on_one_line(comment: &Comment) -> String {
    let parts = comment.prose.iter().chain(&comment.facts).map(String::as_str);
    let mut line = String::with_capacity(comment.bytes() + 16);
    for part in parts.chain(comment.is_deprecated.then_some("deprecated")) {
        if !line.is_empty() {
            line.push_str(if line.ends_with('.') { " " } else { "; " });
        }
        line.push_str(&one_line(part));
    }
    line
}

impl Comment {
    /// Formats that the type shows already, and limits that limit nothing, are left out.
    pub(super) fn add_facts(&mut self, name: &str, notes: &Notes, rules: &Rules, flavor: Flavor) {
        let is_shown_sample =
            |sample: &Node| flavor.shows(if rules.format == Some("password") { "password" } else { name }, *sample);
        self.describe(name, &notes.wording(name));
        let is_shown =
            |format: &&str| matches!(*format, "double" | "float" | "binary") || rules.integer_bits().is_some();
        if let Some(format) = rules.format.filter(|format| !is_shown(format)) {
            self.add(format);
        }
        for limit in rules.limits.iter().filter(|limit| !limit.has_no_effect(rules.types)) {
            self.add([limit.kind.keyword(), &limit.text()].join(" "));
        }
        if let Some(flags) = &notes.flags {
            let flags: Vec<_> = flags.iter().map(|flag| format!("{} {}", flag.value.json(), flag.label)).collect();
            self.add(format!("any sum of {}", flags.join(", ")));
        }
        if let Some(classes) = &notes.guessed_tags {
            let names: Vec<_> = classes.iter().map(|class| class.value.text()).collect();
            self.add(format!(
                "selects {}; the document does not give the value, which may differ from the name",
                names.join(", ")
            ));
        }
        if let Some(default) = notes.default.filter(is_shown_sample) {
            self.add(format!("default {}", default.source()));
        }
        self.add_example(
            notes.example.filter(is_shown_sample).filter(|_| rules.choices.is_none() && notes.default.is_none()),
        );
        if let Some(xml) = notes.xml {
            self.add(xml_form(xml));
        }
        self.add_if(notes.read_only, "read-only");
        self.add_if(notes.write_only, "write-only");
        self.is_deprecated |= notes.deprecated;
    }

    pub(super) fn add_example(&mut self, example: Option<Node>) {
        let says_something =
            |example: &Node| example.bool().is_none() && example.str() != Some("") && example.fits(MAX_EXAMPLE_BYTES);
        if let Some(example) = example.filter(says_something) {
            self.add(format!("e.g. {}", example.source()));
        }
    }
}

fn xml_form(xml: Node) -> String {
    let mut words = vec!["XML".to_owned()];
    for (key, value) in xml.entries() {
        match (key, value.bool(), value.str()) {
            (_, Some(true), _) => words.push(key.into()),
            ("nodeType", _, Some(text)) => words.push(text.into()),
            (_, None, Some(text)) if !text.is_empty() => words.push(format!("{key} {text}")),
            _ => {}
        }
    }
    if words.len() > 1 { words.join(" ") } else { String::new() }
}

/// What the parameter says beside its schema.
pub fn parameter_comment(parameter: &Parameter, schema: &Schema, flavor: Flavor, comment: &mut Comment) {
    if let Some(pattern) = parameter.path_pattern {
        comment.add(format!("matches {pattern}"));
    }
    comment.add_if(parameter.allows_empty, "may be empty");
    comment.add_example(
        parameter
            .payload
            .example
            .filter(|example| schema.rules.choices.is_none() && flavor.shows(parameter.name, *example)),
    );
    comment.is_deprecated |= parameter.deprecated;
}

/// How a value is written into a URL, a header or a form, where that is not obvious.
pub(super) fn serialisation<'a>(graph: &Graph<'a>, parameter: &Parameter<'a>, schema: &Schema<'a>) -> String {
    let kinds = graph.kinds_of_parameter(schema);
    let exploded = |is_exploded| if is_exploded { ", exploded" } else { "" };
    let media_types = || MediaType::join(&parameter.payload.media_types);
    match Encoding::of_parameter(graph, parameter, schema) {
        _ if parameter.is_likely_upload => "most likely an upload: send it in a multipart/form-data body".into(),
        Encoding::Spread if parameter.style == Some("querystring") => {
            format!("the whole query string, as {}", media_types())
        }
        Encoding::Spread => "send each field as its own parameter".into(),
        Encoding::Content(_) | Encoding::Part(_) | Encoding::PartPerItem(_) => format!("as {}", media_types()),
        Encoding::Matrix { is_exploded } => format!("style matrix{}", exploded(is_exploded)),
        Encoding::Label { is_exploded } => format!("style label{}", exploded(is_exploded)),
        Encoding::Bracketed => format!("style deepObject: {}[field]=value", parameter.name),
        Encoding::Plain | Encoding::Reserved => String::new(),
        _ if kinds.is_any() => String::new(),
        Encoding::Pairs => "comma-separated name=value pairs".into(),
        Encoding::Repeated if kinds.has(Types::ARRAY) => "repeat the name for each value".into(),
        Encoding::Repeated => format!("send each field as {}.field", parameter.name),
        Encoding::Delimited(' ') => "space-separated".into(),
        Encoding::Delimited('\t') => "tab-separated".into(),
        Encoding::Delimited('|') => "pipe-separated".into(),
        Encoding::Delimited(_) => "comma-separated".into(),
    }
}

/// How a body is really sent, where its documented media type would mislead.
pub(super) fn body_remark(body: &Body, documented: &[MediaType]) -> String {
    let is_documented = documented.iter().any(|media| media.is(body.media_type));
    match &body.content {
        Content::UnnamedFiles => {
            "most likely an upload: send multipart/form-data, usually with the field \"file\"".into()
        }
        Content::Form(_) if !is_documented => format!("send it as {}", body.media_type),
        Content::Text if body.media_type.kind == MediaKind::Json => "send the text as it is, without quotes".into(),
        Content::Form(fields) => {
            let is_json =
                |field: &&Field| matches!(field.encoding, Encoding::Part(media) if media.kind == MediaKind::Json);
            let parts: Vec<_> = fields.iter().filter(is_json).map(Field::name).collect();
            if parts.is_empty() {
                String::new()
            } else {
                format!("parts sent as application/json: {}", parts.join(", "))
            }
        }
        _ => String::new(),
    }
}

/// Where a credential goes, and where it comes from.
pub fn credential(scheme: &SecurityScheme) -> String {
    let mut text = match (&scheme.location, &scheme.parameter) {
        (Some(location), Some(parameter)) => format!("{location} {parameter}"),
        _ => scheme.name.clone(),
    };
    if let Some(word) = &scheme.scheme {
        text += &format!(": {word} …");
    }

    let mut details = Vec::new();
    if !matches!(scheme.r#type.as_str(), "http" | "apiKey") {
        details.push(scheme.r#type.clone());
    }
    details.extend(scheme.bearer_format.clone());
    let scopes: Vec<_> = scheme.real_scopes().collect();
    if !scopes.is_empty() {
        details.push(format!("scopes {}", scopes.join(" ")));
    }
    details.extend(scheme.flows.iter().flatten().map(flow_in_words));
    details.extend(scheme.open_id_connect_url.as_ref().map(|url| format!("see {url}")));
    details.extend(scheme.description.clone());
    if details.is_empty() { text } else { format!("{text} ({})", details.join("; ")) }
}

fn flow_in_words(flow: &OAuthFlow) -> String {
    let urls =
        [("authorize at", &flow.authorization_url), ("token from", &flow.token_url), ("refresh at", &flow.refresh_url)];
    let urls: Vec<_> = urls.into_iter().filter_map(|(role, url)| Some(format!("{role} {}", url.as_ref()?))).collect();
    format!("{} flow: {}", flow.grant, urls.join(", "))
}
