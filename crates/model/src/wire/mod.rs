//! How an operation's values really travel: where each goes, under which name and in which encoding, and how each
//! response is read. The generated client writes this, `check` reads it back, `diff` compares it and `show` prints it.

mod body;
mod encoding;
mod request;
mod response;

pub use body::{Body, Content};
pub use encoding::Encoding;
pub use request::{Field, WireRequest};
pub use response::{Reading, WireResponse};

use crate::schema::{Graph, Schema};

/// Whether it is a file, or a list of files.
pub fn is_file<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    schema.rules.is_binary() || schema.shape.is_list() && graph.schema(&schema.shape.items.slot).rules.is_binary()
}
