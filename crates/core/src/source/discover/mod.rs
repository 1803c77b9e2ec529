//! From a pasted address to the documents behind it, in few round trips and without running JavaScript.

mod attempts;
mod conventions;
mod foreign;
mod group;
mod leads;
mod page;
mod reply;
mod script;
mod site;
mod strategy;

pub use group::{DEFAULT_GROUP, Group, OTHER_ROUTES};
pub use page::{ApiDocumentType, Page};
pub use reply::Spec;
pub use site::Site;

use crate::error::{Error, Result, Stage};
use crate::source::address::Address;
use crate::source::fetch::Visit;
use http::header::{ACCEPT, HeaderMap, HeaderValue};
use reply::{Reply, judge};

pub async fn discover(visit: Visit, address: Address) -> Result<Site> {
    let entry = visit.get_entry(Stage::FetchEntry).await?;
    let is_negotiated = entry.is_negotiated;
    let mut site = Site::new(visit, address, &entry);
    let reply = judge(&site.visit, entry, Stage::FetchEntry).await;
    let groups = match reply {
        Ok(document @ Reply::Document(_)) => {
            if foreign::apifox::is_operation_page(&site.url) {
                foreign::apifox::link_to_only_operation(&mut site, &document);
            }
            site.groups_in(document).await?
        }
        // Nothing is followed from a file, and nothing is told of one that is no API document.
        Ok(_) if site.visit.is_file() => return Err(not_a_saved_document()),
        Err(error) if site.visit.is_file() && error.stage != Stage::ParseSpec => return Err(not_a_saved_document()),
        Ok(Reply::Page(html)) => strategy::behind_page(&mut site, Page::read(&html.url, &html.text().0)).await?,
        Ok(data) => {
            site.kind = ApiDocumentType::DocumentList;
            match site.groups_in(data).await {
                Err(error) if is_negotiated => {
                    let page = as_a_browser_sees_it(&site).await.ok_or(error)?;
                    strategy::behind_page(&mut site, page).await?
                }
                listed => listed?,
            }
        }
        Err(error) => return Err(error),
    };
    site.groups = group::without_twins(groups);
    Ok(site)
}

/// API Platform and its like answer JSON to one who asks for it, and the docs page to a browser.
async fn as_a_browser_sees_it(site: &Site) -> Option<Page> {
    let headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static("text/html"))]);
    let Ok(Reply::Page(html)) = site.judged(&site.visit, &site.url, headers, Stage::FetchEntry).await else {
        return None;
    };
    Some(Page::read(&html.url, &html.text().0))
}

fn not_a_saved_document() -> Error {
    Error::document("This file is not an API document: it has no top-level \"swagger\" or \"openapi\".")
}
