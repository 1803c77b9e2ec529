//! The TypeScript form. `writer` turns schemas into the small tree of `syntax`, and `printer` turns that into text.

mod comments;
mod one_way;
mod operation;
mod printer;
mod shared;
pub mod syntax;
mod types;
mod writer;

#[cfg(test)]
mod tests;

pub use comments::{credential, line_comment, parameter_comment};
pub use printer::{Flavor, Printer, property_key};
pub use writer::{Position, Writer};

use crate::model::schema::Graph;
use crate::model::{Entry, Generics, Model, Operation};
use crate::warning::{Warning, abridged};
use syntax::Statement;

const MAX_WARNINGS: usize = 20;

#[derive(Debug)]
pub struct TypeScript {
    pub code: String,
    pub warnings: Vec<Warning>,
}

/// One operation, whose types have the plain names `Query`, `Body` and so on.
pub fn operation<'a>(graph: &Graph<'a>, operation: &Operation<'a>) -> TypeScript {
    write_operations(graph, std::slice::from_ref(operation), false)
}

/// Several operations, which share their models. Each puts its own name before its types.
pub fn operations<'a>(graph: &Graph<'a>, operations: &[Operation<'a>]) -> TypeScript {
    write_operations(graph, operations, true)
}

fn write_operations<'a>(graph: &Graph<'a>, operations: &[Operation<'a>], is_prefixed: bool) -> TypeScript {
    let generics = Generics::default();
    let mut writer = Writer::new(graph, &generics, Flavor::Terse);
    let statements = operation::write_all(&mut writer, operations, is_prefixed);
    finish(writer, statements)
}

pub fn model<'a>(graph: &Graph<'a>, model: Model<'a>, users: &[&Entry]) -> TypeScript {
    let generics = Generics::default();
    let mut writer = Writer::new(graph, &generics, Flavor::Terse);
    writer.declare(model);
    let mut typescript = finish(writer, vec![Statement::Comment(format!("Model {}", model.name))]);
    typescript.code += &line_comment(if users.is_empty() { "No operation uses it." } else { "Used by:" });
    typescript.code.extend(users.iter().map(|entry| line_comment(&entry.label())));
    typescript
}

/// The name and the declaration of a model, or of the generic that it stands for, without those that it leads to.
pub fn declaration<'a>(graph: &Graph<'a>, generics: &Generics<'a>, model: Model<'a>) -> (String, String) {
    let declaration = Writer::new(graph, generics, Flavor::Terse).declare_alone(model);
    let mut printer = Printer::new(Flavor::Terse);
    printer.declaration(&declaration);
    (declaration.name, printer.finish())
}

fn finish(mut writer: Writer, statements: Vec<Statement>) -> TypeScript {
    let mut printer = Printer::new(Flavor::Terse);
    for statement in &statements {
        printer.statement(statement);
    }
    for declaration in writer.declarations() {
        printer.declaration(&declaration);
    }
    // As a module, its names cannot clash with the DOM's.
    let code = printer.finish() + "export {}\n";
    TypeScript { code, warnings: abridged(writer.take_warnings(), MAX_WARNINGS) }
}
