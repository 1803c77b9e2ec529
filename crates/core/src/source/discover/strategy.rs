//! The order in which a page's leads are followed: what it names, what its UI implies, its frames, and only then guesses.

use super::attempts::{Attempts, several, stops_discovery};
use super::conventions;
use super::foreign::{apifox, yapi};
use super::group::{DocumentSource, Group};
use super::leads::Lead;
use super::page::{ApiDocumentType, Page};
use super::reply::Reply;
use super::site::Site;
use crate::error::{Code, Result, Stage};
use crate::model::redact::redact;
use crate::warning::Kind;
use futures::future::join_all;
use http::HeaderMap;
use url::Url;

const MAX_FOLDERS_UP: usize = 4;

pub async fn behind_page(site: &mut Site, mut page: Page) -> Result<Vec<Group>> {
    site.kind = page.kind;
    match page.kind {
        ApiDocumentType::Yapi => return yapi::behind_page(site).await,
        ApiDocumentType::Apifox | ApiDocumentType::OtherUi
            if apifox::is_operation_page(&site.url) && page.leads.is_empty() =>
        {
            return apifox::behind_page(site).await;
        }
        ApiDocumentType::Apifox => return Err(apifox::no_operation()),
        _ => {}
    }
    let mut attempts = Attempts::default();
    if let Some(groups) = named_or_implied(site, &mut page, &mut attempts).await? {
        return Ok(groups);
    }
    if let Some(groups) = in_frames(site, &page).await? {
        return Ok(groups);
    }
    if page.has_password_field {
        return Err(site.visit.login_required("it answers with a login form", Stage::FetchEntry));
    }
    for guesses in [conventions::mentioned(&page), conventions::guesses(&page)] {
        if let Some(groups) = guessed(site, &mut attempts, guesses).await? {
            return Ok(groups);
        }
    }
    let elsewhere = Attempts::default().first_found(site, conventions::guesses_at_root(&page.url)).await;
    Err(attempts.failure(&page, elsewhere.ok().flatten().map(|(url, _)| url)))
}

/// `None` if the page names nothing and its UI implies nothing that exists.
async fn named_or_implied(site: &mut Site, page: &mut Page, attempts: &mut Attempts) -> Result<Option<Vec<Group>>> {
    // Swagger UI takes these from the query, where an older springdoc's redirect puts them.
    let query = |name| {
        page.url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into()).or(site.address.query(name))
    };
    if page.kind != ApiDocumentType::OtherUi
        && let Some(address) = query("configUrl").or_else(|| query("url"))
    {
        return follow(site, page, &Lead::Written { address, computed: false }).await.map(Some);
    }
    let implied = conventions::implied(page);
    if page.leads.is_empty() && implied.is_empty() {
        read_scripts(site, page).await?;
    }
    if page.leads.is_empty() {
        return Ok(attempts.first_found(site, implied).await?.map(|(_, groups)| groups));
    }
    match named(site, page).await {
        Err(error) if !stops_discovery(&error) => {
            guessed(site, attempts, conventions::mentioned(page)).await?.ok_or(error).map(Some)
        }
        outcome => outcome.map(Some),
    }
}

async fn guessed(site: &mut Site, attempts: &mut Attempts, guesses: Vec<Url>) -> Result<Option<Vec<Group>>> {
    let Some((url, groups)) = attempts.only_found(site, guesses).await? else { return Ok(None) };
    site.warnings.push(Kind::FoundByConvention.at(redact(url.as_str())));
    Ok(Some(groups))
}

async fn read_scripts(site: &Site, page: &mut Page) -> Result<()> {
    let requests =
        page.settings_scripts().map(|url| site.fetch(&site.visit, url, HeaderMap::new(), Stage::DiscoverSpec));
    let (scripts, failures): (Vec<_>, Vec<_>) = join_all(requests).await.into_iter().partition(Result::is_ok);
    let texts: Vec<_> = scripts.iter().flatten().map(|script| script.text().0).collect();
    if !texts.is_empty() {
        page.read_with(&texts.iter().map(|text| &**text).collect::<Vec<_>>());
    }
    // A missing script is common. A login or a timeout is why nothing was found.
    match failures.into_iter().filter_map(Result::err).find(|error| error.code != Code::HttpError) {
        Some(obstacle) if page.leads.is_empty() => Err(obstacle),
        _ => Ok(()),
    }
}

/// Swagger UI's own precedence: `configUrl`, then `urls`, then an inline document, then `url`.
/// A lead that fails gives way to the next, and the first failure is the one to report.
async fn named(site: &Site, page: &Page) -> Result<Vec<Group>> {
    let leads = &page.leads;
    let mut documents = if leads.groups.is_empty() { Vec::from_iter(&leads.documents) } else { Vec::new() };
    documents.sort_by_key(|lead| !matches!(lead, Lead::Inline(_)));
    let mut first_failure = None;
    for lead in leads.configs.iter().take(1).chain(documents) {
        match follow(site, page, lead).await {
            Err(error) if !stops_discovery(&error) => first_failure = first_failure.or(Some(error)),
            outcome => return outcome,
        }
    }
    match first_failure {
        Some(error) if leads.groups.is_empty() => Err(error),
        _ => {
            let group = |(name, lead): &(String, Lead)| Group {
                is_primary: page.primary_group.as_ref() == Some(name),
                ..Group::new(Some(name.clone()), locate(page, lead))
            };
            Ok(leads.groups.iter().map(group).collect())
        }
    }
}

fn locate(page: &Page, lead: &Lead) -> DocumentSource {
    match lead {
        Lead::Inline(text) => DocumentSource::Inline(text.clone().into()),
        Lead::Written { address, computed } => {
            let mut urls = conventions::resolve(&page.url, &page.base, address, *computed);
            // Scalar for .NET means the application's root, which may be any folder above its page.
            if page.kind == ApiDocumentType::Scalar && !address.starts_with(['/', '.', '?']) {
                let above = (1..=MAX_FOLDERS_UP)
                    .filter_map(|count| page.url.join(&"../".repeat(count)).ok()?.join(address).ok());
                urls = urls.into_iter().chain(above).collect::<indexmap::IndexSet<_>>().into_iter().collect();
            }
            DocumentSource::Remote(urls)
        }
    }
}

async fn follow(site: &Site, page: &Page, lead: &Lead) -> Result<Vec<Group>> {
    match locate(page, lead) {
        DocumentSource::Remote(urls) => {
            let reply = site.read_first(&site.visit, &urls, &HeaderMap::new(), Stage::FetchSpec).await?;
            site.groups_in(reply).await
        }
        inline => Ok(vec![Group::new(None, inline)]),
    }
}

/// One level deep, and on the page's own origin. The site then is the frame's.
async fn in_frames(site: &mut Site, page: &Page) -> Result<Option<Vec<Group>>> {
    let requests = page.frames().map(|url| site.judged(&site.visit, url, HeaderMap::new(), Stage::DiscoverSpec));
    let mut found = Vec::new();
    for reply in join_all(requests).await {
        let Ok(Reply::Page(html)) = reply else { continue };
        let mut frame = Page::read(&html.url, &html.text().0);
        site.url = frame.url.clone();
        if let Ok(Some(groups)) = named_or_implied(site, &mut frame, &mut Attempts::default()).await {
            found.push((frame, groups));
        }
    }
    site.url = page.url.clone();
    if found.len() > 1 {
        return Err(several(found.iter().map(|(frame, _)| &frame.url)));
    }
    let Some((frame, groups)) = found.pop() else { return Ok(None) };
    site.url = frame.url;
    site.kind = frame.kind;
    Ok(Some(groups))
}
