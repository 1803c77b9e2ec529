//! Keeps hosts and credentials out of a folder that will be committed. A document's prose often quotes them.

use crate::model::redact::MASK;
use crate::model::{Document, Origin, split_origin};
use std::borrow::Cow;
use std::collections::BTreeSet;

const MAX_HOSTS: usize = 16;
/// How every JSON Web Token starts.
const TOKEN_START: &str = "eyJ";

/// The hosts of the docs and of the API, each with its port.
#[derive(Debug)]
pub struct Scrubber(Vec<String>);

impl Scrubber {
    pub fn new(document: &Document, origin: &Origin) -> Self {
        let addresses = document.servers(None).into_iter().chain(origin.url.iter().map(ToString::to_string));
        let host = |address: String| split_origin(&address).0.rsplit(['/', '@']).next().unwrap_or_default().to_owned();
        let hosts: BTreeSet<_> =
            addresses.map(host).filter(|host| host.len() > 3 && host.contains(['.', ':'])).collect();
        Self(hosts.into_iter().rev().take(MAX_HOSTS).collect())
    }

    fn is_clean(&self, text: &str) -> bool {
        let has = |mark: &str| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
        !(has(TOKEN_START) || has("@") && has("://") || self.0.iter().any(|host| has(host)))
    }

    pub fn prose<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.is_clean(text) {
            return text.into();
        }
        let mut scrubbed: String = text
            .split_inclusive(|c: char| !c.is_ascii_graphic() || "\"'`<>()[]".contains(c))
            .map(without_credentials)
            .collect();
        for host in &self.0 {
            scrubbed = scrubbed.replace(host, "{host}");
        }
        scrubbed.into()
    }

    /// Only comments change: a literal that holds a host is a value which the server wants.
    pub fn code(&self, code: String) -> String {
        if self.is_clean(&code) {
            return code;
        }
        let is_comment = |line: &str| line.trim_start().starts_with(['*', '/']);
        code.split_inclusive('\n').map(|line| if is_comment(line) { self.prose(line) } else { line.into() }).collect()
    }
}

fn without_credentials(word: &str) -> Cow<'_, str> {
    if let Some((scheme, rest)) = word.split_once("://")
        && let Some((_, host)) = rest.split_once('@').filter(|(user, _)| !user.contains('/'))
    {
        return format!("{scheme}://{host}").into();
    }
    let Some((before, token)) = word.split_once(TOKEN_START) else { return word.into() };
    let after = token.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "._-".contains(c));
    // The space keeps the mask from closing a comment.
    if token.len() - after.len() < 16 { word.into() } else { format!("{before}{MASK} {after}").into() }
}
