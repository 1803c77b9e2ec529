//! The tools, written once for MCP, JavaScript and the terminal. A new tool is a file here and a line in `ALL`.

pub mod arguments;
pub mod categories;
pub mod category;
pub mod check;
pub mod compare;
mod detail;
pub mod inspect;
mod listing;
pub mod model;
pub mod operation;
pub mod search;
mod tool;

pub use arguments::{JsonObject, PageArguments};
pub use tool::Tool;

pub const ALL: [&Tool; 8] = [
    &inspect::TOOL,
    &categories::TOOL,
    &category::TOOL,
    &operation::TOOL,
    &search::TOOL,
    &model::TOOL,
    &compare::TOOL,
    &check::TOOL,
];

pub fn named(name: &str) -> Option<&'static Tool> {
    ALL.into_iter().find(|tool| tool.name == name)
}
