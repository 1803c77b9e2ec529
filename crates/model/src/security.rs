//! The credentials that a request carries, and where they come from.

use super::{Document, Entry};
use crate::redact::redact;
use crate::syntax::Node;
use crate::warning::{Kind, Warning};
use serde::Serialize;
use serde_with::skip_serializing_none;

/// References let a few bytes stand for many schemes.
const MAX_REQUIREMENTS: usize = 64;

/// One credential that a request carries.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "declarations", derive(ts_rs::TS), ts(optional_fields))]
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
    pub bearer_format: Option<String>,
    pub scopes: Option<Vec<String>>,
    pub description: Option<String>,
    /// Where a token comes from.
    pub flows: Option<Vec<OAuthFlow>>,
    pub open_id_connect_url: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "declarations", derive(ts_rs::TS), ts(optional_fields))]
pub struct OAuthFlow {
    /// By its OpenAPI 3 name, such as `password` or `authorizationCode`.
    pub grant: String,
    pub authorization_url: Option<String>,
    pub token_url: Option<String>,
    pub refresh_url: Option<String>,
}

impl<'a> Document<'a> {
    /// Every scheme that the document defines.
    pub fn security_schemes(&self) -> Vec<SecurityScheme> {
        let defined = self.scheme_definitions().map(Node::members).unwrap_or_default();
        let read = |(name, site)| SecurityScheme::new(name, self.references.follow(site).ok());
        defined.into_iter().take(MAX_REQUIREMENTS).map(read).collect()
    }

    /// Alternatives, each a list of credentials that go together. `None` when the document does not say.
    pub(super) fn security(&self, entry: &Entry<'a>, warnings: &mut Vec<Warning>) -> Option<Vec<Vec<SecurityScheme>>> {
        let inherited = || self.root.get("security").filter(|_| entry.event.is_none());
        let requirements = entry.node.get("security").or_else(inherited)?;
        if !requirements.is_array() {
            warnings.push(Kind::Malformed.at("\"security\""));
            return None;
        }
        let defined = self.scheme_definitions();
        let mut describe = |(name, scopes): (&str, Node<'a>)| {
            let definition = defined.and_then(|all| self.references.follow(all.get(name)?).ok());
            if definition.is_none() {
                warnings.push(Kind::UndefinedScheme.at(name));
            }
            let scopes = (!scopes.is_empty()).then(|| scopes.strings().map(Into::into).collect());
            SecurityScheme { scopes, ..SecurityScheme::new(name, definition) }
        };
        let together = |all: Node<'a>| all.members().into_iter().take(MAX_REQUIREMENTS).map(&mut describe).collect();
        Some(requirements.items().take(MAX_REQUIREMENTS).map(together).collect())
    }

    pub fn scheme_definitions(&self) -> Option<Node<'a>> {
        let components = self.root.get("components").and_then(|all| all.get("securitySchemes"));
        components.or(self.root.get("securityDefinitions"))
    }
}

impl SecurityScheme {
    /// Without `global`, which Springfox gives to every key.
    pub fn real_scopes(&self) -> impl Iterator<Item = &str> {
        self.scopes.iter().flatten().map(String::as_str).filter(|scope| *scope != "global")
    }

    fn new(name: &str, definition: Option<Node>) -> Self {
        let text = |key| definition.map(|definition| definition.text(key)).filter(|text| !text.is_empty());
        let kind = text("type").unwrap_or("unknown");
        let word = match kind.to_ascii_lowercase().as_str() {
            "basic" => Some("basic"),
            "http" => Some(text("scheme").unwrap_or_default()),
            "oauth2" | "openidconnect" => Some("bearer"),
            _ => None,
        };
        let flows = definition.map(OAuthFlow::all_in).filter(|flows| !flows.is_empty());
        Self {
            name: name.into(),
            r#type: if kind == "basic" { "http" } else { kind }.into(),
            location: word.map(|_| "header").or(text("in")).map(Into::into),
            parameter: word.map(|_| "Authorization").or(text("name")).map(Into::into),
            scheme: word.filter(|word| !word.is_empty()).map(super::names::pascal_case),
            bearer_format: text("bearerFormat").map(Into::into),
            scopes: None,
            description: text("description").map(Into::into),
            flows,
            open_id_connect_url: text("openIdConnectUrl").or(text("oauth2MetadataUrl")).map(redact),
        }
    }
}

impl OAuthFlow {
    fn all_in(definition: Node) -> Vec<Self> {
        let swagger2 = definition.get("flow").and_then(Node::str).map(|grant| match grant {
            "application" => ("clientCredentials", definition),
            "accessCode" => ("authorizationCode", definition),
            _ => (grant, definition),
        });
        let read = |(grant, flow): (&str, Node)| {
            let url = |key| flow.get(key).and_then(Node::str).map(redact);
            Self {
                grant: grant.into(),
                authorization_url: url("authorizationUrl").or(url("deviceAuthorizationUrl")),
                token_url: url("tokenUrl"),
                refresh_url: url("refreshUrl"),
            }
        };
        let flows = definition.map("flows").into_iter().filter(|(grant, _)| !grant.starts_with("x-"));
        flows.chain(swagger2).take(8).map(read).collect()
    }
}
