//! An HTTP client, and the tools on top of it.

use crate::document::NativeDocument;
use crate::from_json;
use crate::thrown;
use crate::to_json;
use futures::FutureExt;
use napi::Status;
use napi::bindgen_prelude::{Buffer, Promise};
use napi::threadsafe_function::ThreadsafeFunction;
use napi_derive::napi;
use std::collections::HashMap;
use std::sync::Arc;
use swagger_docs_core::error::Error;
use swagger_docs_core::service::call::{Call, Caller, Request, Service};
use swagger_docs_core::service::generate::generate;
use swagger_docs_core::service::legacy;
use swagger_docs_core::service::reply::shown;
use swagger_docs_core::service::script;
use swagger_docs_core::service::tools;
use swagger_docs_core::service::tools::arguments::{Argument, read_all, typed};
use swagger_docs_core::source::address::Address;
use swagger_docs_core::source::fetch::{CustomFetch, HttpClient, HttpRequest};

/// Weak, so that an idle client does not keep Node alive.
type JsFetch = ThreadsafeFunction<FetchRequest, Promise<FetchReply>, FetchRequest, Status, false, true>;

#[napi(object)]
pub struct FetchRequest {
    pub url: String,
    pub headers: HashMap<String, String>,
    pub timeout_ms: f64,
    pub max_bytes: f64,
}

#[napi(object)]
pub struct FetchReply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Buffer,
}

#[napi(object)]
pub struct FetchResult {
    pub requested_url: String,
    pub final_url: String,
    pub content_type: String,
    pub body: Buffer,
    pub fetched_at: String,
}

#[napi]
pub struct NativeClient {
    http: Arc<HttpClient>,
    pub(crate) service: Service,
}

#[napi]
impl NativeClient {
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String, fetch: Option<JsFetch>) -> napi::Result<Self> {
        let http = HttpClient::new(from_json(&options, "The HTTP client's options")?, fetch.map(custom_fetch));
        let http = Arc::new(http.map_err(thrown)?);
        Ok(Self { service: Service::new(http.clone()), http })
    }

    #[napi]
    pub async fn get(&self, url: String, stage: String) -> napi::Result<FetchResult> {
        let stage = from_json(&stage, "stage")?;
        let fetched =
            async { self.http.visit(&Address::parse(&url)?.url, Default::default()).get_entry(stage).await }.await;
        let fetched = fetched.map_err(|error| thrown(Error { requested_url: Some(shown(&url)), ..error }))?;
        Ok(FetchResult {
            requested_url: shown(&url),
            final_url: shown(fetched.url.as_str()),
            content_type: fetched.content_type,
            body: Vec::from(fetched.body).into(),
            fetched_at: fetched.fetched_at,
        })
    }

    #[napi]
    pub async fn call(&self, tool: String, arguments: String) -> napi::Result<String> {
        let tool = tools::named(&tool).ok_or_else(|| thrown(Error::argument("There is no such tool.")))?;
        let answer = tool.call(&self.service, &from_json(&arguments, "The query")?, Caller::JavaScript).await;
        to_json(&answer.map_err(thrown)?.envelope)
    }

    #[napi]
    pub async fn generate(&self, options: String) -> napi::Result<String> {
        let report = generate(&self.service, from_json(&options, "The options")?, Caller::BuildScript).await;
        to_json(&report.map_err(thrown)?)
    }

    #[napi]
    pub async fn check(&self, options: String) -> napi::Result<String> {
        to_json(&script::check(&self.service, from_json(&options, "The options")?).await.map_err(thrown)?.envelope)
    }

    #[napi]
    pub async fn diff(&self, options: String) -> napi::Result<String> {
        to_json(&script::diff(&self.service, from_json(&options, "The options")?).await.map_err(thrown)?.envelope)
    }

    #[napi]
    pub async fn load(&self, arguments: String) -> napi::Result<NativeDocument> {
        let load = async |call: Call| NativeDocument::fetched(call.load().await?);
        self.service.run(document_request(&arguments)?, Caller::JavaScript, load).await.map_err(thrown)
    }

    /// The groups behind an address and, if there is only one or `group` names one, its document.
    #[napi]
    pub async fn resolve(&self, arguments: String) -> napi::Result<String> {
        let resolved = self.service.run(document_request(&arguments)?, Caller::JavaScript, legacy::resolve).await;
        to_json(&resolved.map_err(thrown)?)
    }
}

fn document_request(arguments: &str) -> napi::Result<Request> {
    let clean = read_all(&[Argument::DOCS_URL, Argument::GROUP], &from_json(arguments, "The query")?);
    clean.and_then(|clean| typed(&clean)).map_err(thrown)
}

fn custom_fetch(fetch: JsFetch) -> CustomFetch {
    let fetch = Arc::new(fetch);
    Box::new(move |request: HttpRequest| {
        let fetch = fetch.clone();
        let headers = request
            .headers
            .iter()
            .map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()));
        let timeout_ms = request.timeout.as_secs_f64() * 1000.0;
        let request = FetchRequest {
            url: request.url.into(),
            headers: headers.collect(),
            timeout_ms,
            max_bytes: request.max_bytes as f64,
        };
        async move {
            let reply = async { fetch.call_async(request).await?.await }.await.map_err(|error| error.reason.clone())?;
            let response = reply
                .headers
                .iter()
                .fold(http::Response::builder(), |response, (name, value)| response.header(name, value));
            response.status(reply.status).body(reply.body.to_vec()).map_err(|error| error.to_string())
        }
        .boxed()
    })
}
