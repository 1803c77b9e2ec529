//! Tries the addresses at which a document may be, and says what each answered if none has one.

use super::group::{DocumentSource, Group};
use super::page::{Page, PageKind};
use super::reply::Spec;
use super::site::Site;
use crate::error::{Code, Error, Result, Stage};
use crate::model::redact::redact;
use crate::text::{clip, wire_name};
use futures::StreamExt;
use http::HeaderMap;
use std::sync::atomic::{AtomicBool, Ordering};
use url::Url;

/// As many as a browser opens to one server.
const PARALLEL_REQUESTS: usize = 6;

type Discovery = (Url, Vec<Group>);

/// The addresses that were tried in vain, with what each answered.
#[derive(Debug, Default)]
pub struct Attempts(Vec<(Url, Error)>);

/// Behind a login, or on a server that hangs, more guesses would only meet the same.
pub fn stops_discovery(error: &Error) -> bool {
    matches!(error.code, Code::LoginRequired | Code::RequestTimeout | Code::ResponseTooLarge)
}

impl Attempts {
    pub async fn first_found(&mut self, site: &Site, urls: Vec<Url>) -> Result<Option<Discovery>> {
        Ok(self.find(site, urls, |_| true).await?.pop())
    }

    /// A list settles the matter. Of several documents, none is more likely than another, unless they are one API's.
    pub async fn only_found(&mut self, site: &Site, urls: Vec<Url>) -> Result<Option<Discovery>> {
        let mut distinct: Vec<Discovery> = Vec::new();
        for found in self.find(site, urls, |found| document_of(found).is_none()).await? {
            let is_same = |other: &Discovery| {
                document_of(other).zip(document_of(&found)).is_some_and(|(a, b)| a.describes_the_same_as(b))
            };
            if !distinct.iter().any(is_same) {
                distinct.push(found);
            }
        }
        if distinct.len() > 1 { Err(several(distinct.iter().map(|(url, _)| url))) } else { Ok(distinct.pop()) }
    }

    /// Requests go out together, but are judged in the list's order, up to the first that `is_enough`.
    async fn find(
        &mut self,
        site: &Site,
        mut urls: Vec<Url>,
        is_enough: fn(&Discovery) -> bool,
    ) -> Result<Vec<Discovery>> {
        urls.retain(|url| site.visit.is_local(url) && self.0.iter().all(|(tried, _)| tried != url));
        // Once the server has hung, what is under way is still heard, but nothing more is asked.
        let has_hung = AtomicBool::new(false);
        let attempt = async |url: Url| {
            if has_hung.load(Ordering::Relaxed) {
                return None;
            }
            let outcome = groups_at(site, &url).await;
            if outcome.as_ref().is_err_and(|error| error.code == Code::RequestTimeout) {
                has_hung.store(true, Ordering::Relaxed);
            }
            Some((url, outcome))
        };
        let attempts: Vec<_> = urls.into_iter().map(attempt).collect();
        let mut replies = futures::stream::iter(attempts).buffered(PARALLEL_REQUESTS);
        let mut found = Vec::new();
        while !found.last().is_some_and(is_enough)
            && let Some((url, outcome)) = replies.next().await.flatten()
        {
            match outcome {
                Ok(groups) => found.push((url, groups)),
                Err(error) => self.0.push((url, error)),
            }
        }
        match self.0.iter().find(|(_, error)| stops_discovery(error)) {
            Some((_, wall)) if found.is_empty() => Err(wall.clone()),
            _ => Ok(found),
        }
    }

    /// `elsewhere` has a document, but lies outside the page's prefix.
    pub fn failure(&self, page: &Page, elsewhere: Option<Url>) -> Error {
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
        let advice = match page.nature {
            PageKind::AppShell => {
                "This page is the shell of an application, which loads all that it shows by script. Paste the address of \
                 the back end's own docs page (often /doc.html or /swagger-ui/), or that of the JSON or YAML, which \
                 the browser's network panel shows."
            }
            PageKind::Static(_) => {
                "Paste the address of an OpenAPI export of it: its generator can write one, usually as openapi.json."
            }
            PageKind::Other => {
                "Ask the user for the address of the JSON or YAML, which the browser's network panel shows."
            }
        };
        let what = match page.nature {
            PageKind::Static(generator) => {
                format!("This page is static HTML from {generator}, with no API document behind it.")
            }
            _ => "No API document was found behind this page.".into(),
        };
        let tried_text = if tried.is_empty() { "the page itself".into() } else { tried.join(", ") };
        let message = format!("{what}{} {advice} Tried: {tried_text}.", offer.unwrap_or_default());
        Error::new(Code::DiscoveryFailed, Stage::DiscoverSpec, message)
            .detail("tried", tried)
            .detail("candidates", Vec::from_iter(elsewhere))
    }
}

async fn groups_at(site: &Site, url: &Url) -> Result<Vec<Group>> {
    let reply = site.read(&site.visit, url, &HeaderMap::new(), Stage::DiscoverSpec).await?;
    site.groups_in(reply).await
}

fn document_of((_, groups): &Discovery) -> Option<&Spec> {
    if let [Group { location: DocumentSource::Loaded(spec), .. }] = &groups[..] { Some(spec) } else { None }
}

pub fn several<'u>(urls: impl Iterator<Item = &'u Url>) -> Error {
    let candidates: Vec<_> = urls.map(|url| redact(url.as_str())).collect();
    let message = format!(
        "This page does not say which of several documents is its own. Give one of these: {}.",
        candidates.join(", ")
    );
    Error::new(Code::DiscoveryFailed, Stage::DiscoverSpec, message).detail("candidates", candidates)
}
