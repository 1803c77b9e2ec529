//! The reading tools in a terminal.

use crate::arguments::{Browse, PageFlags, Part};
use crate::invocation::Invocation;
use swagger_docs_core::error::Result;
use swagger_docs_core::model::METHODS;
use swagger_docs_core::model::schema::Direction;
use swagger_docs_core::service::call::{Call, Service};
use swagger_docs_core::service::tools::arguments::MAX_PAGE_SIZE;
use swagger_docs_core::service::tools::category::DetailLevel;
use swagger_docs_core::service::tools::{PageArguments, categories, category, inspect, model, operation, search};

pub async fn browse(service: &Service, command: Browse) -> Result<()> {
    let of_category = |category, paging| {
        let arguments = category::Arguments { category, detail_level: DetailLevel::Summary, paging };
        |call: Call| category::answer(call, arguments)
    };
    match command {
        Browse::Overview { url, options, paging } => {
            Invocation::new(url, options).run(service, |call| inspect::answer(call, paging.arguments())).await
        }
        Browse::Outline { url, options, paging } => {
            Invocation::new(url, options).run(service, of_category("*".into(), paging.arguments())).await
        }
        Browse::List { url, category: None, options, paging } => {
            Invocation::new(url, options).run(service, |call| categories::answer(call, long(&paging))).await
        }
        Browse::List { url, category: Some(category), options, paging } => {
            Invocation::new(url, options).run(service, of_category(category, long(&paging))).await
        }
        Browse::Types { url, category, options, paging } => {
            Invocation::new(url, options).in_typescript().run(service, of_category(category, long(&paging))).await
        }
        Browse::Search { url, words, options, paging } => {
            let arguments = search::Arguments { keyword: words.join(" "), paging: paging.arguments() };
            Invocation::new(url, options).run(service, |call| search::answer(call, arguments)).await
        }
        Browse::Show { url, words, part, options } => {
            Invocation::new(url, options).run(service, |call| operation::answer(call, operations(words, part))).await
        }
        Browse::Model { url, name, options } => {
            let arguments = model::Arguments { name, paging: PageArguments::default() };
            Invocation::new(url, options).run(service, |call| model::answer(call, arguments)).await
        }
    }
}

/// A terminal scrolls, so a list is long unless asked otherwise.
fn long(flags: &PageFlags) -> PageArguments {
    let given = flags.arguments();
    PageArguments { page_size: given.page_size.or(Some(MAX_PAGE_SIZE)), ..given }
}

fn operations(words: Vec<String>, part: Option<Part>) -> operation::Arguments {
    let part = part.map(|part| match part {
        Part::Request => Direction::Request,
        Part::Response => Direction::Response,
    });
    let mut arguments = operation::Arguments { part, ..Default::default() };
    match &words[..] {
        [] => {}
        [method] if is_method(method) => arguments.method = Some(method.clone()),
        [path] => arguments.path = Some(path.clone()),
        [method, path] if is_custom_method(method) => {
            arguments.method = Some(method.clone());
            arguments.path = Some(path.clone());
        }
        _ => arguments.paths = with_methods_joined(words),
    }
    arguments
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
