//! Step 7: answers as text for a model or a person to read.

pub mod calls;
pub mod changes;
pub mod client;
pub mod lists;
pub mod overview;
pub mod pages;
pub mod typescript;
