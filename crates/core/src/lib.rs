//! Everything that swagger-docs-mcp does, with no stdio and no Node.
//!
//! Data flows through the modules in this order, and none imports a later one:
//! `address` → `fetch` → `syntax` → `discover` → `document` → `query` → `render` → `tools`.

pub mod error;
pub mod settings;
pub mod text;

pub mod address;
pub mod discover;
pub mod document;
pub mod fetch;
pub mod query;
pub mod render;
pub mod syntax;
pub mod tools;

pub const NAME: &str = "swagger-docs-mcp";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
