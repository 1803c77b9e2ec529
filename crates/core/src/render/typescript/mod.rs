//! The TypeScript form: all that a caller needs, in about half the bytes of the document's own JSON.

mod layout;
mod names;
mod notes;
mod operation;
mod types;
mod wording;

pub use notes::comment;

use crate::document::schema::Graph;
use crate::document::{Entry, Operation, Target};
use crate::query::abridged;
use types::Writer;

const MAX_WARNINGS: usize = 20;

pub struct TypeScript {
    pub code: String,
    pub warnings: Vec<String>,
}

/// Several operations share their models, and each puts its own name before its types.
pub fn operations<'a>(graph: &Graph<'a>, operations: &[Operation<'a>], prefixed: bool) -> TypeScript {
    let (mut writer, mut code) = (Writer::new(graph), String::new());
    for operation in operations {
        writer.sent.roots.extend(operation.parameters.iter().filter_map(|parameter| parameter.payload.schema));
        writer.received.roots.extend(operation.responses.iter().filter_map(|response| response.payload.schema));
    }
    for operation in operations {
        let name = || operation.entry.operation_id().map_or_else(|| operation.entry.label().to_lowercase(), Into::into);
        let prefix = if prefixed { names::pascal_case(&name()) } else { String::new() };
        code.push_str(if code.is_empty() { "" } else { "\n" });
        writer.operation(operation, &prefix, &mut code);
    }
    finish(writer, code)
}

pub fn model<'a>(graph: &Graph<'a>, model: Target<'a>, users: &[&Entry]) -> TypeScript {
    let mut writer = Writer::new(graph);
    writer.model(model);
    let mut typescript = finish(writer, comment(&format!("Model {}", model.name.unwrap_or_default())));
    let labels: Vec<_> = users.iter().map(|entry| entry.label()).collect();
    typescript.code.push_str(&comment(if labels.is_empty() { "No operation uses it." } else { "Used by:" }));
    typescript.code.extend(labels.iter().map(|label| comment(label)));
    typescript
}

fn finish(mut writer: Writer, mut code: String) -> TypeScript {
    writer.declare_models(&mut code);
    if writer.has_int64 {
        code.push_str("type int64 = number // JS rounds past 2^53\n");
    }
    if writer.wording.has_shortened {
        code.push_str(&comment("… ends a shortened description; get_api_model has it whole."));
    }
    // As a module, its names cannot clash with the DOM's.
    code.push_str("export {}\n");
    TypeScript { code, warnings: abridged(writer.warnings.into_iter().collect(), MAX_WARNINGS) }
}

/// Cuts code into pages of at most `bytes` as a JSON string: between declarations if it can, else between lines.
pub fn pages(mut code: &str, bytes: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    loop {
        let mut weight = 2;
        let overflow = code.bytes().position(|byte| {
            weight += 1 + usize::from(matches!(byte, b'"' | b'\\' | b'\n' | b'\t'));
            weight > bytes
        });
        let Some(end) = overflow.and_then(|end| (1..=end).rev().find(|&end| code.is_char_boundary(end))) else { break };
        let after = |gap: &str| code[..end].rfind(gap).map(|at| at + gap.len()).filter(|&at| at > end / 2);
        let (page, rest) = code.split_at(after("\n}\n").or_else(|| after("\n")).unwrap_or(end));
        pages.push(page);
        code = rest;
    }
    pages.push(code);
    pages
}
