//! One call, from its checked arguments to the document that answers it. Nothing is kept.

mod groups;
mod loaded;
use crate::model::{Document, Origin};
use crate::routing::link::Link;
use crate::service::reply::Format;
pub use groups::{ALL_GROUPS, Findings};
pub use loaded::Loaded;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::service::reply::{Context, Source, shown};
use crate::settings::Language;
use crate::source::address::Address;
use crate::source::discover::{Site, discover};
use crate::source::fetch::{DownloadSlot, HttpClient};
use futures::FutureExt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// Who is asking, which decides what may be read and what an answer must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    /// Only a server on stdio reads files: any other may have remote callers.
    Mcp {
        cap: usize,
        is_local: bool,
    },
    JavaScript,
    /// JavaScript that writes files, and so may read them.
    BuildScript,
    Terminal,
}

/// What every call says: which docs to read, and in which form to answer.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub docs_url: String,
    pub group: Option<String>,
    #[serde(default)]
    pub format: Format,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub request: Arc<Request>,
    pub caller: Caller,
    slot: DownloadSlot,
    client: Arc<HttpClient>,
    language: Language,
}

/// What is the same for every call: the network rules and the language.
#[derive(Clone, Debug)]
pub struct Service {
    client: Arc<HttpClient>,
    language: Language,
}

impl Service {
    pub fn new(client: Arc<HttpClient>) -> Self {
        Self { client, language: Language::detect() }
    }

    /// Turns a panic into an error, and has every error say which address it is about.
    pub async fn run<T, F>(&self, request: Request, caller: Caller, work: impl FnOnce(Call) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let request = Arc::new(request);
        let call = Call {
            request: request.clone(),
            caller,
            slot: DownloadSlot::default(),
            client: self.client.clone(),
            language: self.language,
        };
        let outcome = AssertUnwindSafe(work(call)).catch_unwind().await.unwrap_or_else(|_| Err(Error::internal()));
        outcome.map_err(|mut error| {
            error.requested_url.get_or_insert_with(|| shown(&request.docs_url));
            if let Some(message) = error.terminal_message.take().filter(|_| caller == Caller::Terminal) {
                error.message = message.into();
            }
            error
        })
    }
}

impl Call {
    /// The documents behind the call's own address.
    pub async fn site(&self) -> Result<(Site, Context)> {
        self.site_at(&self.request.docs_url).await
    }

    pub async fn site_at(&self, url: &str) -> Result<(Site, Context)> {
        let address = match self.caller {
            Caller::Terminal | Caller::BuildScript => Address::parse_or_file(url)?,
            Caller::Mcp { is_local: true, .. } => Address::parse_or_saved(url)?,
            Caller::Mcp { .. } | Caller::JavaScript => Address::parse(url)?,
        };
        if self.caller != Caller::Terminal {
            self.client.admit(&address.url)?;
        }
        let mut site = discover(self.client.visit(&address.url, self.slot.clone()), address).await?;
        if self.request.group.is_none() {
            site.imply_group(|spec, route| {
                let has_it = |document: Document| !Link::new(route, false).verify(&document).operations.is_empty();
                Document::new(&spec.tree, &Origin::default()).is_ok_and(has_it)
            })
            .await;
        }
        let context = Context {
            source: Source::of_site(url, &site),
            language: self.language,
            format: self.request.format,
            warnings: site.warnings.clone(),
            cap: if let Caller::Mcp { cap, .. } = self.caller { Some(cap) } else { None },
            wants_text: self.caller != Caller::JavaScript,
            api_origins: Vec::new(),
            matched_by: None,
        };
        Ok((site, context))
    }

    /// The document of the group that the call or its link names.
    pub async fn open(&self, site: Site, context: Context) -> Result<Loaded> {
        self.open_group(site, context, self.request.group.as_deref()).await
    }

    pub async fn open_group(&self, site: Site, mut context: Context, group: Option<&str>) -> Result<Loaded> {
        let (group, unused) = site.choose(group.filter(|group| *group != ALL_GROUPS))?;
        context.warnings.extend(unused);
        Loaded::open(&site, &site.visit, group, context).await
    }

    pub async fn load(&self) -> Result<Loaded> {
        let (site, context) = self.site().await?;
        self.open(site, context).await
    }

    /// For work that may be long, so that it holds up no other call.
    pub async fn off_thread<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal())?
    }
}
