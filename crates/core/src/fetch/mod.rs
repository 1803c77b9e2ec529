//! Step 2: `GET` under the network rules. This is the only place in the crate that reads the network or a document file.

mod login;
mod policy;
mod transport;
mod turns;

pub use policy::{HttpOptions, MAX_DOCUMENT_BYTES, normalize_origins, read_origins};
pub use transport::{CustomFetch, Request};

use crate::address::{redact, refuse_credentials};
use crate::error::{Code, Error, Result, Stage};
use bytes::Bytes;
use http::header::{ACCEPT, CACHE_CONTROL, CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION};
use policy::{Policy, origin};
use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;
use tokio::sync::OnceCell;
use tokio::time::{Instant, timeout_at};
use transport::Transport;
use turns::{LARGE_BODY_BYTES, Turn, Turns};
use url::Url;

/// Past this, a body of unknown length gets all the room that it may need at once.
const DOUBLING_LIMIT_BYTES: usize = 3 << 20;

pub struct HttpClient {
    policy: Policy,
    transport: Transport,
    turns: Turns,
}

#[derive(Clone)]
pub struct Fetched {
    /// After redirects.
    pub url: Url,
    pub content_type: String,
    pub body: Bytes,
    pub fetched_at: String,
}

impl Fetched {
    /// The body by its byte order mark, else its declared charset, else as UTF-8; and whether some bytes did not fit.
    pub fn text(&self) -> (Cow<'_, str>, bool) {
        let media_type = self.content_type.parse::<mime::Mime>().ok();
        let charset = media_type.as_ref().and_then(|media_type| media_type.get_param(mime::CHARSET));
        let encoding = charset.and_then(|label| encoding_rs::Encoding::for_label(label.as_str().as_bytes()));
        let (text, _, malformed) = encoding.unwrap_or(encoding_rs::UTF_8).decode(&self.body);
        (text, malformed)
    }
}

impl HttpClient {
    pub fn new(options: HttpOptions, custom: Option<CustomFetch>) -> Result<Self> {
        Ok(Self { policy: Policy::new(options)?, transport: Transport::new(custom), turns: Turns::default() })
    }

    /// Whether the settings allow an address to be read.
    pub fn admit(&self, url: &Url) -> Result<()> {
        self.policy.admit(url)
    }

    pub fn visit(self: &Arc<Self>, entry: &Url) -> Visit {
        Visit { client: self.clone(), entry: entry.clone(), turn: OnceCell::new() }
    }
}

/// The requests of one call. They all stay on the origin of its entry.
pub struct Visit {
    client: Arc<HttpClient>,
    entry: Url,
    /// One for the whole call, so that its requests never wait for each other.
    turn: OnceCell<Turn>,
}

impl Visit {
    pub async fn get_entry(&self, stage: Stage) -> Result<Fetched> {
        match self.entry.scheme() {
            "file" => self.read_file(stage),
            _ => self.get(&self.entry, HeaderMap::new(), stage).await,
        }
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
        headers.insert(ACCEPT, HeaderValue::from_static("application/json, */*;q=0.8"));
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        headers.extend(policy.credentials(url).cloned().unwrap_or_default());

        let deadline = Instant::now() + policy.timeout;
        let mut url = url.clone();
        for _ in 0..=policy.max_redirects {
            refuse_credentials(&url, stage)?;
            url.set_fragment(None);
            let timeout = deadline.saturating_duration_since(Instant::now());
            let request = Request { url: url.clone(), headers: headers.clone(), timeout, max_bytes: policy.max_bytes };
            let response = timeout_at(deadline, self.client.transport.send(request, policy, stage)).await;
            let response = response.map_err(|_| self.timed_out(&url, stage))??;
            match self.redirect(&response, &url, stage)? {
                Some(next) => url = next,
                None => return self.read(response, url, deadline, stage).await,
            }
        }
        let (limit, last) = (policy.max_redirects, redact(url.as_str()));
        let message = format!("The server redirected more than {limit} times, last to {last}. Give the final address.");
        Err(Error::new(Code::TooManyRedirects, stage, message))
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

    async fn read(
        &self,
        mut response: reqwest::Response,
        url: Url,
        mut deadline: Instant,
        stage: Stage,
    ) -> Result<Fetched> {
        self.require_success(response.status(), &url, stage)?;
        let content_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let content_type = content_type.unwrap_or_default().to_owned();
        let declared = response.content_length().map_or(0, |length| usize::try_from(length).unwrap_or(usize::MAX));
        let mut body = Vec::new();
        loop {
            let expected = declared.max(body.len());
            if expected > self.client.policy.max_bytes {
                return Err(self.too_large(&url, stage));
            }
            if expected > LARGE_BODY_BYTES && !self.turn.initialized() {
                let queued = Instant::now();
                self.turn.get_or_init(|| self.client.turns.take(origin(&url))).await;
                deadline += queued.elapsed();
            }
            // Doubling leaves a copy behind at each step. Room that is never written costs nothing.
            let is_open_ended = declared == 0 && body.len() > DOUBLING_LIMIT_BYTES;
            body.reserve_exact(if is_open_ended { MAX_DOCUMENT_BYTES.max(expected) } else { expected } - body.len());
            match timeout_at(deadline, response.chunk()).await.map_err(|_| self.timed_out(&url, stage))? {
                Ok(Some(chunk)) => body.extend_from_slice(&chunk),
                Ok(None) => {
                    return Ok(Fetched { url, content_type, body: body.into(), fetched_at: crate::text::now() });
                }
                Err(error) => {
                    let (url, cause) = (redact(url.as_str()), transport::root_cause(&error));
                    let message = format!("The reply from {url} was cut short or damaged: {cause}. Try again.");
                    return Err(Error::new(Code::HttpError, stage, message));
                }
            }
        }
    }

    fn require_success(&self, status: http::StatusCode, url: &Url, stage: Stage) -> Result<()> {
        if status.is_success() {
            return Ok(());
        }
        let answer = format!("{} answered HTTP {status}", redact(url.as_str()));
        let failed = |advice: &str| Error::new(Code::HttpError, stage, format!("{answer}. {advice}"));
        let error = match status.as_u16() {
            401 => self.login_required(&answer, stage),
            403 => failed(&format!("If the docs need a login, set {}.", crate::settings::AUTH)),
            407 => failed(&format!("Put the proxy's user and password in {}.", crate::settings::PROXY)),
            500.. => failed("The server is failing or still starting: try again."),
            _ => failed("Check that the address opens in a browser."),
        };
        Err(error.detail("status", status.as_u16()))
    }

    fn read_file(&self, stage: Stage) -> Result<Fetched> {
        let (path, limit) = (self.entry.to_file_path().unwrap_or_default(), self.client.policy.max_bytes);
        let mut body = Vec::new();
        let read = std::fs::File::open(&path).and_then(|file| {
            body.reserve(limit.min(usize::try_from(file.metadata()?.len()).unwrap_or(limit)) + 1);
            file.take(limit as u64 + 1).read_to_end(&mut body)
        });
        match read {
            Err(error) => {
                Err(Error::new(Code::InvalidUrl, stage, format!("{} cannot be read: {error}.", path.display())))
            }
            Ok(length) if length > limit => Err(self.too_large(&self.entry, stage)),
            Ok(_) => Ok(Fetched {
                url: self.entry.clone(),
                content_type: String::new(),
                body: body.into(),
                fetched_at: crate::text::now(),
            }),
        }
    }

    fn timed_out(&self, url: &Url, stage: Stage) -> Error {
        let (url, limit) = (redact(url.as_str()), self.client.policy.timeout);
        let message =
            format!("{url} did not finish answering within {limit:?}. Check the server and the VPN, then retry.");
        Error::new(Code::RequestTimeout, stage, message)
    }

    fn too_large(&self, url: &Url, stage: Stage) -> Error {
        let limit = match self.client.policy.max_bytes {
            MAX_DOCUMENT_BYTES => "20 MiB".to_owned(),
            bytes => format!("{bytes} bytes"),
        };
        let message =
            format!("{} is larger than the limit of {limit}. Split the API into groups.", redact(url.as_str()));
        Error::new(Code::ResponseTooLarge, stage, message)
    }
}
