//! `GET` under the network rules. This is the only place in the crate that reads the network or a document file.

mod body;
mod cookies;
mod login;
mod policy;
mod queues;
mod tls;
mod transport;

pub use policy::{HttpOptions, MAX_DOCUMENT_BYTES, normalize_origins, read_origins};
pub use queues::DownloadSlot;
pub use transport::{CustomFetch, HttpRequest};

use crate::error::{Code, Error, Result, Stage};
use crate::model::redact::redact;
use crate::settings;
use crate::source::address::refuse_credentials;
use bytes::Bytes;
use cookies::Cookies;
use http::header::{ACCEPT, CACHE_CONTROL, CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION, RETRY_AFTER, VARY};
use policy::{Policy, origin};
use queues::DownloadQueues;
use std::borrow::Cow;
use std::sync::Arc;
use tokio::time::{Instant, timeout_at};
use transport::Transport;
use url::Url;

#[derive(Debug)]
pub struct HttpClient {
    policy: Policy,
    transport: Transport,
    queues: DownloadQueues,
    /// Is told of each request, as a line of text.
    trace: Option<fn(&str)>,
}

#[derive(Clone, Debug)]
pub struct Fetched {
    /// After redirects.
    pub url: Url,
    pub content_type: String,
    pub body: Bytes,
    pub fetched_at: String,
    /// The server says that a browser may get something else from this address.
    pub is_negotiated: bool,
}

impl Fetched {
    /// What was read just now, with no headers to go by.
    pub fn new(url: Url, body: Bytes) -> Self {
        Self { url, content_type: String::new(), body, fetched_at: now(), is_negotiated: false }
    }

    /// The body by its byte order mark, else its declared charset, else as UTF-8; and whether some bytes did not fit.
    pub fn text(&self) -> (Cow<'_, str>, bool) {
        let media_type = self.content_type.parse::<mime::Mime>().ok();
        let charset = media_type.as_ref().and_then(|media_type| media_type.get_param(mime::CHARSET));
        // A servlet writes this label on anything, UTF-8 included, unless it is told otherwise.
        let charset = charset.filter(|label| *label != "iso-8859-1");
        let encoding = charset.and_then(|label| encoding_rs::Encoding::for_label(label.as_str().as_bytes()));
        let (text, _, malformed) = encoding.unwrap_or(encoding_rs::UTF_8).decode(&self.body);
        (text, malformed)
    }
}

impl HttpClient {
    pub fn new(options: HttpOptions, custom: Option<CustomFetch>) -> Result<Self> {
        Ok(Self {
            policy: Policy::new(options)?,
            transport: Transport::new(custom),
            queues: DownloadQueues::default(),
            trace: None,
        })
    }

    pub fn traced(self, trace: fn(&str)) -> Self {
        Self { trace: Some(trace), ..self }
    }

    /// Whether the settings allow an address to be read.
    pub fn admit(&self, url: &Url) -> Result<()> {
        self.policy.admit(url)
    }

    pub fn visit(self: &Arc<Self>, entry: &Url, slot: DownloadSlot) -> Visit {
        Visit { client: self.clone(), entry: entry.clone(), slot, cookies: Arc::default() }
    }
}

/// The requests of one call. They all stay on the origin of its entry.
#[derive(Clone, Debug)]
pub struct Visit {
    client: Arc<HttpClient>,
    entry: Url,
    slot: DownloadSlot,
    cookies: Arc<Cookies>,
}

impl Visit {
    /// For a document that is read and dropped on its own, as each of all groups is.
    pub fn with_own_slot(&self) -> Self {
        Self { slot: DownloadSlot::default(), ..self.clone() }
    }

    pub fn is_file(&self) -> bool {
        self.entry.scheme() == "file"
    }

    pub async fn get_entry(&self, stage: Stage) -> Result<Fetched> {
        if self.is_file() {
            // Files take as much memory as downloads do, so they queue like those of one origin.
            self.slot.take(&self.client.queues, || "file".into()).await;
            return Ok(Fetched::new(self.entry.clone(), self.read_file(stage)?));
        }
        self.get(&self.entry, HeaderMap::new(), stage).await
    }

    pub async fn get(&self, url: &Url, mut headers: HeaderMap, stage: Stage) -> Result<Fetched> {
        let policy = &self.client.policy;
        if !self.is_local(url) {
            let message = format!(
                "The page names a document on another origin, {}, which is not followed. If you trust it, give that \
                 address as docsUrl.",
                redact(url.as_str())
            );
            return Err(Error::new(Code::DiscoveryFailed, Stage::DiscoverSpec, message));
        }
        policy.admit(url)?;
        // Without `*/*`, Django REST framework answers 406.
        headers.entry(ACCEPT).or_insert(HeaderValue::from_static("application/json, */*;q=0.8"));
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        headers.extend(policy.credentials(url).cloned().unwrap_or_default());

        let deadline = Instant::now() + policy.timeout;
        let mut url = url.clone();
        for _ in 0..=policy.max_redirects {
            refuse_credentials(&url, stage)?;
            url.set_fragment(None);
            let timeout = deadline.saturating_duration_since(Instant::now());
            self.cookies.add_to(&mut headers);
            let request =
                HttpRequest { url: url.clone(), headers: headers.clone(), timeout, max_bytes: policy.max_bytes };
            let response = timeout_at(deadline, self.client.transport.send(request, policy, stage)).await;
            let response = response.unwrap_or_else(|_| Err(self.timed_out(&url, stage)));
            self.trace(&url, || match &response {
                Ok(response) => format!("HTTP {}", response.status()),
                Err(error) => error.to_string(),
            });
            let response = response?;
            match self.redirect(&response, &url, stage)? {
                Some(next) => {
                    self.cookies.keep(response.headers());
                    url = next;
                }
                None => return self.read(response, url, deadline, stage).await,
            }
        }
        let limit = policy.max_redirects;
        let last = redact(url.as_str());
        let message = format!("The server redirected more than {limit} times, last to {last}. Give the final address.");
        Err(Error::new(Code::TooManyRedirects, stage, message))
    }

    /// Says what came of a request, if anyone listens. Credentials in the address are masked, and no header is shown.
    pub fn trace(&self, url: &Url, outcome: impl FnOnce() -> String) {
        if let Some(trace) = self.client.trace {
            trace(&crate::text::one_line(&format!("GET {}: {}", redact(url.as_str()), outcome())));
        }
    }

    pub fn is_local(&self, url: &Url) -> bool {
        url.origin() == self.entry.origin()
    }

    pub fn login_required(&self, evidence: &str, stage: Stage) -> Error {
        login::login_required(&self.entry, evidence, self.client.policy.credentials(&self.entry).is_some(), stage)
    }

    fn redirect(&self, response: &reqwest::Response, from: &Url, stage: Stage) -> Result<Option<Url>> {
        let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
        let Some(next) = location.and_then(|to| from.join(&String::from_utf8_lossy(to.as_bytes())).ok()) else {
            return Ok(None);
        };
        if login::is_login_address(&next) && !login::is_login_address(from) {
            return Err(
                self.login_required(&format!("it redirects to {}{}", origin(&next), redact(next.path())), stage)
            );
        }
        if !self.is_local(&next) {
            let message = format!(
                "The server redirects to another origin, {}, which is not followed. If you trust it, give that address.",
                redact(next.as_str())
            );
            return Err(Error::new(Code::CrossOriginRedirect, stage, message));
        }
        Ok(Some(next))
    }

    async fn read(&self, response: reqwest::Response, url: Url, deadline: Instant, stage: Stage) -> Result<Fetched> {
        self.require_success(&response, &url, stage)?;
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let content_type = header(CONTENT_TYPE).to_owned();
        let is_negotiated = header(VARY).split(',').any(|name| name.trim().eq_ignore_ascii_case("accept"));
        let body = self.read_body(response, &url, deadline, stage).await?;
        Ok(Fetched { content_type, is_negotiated, ..Fetched::new(url, body) })
    }

    fn require_success(&self, response: &reqwest::Response, url: &Url, stage: Stage) -> Result<()> {
        let status = response.status();
        if status.is_success() {
            return Ok(());
        }
        let answer = format!("{} answered HTTP {status}", redact(url.as_str()));
        let failed = |advice: &str| Error::new(Code::HttpError, stage, format!("{answer}. {advice}"));
        let error = match status.as_u16() {
            401 => self.login_required(&answer, stage),
            403 => failed(&format!("If the docs need a login, set {}.", settings::AUTH)),
            407 => failed(&format!("Put the proxy's user and password in {}.", settings::PROXY)),
            429 => {
                let seconds =
                    response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse::<u32>().ok());
                let pause = seconds.map_or("a while".into(), |seconds| format!("{seconds} s"));
                failed(&format!("The server limits the rate of requests: wait {pause}, then try again."))
            }
            500.. => failed("The server is failing or still starting: try again."),
            _ => failed("Check that the address opens in a browser."),
        };
        Err(error.detail("status", status.as_u16()))
    }

    fn timed_out(&self, url: &Url, stage: Stage) -> Error {
        let message = format!(
            "{} did not finish answering within {:?}. Check the server and the VPN, or raise {}.",
            redact(url.as_str()),
            self.client.policy.timeout,
            settings::TIMEOUT_MS
        );
        Error::new(Code::RequestTimeout, stage, message)
    }

    fn too_large(&self, url: &Url, stage: Stage) -> Error {
        let limit = match self.client.policy.max_bytes {
            MAX_DOCUMENT_BYTES => "20 MiB".to_owned(),
            bytes => format!("{bytes} bytes"),
        };
        let message = format!(
            "{} is larger than the limit of {limit}. Split the API into groups, or raise {}.",
            redact(url.as_str()),
            settings::MAX_DOCUMENT_BYTES
        );
        Error::new(Code::ResponseTooLarge, stage, message)
    }
}

/// The time, as results give it.
pub fn now() -> String {
    humantime::format_rfc3339_millis(std::time::SystemTime::now()).to_string()
}
