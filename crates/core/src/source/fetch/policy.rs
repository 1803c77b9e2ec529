//! What may be fetched, within which limits, and with whose credentials.

use crate::error::{Code, Error, Result, Stage};
use crate::model::redact::redact;
use crate::settings;
use crate::source::address::is_http;
use base64::prelude::{BASE64_STANDARD, Engine};
use http::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;
use url::{Host, Url};

pub const MAX_DOCUMENT_BYTES: usize = 20 << 20;
/// What stands for saved documents in the allow-list.
const FILES: &str = "file://";

/// What a JavaScript caller may set. What is left out comes from the environment or from the defaults.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HttpOptions {
    pub timeout_ms: Option<u32>,
    pub max_response_bytes: Option<usize>,
    pub max_redirects: Option<usize>,
    pub allowed_origins: Option<Vec<String>>,
    pub auth: Option<Value>,
    pub proxy: Option<String>,
}

#[derive(Debug)]
pub struct Policy {
    pub timeout: Duration,
    pub max_bytes: usize,
    pub max_redirects: usize,
    pub proxy: Option<reqwest::Proxy>,
    pub proxy_is_secure: bool,
    /// Empty when every origin is allowed.
    allowed: Vec<String>,
    credentials: BTreeMap<String, HeaderMap>,
}

impl Policy {
    pub fn new(options: HttpOptions) -> Result<Self> {
        let auth = options.auth.or_else(|| settings::read(settings::AUTH).map(|text| text.parse().unwrap_or_default()));
        let proxy = options.proxy.or_else(|| settings::read(settings::PROXY));
        let setting = |name| settings::number(name, 1).map_err(Error::argument);
        let timeout_ms = setting(settings::TIMEOUT_MS)?.map(|ms| u32::try_from(ms).unwrap_or(u32::MAX));
        Ok(Self {
            timeout: Duration::from_millis(options.timeout_ms.or(timeout_ms).map_or(10_000, u64::from)),
            max_bytes: options
                .max_response_bytes
                .or(setting(settings::MAX_DOCUMENT_BYTES)?)
                .unwrap_or(MAX_DOCUMENT_BYTES),
            max_redirects: options.max_redirects.unwrap_or(3),
            proxy: proxy.as_deref().map(read_proxy).transpose()?,
            proxy_is_secure: proxy.is_some_and(|proxy| proxy.starts_with("https:")),
            allowed: match options.allowed_origins {
                Some(origins) => normalize_origins(&origins)?,
                None => read_origins(&settings::read(settings::ALLOWED_ORIGINS).unwrap_or_default())?,
            },
            credentials: auth.map(read_credentials).transpose()?.unwrap_or_default(),
        })
    }

    /// With an allow-list, every request goes to a listed origin, which may then be link-local.
    pub fn allows_link_local(&self) -> bool {
        !self.allowed.is_empty()
    }

    pub fn admit(&self, url: &Url) -> Result<()> {
        let origin = origin(url);
        if self.allowed.contains(&origin) {
            return Ok(());
        }
        if !self.allowed.is_empty() {
            let message = format!("{origin} is not in {}. Add it there to read it.", settings::ALLOWED_ORIGINS);
            return Err(Error::new(Code::OriginNotAllowed, Stage::ValidateUrl, message));
        }
        match url.host() {
            Some(Host::Ipv4(ip)) if is_link_local(ip.into()) => Err(link_local_refusal(&origin)),
            Some(Host::Ipv6(ip)) if is_link_local(ip.into()) => Err(link_local_refusal(&origin)),
            _ => Ok(()),
        }
    }

    pub fn credentials(&self, url: &Url) -> Option<&HeaderMap> {
        self.credentials.get(&origin(url))
    }
}

pub fn origin(url: &Url) -> String {
    if url.scheme() == "file" { FILES.into() } else { url.origin().ascii_serialization() }
}

/// Cloud metadata services live on these addresses.
pub fn is_link_local(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}

pub fn link_local_refusal(host: &str) -> Error {
    let message = format!("{host} is a link-local address. To read it, list it in {}.", settings::ALLOWED_ORIGINS);
    Error::new(Code::OriginNotAllowed, Stage::ValidateUrl, message)
}

/// A comma-separated list of origins.
pub fn read_origins(text: &str) -> Result<Vec<String>> {
    normalize_origins(&text.split(',').filter(|entry| !entry.trim().is_empty()).collect::<Vec<_>>())
}

pub fn normalize_origins<T: AsRef<str>>(entries: &[T]) -> Result<Vec<String>> {
    let origins = entries.iter().map(|entry| match entry.as_ref().trim() {
        FILES => Ok(FILES.into()),
        entry => exact_origin(entry, settings::ALLOWED_ORIGINS),
    });
    Ok(origins.collect::<Result<indexmap::IndexSet<_>>>()?.into_iter().collect())
}

fn exact_origin(entry: &str, setting: &str) -> Result<String> {
    let is_bare = |url: &Url| is_http(url) && url.as_str() == format!("{}/", origin(url)) && !entry.contains('*');
    Url::parse(entry.trim()).ok().filter(is_bare).map(|url| origin(&url)).ok_or_else(|| {
        let message = format!(
            "{setting} holds \"{}\", which is not an origin. Write scheme, host and port alone: http://10.0.0.5:8080.",
            redact(entry.trim())
        );
        Error::new(Code::InvalidUrl, Stage::ValidateUrl, message)
    })
}

fn read_proxy(text: &str) -> Result<reqwest::Proxy> {
    let usable = !text.contains("://") || Url::parse(text).is_ok_and(|url| is_http(&url));
    reqwest::Proxy::all(text).ok().filter(|_| usable).ok_or_else(|| {
        Error::argument(format!("{} must be an HTTP proxy's URL, such as http://127.0.0.1:7890.", settings::PROXY))
    })
}

/// Errors here never quote the setting: it is full of secrets.
fn read_credentials(auth: Value) -> Result<BTreeMap<String, HeaderMap>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Login {
        basic: Option<String>,
        #[serde(default)]
        headers: BTreeMap<String, String>,
    }
    let malformed = |cause: &str| {
        let shape = r#"{"<origin>": {"basic": "user:password", "headers": {"<name>": "<value>"}}}"#;
        Error::argument(format!("{} {cause}. It must be JSON of the form {shape}.", settings::AUTH))
    };
    let logins: BTreeMap<String, Login> = serde_json::from_value(auth).map_err(|_| malformed("cannot be read"))?;
    let mut credentials = BTreeMap::new();
    for (site, login) in logins {
        let basic =
            login.basic.map(|pair| (AUTHORIZATION.to_string(), format!("Basic {}", BASE64_STANDARD.encode(pair))));
        let mut headers = HeaderMap::new();
        for (name, value) in basic.into_iter().chain(login.headers) {
            let (Ok(name), Ok(mut value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) else {
                return Err(malformed("has a header that HTTP does not allow"));
            };
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        credentials.insert(exact_origin(&site, settings::AUTH)?, headers);
    }
    Ok(credentials)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(allowed: &[&str], url: &str) -> bool {
        let allowed_origins = Some(allowed.iter().map(|origin| origin.to_string()).collect());
        let policy = Policy::new(HttpOptions { allowed_origins, ..HttpOptions::default() }).unwrap();
        policy.admit(&url.parse().unwrap()).is_ok()
    }

    #[test]
    fn link_local_addresses_need_listing() {
        for url in ["http://169.254.1.2/", "http://[fe80::1]/", "http://[::ffff:169.254.1.2]/", "http://0xa9fe0102/"] {
            assert!(!admits(&[], url), "{url}");
            assert!(admits(&[url], url), "{url}");
        }
        assert!(admits(&[], "http://10.0.0.5/") && admits(&[], "http://[::1]/"));
    }

    #[test]
    fn the_allow_list_is_exact() {
        assert!(admits(&["HTTP://Docs.example:80/"], "http://docs.example/a"));
        assert!(!admits(&["http://docs.example"], "https://docs.example/a"));
        assert!(!admits(&["http://docs.example"], "http://docs.example:81/a"));
        for entry in ["docs.example", "http://docs.example/a", "http://*.example", "http://me@docs.example"] {
            assert!(read_origins(entry).is_err(), "{entry}");
        }
    }
}
