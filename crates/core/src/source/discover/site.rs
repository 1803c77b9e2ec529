//! The documents behind one address, and the reading of one of them.

use super::conventions;
use super::group::{self, DEFAULT_GROUP, DocumentSource, Group};
use super::page::{ApiDocumentType, Page};
use super::reply::{Reply, Spec, judge};
use crate::error::{Code, Error, Result, Stage};
use crate::source::address::Address;
use crate::source::fetch::{Fetched, Visit};
use crate::warning::{Kind, Warning};
use http::header::{HeaderMap, HeaderValue, REFERER};
use std::borrow::Cow;
use std::sync::Arc;
use url::Url;

/// It lives for one call.
#[derive(Debug)]
pub struct Site {
    pub address: Address,
    pub kind: ApiDocumentType,
    /// The entry after redirects.
    pub url: Url,
    pub fetched_at: String,
    /// Never empty.
    pub groups: Vec<Group>,
    pub warnings: Vec<Warning>,
    pub visit: Visit,
    /// The group that a link means without naming it.
    implied_group: Option<String>,
}

impl Site {
    pub(super) fn new(visit: Visit, address: Address, entry: &Fetched) -> Self {
        Self {
            address,
            kind: ApiDocumentType::SwaggerJson,
            url: entry.url.clone(),
            fetched_at: entry.fetched_at.clone(),
            groups: Vec::new(),
            warnings: Vec::new(),
            visit,
            implied_group: None,
        }
    }

    /// The page's context path or gateway prefix.
    pub fn prefix(&self) -> String {
        let is_page = !matches!(
            self.kind,
            ApiDocumentType::SwaggerJson
                | ApiDocumentType::DocumentList
                | ApiDocumentType::Yapi
                | ApiDocumentType::Apifox
        );
        if is_page { conventions::prefix(&self.url).path().into() } else { String::new() }
    }

    pub fn group_names(&self) -> Vec<&str> {
        group::names(&self.groups)
    }

    /// The group that the pasted link names, whether or not the site has it.
    pub fn linked_group(&self) -> Option<String> {
        group::linked_name(&self.groups, &self.address, self.route_starts_with_group()).or(self.implied_group.clone())
    }

    /// Swagger UI names a group in its links only once the user has switched. Until then, a link means the group that it
    /// opens at first, if that has the operation.
    pub async fn imply_group(&mut self, has_linked_operation: impl FnOnce(&Spec, &str) -> bool) {
        let may_link = self.kind == ApiDocumentType::SwaggerUi && self.address.route.contains('/');
        if !may_link || self.groups.len() < 2 || self.linked_group().is_some() {
            return;
        }
        let index = self.groups.iter().position(|group| group.is_primary).unwrap_or(0);
        let Ok(spec) = self.open(&self.visit, &self.groups[index]).await else { return };
        if has_linked_operation(&spec, &self.address.route) {
            self.implied_group = self.groups[index].name.clone();
        }
        self.groups[index].location = DocumentSource::Loaded(spec);
    }

    /// The route inside the UI. Elements and Scalar can keep theirs in the page's path instead of the fragment.
    pub fn route(&self) -> Cow<'_, str> {
        let path = self.url.path();
        let routes_by_path = matches!(self.kind, ApiDocumentType::Scalar | ApiDocumentType::StoplightElements);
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
        let unused = wanted.filter(|name| {
            group.name.as_ref().is_none_or(|own| !crate::text::is_alike(own, name)) && !is_implied(name)
        });
        Ok((group, unused.map(|name| Kind::UnusedGroup.at(name))))
    }

    pub async fn open(&self, visit: &Visit, group: &Group) -> Result<Arc<Spec>> {
        let reply = match &group.location {
            DocumentSource::Loaded(spec) => return Ok(spec.clone()),
            DocumentSource::Inline(text) => {
                let inline =
                    Fetched { fetched_at: self.fetched_at.clone(), ..Fetched::new(self.url.clone(), text.clone()) };
                judge(visit, inline, Stage::ParseSpec).await
            }
            DocumentSource::Remote(urls) => {
                match self.read_first(visit, urls, &group.headers, Stage::FetchSpec).await {
                    Err(error) if error.code != Code::RequestTimeout => {
                        self.past_ui_base_path(visit, urls).await.ok_or(error)
                    }
                    reply => reply,
                }
            }
        };
        match reply? {
            Reply::Document(spec) => Ok(Arc::new(spec)),
            other => Err(self.not_a_document(&other)),
        }
    }

    /// Gateways learn their prefix from `Referer`.
    pub(super) async fn fetch(
        &self,
        visit: &Visit,
        url: &Url,
        mut headers: HeaderMap,
        stage: Stage,
    ) -> Result<Fetched> {
        headers.extend(HeaderValue::from_str(self.url.as_str()).map(|page| (REFERER, page)));
        visit.get(url, headers, stage).await
    }

    pub(super) async fn judged(&self, visit: &Visit, url: &Url, headers: HeaderMap, stage: Stage) -> Result<Reply> {
        judge(visit, self.fetch(visit, url, headers, stage).await?, stage).await
    }

    /// Anything but a page.
    pub(super) async fn read(&self, visit: &Visit, url: &Url, headers: &HeaderMap, stage: Stage) -> Result<Reply> {
        match self.judged(visit, url, headers.clone(), stage).await? {
            page @ Reply::Page(_) => Err(self.not_a_document(&page)),
            reply => Ok(reply),
        }
    }

    /// Later addresses are fallbacks, so the first one's failure is the one to report.
    pub(super) async fn read_first(
        &self,
        visit: &Visit,
        urls: &[Url],
        headers: &HeaderMap,
        stage: Stage,
    ) -> Result<Reply> {
        let mut first_failure = None;
        for url in urls {
            match self.read(visit, url, headers, stage).await {
                Err(error) if error.code != Code::RequestTimeout => first_failure = first_failure.or(Some(error)),
                outcome => return outcome,
            }
        }
        Err(first_failure
            .unwrap_or_else(|| Error::document("The page gives an address for its document that is not a URL.")))
    }

    /// A document is one nameless group, and a list is its entries.
    pub(super) async fn groups_in(&self, mut reply: Reply) -> Result<Vec<Group>> {
        let resolve = |address: &str| conventions::resolve(&self.url, &self.url, address, false);
        // knife4j-next is told where its list is.
        let pointer = match &reply {
            Reply::Data(_, settings) => {
                settings.root().get("openapi").and_then(|own| own.get("swaggerConfigUrl")?.str())
            }
            _ => None,
        };
        if let Some(urls) = pointer.map(resolve) {
            reply = self.read_first(&self.visit, &urls, &HeaderMap::new(), Stage::DiscoverSpec).await?;
        }
        let groups = match reply {
            Reply::Document(spec) => return Ok(vec![Group::new(None, DocumentSource::Loaded(Arc::new(spec)))]),
            Reply::Data(ref url, ref list) => group::read_list(list.root(), url, resolve),
            Reply::Page(_) => Vec::new(),
        };
        if groups.is_empty() { Err(self.not_a_document(&reply)) } else { Ok(groups) }
    }

    /// Springfox 3 can serve its page and list, but not its documents, under a base path of their own.
    async fn past_ui_base_path(&self, visit: &Visit, urls: &[Url]) -> Option<Reply> {
        let prefix = conventions::prefix(&self.url);
        if prefix.path() == "/" || self.kind != ApiDocumentType::SwaggerUi {
            return None;
        }
        let listed = urls.first()?.as_str().strip_prefix(prefix.as_str())?;
        let settings = prefix.join("swagger-resources/configuration/ui").ok()?;
        let Ok(Reply::Data(_, settings)) = self.read(visit, &settings, &HeaderMap::new(), Stage::DiscoverSpec).await
        else {
            return None;
        };
        let ui_base =
            Some(settings.root().text("swaggerBaseUiUrl").trim_matches('/')).filter(|base| !base.is_empty())?;
        let context = prefix.as_str().strip_suffix(&format!("{ui_base}/"))?;
        self.read(visit, &Url::parse(&[context, listed].concat()).ok()?, &HeaderMap::new(), Stage::FetchSpec).await.ok()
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
        Error::document(format!("{} is not an API document: {what}.", crate::model::redact::redact(url.as_str())))
    }
}
