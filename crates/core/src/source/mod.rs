//! From a pasted address to a parsed document: `address` checks it, `fetch` requests it, and `discover` follows a docs
//! page to the documents behind it.

pub mod address;
pub mod discover;
pub mod fetch;
