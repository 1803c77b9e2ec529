//! A page that Apifox shares. It has a Markdown form, whose one YAML block is an OpenAPI document of that operation.

use crate::error::{Code, Error, Result, Stage};
use crate::source::discover::reply::Reply;
use crate::source::discover::{ApiDocumentType, Group, Site};
use http::HeaderMap;
use url::Url;

/// Whether an address ends in `api-123` or `123e0`, with or without `.md`.
pub fn is_operation_page(url: &Url) -> bool {
    let last = url.path().trim_end_matches('/').trim_end_matches(".md").rsplit('/').next().unwrap_or_default();
    let id = last.strip_prefix("api-").or(last.strip_suffix("e0")).unwrap_or_default();
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn document_in(markdown: &str) -> Option<&str> {
    let (_, block) = markdown.starts_with('#').then(|| markdown.split_once("\n```yaml"))??;
    Some(block.split_once("\n```")?.0)
}

pub async fn behind_page(site: &mut Site) -> Result<Vec<Group>> {
    let mut url = site.url.clone();
    url.set_path(&format!("{}.md", site.url.path().trim_end_matches('/')));
    let reply = site.read(&site.visit, &url, &HeaderMap::new(), Stage::FetchSpec).await?;
    site.kind = ApiDocumentType::Apifox;
    link_to_only_operation(site, &reply);
    site.groups_in(reply).await
}

pub fn link_to_only_operation(site: &mut Site, reply: &Reply) {
    let Reply::Document(spec) = reply else { return };
    let paths = spec.tree.root().map("paths");
    let mut operations =
        paths.iter().flat_map(|(path, item)| item.entries().map(move |(method, _)| format!("{method}{path}")));
    if let (Some(only), None) = (operations.next(), operations.next()) {
        site.address.route = only;
    }
}

pub fn no_operation() -> Error {
    let message = "This is an Apifox site, which serves no document of its whole API. Paste the address of one operation's \
                   page, or the export URL of the desktop app, such as http://127.0.0.1:4523/export/openapi/2?version=3.0.";
    Error::new(Code::DiscoveryFailed, Stage::DiscoverSpec, message)
}
