//! `list`, `search`, `show` and `model`: the tools in a terminal.

use crate::arguments::Browse;
use crate::output;
use rmcp::model::object;
use serde_json::json;
use swagger_docs_core::document::METHODS;
use swagger_docs_core::error::Result;
use swagger_docs_core::tools::{Body, Caller, Service, Tool};

/// A terminal scrolls, so a list is long unless asked otherwise.
const LIST_PAGE_SIZE: u32 = 100;

pub async fn browse(service: Service, command: Browse) -> Result<()> {
    let (tool, url, options, arguments) = match command {
        Browse::List { url, category, options, paging } => {
            let tool = if category.is_some() { Tool::GetCategory } else { Tool::ListCategories };
            (
                tool,
                url,
                options,
                json!({"category": category, "page": paging.page, "pageSize": paging.page_size.unwrap_or(LIST_PAGE_SIZE)}),
            )
        }
        Browse::Search { url, words, options, paging } => (
            Tool::Search,
            url,
            options,
            json!({"keyword": words.join(" "), "page": paging.page, "pageSize": paging.page_size}),
        ),
        Browse::Show { url, method, path, options } => {
            let is_method = |word: &String| METHODS.iter().any(|known| known.eq_ignore_ascii_case(word));
            let (method, path) =
                if path.is_some() || method.as_ref().is_some_and(is_method) { (method, path) } else { (None, method) };
            (Tool::GetByPath, url, options, json!({"method": method, "path": path}))
        }
        Browse::Model { url, name, options } => (Tool::GetModel, url, options, json!({"name": name})),
    };
    let mut arguments = object(arguments);
    arguments.extend(object(json!({"docsUrl": url, "group": options.group})));
    if !options.json && matches!(tool, Tool::GetByPath | Tool::GetModel) {
        arguments.insert("format".into(), "typescript".into());
    }
    let answer = service.call(tool, &arguments, Caller::Terminal).await?;
    match answer.body {
        _ if options.json => output::print_json(&answer.envelope),
        Body::Code(_) => output::print_typescript(&answer.text()),
        Body::Prose(_) => output::print(&answer.text()),
    }
    Ok(())
}
