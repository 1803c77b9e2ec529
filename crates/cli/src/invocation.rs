//! A command as the call of a tool.

use crate::arguments::{CommonFlags, PageFlags};
use crate::output;
use swagger_docs_core::error::Result;
use swagger_docs_core::service::call::{Call, Caller, Request, Service};
use swagger_docs_core::service::reply::{Answer, Body, Format};
use swagger_docs_core::service::tools::PageArguments;

#[derive(Debug)]
pub struct Invocation {
    request: Request,
    as_json: bool,
}

impl Invocation {
    pub fn new(docs_url: String, options: CommonFlags) -> Self {
        let format = if options.json { Format::Json } else { Format::Text };
        let group = options.group.filter(|group| !group.trim().is_empty());
        Self { request: Request { docs_url, group, format }, as_json: options.json }
    }

    pub fn in_typescript(mut self) -> Self {
        self.request.format = Format::TypeScript;
        self
    }

    pub async fn call<T, F>(&self, service: &Service, tool: impl FnOnce(Call) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        service.run(self.request.clone(), Caller::Terminal, tool).await
    }

    /// Calls the tool and prints its answer.
    pub async fn run<F>(&self, service: &Service, tool: impl FnOnce(Call) -> F) -> Result<()>
    where
        F: Future<Output = Result<Answer>>,
    {
        self.print(&self.call(service, tool).await?);
        Ok(())
    }

    pub fn print(&self, answer: &Answer) {
        match answer.body {
            _ if self.as_json => output::print_json(&answer.envelope),
            Body::Code(..) => output::print_typescript(&answer.text()),
            Body::Prose(_) => output::print_report(&answer.text()),
        }
    }
}

impl PageFlags {
    pub fn arguments(&self) -> PageArguments {
        PageArguments { page: self.page.map(|page| page as usize), page_size: self.page_size.map(usize::from) }
    }

    /// A report is read whole, so it has pages only when it is asked to or has more than `items`.
    pub fn or_whole(&self, items: usize) -> PageArguments {
        let is_given = self.page.is_some() || self.page_size.is_some();
        if is_given { self.arguments() } else { PageArguments { page: None, page_size: Some(items) } }
    }
}
