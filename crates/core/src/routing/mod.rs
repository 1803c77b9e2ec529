//! Which operation a request's URL, or a link into a docs page, stands for.

pub mod link;
pub mod router;
