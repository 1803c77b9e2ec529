//! Where an operation is served, and what stands before its path. Prefixes are decided once for a whole document.

use super::{Document, Entry, Event, Template};

use crate::redact::redact;

use crate::syntax::Node;

/// Springfox 2.10 writes the context path into `basePath` and into every path. Knife4j leaves `basePath` out when at
/// least this share of the paths, in percent, start with it.
const DOUBLED_PERCENT: usize = 60;

pub(super) fn base_path_in_effect(root: Node) -> String {
    let base = as_base(root.text("basePath"));
    let Some(paths) = root.get("paths").filter(|paths| !base.is_empty() && !paths.is_empty()) else { return base };
    let holding = paths.entries().filter(|(path, _)| starts_with_segments(path, &base)).count();
    if holding * 100 >= paths.len() * DOUBLED_PERCENT { String::new() } else { base }
}

impl<'a> Document<'a> {
    /// The base URLs of an operation, or of the whole document, with their variables filled in.
    pub fn servers(&self, entry: Option<&Entry<'a>>) -> Vec<String> {
        if entry.is_some_and(|entry| entry.event.is_some()) {
            return Vec::new();
        }
        let (gateway, _) = split_origin(&self.origin.gateway_prefix);
        if !gateway.is_empty() {
            return vec![redact(gateway) + &self.gateway_base().unwrap_or_default()];
        }
        let own = entry.into_iter().flat_map(|entry| [entry.node, entry.item]);
        let declared = |key| own.clone().chain([self.root]).find_map(|at| at.get(key).filter(|list| !list.is_empty()));
        if !self.is_swagger2() {
            let servers = declared("servers").into_iter().flat_map(Node::items);
            return servers.filter_map(|server| self.server_url(server, None)).collect();
        }
        let host = redact(self.root.text("host").trim().trim_end_matches('/'));
        if host.is_empty() || host.contains("://") {
            return Vec::from_iter(Some(host + &self.base_path).filter(|url| !url.is_empty()));
        }
        let mut schemes: Vec<_> = declared("schemes").into_iter().flat_map(Node::strings).collect();
        if schemes.is_empty() {
            schemes.push(
                self.origin.url.as_ref().map(url::Url::scheme).filter(|scheme| *scheme == "https").unwrap_or("http"),
            );
        }
        schemes.iter().map(|scheme| format!("{scheme}://{host}{}", self.base_path)).collect()
    }

    /// What may stand before a path in a request. The first is the one in effect.
    pub fn base_paths(&self, entry: Option<&Entry<'a>>) -> Vec<String> {
        let mut bases = Vec::from_iter(self.gateway_base());
        bases.extend(self.servers(entry).iter().map(|server| path_of(server)));
        bases.extend(self.other_variable_values());
        bases.push(self.base_path.clone());
        // A proxy in front of the page is in front of the API too.
        let page = as_base(&self.origin.page_prefix);
        bases.extend([format!("{page}{}", bases[0]), page]);
        bases.dedup();
        bases
    }

    /// What stands before the paths of the document, unless an operation has servers of its own.
    pub fn base_path(&self) -> String {
        self.base_paths(None).swap_remove(0)
    }

    /// The page's directory, if no request path holds it. It is then most likely a proxy's prefix.
    pub fn proxy_prefix(&self) -> Option<String> {
        let page = as_base(&self.origin.page_prefix);
        let is_held =
            self.operations().next().is_some_and(|first| starts_with_segments(&self.request_path(first), &page));
        (!page.is_empty() && !is_held).then_some(page)
    }

    /// For a callback, the expression that gives its address.
    pub fn request_path(&self, entry: &Entry<'a>) -> String {
        match entry.event {
            None => self.base_paths(Some(entry)).swap_remove(0) + &Template::parse(entry.path).plain(),
            Some(Event::Webhook) => entry.path.into(),
            Some(Event::Callback { url, .. }) => redact(url),
        }
    }

    /// As Knife4j shows it. A service that is told of its gateway has written the prefix into `basePath` already.
    fn gateway_base(&self) -> Option<String> {
        let gateway = path_of(&self.origin.gateway_prefix);
        if gateway.is_empty() {
            return None;
        }
        let is_included = starts_with_segments(&format!("{}/", self.base_path), &gateway);
        Some(if is_included { self.base_path.clone() } else { gateway + &self.base_path })
    }

    /// The base paths under the values that a server's variable lists beside its default, one variable at a time.
    fn other_variable_values(&self) -> Vec<String> {
        let mut bases = Vec::new();
        for server in self.root.list("servers").take(8) {
            for (name, variable) in server.map("variables").into_iter().take(8) {
                let values = variable.list("enum").filter_map(Node::scalar).take(16);
                bases.extend(
                    values.filter_map(|value| self.server_url(server, Some((name, &value)))).map(|url| path_of(&url)),
                );
            }
        }
        bases
    }

    /// `chosen` is a variable's value in the place of its default.
    fn server_url(&self, server: Node<'a>, chosen: Option<(&str, &str)>) -> Option<String> {
        let mut url = server.get("url").unwrap_or(server).str()?.trim().to_owned();
        if let Some((name, value)) = chosen {
            url = url.replacen(&format!("{{{name}}}"), value, 8);
        }
        for (name, variable) in server.map("variables").into_iter().take(32) {
            if let Some(default) = variable.get("default").and_then(Node::scalar).filter(|_| url.len() < 4096) {
                url = url.replacen(&format!("{{{name}}}"), &default, 8);
            }
        }
        // `v1` and `../api` are relative to the document; `api.example.com/v1` has only lost its scheme.
        let is_relative = !url.is_empty() && !url.starts_with('/') && split_origin(&url).0.is_empty();
        let resolved = self
            .origin
            .url
            .as_ref()
            .filter(|own| is_relative && own.scheme().starts_with("http"))
            .and_then(|own| own.join(&url).ok());
        Some(redact(resolved.as_ref().map_or(&url, |url| url.as_str())))
    }
}

fn starts_with_segments(path: &str, base: &str) -> bool {
    path.strip_prefix(base).is_some_and(|rest| rest.starts_with('/'))
}

fn path_of(server: &str) -> String {
    let (_, rest) = split_origin(server);
    as_base(rest.split(['?', '#']).next().unwrap_or_default().trim_start_matches('.'))
}

/// A base path with one slash before each segment and none after the last. The root is `""`.
fn as_base(path: &str) -> String {
    path.trim().split('/').filter(|segment| !segment.is_empty()).flat_map(|segment| ["/", segment]).collect()
}

/// The origin and the rest of a server's or a request's address. A URL parser would not do: the address may lack its
/// scheme, as `api.example.com/v1` does, or hold a variable, as `https://{region}.example.com` does.
pub fn split_origin(address: &str) -> (&str, &str) {
    let first = address.split(['/', '?', '#']).next().unwrap_or_default();
    let is_host = first == "localhost" || !first.starts_with('.') && first.contains(['.', ':', '{']);
    let host = match address[first.len()..].strip_prefix("//") {
        Some(_) => first.len() + 2,
        None if is_host => 0,
        None => return ("", address),
    };
    address.split_at(address[host..].find(['/', '?', '#']).map_or(address.len(), |length| host + length))
}
