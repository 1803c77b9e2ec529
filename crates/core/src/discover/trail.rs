//! The order in which a page's leads are followed: what it names, what its UI implies, and only then conventions.

use super::group::{Group, Location};
use super::leads::Source;
use super::page::{ApiDocumentType, Page};
use super::reply::Reply;
use super::{Site, conventions};
use crate::address::redact;
use crate::error::{Code, Error, Result, Stage};
use crate::text::{clip, wire_name};
use crate::warning::Kind;
use futures::StreamExt;
use futures::future::join_all;
use http::HeaderMap;
use std::sync::atomic::{AtomicBool, Ordering};
use url::Url;

/// As many as a browser opens to one server.
const PARALLEL_REQUESTS: usize = 6;

pub async fn behind_page(site: &mut Site, mut page: Page) -> Result<Vec<Group>> {
    // Swagger UI takes these from the query, where an older springdoc's redirect puts them.
    let query = |name| {
        page.url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into()).or(site.address.query(name))
    };
    if let Some(address) = query("configUrl").or_else(|| query("url")).filter(|_| page.kind != ApiDocumentType::OtherUi)
    {
        return follow(site, &page, &Source::Written { address, computed: false }).await;
    }
    let implied = conventions::implied(&page);
    if page.leads.is_empty() && implied.is_empty() {
        read_scripts(site, &mut page).await?;
    }
    if !page.leads.is_empty() {
        return named(site, &page).await;
    }
    if page.has_password_field {
        return Err(site.visit.login_required("it answers with a login form", Stage::FetchEntry));
    }

    let mut attempts = Attempts::default();
    if let Some((_, groups)) = attempts.first_found(site, implied).await {
        return Ok(groups);
    }
    attempts.stop_at_wall()?;
    if let Some((url, groups)) = attempts.first_found(site, conventions::guesses(&page)).await {
        site.warnings.push(Kind::FoundByConvention.at(redact(url.as_str())));
        return Ok(groups);
    }
    attempts.stop_at_wall()?;
    let elsewhere = Attempts::default().first_found(site, conventions::guesses_at_root(&page.url)).await;
    Err(attempts.failure(elsewhere.map(|(url, _)| url)))
}

async fn read_scripts(site: &Site, page: &mut Page) -> Result<()> {
    let requests = page.settings_scripts().map(|url| site.fetch(url, HeaderMap::new(), Stage::DiscoverSpec));
    let (mut code, mut obstacle) = (String::new(), None);
    for script in join_all(requests).await {
        match script {
            Ok(script) => code.extend([&script.text().0, "\n;\n"]),
            Err(error) if error.code != Code::HttpError => obstacle = Some(error),
            Err(_) => {}
        }
    }
    code.push_str(&page.code);
    page.leads.read_script(&code);
    obstacle.filter(|_| page.leads.is_empty()).map_or(Ok(()), Err)
}

/// Swagger UI's own precedence: `configUrl`, then `urls`, then an inline document, then `url`.
async fn named(site: &Site, page: &Page) -> Result<Vec<Group>> {
    let leads = &page.leads;
    if let Some(config) = leads.configs.first() {
        match follow(site, page, config).await {
            // Settings need not name a document, and then the page's own stand.
            Err(error) if error.code == Code::InvalidDocument && leads.groups.len() + leads.documents.len() > 0 => {}
            outcome => return outcome,
        }
    }
    let inline = leads.documents.iter().find(|source| matches!(source, Source::Inline(_)));
    let unnamed = inline.or(leads.documents.first()).filter(|_| leads.groups.is_empty());
    let groups = leads.groups.iter().map(|(name, source)| Group::new(Some(name.clone()), locate(page, source)));
    match unnamed {
        Some(source) => follow(site, page, source).await,
        None => Ok(groups.collect()),
    }
}

fn locate(page: &Page, source: &Source) -> Location {
    match source {
        Source::Inline(text) => Location::Inline(text.clone()),
        Source::Written { address, computed } => {
            Location::Remote(conventions::resolve(&page.url, &page.base, address, *computed))
        }
    }
}

async fn follow(site: &Site, page: &Page, source: &Source) -> Result<Vec<Group>> {
    match locate(page, source) {
        Location::Remote(urls) => site.groups_in(site.read_first(&urls, &HeaderMap::new(), Stage::FetchSpec).await?),
        inline => Ok(vec![Group::new(None, inline)]),
    }
}

/// Springfox 3 can serve its page and list, but not its documents, under a base path of their own.
pub async fn past_ui_base_path(site: &Site, urls: &[Url]) -> Option<Reply> {
    let (prefix, none) = (conventions::prefix(&site.url), HeaderMap::new());
    let listed = urls.first()?.as_str().strip_prefix(prefix.as_str())?;
    let settings = prefix
        .join("swagger-resources/configuration/ui")
        .ok()
        .filter(|_| prefix.path() != "/" && site.kind == ApiDocumentType::SwaggerUi)?;
    let Reply::Data(_, settings) = site.read(&settings, &none, Stage::DiscoverSpec).await.ok()? else { return None };
    let ui_base = Some(settings.root().text("swaggerBaseUiUrl").trim_matches('/')).filter(|base| !base.is_empty())?;
    let context = prefix.as_str().strip_suffix(&format!("{ui_base}/"))?;
    site.read(&Url::parse(&[context, listed].concat()).ok()?, &none, Stage::FetchSpec).await.ok()
}

/// The addresses that were tried in vain, with what each answered.
#[derive(Default)]
struct Attempts(Vec<(Url, Error)>);

impl Attempts {
    /// Requests go out together, but the choice follows the list's order, not the order of the replies.
    async fn first_found(&mut self, site: &Site, mut urls: Vec<Url>) -> Option<(Url, Vec<Group>)> {
        urls.retain(|url| site.visit.is_local(url) && self.0.iter().all(|(tried, _)| tried != url));
        // Once the server has hung, what is under way is still heard, but nothing more is asked.
        let has_hung = AtomicBool::new(false);
        let attempt = async |url: Url| {
            if has_hung.load(Ordering::Relaxed) {
                return None;
            }
            let reply = site.read(&url, &HeaderMap::new(), Stage::DiscoverSpec).await;
            has_hung.fetch_or(reply.as_ref().is_err_and(|error| error.code == Code::RequestTimeout), Ordering::Relaxed);
            Some((url, reply.and_then(|reply| site.groups_in(reply))))
        };
        let attempts: Vec<_> = urls.into_iter().map(attempt).collect();
        let mut replies = futures::stream::iter(attempts).buffered(PARALLEL_REQUESTS);
        while let Some((url, outcome)) = replies.next().await.flatten() {
            match outcome {
                Ok(groups) => return Some((url, groups)),
                Err(error) => self.0.push((url, error)),
            }
        }
        None
    }

    /// Behind a login, or on a server that hangs, more guesses would only meet the same.
    fn stop_at_wall(&self) -> Result<()> {
        let is_wall =
            |error: &&Error| matches!(error.code, Code::LoginRequired | Code::RequestTimeout | Code::ResponseTooLarge);
        self.0.iter().map(|(_, error)| error).find(is_wall).cloned().map_or(Ok(()), Err)
    }

    fn failure(&self, elsewhere: Option<Url>) -> Error {
        let describe = |(url, error): &(Url, Error)| {
            let answer = match error.details.as_ref().and_then(|details| details.get("status")) {
                Some(status) => format!("HTTP {status}"),
                None if error.code == Code::InvalidDocument => "not a document".into(),
                None => wire_name(&error.code),
            };
            format!("{} ({answer})", clip(&redact(&url[url::Position::BeforePath..]), 200))
        };
        let tried: Vec<_> = self.0.iter().map(describe).collect();
        let elsewhere = elsewhere.map(|url| redact(url.as_str()));
        let offer = elsewhere.as_ref().map(|url| format!(" {url} has one, but it may be another service's."));
        let message = format!(
            "No API document was found behind this page.{} Ask the user for the address of the JSON or YAML, which the \
             browser's network panel shows. Tried: {}.",
            offer.unwrap_or_default(),
            if tried.is_empty() { "the page itself".into() } else { tried.join(", ") }
        );
        Error::new(Code::DiscoveryFailed, Stage::DiscoverSpec, message)
            .detail("tried", tried)
            .detail("candidates", Vec::from_iter(elsewhere))
    }
}
