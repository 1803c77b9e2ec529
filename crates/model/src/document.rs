//! One parsed document: what it says of itself, and the list of its operations.

use crate::Dialect;
use crate::schema::Graph;
use crate::syntax::{Node, Tree};
use crate::text::clip;
use crate::warning::{Gap, Kind, Warning};
use crate::{Entry, References, servers};
use std::sync::Arc;
use url::Url;

/// From here on, a second thread saves more than it costs.
const THREAD_WORTHY_OPERATIONS: usize = 150;

#[derive(Debug)]
pub struct Document<'a> {
    pub title: String,
    pub version: String,
    pub spec_version: String,
    /// Every operation in the document's order, then the webhooks and callbacks.
    pub entries: Vec<Entry<'a>>,
    pub references: Arc<References<'a>>,
    /// Paths whose operations cannot be listed, with the reason unless they are just malformed.
    pub unreadable: Vec<(&'a str, Option<Gap>)>,
    pub(crate) origin: &'a Origin,
    pub(crate) root: Node<'a>,
    /// Swagger 2.0's `basePath`, unless the paths hold it already.
    pub(crate) base_path: String,
}

/// Why a tree is no document that can be read. Each holds a whole sentence.
#[derive(Debug)]
pub enum DocumentError {
    Invalid(&'static str),
    UnsupportedVersion(String),
}

/// Where a document came from, as far as that changes its meaning.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub url: Option<Url>,
    /// What a gateway puts in front of every path. It may be a whole URL.
    pub gateway_prefix: String,
    /// The directory of the docs page, which is often the application's context path.
    pub page_prefix: String,
}

/// A page of prose that comes with the document.
#[derive(Debug)]
pub struct Guide<'a> {
    pub title: &'a str,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    pub fn new(tree: &'a Tree, origin: &'a Origin) -> Result<Self, DocumentError> {
        let root = tree.root();
        let spec_version = spec_version(tree)?;
        if root.get("paths").is_some_and(|paths| !paths.is_object() && !paths.is_empty_array()) {
            return Err(DocumentError::Invalid("The document's \"paths\" is not an object."));
        }
        let info = |key| root.get("info").and_then(|info| info.get(key)?.scalar()).unwrap_or_default();
        let file = origin.url.as_ref().and_then(|url| url.path().rsplit('/').next()).unwrap_or_default();
        let mut document = Self {
            title: clip(&info("title"), 300).into(),
            version: clip(&info("version"), 100).into(),
            spec_version,
            entries: Vec::new(),
            references: Arc::new(References::new(root, file)),
            unreadable: Vec::new(),
            origin,
            root,
            base_path: servers::base_path_in_effect(root),
        };
        document.collect_entries();
        Ok(document)
    }

    /// The schemas, for one call.
    pub fn graph(&self) -> Graph<'a> {
        Graph::new(self.references.clone())
    }

    /// For two versions of one API, before either is read. If only one shows its generator, it most likely wrote both.
    pub fn share_dialect(&self, other: &Document) {
        match [self.root, other.root].map(Dialect::of) {
            [Dialect::Unknown, known] => self.references.assume_dialect(known),
            [known, Dialect::Unknown] => other.references.assume_dialect(known),
            _ => {}
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.references.dialect()
    }

    /// The document as it is written.
    pub fn root(&self) -> Node<'a> {
        self.root
    }

    /// What a client can call: no webhooks or callbacks.
    pub fn operations(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| entry.event.is_none())
    }

    /// For work on every operation.
    pub fn is_worth_a_thread(&self) -> bool {
        self.entries.len() >= THREAD_WORTHY_OPERATIONS
    }

    pub fn description(&self) -> &'a str {
        let info = self.root.get("info");
        info.and_then(|info| info.get("description").or(info.get("summary"))?.str()).unwrap_or_default()
    }

    /// Knife4j's Markdown pages, which stand in folders under one of its extensions.
    pub fn guides(&self) -> Vec<Guide<'a>> {
        let holders = [Some(self.root), self.root.get("x-openapi"), self.root.get("extensions")];
        let folders = holders.into_iter().flatten().flat_map(|holder| holder.list("x-markdownFiles"));
        let pages = folders.flat_map(|folder| [folder].into_iter().chain(folder.list("children")));
        let guides = pages.map(|page| Guide { title: page.text("title"), text: page.text("content") });
        guides.filter(|guide| !guide.text.trim().is_empty()).collect()
    }

    /// The description of each category that has one.
    pub fn category_descriptions(&self) -> rustc_hash::FxHashMap<&'a str, &'a str> {
        let describe = |tag: Node<'a>| tag.get("description").or(tag.get("summary"))?.str();
        self.root.list("tags").filter_map(|tag| Some((tag.text("name"), describe(tag)?))).collect()
    }

    /// What a list of operations is missing.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut external = Vec::new();
        let mut malformed = Vec::new();
        for (path, gap) in &self.unreadable {
            let paths = if matches!(gap, Some(Gap::External(_))) { &mut external } else { &mut malformed };
            paths.push((*path).to_owned());
        }
        let mut warnings = Vec::new();
        if !external.is_empty() {
            warnings.push(Kind::ExternalPaths(external).into());
        }
        if !malformed.is_empty() {
            warnings.push(Kind::MalformedPaths(malformed).into());
        }
        if self.root.get("paths").is_none() && self.entries.is_empty() {
            warnings.push(Kind::NoPaths.into());
        }
        warnings
    }

    /// Whether an operation that is written alike in both means the same, its references aside.
    pub fn has_defaults_of(&self, other: &Document) -> bool {
        let is_same = |key: &&str| Node::are_equal(self.root.get(key), other.root.get(key));
        ["servers", "host", "schemes", "security", "consumes", "produces"].iter().all(is_same)
            && self.is_swagger2() == other.is_swagger2()
            && self.dialect() == other.dialect()
            && self.base_path() == other.base_path()
            && self.security_schemes() == other.security_schemes()
    }

    /// Whether another document's operation may be in a part of this one that cannot be read.
    pub fn may_lack(&self, entry: &Entry) -> bool {
        self.root.get("paths").is_none() && self.entries.is_empty()
            || self.unreadable.iter().take(1000).any(|(path, _)| *path == entry.path)
    }

    pub fn is_swagger2(&self) -> bool {
        self.spec_version.starts_with('2')
    }
}

/// The version of the specification, if it is one that can be read.
pub fn spec_version(tree: &Tree) -> Result<String, DocumentError> {
    let declared = |key| tree.root().get(key).and_then(Node::scalar).map(|version| version.trim().to_owned());
    let is_release = |version: &str, of: &str| version == of || version.starts_with(&format!("{of}."));
    match (declared("openapi"), declared("swagger")) {
        (Some(version), _) if version == "3" || ["3.0", "3.1", "3.2"].iter().any(|of| is_release(&version, of)) => {
            Ok(version)
        }
        (_, Some(version)) if version == "2" || is_release(&version, "2.0") => Ok("2.0".into()),
        (openapi, swagger) => Err(match openapi.or(swagger).or_else(|| declared("swaggerVersion")) {
            None => {
                DocumentError::Invalid("This is not an API document: it has no top-level \"swagger\" or \"openapi\".")
            }
            Some(version) => {
                let message = format!(
                    "Version {} is not supported: only Swagger 2.0 and OpenAPI 3.0 to 3.2 are.",
                    clip(&version, 40)
                );
                DocumentError::UnsupportedVersion(message)
            }
        }),
    }
}
