//! A media type, classified once. Letter case and parameters do not count: `Application/JSON; charset=UTF-8` is JSON.

use crate::text::has_any;
use std::fmt::{Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MediaType<'a> {
    /// As the document spells it.
    pub written: &'a str,
    pub kind: MediaKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MediaKind {
    Json,
    /// Several JSON values, one after another, as in `application/x-ndjson`.
    JsonLines,
    EventStream,
    UrlEncoded,
    Multipart,
    /// Any other text, such as `text/csv` or `application/xml`.
    Text,
    /// `*/*`, which is what Spring writes unless a handler says otherwise.
    Any,
    Binary,
}

impl<'a> MediaType<'a> {
    pub const JSON: Self = Self { written: "application/json", kind: MediaKind::Json };
    pub const URL_ENCODED: Self = Self { written: "application/x-www-form-urlencoded", kind: MediaKind::UrlEncoded };
    pub const MULTIPART: Self = Self { written: "multipart/form-data", kind: MediaKind::Multipart };
    pub const TEXT: Self = Self { written: "text/plain", kind: MediaKind::Text };
    pub const ANY: Self = Self { written: "*/*", kind: MediaKind::Any };

    pub fn new(written: &'a str) -> Self {
        let essence = essence(written);
        let has = |marks: &[&str]| has_any(essence, marks);
        let kind = match essence {
            "application/json" => MediaKind::Json,
            "*/*" => MediaKind::Any,
            _ if has(&["jsonl", "ndjson", "json-seq", "stream+json"]) => MediaKind::JsonLines,
            _ if has(&["json"]) => MediaKind::Json,
            _ if has(&["event-stream"]) => MediaKind::EventStream,
            _ if has(&["urlencoded"]) => MediaKind::UrlEncoded,
            _ if has(&["multipart/"]) => MediaKind::Multipart,
            // An SVG is XML, but its users want a file.
            _ if has(&["image/"]) => MediaKind::Binary,
            _ if has(&["text/", "/xml", "+xml", "yaml", "javascript", "jwt"]) => MediaKind::Text,
            _ => MediaKind::Binary,
        };
        Self { written, kind }
    }

    /// Whether both have the same type and subtype.
    pub fn is(self, other: MediaType) -> bool {
        essence(self.written).eq_ignore_ascii_case(essence(other.written))
    }

    pub fn is_form(self) -> bool {
        matches!(self.kind, MediaKind::UrlEncoded | MediaKind::Multipart)
    }

    /// Whether it stands for several types, as `image/*` does.
    pub fn is_range(self) -> bool {
        self.written.contains('*')
    }

    /// Those that may select a version, as `version=2` does. A charset is not among them.
    pub fn parameters(self) -> impl Iterator<Item = &'a str> {
        self.written
            .split(';')
            .skip(1)
            .map(str::trim)
            .filter(|one| !one.is_empty() && !has_any(one, &["charset", "boundary", "utf-8"]))
    }

    /// In lower case, and without its parameters.
    pub fn normalised(self) -> String {
        essence(self.written).to_ascii_lowercase()
    }

    /// A list of them as the document spells them, such as `application/json, text/csv`.
    pub fn join(all: &[Self]) -> String {
        all.iter().map(|media| media.written).collect::<Vec<_>>().join(", ")
    }
}

impl Display for MediaType<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.written)
    }
}

fn essence(written: &str) -> &str {
    written.split(';').next().unwrap_or_default().trim()
}

#[cfg(test)]
mod tests {
    use super::{MediaKind::*, MediaType};

    #[test]
    fn letter_case_and_parameters_do_not_count() {
        for (written, kind) in [
            ("Application/JSON; charset=UTF-8", Json),
            ("application/problem+json", Json),
            ("application/stream+json", JsonLines),
            ("Multipart/Form-Data", Multipart),
            ("text/csv;header=json", Text),
            ("image/svg+xml", Binary),
            ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", Binary),
        ] {
            assert_eq!(MediaType::new(written).kind, kind, "{written}");
        }
    }
}
