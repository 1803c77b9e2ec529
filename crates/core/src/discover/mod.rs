//! Step 4: from a pasted address to the documents behind it, in few round trips and without running JavaScript.

mod conventions;
mod group;
mod leads;
mod page;
mod reply;
mod script;
mod settings;
mod trail;

pub use group::{DEFAULT_GROUP, Group, OTHER_ROUTES};
pub use page::{ApiDocumentType, Page};
pub use reply::Spec;

use crate::address::Address;
use crate::error::{Error, Result, Stage};
use crate::fetch::{Fetched, Visit};
use crate::warning::{Kind, Warning};
use group::Location;
use http::header::{HeaderMap, HeaderValue, REFERER};
use reply::{Reply, judge};
use std::borrow::Cow;
use std::sync::Arc;
use url::Url;

/// The documents behind one address. It lives for one call.
pub struct Site {
    pub address: Address,
    pub kind: ApiDocumentType,
    /// The entry after redirects.
    pub url: Url,
    pub fetched_at: String,
    /// Never empty.
    pub groups: Vec<Group>,
    pub warnings: Vec<Warning>,
    visit: Visit,
}

impl Site {
    pub async fn discover(visit: Visit, address: Address) -> Result<Self> {
        let entry = visit.get_entry(Stage::FetchEntry).await?;
        let (url, fetched_at) = (entry.url.clone(), entry.fetched_at.clone());
        let kind = ApiDocumentType::SwaggerJson;
        let mut site = Self { address, kind, url, fetched_at, groups: Vec::new(), warnings: Vec::new(), visit };
        let groups = match judge(&site.visit, entry, Stage::FetchEntry).await? {
            Reply::Page(html) => {
                let page = Page::read(&html.url, &html.text().0);
                site.kind = page.kind;
                trail::behind_page(&mut site, page).await?
            }
            reply => {
                if matches!(reply, Reply::Data(..)) {
                    site.kind = ApiDocumentType::DocumentList;
                }
                site.groups_in(reply)?
            }
        };
        site.groups = group::without_twins(groups);
        Ok(site)
    }

    /// The page's context path or gateway prefix.
    pub fn prefix(&self) -> String {
        let is_page = !matches!(self.kind, ApiDocumentType::SwaggerJson | ApiDocumentType::DocumentList);
        if is_page { conventions::prefix(&self.url).path().into() } else { String::new() }
    }

    pub fn group_names(&self) -> Vec<&str> {
        group::names(&self.groups)
    }

    /// The group that the pasted link names, whether or not the site has it.
    pub fn linked_group(&self) -> Option<String> {
        group::linked_name(&self.groups, &self.address, self.route_starts_with_group())
    }

    /// The route inside the UI. Elements and Scalar can keep theirs in the page's path instead of the fragment.
    pub fn route(&self) -> Cow<'_, str> {
        let (path, routes_by_path) =
            (self.url.path(), matches!(self.kind, ApiDocumentType::Scalar | ApiDocumentType::StoplightElements));
        let start = ["/tag/", "/operations/", "/paths/"].iter().find_map(|mark| path.find(mark));
        match start.filter(|_| routes_by_path && self.address.route.is_empty()) {
            Some(slash) => crate::text::percent_decode(&path[slash + 1..]),
            None => Cow::Borrowed(&self.address.route),
        }
    }

    /// Knife4j's routes do. So may those of a fork that no mark gives away.
    pub fn route_starts_with_group(&self) -> bool {
        let is_linked = || self.groups.iter().any(|group| group.is_linked(&self.address.route));
        self.kind == ApiDocumentType::Knife4jUi || self.kind == ApiDocumentType::OtherUi && is_linked()
    }

    /// Only the argument, or else the link, chooses among several groups. The warning is about a name that went unused.
    pub fn choose(&self, argument: Option<&str>) -> Result<(&Group, Option<Warning>)> {
        let linked = self.linked_group();
        let wanted = argument.or(linked.as_deref());
        let group = group::choose(&self.groups, if self.groups.len() == 1 { argument } else { wanted })?;
        let is_implied =
            |name: &str| name == DEFAULT_GROUP || crate::text::percent_decode(self.url.as_str()).contains(name);
        let unused = wanted.filter(|name| group.name.as_deref() != Some(name) && !is_implied(name));
        Ok((group, unused.map(|name| Kind::UnusedGroup.at(name))))
    }

    pub async fn open(&self, group: &Group) -> Result<Arc<Spec>> {
        let reply = match &group.location {
            Location::Loaded(spec) => return Ok(spec.clone()),
            Location::Inline(text) => {
                let (url, fetched_at) = (self.url.clone(), self.fetched_at.clone());
                let inline = Fetched { url, content_type: String::new(), body: text.clone().into(), fetched_at };
                judge(&self.visit, inline, Stage::ParseSpec).await
            }
            Location::Remote(urls) => match self.read_first(urls, &group.headers, Stage::FetchSpec).await {
                Err(error) => trail::past_ui_base_path(self, urls).await.ok_or(error),
                reply => reply,
            },
        };
        match reply? {
            Reply::Document(spec) => Ok(Arc::new(spec)),
            other => Err(self.not_a_document(&other)),
        }
    }

    /// Gateways learn their prefix from `Referer`.
    async fn fetch(&self, url: &Url, mut headers: HeaderMap, stage: Stage) -> Result<Fetched> {
        headers.extend(HeaderValue::from_str(self.url.as_str()).map(|page| (REFERER, page)));
        self.visit.get(url, headers, stage).await
    }

    async fn read(&self, url: &Url, headers: &HeaderMap, stage: Stage) -> Result<Reply> {
        match judge(&self.visit, self.fetch(url, headers.clone(), stage).await?, stage).await? {
            page @ Reply::Page(_) => Err(self.not_a_document(&page)),
            reply => Ok(reply),
        }
    }

    /// Later addresses are fallbacks, so the first one's failure is the one to report.
    async fn read_first(&self, urls: &[Url], headers: &HeaderMap, stage: Stage) -> Result<Reply> {
        let mut outcome = None;
        for url in urls {
            match self.read(url, headers, stage).await {
                Ok(reply) => return Ok(reply),
                Err(error) if error.code == crate::error::Code::RequestTimeout => return Err(error),
                Err(error) => outcome = outcome.or(Some(error)),
            }
        }
        Err(outcome.unwrap_or_else(|| Error::document("The page gives an address for its document that is not a URL.")))
    }

    /// A document is one nameless group, and a list is its entries.
    fn groups_in(&self, reply: Reply) -> Result<Vec<Group>> {
        let groups = match reply {
            Reply::Document(spec) => return Ok(vec![Group::new(None, Location::Loaded(Arc::new(spec)))]),
            Reply::Data(ref url, ref list) => {
                group::read_list(list.root(), url, |address| conventions::resolve(&self.url, &self.url, address, false))
            }
            Reply::Page(_) => Vec::new(),
        };
        if groups.is_empty() { Err(self.not_a_document(&reply)) } else { Ok(groups) }
    }

    fn not_a_document(&self, reply: &Reply) -> Error {
        let (url, what) = match reply {
            Reply::Page(html) if Page::read(&html.url, &html.text().0).has_password_field => {
                return self.visit.login_required("it answers with a login form", Stage::FetchSpec);
            }
            Reply::Page(html) => (&html.url, "it is an HTML page"),
            Reply::Data(url, _) | Reply::Document(Spec { fetched: Fetched { url, .. }, .. }) => {
                (url, "it has no top-level \"swagger\" or \"openapi\"")
            }
        };
        Error::document(format!("{} is not an API document: {what}.", crate::address::redact(url.as_str())))
    }
}
