//! Runs a tool: checks its arguments, fetches the document, and hands it to the tool's own module. Nothing is kept.

use super::arguments::{Arguments, Format, JsonObject};
use super::catalog::Tool;
use super::detail::{self, View};
use super::envelope::{Answer, Context, DocumentMetadata, Source, shown};
use super::{Loaded, inspect, lists};
use crate::address::Address;
use crate::discover::{Group, Site};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::fetch::HttpClient;
use crate::query::link::Link;
use crate::query::list::{Paginated, Paging};
use crate::query::{locate, search};
use crate::settings::Language;
use futures::{FutureExt, StreamExt};
use sha2::{Digest, Sha256};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

const ALL_GROUPS: &str = "*";
const GROUPS_AT_ONCE: usize = 4;

/// Who is asking, which decides what an answer must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    Mcp {
        cap: usize,
    },
    JavaScript,
    /// The only one that may read a file.
    Terminal,
}

#[derive(Clone)]
pub struct Service {
    client: Arc<HttpClient>,
    language: Language,
}

/// A call whose arguments are sound.
enum Question<'a> {
    Inspect,
    Categories,
    Category { name: &'a str, full: Option<Format> },
    Operation { path: Option<&'a str>, method: Option<String>, view: View },
    Search { keyword: &'a str },
    Model { name: &'a str, view: View },
}

impl<'a> Question<'a> {
    fn new(tool: Tool, arguments: &Arguments<'a>) -> Result<Self> {
        let view = || Ok::<_, Error>(View { format: arguments.format()?, page: arguments.paging()?.page });
        Ok(match tool {
            Tool::Inspect => Self::Inspect,
            Tool::ListCategories => Self::Categories,
            Tool::GetCategory => {
                let format = arguments.format()?;
                let is_full = arguments.wants_full_detail()? || format == Format::TypeScript;
                Self::Category { name: arguments.required("category")?, full: is_full.then_some(format) }
            }
            Tool::GetByPath => {
                Self::Operation { path: arguments.optional("path")?, method: arguments.method()?, view: view()? }
            }
            Tool::Search => Self::Search { keyword: arguments.required("keyword")? },
            Tool::GetModel => Self::Model { name: arguments.required("name")?, view: view()? },
        })
    }
}

impl Service {
    pub fn new(client: Arc<HttpClient>) -> Self {
        Self { client, language: Language::detect() }
    }

    pub async fn call(&self, tool: Tool, arguments: &JsonObject, caller: Caller) -> Result<Answer> {
        guarded(arguments, self.answer(tool, Arguments(arguments), caller)).await
    }

    /// A whole document, for a caller that will hold on to it.
    pub async fn load(&self, arguments: &JsonObject) -> Result<Loaded> {
        guarded(arguments, async {
            let arguments = Arguments(arguments);
            let (url, group) = (arguments.required("docsUrl")?, arguments.optional("group")?);
            let address = Address::parse(url)?;
            let visit = self.client.visit(&address.url);
            let site = Site::discover(&visit, &address).await?;
            let context = self.context(url, &site, Caller::JavaScript);
            let (group, _) = site.choose(group)?;
            Loaded::open(&site, group, context).await
        })
        .await
    }

    async fn answer(&self, tool: Tool, arguments: Arguments<'_>, caller: Caller) -> Result<Answer> {
        let (url, paging, question) =
            (arguments.required("docsUrl")?, arguments.paging()?, Question::new(tool, &arguments)?);
        let group = arguments.optional("group")?.filter(|_| tool != Tool::Inspect);
        let address = if caller == Caller::Terminal { Address::parse_or_file(url)? } else { Address::parse(url)? };
        let visit = self.client.visit(&address.url);
        let site = Site::discover(&visit, &address).await?;
        let mut context = self.context(url, &site, caller);
        let route = site.route();
        let link = Link::new(&route, site.route_starts_with_group());

        let (group, unused) = match question {
            Question::Search { keyword } if group == Some(ALL_GROUPS) && !site.group_names().is_empty() => {
                return search_all(&site, context, keyword, paging).await;
            }
            Question::Search { .. } if group == Some(ALL_GROUPS) => site.choose(None)?,
            Question::Inspect => match inspect::choose_group(&context, &site, &link) {
                Some(answer) => return Ok(answer),
                None => site.choose(None)?,
            },
            _ => site.choose(group)?,
        };
        context.warnings.extend(unused);
        let loaded = Loaded::open(&site, group, context).await?;
        let document = loaded.document()?;
        let (context, document) = (&loaded.context(&document), &document);
        match question {
            Question::Inspect => Ok(inspect::within_document(context, &site, &link, document, paging)),
            Question::Categories => Ok(lists::categories(context, document, paging)),
            Question::Category { name, full } => lists::category(context, document, name, full, paging),
            Question::Operation { path: Some(path), method, view } => {
                detail::operation(context, document, locate::locate(document, path, method.as_deref())?, view)
            }
            Question::Operation { path: None, method, view } => {
                detail::operation(context, document, detail::linked(document, &link, method.as_deref())?, view)
            }
            Question::Model { name, view } => detail::model(context, document, name, view),
            Question::Search { keyword } => {
                let (total, hits) = search::search(document, keyword, paging.end());
                Ok(lists::summaries(context, page_of_hits(hits, total, paging), document.warnings()))
            }
        }
    }

    fn context(&self, url: &str, site: &Site, caller: Caller) -> Context {
        let cap = if let Caller::Mcp { cap } = caller { Some(cap) } else { None };
        let (source, warnings) = (Source::of_site(url, site), site.warnings.clone());
        Context { source, language: self.language, warnings, cap, wants_text: caller != Caller::JavaScript }
    }
}

/// Turns a panic into an error, and has every error say which address it is about.
async fn guarded<T>(arguments: &JsonObject, call: impl Future<Output = Result<T>>) -> Result<T> {
    let outcome = AssertUnwindSafe(call).catch_unwind().await.unwrap_or_else(|_| Err(Error::internal()));
    outcome.map_err(|error| Error {
        requested_url: arguments.get("docsUrl").and_then(|url| url.as_str()).map(shown),
        ..error
    })
}

fn page_of_hits(
    hits: Vec<search::Hit>,
    total: usize,
    paging: Paging,
) -> Paginated<crate::query::list::ApiOperationSummary> {
    Paginated {
        items: paging.cut(hits).items.into_iter().map(|hit| hit.summary).collect(),
        pagination: paging.of(total),
    }
}

/// A group that fails is a warning, unless all do.
async fn search_all(site: &Site<'_>, mut context: Context, keyword: &str, paging: Paging) -> Result<Answer> {
    let search_one = async |group: &Group, context: Context| {
        let loaded = Loaded::open(site, group, context).await?;
        let document: Document = loaded.document()?;
        let (total, mut hits) = search::search(&document, keyword, paging.end());
        hits.iter_mut().for_each(|hit| hit.summary.group.clone_from(&group.name));
        Ok::<_, Error>((total, hits, loaded.context(&document).source.document, document.warnings()))
    };
    let searches: Vec<_> = site.groups.iter().map(|group| search_one(group, context.clone()).boxed()).collect();
    let outcomes: Vec<_> = futures::stream::iter(searches).buffered(GROUPS_AT_ONCE).collect().await;

    let (mut total, mut hits, mut sources, mut warnings, mut first_error) =
        (0, Vec::new(), Vec::new(), Vec::new(), None);
    for (group, outcome) in site.groups.iter().zip(outcomes) {
        let name = group.name.as_deref().unwrap_or_default();
        match outcome {
            Ok((count, found, source, own)) => {
                total += count;
                hits.extend(found);
                sources.extend(source);
                warnings.extend(own.iter().map(|warning| format!("Group \"{name}\": {warning}")));
            }
            Err(error) => {
                warnings.push(format!("Group \"{name}\" was not searched: {error}"));
                first_error.get_or_insert(error);
            }
        }
    }
    let Some(first) = sources.first() else { return Err(first_error.unwrap_or_else(Error::internal)) };
    let fingerprints: String = sources.iter().map(|source| source.document_fingerprint.as_str()).collect();
    context.source.document = Some(DocumentMetadata {
        resolved_spec_url: context.source.entry.document_entry_url.clone(),
        title: crate::text::some_of(
            &sources
                .iter()
                .map(|source| &source.title)
                .collect::<indexmap::IndexSet<_>>()
                .into_iter()
                .collect::<Vec<_>>(),
            3,
        ),
        group: Some(ALL_GROUPS.into()),
        document_fingerprint: hex::encode(Sha256::digest(fingerprints)),
        ..first.clone()
    });
    hits.sort_by(|a, b| b.rank.0.cmp(&a.rank.0).then(b.rank.1.total_cmp(&a.rank.1)));
    Ok(lists::summaries(&context, page_of_hits(hits, total, paging), crate::query::abridged(warnings, 20)))
}
