//! A command as the call of a tool.

use crate::arguments::{CommonFlags, PageFlags};
use crate::output;
use rmcp::model::object;
use serde_json::{Value, json};
use std::process::ExitCode;
use swagger_docs_core::call::{Caller, Request, Service};
use swagger_docs_core::error::Result;
use swagger_docs_core::reply::Body;
use swagger_docs_core::tools::Tool;

pub struct Invocation {
    tool: &'static Tool,
    arguments: Value,
    as_json: bool,
}

impl Invocation {
    pub fn new(tool: &'static Tool, url: String, options: CommonFlags) -> Self {
        let format = if options.json { "json" } else { "text" };
        Self {
            tool,
            arguments: json!({"docsUrl": url, "group": options.group, "format": format}),
            as_json: options.json,
        }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.arguments[name] = value.into();
        self
    }

    pub fn paged(self, paging: PageFlags) -> Self {
        self.with("page", paging.page).with("pageSize", paging.page_size)
    }

    /// Prints the answer.
    pub async fn run(self, service: &Service) -> Result<ExitCode> {
        self.run_with(service, |_| {}).await
    }

    /// `adjust` sets what only the terminal can ask for.
    pub async fn run_with(self, service: &Service, adjust: impl FnOnce(&mut Request)) -> Result<ExitCode> {
        let mut request = self.tool.request(&object(self.arguments))?;
        adjust(&mut request);
        let answer = self.tool.run(service, request, Caller::Terminal).await?;
        match answer.body {
            _ if self.as_json => output::print_json(&answer.envelope),
            Body::Code(..) => output::print_typescript(&answer.text()),
            Body::Prose(_) => output::print_report(&answer.text()),
        }
        Ok(if answer.reports_failure { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
