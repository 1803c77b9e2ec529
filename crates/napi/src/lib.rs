//! The Node addon. It only carries values across: JSON text in, JSON text out.
//!
//! A failure is a JavaScript error whose message is the core's error as JSON; `npm/native.js` makes it an `AppError`.

pub mod client;
pub mod document;
pub mod session;

use napi_derive::napi;
use swagger_docs_core::error::Error;
use swagger_docs_core::settings;
use swagger_docs_core::source::fetch;

// See the binary: the system allocator would fault a document's pages in on every call.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn thrown(error: Error) -> napi::Error {
    napi::Error::from_reason(serde_json::to_string(&error).unwrap_or_default())
}

fn to_json(value: &impl serde::Serialize) -> napi::Result<String> {
    serde_json::to_string(value).map_err(|_| thrown(Error::internal()))
}

fn from_json<T: serde::de::DeserializeOwned>(json: &str, what: &str) -> napi::Result<T> {
    serde_json::from_str(json).map_err(|error| thrown(Error::argument(format!("{what} cannot be read: {error}."))))
}

#[napi(catch_unwind)]
pub fn read_allowed_origins(text: Option<String>) -> napi::Result<Vec<String>> {
    fetch::read_origins(&text.or_else(|| settings::read(settings::ALLOWED_ORIGINS)).unwrap_or_default()).map_err(thrown)
}

#[napi(catch_unwind)]
pub fn normalize_allowed_origins(origins: Vec<String>) -> napi::Result<Vec<String>> {
    fetch::normalize_origins(&origins).map_err(thrown)
}
