//! The reading tools in a terminal.

use crate::arguments::{Browse, PageFlags};
use crate::invocation::Invocation;
use std::process::ExitCode;
use swagger_docs_core::call::Service;
use swagger_docs_core::document::METHODS;
use swagger_docs_core::error::Result;
use swagger_docs_core::tools::{categories, category, inspect, model, operation, search};

/// A terminal scrolls, so a list is long unless asked otherwise.
const LIST_PAGE_SIZE: u32 = 100;

pub async fn browse(service: Service, command: Browse) -> Result<ExitCode> {
    let invocation = match command {
        Browse::Overview { url, options, paging } => Invocation::new(&inspect::TOOL, url, options).paged(paging),
        Browse::Outline { url, options, paging } => {
            Invocation::new(&category::TOOL, url, options).with("category", "*").paged(paging)
        }
        Browse::List { url, category, options, paging } => {
            let tool = if category.is_some() { &category::TOOL } else { &categories::TOOL };
            Invocation::new(tool, url, options).with("category", category).paged(paging.long())
        }
        Browse::Types { url, category, options, paging } => {
            let invocation = Invocation::new(&category::TOOL, url, options).with("category", category);
            invocation.with("format", "typescript").paged(paging.long())
        }
        Browse::Search { url, words, options, paging } => {
            Invocation::new(&search::TOOL, url, options).with("keyword", words.join(" ")).paged(paging)
        }
        Browse::Show { url, words, part, options } => {
            let invocation = Invocation::new(&operation::TOOL, url, options).with("part", part);
            match &words[..] {
                [method] if is_method(method) => invocation.with("method", method.as_str()),
                [method, path] if is_custom_method(method) => {
                    invocation.with("method", method.as_str()).with("path", path.as_str())
                }
                [] | [_] => invocation.with("path", words.concat()),
                _ => invocation.with("paths", with_methods_joined(words)),
            }
        }
        Browse::Model { url, name, options } => Invocation::new(&model::TOOL, url, options).with("name", name),
    };
    invocation.run(&service).await
}

impl PageFlags {
    fn long(self) -> Self {
        Self { page_size: self.page_size.or(Some(LIST_PAGE_SIZE)), ..self }
    }
}

fn is_method(word: &str) -> bool {
    METHODS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// OpenAPI 3.2 allows any method.
fn is_custom_method(word: &str) -> bool {
    is_method(word) || word.bytes().all(|b| b.is_ascii_uppercase() || b == b'-')
}

/// `GET /a POST /b`, quoted or not, as one text for each operation.
pub fn with_methods_joined(words: Vec<String>) -> Vec<String> {
    let mut operations: Vec<String> = Vec::new();
    for word in words {
        match operations.last_mut().filter(|last| is_method(last)) {
            Some(method) => *method += &format!(" {word}"),
            None => operations.push(word),
        }
    }
    operations
}
