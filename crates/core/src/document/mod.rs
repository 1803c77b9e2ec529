//! Step 5: Swagger 2.0 and OpenAPI 3.x as one model. No later step asks which it was.
//!
//! Everything borrows from the tree and is read on demand, since a call needs a small part of a document.

mod access;
mod entry;
mod operation;
mod reach;
mod reference;
pub mod schema;

pub use access::SecurityScheme;
pub use entry::{Entry, METHODS};
pub use operation::{Location, Operation, Parameter, Payload, Response};
pub use reach::{Label, Reach};
pub use reference::{BoundaryReason, Broken, References, Target};

use crate::error::{Code, Error, Result, Stage};
use crate::syntax::{Node, Tree};
use crate::text::{clip, some_of};
use url::Url;

pub struct Document<'a> {
    pub title: String,
    pub version: String,
    pub spec_version: String,
    /// Every operation, in the document's order.
    pub entries: Vec<Entry<'a>>,
    pub references: References<'a>,
    /// Paths whose operations cannot be listed, and why.
    pub unreadable: Vec<(&'a str, Option<Broken<'a>>)>,
    root: Node<'a>,
    origin: Origin<'a>,
}

/// Where a document came from, as far as that changes its meaning.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    pub url: Option<&'a Url>,
    /// What a gateway puts in front of every path.
    pub gateway_prefix: &'a str,
    /// The directory of the docs page, which is often the application's context path.
    pub page_prefix: &'a str,
}

impl<'a> Document<'a> {
    pub fn new(tree: &'a Tree, origin: Origin<'a>) -> Result<Self> {
        let root = tree.root();
        let spec_version = spec_version(tree)?;
        if root.get("paths").is_some_and(|paths| !paths.is_object() && !paths.is_empty_array()) {
            return Err(Error::document("The document's \"paths\" is not an object."));
        }
        let info = |key| root.get("info").and_then(|info| info.get(key)?.scalar()).unwrap_or_default();
        let file = origin.url.and_then(|url| url.path().rsplit('/').next()).unwrap_or_default();
        let mut document = Self {
            title: clip(&info("title"), 300).into(),
            version: clip(&info("version"), 100).into(),
            spec_version,
            entries: Vec::new(),
            references: References::new(root, file),
            unreadable: Vec::new(),
            root,
            origin,
        };
        for (path, item) in root.map("paths") {
            if !path.starts_with("x-") {
                entry::collect(&mut document, path, item);
            }
        }
        Ok(document)
    }

    pub fn is_swagger2(&self) -> bool {
        self.spec_version.starts_with('2')
    }

    /// The description of each category that has one.
    pub fn category_descriptions(&self) -> rustc_hash::FxHashMap<&'a str, &'a str> {
        let describe = |tag: Node<'a>| tag.get("description").or(tag.get("summary"))?.str();
        self.root.list("tags").filter_map(|tag| Some((tag.text("name"), describe(tag)?))).collect()
    }

    /// What a list of operations is missing.
    pub fn warnings(&self) -> Vec<String> {
        let is_external =
            |broken: &Option<Broken>| broken.is_some_and(|broken| broken.reason == BoundaryReason::ExternalRef);
        let paths = |external: bool| -> Vec<_> {
            self.unreadable
                .iter()
                .filter(|(_, broken)| is_external(broken) == external)
                .map(|(path, _)| *path)
                .collect()
        };
        let warn =
            |paths: Vec<&str>, what: &str| (!paths.is_empty()).then(|| format!("{what}: {}.", some_of(&paths, 30)));
        let external =
            "These paths are in other files, which are not read; bundle the document into one file to see them";
        let no_paths =
            self.root.get("paths").is_none().then(|| "The document has no \"paths\": it may be cut short.".into());
        [warn(paths(true), external), warn(paths(false), "Malformed operations were skipped under"), no_paths]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The version of the specification, if it is one that can be read.
pub fn spec_version(tree: &Tree) -> Result<String> {
    let declared = |key| tree.root().get(key).and_then(Node::scalar).map(|version| version.trim().to_owned());
    let is_release = |version: &str, of: &str| version == of || version.starts_with(&format!("{of}."));
    match (declared("openapi"), declared("swagger")) {
        (Some(version), _) if version == "3" || ["3.0", "3.1", "3.2"].iter().any(|of| is_release(&version, of)) => {
            Ok(version)
        }
        (_, Some(version)) if version == "2" || is_release(&version, "2.0") => Ok("2.0".into()),
        (openapi, swagger) => Err(match openapi.or(swagger).or_else(|| declared("swaggerVersion")) {
            None => Error::document("This is not an API document: it has no top-level \"swagger\" or \"openapi\"."),
            Some(version) => {
                let message = format!(
                    "Version {} is not supported: only Swagger 2.0 and OpenAPI 3.0 to 3.2 are.",
                    clip(&version, 40)
                );
                Error::new(Code::UnsupportedSpecVersion, Stage::ParseSpec, message)
            }
        }),
    }
}
