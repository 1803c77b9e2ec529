//! How an operation is reached: its servers, its full path and its credentials.

use super::{Document, Entry};
use crate::address::redact;
use crate::syntax::Node;
use serde::Serialize;
use serde_with::skip_serializing_none;

/// One credential that a request carries.
#[skip_serializing_none]
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SecurityScheme {
    /// The scheme's name in the document.
    pub name: String,
    /// `apiKey`, `http`, `oauth2`, `openIdConnect` or `mutualTLS`; `unknown` if the document does not define it.
    pub r#type: String,
    /// `header`, `query` or `cookie`.
    pub location: Option<String>,
    /// The name of that header, query parameter or cookie.
    pub parameter: Option<String>,
    /// The word before the credential, such as `Bearer`.
    pub scheme: Option<String>,
    pub scopes: Option<Vec<String>>,
    pub description: Option<String>,
}

impl<'a> Document<'a> {
    /// The base URLs in effect, with their variables filled in.
    pub fn servers(&self, entry: &Entry<'a>) -> Vec<String> {
        if !self.is_swagger2() {
            let declared = [entry.node, entry.item, self.root]
                .into_iter()
                .find_map(|at| at.get("servers").filter(|list| !list.is_empty()));
            return declared.into_iter().flat_map(Node::items).filter_map(|server| self.server_url(server)).collect();
        }
        let base = as_base(self.root.text("basePath"));
        let host = redact(self.root.text("host").trim().trim_end_matches('/'));
        if host.is_empty() || host.contains("://") {
            return Vec::from_iter(Some(host + &base).filter(|url| !url.is_empty()));
        }
        let mut schemes: Vec<_> =
            entry.node.get("schemes").or(self.root.get("schemes")).into_iter().flat_map(Node::strings).collect();
        if schemes.is_empty() {
            schemes.push(self.origin.url.map(url::Url::scheme).filter(|scheme| *scheme == "https").unwrap_or("http"));
        }
        schemes.iter().map(|scheme| format!("{scheme}://{host}{base}")).collect()
    }

    fn server_url(&self, server: Node<'a>) -> Option<String> {
        let mut url = server.get("url").unwrap_or(server).str()?.trim().to_owned();
        for (name, variable) in server.map("variables").into_iter().take(32) {
            if let Some(default) = variable.get("default").and_then(Node::scalar).filter(|_| url.len() < 4096) {
                url = url.replacen(&format!("{{{name}}}"), &default, 8);
            }
        }
        // `v1` and `../api` are relative to the document; `api.example.com/v1` has only lost its scheme.
        let first = url.split('/').next().unwrap_or_default();
        let is_relative = !first.is_empty() && (first.starts_with('.') || !first.contains(['.', ':', '{']));
        let resolved = self
            .origin
            .url
            .filter(|own| is_relative && crate::address::is_http(own))
            .and_then(|own| own.join(&url).ok());
        Some(redact(resolved.as_ref().map_or(&url, |url| url.as_str())))
    }

    /// What may stand before an operation's path in a request. The first is the one in effect.
    pub fn base_paths(&self, entry: &Entry<'a>) -> Vec<String> {
        let mut bases: Vec<_> = self.servers(entry).iter().map(|server| as_base(path_of(server))).collect();
        let base_path = as_base(self.root.text("basePath"));
        let gateway = as_base(self.origin.gateway_prefix);
        if !gateway.is_empty() {
            // As Knife4j shows it. A service that knows of its gateway has the prefix already.
            let is_included = [base_path.as_str(), entry.path]
                .iter()
                .any(|path| format!("{path}/").starts_with(&format!("{gateway}/")));
            bases.insert(0, if is_included { base_path.clone() } else { gateway + &base_path });
        }
        bases.extend([base_path, as_base(self.origin.page_prefix)]);
        bases.dedup();
        bases
    }

    pub fn request_path(&self, entry: &Entry<'a>) -> String {
        let base = self.base_paths(entry).swap_remove(0);
        [base.as_str(), if entry.path.starts_with('/') { "" } else { "/" }, entry.path].concat()
    }

    /// Alternatives, each a list of credentials that go together. `None` when the document does not say.
    pub(super) fn security(&self, entry: &Entry<'a>, warnings: &mut Vec<String>) -> Option<Vec<Vec<SecurityScheme>>> {
        let requirements = entry.node.get("security").or(self.root.get("security"))?;
        if !requirements.is_array() {
            warnings.push("\"security\" is malformed and was skipped.".into());
            return None;
        }
        let defined = self
            .root
            .get("components")
            .and_then(|all| all.get("securitySchemes"))
            .or(self.root.get("securityDefinitions"));
        let mut describe = |(name, scopes): (&str, Node<'a>)| {
            let scheme = defined.and_then(|all| all.get(name)).and_then(|scheme| self.references.follow(scheme).ok());
            if scheme.is_none() {
                warnings.push(format!("The security scheme \"{name}\" is required but not defined."));
            }
            security_scheme(name, scheme, scopes)
        };
        Some(requirements.items().map(|together| together.members().into_iter().map(&mut describe).collect()).collect())
    }
}

fn security_scheme(name: &str, definition: Option<Node>, scopes: Node) -> SecurityScheme {
    let text = |key| definition.map(|definition| definition.text(key)).filter(|text| !text.is_empty());
    let in_authorization = |scheme: &str| {
        let mut letters = scheme.chars();
        let capitalised = letters.next().map(|first| first.to_uppercase().chain(letters).collect());
        (Some("header"), Some("Authorization"), capitalised)
    };
    let kind = text("type").unwrap_or("unknown");
    let (location, parameter, scheme) = match kind.to_ascii_lowercase().as_str() {
        "basic" => in_authorization("basic"),
        "http" => in_authorization(text("scheme").unwrap_or_default()),
        "oauth2" | "openidconnect" => in_authorization("bearer"),
        _ => (text("in"), text("name"), None),
    };
    SecurityScheme {
        name: name.into(),
        r#type: if kind == "basic" { "http" } else { kind }.into(),
        location: location.map(Into::into),
        parameter: parameter.map(Into::into),
        scheme,
        scopes: (!scopes.is_empty()).then(|| scopes.strings().map(Into::into).collect()),
        description: text("description").map(Into::into),
    }
}

/// Not by a URL parser: a server may lack its scheme, or hold a variable that has no default.
fn path_of(server: &str) -> &str {
    let server = server.split(['?', '#']).next().unwrap_or_default();
    let has_host =
        server.split('/').next().is_some_and(|first| !first.starts_with('.') && first.contains(['.', ':', '{']));
    match server.split_once("//").map(|(_, rest)| rest).or(has_host.then_some(server)) {
        Some(rest) => rest.find('/').map_or("", |start| &rest[start..]),
        None => server.trim_start_matches('.'),
    }
}

/// A base path with one slash before each segment and none after the last. The root is `""`.
fn as_base(path: &str) -> String {
    path.trim().split('/').filter(|segment| !segment.is_empty()).flat_map(|segment| ["/", segment]).collect()
}
