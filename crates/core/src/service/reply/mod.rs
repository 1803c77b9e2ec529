//! What surrounds every answer, and the fitting of it to the size that a client takes.

pub mod cap;
mod context;
mod envelope;
mod source;

pub use context::{Context, Format, TextPage, TypeScriptPage, page_among};
pub use envelope::{Answer, Body, Envelope, Failure};
pub use source::{DocumentMetadata, InspectionSourceMetadata, ShortSource, Source, shown};
