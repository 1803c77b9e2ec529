//! What a schema says about a value without limiting it. In a composition, the nearest wording wins.

use super::Choices;
use crate::syntax::Node;
use crate::text::is_alike;
use std::borrow::Cow;

#[derive(Clone, Debug, Default)]
pub struct Notes<'a> {
    pub description: Option<&'a str>,
    pub title: Option<&'a str>,
    pub default: Option<Node<'a>>,
    pub example: Option<Node<'a>>,
    /// How the value is written in XML.
    pub xml: Option<Node<'a>>,
    /// The bits that the value may be a sum of.
    pub flags: Option<Choices>,
    /// For a discriminator whose values are not documented: the names of the classes, which they may or may not be.
    pub guessed_tags: Option<Choices>,
    pub read_only: bool,
    pub write_only: bool,
    pub deprecated: bool,
}

impl<'a> Notes<'a> {
    /// Takes in a keyword, if it is a note.
    pub(super) fn read(&mut self, keyword: &str, value: Node<'a>) {
        let text = || value.str().filter(|text| !text.trim().is_empty());
        match keyword {
            "description" => self.description = text(),
            "title" => self.title = text(),
            "default" => self.default = Some(value),
            "example" | "x-example" => self.example = Some(value),
            "examples" => self.example = self.example.or(value.at(0)),
            "xml" => self.xml = Some(value).filter(|xml| !xml.is_empty()),
            "readOnly" => self.read_only = value.is_true(),
            "writeOnly" => self.write_only = value.is_true(),
            "deprecated" => self.deprecated = value.is_true(),
            _ => {}
        }
    }

    /// Fills in what a schema that this one refers to, or extends, says.
    pub(super) fn inherit(&mut self, base: &Self) {
        self.description = self.description.or(base.description);
        self.title = self.title.or(base.title);
        self.default = self.default.or(base.default);
        self.example = self.example.or(base.example);
        self.xml = self.xml.or(base.xml);
        self.flags = self.flags.take().or(base.flags.clone());
        self.read_only |= base.read_only;
        self.write_only |= base.write_only;
        self.deprecated |= base.deprecated;
    }

    /// The title and the description of something called `name`. Apifox and grpc-gateway put comments in the title,
    /// where FastAPI only repeats a name or makes one up for a response.
    pub fn wording(&self, name: &str) -> Cow<'a, str> {
        let is_comment = |title: &&str| !is_alike(title, name) && !is_made_up(title);
        match (self.title.filter(is_comment), self.description) {
            (Some(title), Some(description)) if !description.contains(title) => {
                format!("{}. {description}", title.trim_end_matches(['.', '。'])).into()
            }
            (title, description) => description.or(title).unwrap_or_default().into(),
        }
    }
}

/// Such as `Response Read Items Items Get`.
fn is_made_up(title: &str) -> bool {
    title.starts_with("Response ")
        && [" Get", " Post", " Put", " Patch", " Delete"].iter().any(|end| title.ends_with(end))
}
