//! A parsed document that JavaScript holds on to, from `load` or from a parser.
//!
//! V8 cannot see a parsed tree's size, and runs finalizers only between tasks. So JavaScript keeps the text, whose size
//! it does see, and has all but a few trees released; see `npm/parsers.js`.

use crate::thrown;
use crate::to_json;
use napi::Env;
use napi::bindgen_prelude::BufferSlice;
use napi_derive::napi;
use self_cell::self_cell;
use serde_json::json;
use std::collections::HashMap;
use std::sync::Arc;
use swagger_docs_core::error::{Code, Error, Result, Stage};
use swagger_docs_core::model::{Document, Origin, spec_version};
use swagger_docs_core::service::call::Loaded;
use swagger_docs_core::service::legacy::{ApiDocumentOverview, operation_in_full};
use swagger_docs_core::source::discover::Spec;
use swagger_docs_core::source::fetch::MAX_DOCUMENT_BYTES;
use swagger_docs_core::syntax::Tree;

enum Parsed {
    Fetched(Arc<Spec>),
    Given(Tree),
}

struct Indexed<'a> {
    document: Document<'a>,
    /// By path and method.
    positions: HashMap<(String, String), usize>,
}

self_cell!(
    struct Held {
        owner: (Parsed, Origin),
        #[not_covariant]
        dependent: Indexed,
    }
);

#[napi]
pub struct NativeDocument {
    held: Option<Held>,
    origin: Origin,
    /// Written where the document was read, which for `load` is off the event loop.
    overview: String,
}

impl Held {
    fn read(parsed: Parsed, origin: Origin) -> Result<Self> {
        Self::try_new((parsed, origin), |(parsed, origin)| {
            let tree = match parsed {
                Parsed::Fetched(spec) => &spec.tree,
                Parsed::Given(tree) => tree,
            };
            let document = Document::new(tree, origin)?;
            let keys = document.entries.iter().map(|entry| (entry.path.to_owned(), entry.method.to_string()));
            Ok::<_, Error>(Indexed {
                positions: keys.enumerate().rev().map(|(position, key)| (key, position)).collect(),
                document,
            })
        })
    }
}

#[napi]
impl NativeDocument {
    pub(crate) fn fetched(loaded: Loaded) -> Result<Self> {
        let held = Held::read(Parsed::Fetched(loaded.spec.clone()), loaded.origin.clone())?;
        let overview = held.with_dependent(|_, Indexed { document, .. }| {
            let context = loaded.context(document);
            let notice = context.source.notice(context.language);
            json!({"document": ApiDocumentOverview::new(document), "source": context.source, "sourceNotice": notice})
        });
        Ok(Self { held: Some(held), origin: loaded.origin, overview: overview.to_string() })
    }

    #[napi(factory, catch_unwind)]
    pub fn parse(text: String) -> napi::Result<Self> {
        let tree = parse_text(&text).map_err(thrown)?;
        let held = Held::read(Parsed::Given(tree), Origin::default()).map_err(thrown)?;
        let overview =
            held.with_dependent(|_, indexed| json!({"document": ApiDocumentOverview::new(&indexed.document)}));
        Ok(Self { held: Some(held), origin: Origin::default(), overview: overview.to_string() })
    }

    /// It can be taken once.
    #[napi]
    pub fn take_overview(&mut self) -> String {
        std::mem::take(&mut self.overview)
    }

    /// The text of a document that was fetched, as UTF-8.
    #[napi(catch_unwind)]
    pub fn text<'env>(&self, env: &'env Env) -> napi::Result<BufferSlice<'env>> {
        let Some((Parsed::Fetched(spec), _)) = self.held.as_ref().map(Held::borrow_owner) else {
            return Err(thrown(Error::internal()));
        };
        BufferSlice::copy_from(env, spec.fetched.text().0.as_bytes())
    }

    #[napi]
    pub fn release(&mut self) {
        self.held = None;
    }

    /// Parses the text again, after `release`.
    #[napi(catch_unwind)]
    pub fn restore(&mut self, text: String) -> napi::Result<()> {
        let tree = Tree::parse(&text).map_err(|error| thrown(error.into()))?;
        self.held = Some(Held::read(Parsed::Given(tree), self.origin.clone()).map_err(thrown)?);
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn operation(&self, path: String, method: String) -> napi::Result<String> {
        let held = self.held.as_ref().ok_or_else(|| thrown(Error::internal()))?;
        held.with_dependent(|_, Indexed { document, positions }| {
            let position = positions.get(&(path, method.to_ascii_uppercase()));
            to_json(&position.map(|position| operation_in_full(document, &document.entries[*position])))
        })
    }
}

/// The version of the specification that a text follows, if it is one that can be read.
#[napi(catch_unwind)]
pub fn readable_version(text: String) -> Option<String> {
    spec_version(&parse_text(&text).ok()?).ok()
}

/// For a text that was not fetched, and so has met no limit on its size yet.
fn parse_text(text: &str) -> Result<Tree> {
    if text.len() > MAX_DOCUMENT_BYTES {
        return Err(Error::new(
            Code::ResponseTooLarge,
            Stage::ParseSpec,
            "The document is larger than the limit of 20 MiB.",
        ));
    }
    Ok(Tree::parse(text)?)
}
