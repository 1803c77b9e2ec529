//! The wire model in the runtime's words: what a function passes to `request` where it departs from the defaults.

use crate::model::schema::{Graph, Types};
use crate::model::wire::{Body, Content, Encoding, Field, Reading};
use crate::model::{Location, MediaKind, MediaType};
use crate::text::literal;
use crate::typescript::property_key;
use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub struct Details {
    /// Each is code, such as `query: { ids: separatedBy(",") }`.
    pub members: Vec<String>,
    /// The runtime's functions that the code names.
    pub helpers: BTreeSet<&'static str>,
}

impl Details {
    /// `styles` come from `style_of`.
    pub fn add_styles(&mut self, place: &str, styles: &[String]) {
        if !styles.is_empty() {
            self.members.push(format!("{place}: {}", object(styles)));
        }
    }

    /// Such as `ids: separatedBy(",")`, for each field that is not written in the default way of its place.
    pub fn styles_of<'f, 'a: 'f>(&mut self, fields: impl IntoIterator<Item = &'f Field<'a>>) -> Vec<String> {
        fields
            .into_iter()
            .filter_map(|field| Some(format!("{}: {}", property_key(field.name()), self.style(field)?)))
            .collect()
    }

    /// For a query object that keeps its own name in the input.
    pub fn spread(&mut self, name: &str, fields: &[Field]) -> String {
        let styles = self.styles_of(fields);
        format!("{}: {}", property_key(name), self.call("spread", &object(&styles)))
    }

    fn style(&mut self, field: &Field) -> Option<String> {
        let joins_by_default = matches!(field.parameter.location, Location::Path | Location::Header);
        Some(match field.encoding {
            Encoding::Plain | Encoding::Repeated => return None,
            Encoding::Delimited(',') if joins_by_default => return None,
            Encoding::Content(media) if media.kind != MediaKind::Json => return None,
            Encoding::Content(_) => self.name("jsonText"),
            Encoding::Delimited(separator) => self.call("separatedBy", &literal(&separator)),
            Encoding::Reserved => self.name("reserved"),
            Encoding::Pairs => self.name("pairs"),
            Encoding::Bracketed => self.name("bracketed"),
            Encoding::Spread => self.call("spread", ""),
            Encoding::Label { is_exploded } => self.name(if is_exploded { "explodedLabel" } else { "label" }),
            Encoding::Matrix { is_exploded } => self.name(if is_exploded { "explodedMatrix" } else { "matrix" }),
            Encoding::Part(media) => self.call("part", &literal(media.written)),
            Encoding::PartPerItem(media) => self.call("partPerItem", &literal(media.written)),
        })
    }

    pub fn add_body<'a>(&mut self, graph: &Graph<'a>, body: &Body<'a>) {
        let media_type = literal(body.media_type.written);
        let writer = match &body.content {
            Content::Json if body.media_type == MediaType::JSON => return,
            Content::Json => self.call("json", &media_type),
            Content::Text | Content::File => {
                self.call("raw", if body.media_type.is_range() { "" } else { &media_type })
            }
            Content::UnnamedFiles => self.call("multipart", ""),
            Content::Form(fields) => {
                let styles = object(&self.styles_of(fields));
                // A browser's FormData sends a labelled part as a file, which a `@RequestParam` number cannot take.
                let is_labelled_scalar = |field: &Field<'a>| {
                    let kinds = graph.schema(&field.parameter.payload.slot).kinds();
                    matches!(field.encoding, Encoding::Part(_)) && !kinds.meets(Types::OBJECT | Types::ARRAY)
                };
                if body.media_type.kind == MediaKind::UrlEncoded {
                    self.call("urlEncoded", &styles)
                } else if body.media_type.is(MediaType::MULTIPART) && !fields.iter().any(is_labelled_scalar) {
                    self.call("multipart", &styles)
                } else {
                    self.call("exactMultipart", format!("{media_type}, {styles}").trim_end_matches(", "))
                }
            }
        };
        self.members.push(format!("body: {writer}"));
    }

    /// `fetch` sees a response's headers before it reads the body. A wrapper has to be told in advance what to expect.
    pub fn add_reader(&mut self, readings: &[Reading], has_wrapper: bool) {
        let mut bodies = readings.iter().filter(|reading| !matches!(reading, Reading::Nothing));
        let first = bodies.next();
        let is_uniform = bodies.all(|other| Some(std::mem::discriminant(other)) == first.map(std::mem::discriminant));
        let may_be_file = readings.iter().any(|reading| matches!(reading, Reading::File));
        let reader = match first {
            None => "readNothing",
            _ if !is_uniform && has_wrapper && !may_be_file => return,
            _ if !is_uniform => "readByType",
            Some(Reading::Json(_)) => return,
            Some(Reading::JsonString(_)) => "readString",
            Some(Reading::Text) => "readText",
            Some(Reading::File) => "readFile",
            Some(Reading::EventStream) => "readStream",
            Some(Reading::Undocumented) if has_wrapper => return,
            Some(Reading::LikelyFile) if has_wrapper => "readDownload",
            Some(_) => "readByType",
        };
        let reader = self.name(reader);
        self.members.push(format!("read: {reader}"));
    }

    pub fn call(&mut self, helper: &'static str, arguments: &str) -> String {
        format!("{}({arguments})", self.name(helper))
    }

    fn name(&mut self, helper: &'static str) -> String {
        self.helpers.insert(helper);
        helper.into()
    }
}

/// Nothing at all for no members.
fn object(members: &[String]) -> String {
    if members.is_empty() { String::new() } else { format!("{{ {} }}", members.join(", ")) }
}
