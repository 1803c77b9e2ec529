//! Everything that swagger-docs-mcp does, with no stdio and no Node.
//!
//! Data flows one way. `source` turns an address into a parsed document, the `model` crate gives that its meaning, a
//! job answers one question about it, and `service` wraps the answer for MCP, JavaScript or the terminal.

pub use swagger_docs_model::{self as model, text, warning};
pub use swagger_docs_syntax as syntax;

pub mod error;
pub mod settings;
pub mod threads;

pub mod source;

// What several jobs share.
pub mod listing;
pub mod routing;
pub mod typescript;

// The jobs.
pub mod browse;
pub mod check;
pub mod client;
pub mod compare;
pub mod scan;
pub mod search;

pub mod service;

#[cfg(test)]
mod cases;
#[cfg(test)]
mod declarations;

pub const NAME: &str = "swagger-docs-mcp";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
