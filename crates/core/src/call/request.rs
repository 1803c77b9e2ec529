//! What a call asks for. Each tool reads the fields that it has arguments for.

use crate::document::schema::Direction;
use crate::query::check::Payloads;
use crate::query::compare::Level;
use crate::query::list::Paging;
use crate::reply::Format;

pub const DEFAULT_PAGE_SIZE: usize = 20;
pub const MAX_PAGE_SIZE: usize = 100;

#[derive(Clone, Default)]
pub struct Request {
    pub docs_url: String,
    pub group: Option<String>,
    pub format: Format,
    pub page: Option<usize>,
    pub page_size: Option<usize>,
    pub category: Option<String>,
    pub wants_full_detail: bool,
    pub path: Option<String>,
    pub paths: Vec<String>,
    /// In upper case.
    pub method: Option<String>,
    pub part: Option<Direction>,
    pub keyword: String,
    pub name: String,
    pub baseline: String,
    pub calls: Vec<String>,
    pub payloads: Payloads,
    /// The terminal's `--fail-on`.
    pub fail_on: Option<Level>,
}

impl Request {
    pub fn page(&self) -> usize {
        self.page.unwrap_or(1)
    }

    pub fn paging(&self) -> Paging {
        Paging { page: self.page(), size: self.page_size.unwrap_or(DEFAULT_PAGE_SIZE) }
    }

    /// Lines of text are short, so a page of them is as long as it may be unless the call says otherwise.
    pub fn list_paging(&self) -> Paging {
        let usual = if self.format == Format::Json { DEFAULT_PAGE_SIZE } else { MAX_PAGE_SIZE };
        Paging { page: self.page(), size: self.page_size.unwrap_or(usual) }
    }
}
