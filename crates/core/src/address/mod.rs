//! Step 1: the address that the user pasted, checked and split into what is sent and what is only a hint.

mod redact;

pub use redact::redact;

use crate::error::{Code, Error, Result, Stage};
use crate::text::percent_decode;
use url::Url;

const MAX_LENGTH: usize = 8192;

#[derive(Clone)]
pub struct Address {
    /// What is requested: there is no fragment.
    pub url: Url,
    /// The decoded route inside the docs UI, without its leading `#`, `!` and `/`. Never sent and never trusted.
    pub route: String,
}

impl Address {
    pub fn parse(pasted: &str) -> Result<Self> {
        let invalid = |message: &str| Error::new(Code::InvalidUrl, Stage::ValidateUrl, message);
        if pasted.len() > MAX_LENGTH {
            return Err(invalid(&format!("The URL is longer than {MAX_LENGTH} bytes.")));
        }
        let text = unwrapped(pasted);
        let url = with_implied_http(text).or_else(|| Url::parse(text).ok()).filter(is_http).ok_or_else(|| {
            invalid("This is not an http:// or https:// URL. Copy the docs page's whole address from the browser.")
        })?;
        refuse_credentials(&url, Stage::ValidateUrl)?;
        Ok(Self::split(url))
    }

    /// A URL or a file on disk, which only the terminal commands accept.
    pub fn parse_or_file(pasted: &str) -> Result<Self> {
        let (text, parsed) = (unwrapped(pasted), Self::parse(pasted));
        let as_url = Url::parse(text).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        let path = as_url.or_else(|| std::path::absolute(text).ok()).filter(|path| path.exists());
        match path.and_then(|path| Url::from_file_path(path).ok()) {
            Some(url) => Ok(Self { url, route: String::new() }),
            None if parsed.is_ok() || text.contains("://") && !text.starts_with("file:") => parsed,
            None => {
                let message = format!("{} is neither a file nor an http:// or https:// URL.", redact(text));
                Err(Error::new(Code::InvalidUrl, Stage::ValidateUrl, message))
            }
        }
    }

    /// A URL, or a saved document by its absolute path, which a server on stdio accepts.
    pub fn parse_or_saved(pasted: &str) -> Result<Self> {
        let text = unwrapped(pasted);
        let as_url = Url::parse(text).ok().filter(|url| url.scheme() == "file");
        let Some(url) = as_url.or_else(|| Url::from_file_path(text).ok()) else { return Self::parse(pasted) };
        let name = url.path().to_ascii_lowercase();
        // A host makes it a network share.
        if url.host().is_some() || ![".json", ".yaml", ".yml"].iter().any(|extension| name.ends_with(extension)) {
            let message = "A saved document must be a .json, .yaml or .yml file on this machine.";
            return Err(Error::new(Code::InvalidUrl, Stage::ValidateUrl, message));
        }
        Ok(Self::split(url))
    }

    pub fn query(&self, name: &str) -> Option<String> {
        self.url.query_pairs().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.into())
    }

    fn split(mut url: Url) -> Self {
        let route = percent_decode(url.fragment().unwrap_or_default()).trim_start_matches(['!', '/']).to_owned();
        url.set_fragment(None);
        Self { url, route }
    }
}

/// The origin and the rest of a server's or a request's address. Not by a URL parser: the address may lack its scheme,
/// or hold a variable that has no default.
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

pub fn is_http(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

pub fn refuse_credentials(url: &Url, stage: Stage) -> Result<()> {
    if url.username().is_empty() && url.password().is_none() {
        return Ok(());
    }
    let message = format!("A URL may not hold a user name or password. Put them in {}.", crate::settings::AUTH);
    Err(Error::new(Code::AuthenticatedUrlUnsupported, stage, message))
}

/// Drops the spaces, quotes and brackets that come along when an address is copied from a chat or a shell.
fn unwrapped(pasted: &str) -> &str {
    pasted.trim_matches(|c: char| c.is_whitespace() || "\"'`<>“”\u{200b}\u{feff}".contains(c))
}

/// `localhost:8080/doc.html` as people type it. A bare host name could as well mean HTTPS, so it is not completed.
fn with_implied_http(text: &str) -> Option<Url> {
    let url = Url::parse(&format!("http://{text}")).ok()?;
    let host = url.host_str()?;
    let is_local = host == "localhost" || url.domain().is_none();
    (text.starts_with(host) && (is_local || url.port().is_some_and(|port| port % 1000 != 443))).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_addresses_as_people_paste_them() {
        for pasted in ["http://localhost:81/doc.html#/a%20b/c", " <localhost:81/doc.html#!/a b/c>\n"] {
            let address = Address::parse(pasted).unwrap();
            assert_eq!((address.url.as_str(), address.route.as_str()), ("http://localhost:81/doc.html", "a b/c"));
        }
    }

    #[test]
    fn refuses_what_is_ambiguous_or_unsafe() {
        let code = |pasted| Address::parse(pasted).err().map(|error| error.code);
        for pasted in ["", "42", "docs.example/doc.html", "docs.example:8443", "ftp://h/a", "file:///etc/hosts"] {
            assert_eq!(code(pasted), Some(Code::InvalidUrl), "{pasted}");
        }
        assert_eq!(code("http://me:pw@h/"), Some(Code::AuthenticatedUrlUnsupported));
    }
}
