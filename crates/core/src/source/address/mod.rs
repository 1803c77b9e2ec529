//! The address that the user pasted, checked and split into what is sent and what is only a hint.

mod pasted;

use crate::error::{Code, Error, Result, Stage};
use crate::model::redact::redact;
use crate::text::percent_decode;
use url::Url;

const MAX_LENGTH: usize = 8192;

#[derive(Clone, Debug)]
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
        let text = &pasted::url_in(pasted);
        let url = with_implied_http(text).or_else(|| Url::parse(text).ok()).filter(is_http).ok_or_else(|| {
            invalid("This is not an http:// or https:// URL. Copy the docs page's whole address from the browser.")
        })?;
        refuse_credentials(&url, Stage::ValidateUrl)?;
        Ok(Self::split(url))
    }

    /// A URL or a file on disk, which only the terminal commands accept.
    pub fn parse_or_file(pasted: &str) -> Result<Self> {
        let text = pasted::unquoted(pasted);
        let parsed = Self::parse(pasted);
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
        let text = pasted::unquoted(pasted);
        let as_url = Url::parse(text).ok().filter(|url| url.scheme() == "file");
        let Some(url) = as_url.or_else(|| Url::from_file_path(text).ok()) else { return Self::parse(pasted) };
        let name = url.path().to_ascii_lowercase();
        let is_document = [".json", ".yaml", ".yml"].iter().any(|extension| name.ends_with(extension));
        // A host makes it a network share, and a pipe or a device could be read for ever.
        let is_special = || url.to_file_path().is_ok_and(|path| path.exists() && !path.is_file());
        if !is_document || url.host().is_some() || is_special() {
            let message = "A saved document must be a .json, .yaml or .yml file on this machine.";
            return Err(Error::new(Code::InvalidUrl, Stage::ValidateUrl, message));
        }
        Ok(Self::split(url))
    }

    pub fn query(&self, name: &str) -> Option<String> {
        self.url.query_pairs().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.into())
    }

    fn split(mut url: Url) -> Self {
        // A route may have a query of its own, and a login may have left its token in the fragment.
        let fragment = url.fragment().unwrap_or_default().split('?').next().unwrap_or_default();
        let route = percent_decode(fragment).trim_start_matches(['!', '/']).to_owned();
        let route = if route.contains('=') && redact(&route) != route { String::new() } else { route };
        url.set_fragment(None);
        Self { url, route }
    }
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
        for pasted in [
            "http://localhost:81/doc.html#/a%20b/c",
            " <localhost:81/doc.html#!/a b/c>\n",
            "http://localhost:81/doc.html#/a%20b/c?x=1",
            "http://localhost:81/doc.html#/a%20b/c。",
            "（http://localhost:81/doc.html#/a%20b/c）。",
            "[http://localhost:81/doc.html#/a%20b/c]",
            "[the docs](http://localhost:81/doc.html#/a%20b/c).",
            "http：／／localhost：81／doc．html＃／a b／c",
        ] {
            let address = Address::parse(pasted).unwrap();
            assert_eq!((address.url.as_str(), address.route.as_str()), ("http://localhost:81/doc.html", "a b/c"));
        }
    }

    #[test]
    fn keeps_the_marks_of_a_name_and_drops_tokens() {
        let route = |fragment| Address::parse(&format!("http://h/doc.html#{fragment}")).unwrap().route;
        assert_eq!(route("/a/用户：（后台）"), "a/用户：（后台）");
        assert_eq!([route("/home?token=s"), route("access_token=s&state=1")], ["home", ""]);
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
