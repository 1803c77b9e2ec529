//! Where documents usually are, relative to their page.

use super::page::{ApiDocumentType, Page};
use url::Url;

const USUAL_PATHS: [&str; 6] =
    ["v3/api-docs/swagger-config", "swagger-resources", "v3/api-docs", "v2/api-docs", "openapi.json", "swagger.json"];
const RARER_PATHS: [&str; 7] = [
    "swagger/v1/swagger.json",
    "doc.json",
    "swagger/doc.json",
    "api/schema/",
    "api-docs/openapi.json",
    "openapi.yaml",
    "services.json",
];

/// The context path or gateway prefix of a page: its directory, less the folder that a UI or a list has inside it.
pub fn prefix(page: &Url) -> Url {
    let directory = page.join(".").unwrap_or_else(|_| page.clone());
    let context =
        ["/swagger-ui/", "/scalar/", "/v3/api-docs/"].iter().find_map(|folder| directory.path().rsplit_once(folder));
    let mut prefix = directory.clone();
    if let Some((context, _)) = context {
        prefix.set_path(&format!("{context}/"));
    }
    prefix
}

/// What a UI loads without naming it in the page.
pub fn implied(page: &Page) -> Vec<Url> {
    let paths = match page.kind {
        ApiDocumentType::Knife4jUi if page.is_knife4j_next => &[USUAL_PATHS[0], USUAL_PATHS[1], "knife4j/config"][..],
        ApiDocumentType::Knife4jUi => &USUAL_PATHS[..2],
        _ if page.is_springfox => &USUAL_PATHS[1..2],
        _ if page.has_bare_settings => return page.url.join("?format=openapi").into_iter().collect(),
        _ => &[],
    };
    under(&prefix(&page.url), paths).collect()
}

/// The addresses in a page that look like a document's.
pub fn mentioned(page: &Page) -> Vec<Url> {
    let prefix = prefix(&page.url);
    let all = page.leads.mentions.iter().flat_map(|address| [page.base.join(address), prefix.join(address)]).flatten();
    all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// The last resort, in order of preference.
pub fn guesses(page: &Page) -> Vec<Url> {
    let prefix = prefix(&page.url);
    let own = page.url.path().trim_end_matches('/');
    let mut beside = Vec::new();
    if !own.is_empty() && !own.ends_with(".html") {
        let addresses = [format!("{own}-json"), format!("{own}/json"), "?format=openapi".into()];
        beside.extend(addresses.iter().filter_map(|address| page.url.join(address).ok()));
    }
    let all = under(&prefix, &USUAL_PATHS).chain(beside).chain(under(&prefix, &RARER_PATHS));
    all.filter(|url| url.origin() == page.url.origin()).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// A document out here may be another service's, so it is only ever offered.
pub fn guesses_at_root(page: &Url) -> Vec<Url> {
    let root = page.join("/").ok().filter(|root| *root != prefix(page));
    root.iter().flat_map(|root| under(root, &USUAL_PATHS)).collect()
}

/// What a page means by an address, then where to look if that fails.
pub fn resolve(page: &Url, base: &Url, address: &str, computed: bool) -> Vec<Url> {
    let address = address.trim();
    // Fastify's script resolves against the page as a directory, even without a trailing slash.
    let is_bare_directory = !page.path().rsplit('/').next().unwrap_or_default().contains('.');
    let as_directory = (computed && is_bare_directory)
        .then(|| page.join(&format!("{}/", page.path().trim_end_matches('/')))?.join(address));
    // A proxy may strip a prefix of which the server knows nothing.
    let prefix = prefix(page);
    let lacks_prefix = address.starts_with('/') && !address.starts_with("//") && !address.starts_with(prefix.path());
    // Scalar for .NET resolves a relative address against the application, not against its own folder.
    let prefixed = if lacks_prefix { prefix.join(&format!(".{address}")) } else { prefix.join(address) };
    let prefixed = Some(prefixed).filter(|_| !address.starts_with(['.', '?']));
    let all = as_directory.into_iter().chain([base.join(address)]).chain(prefixed).flatten();
    all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

fn under(prefix: &Url, paths: &[&str]) -> impl Iterator<Item = Url> {
    paths.iter().filter_map(|path| prefix.join(path).ok())
}
