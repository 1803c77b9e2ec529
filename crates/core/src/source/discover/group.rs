//! A site's groups: reading them from a list, and choosing one without guessing.

use super::reply::Spec;
use crate::error::{Code, Error, Result, Stage};
use crate::source::address::Address;
use crate::syntax::Node;
use crate::text::{some_of, squash, unescaped};
use http::{HeaderMap, HeaderValue};
use std::sync::Arc;
use url::Url;

/// What Knife4j calls a group that has no name.
pub const DEFAULT_GROUP: &str = "default";
/// Knife4j's routes that are not about an operation. A group's name may follow the first three.
pub const OTHER_ROUTES: [&str; 3] = ["SwaggerModels/", "Authorize/", "documentManager/"];

#[derive(Debug)]
pub struct Group {
    /// `None` when the site has one document and no notion of groups.
    pub name: Option<String>,
    /// What a gateway puts in front of this service's paths.
    pub gateway_prefix: String,
    pub(super) location: DocumentSource,
    pub(super) headers: HeaderMap,
    pub(super) is_openapi3: bool,
    /// Swagger UI opens it at first, instead of the first of the list.
    pub(super) is_primary: bool,
}

#[derive(Debug)]
pub(super) enum DocumentSource {
    /// The address, then the ones to try if it fails.
    Remote(Vec<Url>),
    Inline(bytes::Bytes),
    Loaded(Arc<Spec>),
}

impl Group {
    pub(super) fn new(name: Option<String>, location: DocumentSource) -> Self {
        Self {
            name,
            gateway_prefix: String::new(),
            location,
            headers: HeaderMap::new(),
            is_openapi3: false,
            is_primary: false,
        }
    }

    /// Where its document is, unless that is in the page.
    pub fn url(&self) -> Option<&Url> {
        match &self.location {
            DocumentSource::Remote(urls) => urls.first(),
            DocumentSource::Loaded(spec) => Some(&spec.fetched.url),
            DocumentSource::Inline(_) => None,
        }
    }

    pub(super) fn is_linked(&self, route: &str) -> bool {
        let Some(name) = &self.name else { return false };
        let route = OTHER_ROUTES.iter().find_map(|other| route.strip_prefix(other)).unwrap_or(route);
        let first = route.split('/').next().unwrap_or_default();
        // A Markdown page of a group is `GROUP$ID$omd`.
        let first = if first.ends_with("$omd") { first.split('$').next().unwrap_or(first) } else { first };
        // Knife4j writes `/` as `-`; Scalar writes a slug, and `tag` after it.
        first == name.replace('/', "-") || route[first.len()..].starts_with("/tag/") && squash(first) == squash(name)
    }
}

/// The entries of a `swagger-resources` array or of a `swagger-config` object. Empty if this is neither.
pub(super) fn read_list(list: Node, list_url: &Url, resolve: impl Fn(&str) -> Vec<Url>) -> Vec<Group> {
    let entries: Vec<_> = match list.get("urls").filter(|urls| !urls.is_empty()) {
        Some(urls) => urls.items().collect(),
        None if list.is_array() => list.items().filter(|entry| is_resource(*entry, list_url)).collect(),
        None if is_config(list, list_url) => vec![list],
        None => Vec::new(),
    };
    let read = |entry: Node| {
        let address = [entry.text("url"), entry.text("location")].into_iter().find(|address| !address.is_empty())?;
        let urls = if list.is_array() { springfox_urls(address, list_url) } else { resolve(address) };
        let name = Some(entry.text("name")).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_GROUP);
        let mut group = Group::new(Some(name.into()), DocumentSource::Remote(urls));
        group.gateway_prefix = [entry.text("servicePath"), entry.text("contextPath")].concat();
        group.is_primary = list.text("urls.primaryName") == name;
        group.is_openapi3 = entry.text("swaggerVersion").starts_with('3') || address.contains("v3/api-docs");
        // Knife4j's aggregation routes by these headers. The misspelt one serves versions before 4.4.
        for (key, header) in [
            ("header", "knfie4j-gateway-request"),
            ("header", "knife4j-gateway-request"),
            ("basicAuth", "knife4j-gateway-basic-request"),
        ] {
            let value = HeaderValue::from_str(entry.text(key)).ok().filter(|value| !value.is_empty());
            group.headers.extend(value.map(|value| (http::HeaderName::from_static(header), value)));
        }
        Some(group)
    };
    entries.into_iter().filter_map(read).collect()
}

/// A business endpoint can return objects with a `url` too, and those must not be followed.
fn is_resource(entry: Node, list_url: &Url) -> bool {
    entry.get("swaggerVersion").is_some() || list_url.path().contains("swagger-resources")
}

fn is_config(list: Node, list_url: &Url) -> bool {
    ["configUrl", "validatorUrl", "oauth2RedirectUrl", "dom_id"].iter().any(|key| list.get(key).is_some())
        || list_url.path().contains("config")
}

/// Springfox lists addresses without the context path, and does not encode the group's name.
fn springfox_urls(address: &str, list_url: &Url) -> Vec<Url> {
    let address = match address.split_once("?group=") {
        Some((path, name)) if !name.contains('=') => {
            format!("{path}?group={}", name.replace('+', "%2B").replace('&', "%26").replace('#', "%23"))
        }
        _ => address.to_owned(),
    };
    let Ok(context) = list_url.join(if list_url.path().ends_with('/') { ".." } else { "." }) else { return Vec::new() };
    let has_context = context.path() != "/" && address.starts_with(context.path());
    let as_given = has_context.then(|| context.join(&address));
    [context.join(address.strip_prefix('/').unwrap_or(&address))].into_iter().chain(as_given).flatten().collect()
}

/// Drops repeats, and the Swagger 2.0 twin of a group that is listed as OpenAPI 3 too.
pub(super) fn without_twins(groups: Vec<Group>) -> Vec<Group> {
    let newer: rustc_hash::FxHashSet<_> =
        groups.iter().filter(|group| group.is_openapi3).map(|group| group.name.clone()).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    let is_wanted = |group: &Group| match &group.location {
        _ if !group.is_openapi3 && newer.contains(&group.name) => false,
        DocumentSource::Remote(urls) => {
            seen.insert((group.name.clone(), urls.clone(), group.headers.values().next().cloned()))
        }
        _ => true,
    };
    groups.into_iter().filter(is_wanted).collect()
}

pub fn names(groups: &[Group]) -> Vec<&str> {
    groups.iter().filter_map(|group| group.name.as_deref()).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// The name of the group that a pasted link points into, whether or not the site has it.
pub fn linked_name(groups: &[Group], address: &Address, route_has_group: bool) -> Option<String> {
    let by_route = groups.iter().find(|group| group.is_linked(&address.route));
    let by_route = by_route.filter(|_| route_has_group || address.route.contains("/tag/"));
    let unlisted = || {
        let first = address.route.split('/').next().filter(|_| route_has_group)?;
        let is_other = ["", "home", "plus"].contains(&first)
            || first.ends_with("$omd")
            || address.route == "group/home"
            || OTHER_ROUTES.iter().any(|other| other.trim_end_matches('/') == first);
        (!is_other).then(|| first.to_owned())
    };
    address.query("urls.primaryName").or_else(|| by_route?.name.clone()).or_else(unlisted)
}

pub fn choose<'g>(groups: &'g [Group], wanted: Option<&str>) -> Result<&'g Group> {
    let is_wanted = |group: &&Group| wanted.is_none() || group.name.is_none() || group.name.as_deref() == wanted;
    let names = names(groups);
    let mut matching: Vec<_> = groups.iter().filter(is_wanted).collect();
    if matching.is_empty()
        && let Some(typed) = wanted
    {
        let typed = unescaped(typed.trim());
        matching.extend(groups.iter().filter(|group| group.name.as_ref().is_some_and(|name| name.trim() == typed)));
    }
    let listed = some_of(&names, 30);
    let (code, message) = match (matching.as_slice(), wanted) {
        ([group], _) => return Ok(group),
        ([], Some(name)) => (Code::GroupNotFound, format!("There is no group \"{name}\". The groups are: {listed}.")),
        (_, None) if names.len() > 1 => {
            let error = Error::new(
                Code::GroupRequired,
                Stage::DiscoverSpec,
                format!("These docs have several groups: {listed}."),
            );
            let error = error.advise(
                "Pass one as group. Lists and searches also take \"*\", for all.",
                "Pass one as --group. Lists and searches also take '*', for all.",
            );
            return Err(error.detail("groups", names));
        }
        _ => (
            Code::GroupAmbiguous,
            "Several documents share this group's name. Give the address of the one you mean.".into(),
        ),
    };
    Err(Error::new(code, Stage::DiscoverSpec, message).detail("groups", names))
}
