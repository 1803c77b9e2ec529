//! The jobs as a service. A `call` loads the document, one of the `tools` asks a job, and a `reply` wraps the answer.

pub mod call;
pub mod generate;
pub mod inputs;
pub mod legacy;
pub mod mcp;
pub mod reply;
pub mod script;
pub mod tools;
