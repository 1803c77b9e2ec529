//! Swagger 2.0 and OpenAPI 3.x as one model. No job asks which of them a document was.
//!
//! Everything borrows from the parsed tree and is read on demand, since a call needs a small part of a document.
//! This crate does no I/O.

mod dialect;
mod document;
mod entry;
mod generics;
mod lowering;
mod media;
pub mod names;
mod operation;
mod parameter;
mod path;
mod reach;
pub mod redact;
mod reference;
pub mod schema;
mod security;
mod servers;
mod status;
pub mod text;
pub mod warning;
pub mod wire;

pub use dialect::{Dialect, STATED_DIALECT};
pub use document::{Document, DocumentError, Guide, Origin, spec_version};
pub use entry::{Entry, Event, METHODS};
pub use generics::{Generic, Generics, Hole, Instance};
pub use media::{MediaKind, MediaType};
pub use operation::{Operation, Response};
pub use parameter::{Location, Parameter, Payload, Style};
pub use path::{ANY_SEGMENT, Piece, Template, Variable, is_pattern_of_segments};
pub use reach::{Finder, Label, Reach};
pub use reference::{Model, References, Target};
pub use security::{OAuthFlow, SecurityScheme};
pub use servers::split_origin;
pub use status::Status;

use swagger_docs_syntax as syntax;
