//! Runs a tool: checks its arguments, fetches the document, and hands it to the tool's own module. Nothing is kept.

use super::arguments::{Arguments, Format, JsonObject};
use super::catalog::Tool;
use super::detail::{self, View};
use super::envelope::{Answer, Context, Source, shown};
use super::search::{self, ALL_GROUPS};
use super::{Loaded, inspect, lists};
use crate::address::Address;
use crate::discover::Site;
use crate::error::{Error, Result};
use crate::fetch::HttpClient;
use crate::query::link::Link;
use crate::query::locate;
use crate::settings::Language;
use futures::FutureExt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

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
                return search::in_all_groups(&site, context, keyword, paging).await;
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
            Question::Search { keyword } => Ok(search::in_document(context, document, keyword, paging)),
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
