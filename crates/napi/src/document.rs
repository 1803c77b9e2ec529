//! A parsed document that JavaScript holds on to, from `load` or from a parser.

use crate::{thrown, to_json};
use napi_derive::napi;
use serde_json::json;
use swagger_docs_core::document::{Document, Origin, spec_version};
use swagger_docs_core::syntax::Tree;
use swagger_docs_core::tools::{ApiDocumentOverview, Loaded, exact_operation};

enum Held {
    Fetched(Box<Loaded>),
    Parsed(Tree),
}

#[napi]
pub struct NativeDocument {
    held: Held,
    /// Written where the document was read, which for `load` is off the event loop.
    overview: String,
}

impl Held {
    fn document(&self) -> napi::Result<Document<'_>> {
        match self {
            Self::Fetched(loaded) => loaded.document(),
            Self::Parsed(tree) => Document::new(tree, Origin::default()),
        }
        .map_err(thrown)
    }
}

#[napi]
impl NativeDocument {
    pub(crate) fn fetched(loaded: Loaded) -> napi::Result<Self> {
        Self::new(Held::Fetched(Box::new(loaded)))
    }

    fn new(held: Held) -> napi::Result<Self> {
        let document = held.document()?;
        let (source, notice) =
            if let Held::Fetched(loaded) = &held { Some(loaded.provenance(&document)) } else { None }.unzip();
        let overview = to_json(
            &json!({"document": ApiDocumentOverview::new(&document), "source": source, "sourceNotice": notice}),
        )?;
        drop(document);
        Ok(Self { held, overview })
    }

    #[napi(factory, catch_unwind)]
    pub fn parse(text: String) -> napi::Result<Self> {
        Self::new(Held::Parsed(Tree::parse_given(&text).map_err(thrown)?))
    }

    /// It can be taken once.
    #[napi]
    pub fn take_overview(&mut self) -> String {
        std::mem::take(&mut self.overview)
    }

    #[napi(catch_unwind)]
    pub fn operation(&self, path: String, method: String) -> napi::Result<String> {
        to_json(&exact_operation(&self.held.document()?, &path, &method))
    }
}

/// The version of the specification that a text follows, if it is one that can be read.
#[napi(catch_unwind)]
pub fn readable_version(text: String) -> Option<String> {
    spec_version(&Tree::parse_given(&text).ok()?).ok()
}
