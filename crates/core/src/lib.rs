//! Everything that swagger-docs-mcp does, with no stdio and no Node.
//!
//! Data flows through the modules in the order in which they stand here, and none imports a later one.

pub mod settings;

pub mod text;

pub mod threads;

pub mod error;

pub mod warning;

pub mod address;

pub mod fetch;

pub use swagger_docs_syntax as syntax;

pub mod discover;

pub mod document;

pub mod query;

pub mod render;

pub mod reply;

pub mod call;

pub mod tools;

pub mod mcp;

pub mod generate;

#[cfg(test)]
mod declarations;

pub const NAME: &str = "swagger-docs-mcp";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
