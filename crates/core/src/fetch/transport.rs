//! Sends one request, over the network or through a caller's own `fetch`. Redirects and limits are not its job.

use super::policy::{Policy, is_link_local, link_local_refusal, origin};
use crate::error::{Code, Error, Result, Stage};
use crate::settings;
use futures::future::BoxFuture;
use http::HeaderMap;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use std::error::Error as StdError;
use std::sync::OnceLock;
use std::time::Duration;
use url::Url;

pub struct Request {
    pub url: Url,
    pub headers: HeaderMap,
    /// The time that is left.
    pub timeout: Duration,
    /// A body longer than this will be refused, so it need not be read to its end.
    pub max_bytes: usize,
}

/// JavaScript's `fetchImpl`. It fails with a description of the cause.
pub type CustomFetch =
    Box<dyn Fn(Request) -> BoxFuture<'static, std::result::Result<http::Response<Vec<u8>>, String>> + Send + Sync>;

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

    pub async fn send(&self, request: Request, policy: &Policy, stage: Stage) -> Result<reqwest::Response> {
        let url = request.url.clone();
        if let Some(fetch) = &self.custom {
            return fetch(request).await.map(Into::into).map_err(|cause| unreachable(&url, &cause, stage));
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
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("swagger-docs-mcp/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .no_proxy();
    builder = if secure { builder.tls_certs_merge(extra_certificates()?) } else { builder.tls_certs_only([]) };
    if let Some(proxy) = &policy.proxy {
        builder = builder.proxy(proxy.clone());
    }
    if !policy.allows_link_local() {
        builder = builder.dns_resolver(NoLinkLocal);
    }
    builder.build().map_err(|error| {
        let (cause, variable) = (root_cause(&error), settings::EXTRA_CA_CERTS);
        let message = format!("HTTPS cannot start: {cause}. Install the system's certificates or set {variable}.");
        Error::new(Code::HttpError, Stage::RuntimeCheck, message)
    })
}

fn extra_certificates() -> Result<Vec<reqwest::Certificate>> {
    let Some(path) = settings::read(settings::EXTRA_CA_CERTS) else { return Ok(Vec::new()) };
    let pem = std::fs::read(&path).map_err(|error| error.to_string());
    pem.and_then(|pem| reqwest::Certificate::from_pem_bundle(&pem).map_err(|error| root_cause(&error))).map_err(
        |cause| {
            let message = format!("{} names {path}, which cannot be read: {cause}.", settings::EXTRA_CA_CERTS);
            Error::new(Code::HttpError, Stage::RuntimeCheck, message)
        },
    )
}

/// Filters at resolution, so that the address checked is the address connected to.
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
    std::iter::successors(error.source(), |&cause| cause.source())
}

/// Never reqwest's own message, which quotes the URL with its query.
pub fn root_cause(error: &reqwest::Error) -> String {
    causes(error).last().map_or_else(|| "unknown cause".into(), ToString::to_string)
}

fn explain(error: &reqwest::Error, url: &Url, stage: Stage) -> Error {
    if let Some(ours) = causes(error).find_map(|cause| cause.downcast_ref::<Error>()) {
        return ours.clone();
    }
    let cause = root_cause(error);
    if !cause.contains("certificate") {
        return unreachable(url, &cause, stage);
    }
    let message = format!(
        "The certificate of {} is not trusted ({cause}). For a private CA, set {} to its PEM file.",
        origin(url),
        settings::EXTRA_CA_CERTS
    );
    Error::new(Code::HttpError, stage, message)
}

fn unreachable(url: &Url, cause: &str, stage: Stage) -> Error {
    let message = format!(
        "No reply from {}: {cause}. Check that the server is running and that this machine reaches it (VPN, {}).",
        origin(url),
        settings::PROXY
    );
    Error::new(Code::HttpError, stage, message)
}
