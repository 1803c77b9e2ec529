//! Sends one request, over the network or through a caller's own `fetch`. Redirects and limits are not its job.

use super::policy::{Policy, is_link_local, link_local_refusal, origin};
use super::tls;
use crate::error::{Code, Error, Result, Stage};
use crate::model::redact::redact;
use crate::settings;
use futures::future::BoxFuture;
use http::HeaderMap;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use std::error::Error as StdError;
use std::sync::OnceLock;
use std::time::Duration;
use url::Url;

#[derive(Debug)]
pub struct HttpRequest {
    pub url: Url,
    pub headers: HeaderMap,
    /// The time that is left.
    pub timeout: Duration,
    /// A body longer than this will be refused, so it need not be read to its end.
    pub max_bytes: usize,
}

/// JavaScript's `fetchImpl`. It fails with a description of the cause.
pub type CustomFetch =
    Box<dyn Fn(HttpRequest) -> BoxFuture<'static, std::result::Result<http::Response<Vec<u8>>, String>> + Send + Sync>;

#[derive(Default)]
pub struct Transport {
    custom: Option<CustomFetch>,
    // Built on first use, and apart: loading the CA store is slow, and plain HTTP must work without one.
    plain: OnceLock<Result<reqwest::Client>>,
    secure: OnceLock<Result<reqwest::Client>>,
}

impl Transport {
    pub fn new(custom: Option<CustomFetch>) -> Self {
        Self { custom, ..Self::default() }
    }

    pub async fn send(&self, request: HttpRequest, policy: &Policy, stage: Stage) -> Result<reqwest::Response> {
        let url = request.url.clone();
        if let Some(fetch) = &self.custom {
            let headers = request.headers.clone();
            return fetch(request)
                .await
                .map(Into::into)
                .map_err(|cause| unreachable(&url, &without_secrets(&cause, &headers), stage));
        }
        let secure = url.scheme() == "https" || policy.proxy_is_secure;
        let client = if secure { &self.secure } else { &self.plain };
        let client = client.get_or_init(|| build_client(policy, secure)).clone()?;
        let send = || client.get(url.clone()).headers(request.headers.clone()).send();
        match send().await {
            // A kept connection dies when its server restarts. A GET is safe to send again.
            Err(error) if !error.is_connect() => send().await,
            outcome => outcome,
        }
        .map_err(|error| explain(&error, &url, stage))
    }
}

fn build_client(policy: &Policy, secure: bool) -> Result<reqwest::Client> {
    let cannot_start = |message| Error::new(Code::HttpError, Stage::RuntimeCheck, message);
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("swagger-docs-mcp/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .tls_backend_preconfigured(tls::config(secure).map_err(cannot_start)?)
        .no_proxy();
    if let Some(proxy) = &policy.proxy {
        builder = builder.proxy(proxy.clone());
    }
    if !policy.allows_link_local() {
        builder = builder.dns_resolver(NoLinkLocal);
    }
    builder.build().map_err(|error| cannot_start(format!("Networking cannot start: {}.", root_cause(&error))))
}

/// A caller's `fetch` may quote the URL or a header in its error.
fn without_secrets(cause: &str, headers: &HeaderMap) -> String {
    let secrets = headers.values().filter(|value| value.is_sensitive()).filter_map(|value| value.to_str().ok());
    let cause = secrets
        .filter(|secret| !secret.is_empty())
        .fold(cause.to_owned(), |cause, secret| cause.replace(secret, "***"));
    cause.split(' ').map(redact).collect::<Vec<_>>().join(" ")
}

/// Filters at resolution, so that the address checked is the address connected to.
#[derive(Debug)]
struct NoLinkLocal;

impl Resolve for NoLinkLocal {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let usable: Vec<_> = found.filter(|address| !is_link_local(address.ip())).collect();
            if usable.is_empty() {
                return Err(link_local_refusal(name.as_str()).into());
            }
            Ok(Box::new(usable.into_iter()) as Addrs)
        })
    }
}

fn causes(error: &reqwest::Error) -> impl Iterator<Item = &(dyn StdError + 'static)> {
    // An `io::Error` skips the error that it wraps when it is asked for its source.
    std::iter::successors(error.source(), |&cause| match cause.downcast_ref::<std::io::Error>() {
        Some(io) => io.get_ref().map(|inner| inner as _),
        None => cause.source(),
    })
}

/// Never reqwest's own message, which quotes the URL with its query.
pub fn root_cause(error: &reqwest::Error) -> String {
    causes(error).last().map_or_else(|| "unknown cause".into(), ToString::to_string)
}

fn explain(error: &reqwest::Error, url: &Url, stage: Stage) -> Error {
    if let Some(ours) = causes(error).find_map(|cause| cause.downcast_ref::<Error>()) {
        return ours.clone();
    }
    match causes(error).find_map(|cause| cause.downcast_ref()) {
        Some(handshake) => Error::new(Code::HttpError, stage, tls::explain(handshake, &origin(url))),
        None => unreachable(url, &root_cause(error), stage),
    }
}

fn unreachable(url: &Url, cause: &str, stage: Stage) -> Error {
    let message = format!(
        "No reply from {}: {cause}. Check that the server is running and that this machine reaches it (VPN, {}).",
        origin(url),
        settings::PROXY
    );
    Error::new(Code::HttpError, stage, message)
}

impl std::fmt::Debug for Transport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Transport").finish_non_exhaustive()
    }
}
