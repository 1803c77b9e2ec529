//! Step 8: the tools, written once for MCP, JavaScript and the terminal.

mod arguments;
mod catalog;
mod detail;
mod envelope;
mod inspect;
mod lists;
mod loaded;
mod mcp;
mod search;
mod service;
mod size;

#[cfg(test)]
mod declarations;

pub use arguments::JsonObject;
pub use catalog::Tool;
pub use envelope::{Answer, Body, shown};
pub use loaded::{ApiDocumentOverview, Loaded, exact_operation};
pub use mcp::McpServer;
pub use service::{Caller, Service};
