//! `client.ts`, which makes the requests. It is put together from the TypeScript in `runtime/`, and holds only the
//! declarations that the generated functions reach. Its JavaScript and its `.d.ts` are the same text, with parts cut out.

use crate::client::options::{CallShape, Int64, Settings};
use crate::syntax::OrderedMap;
use crate::text::literal;
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};
use rustc_hash::FxHashSet;

/// What a project may import from the runtime, through `index.ts`.
pub const FETCH_VALUES: [&str; 2] = ["configure", "RequestError"];
pub const FETCH_TYPES: [&str; 2] = ["ClientOptions", "RequestOptions"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    TypeScript,
    JavaScript,
    Declarations,
}

/// One top-level declaration, with the comment above it.
#[derive(Debug)]
struct Item<'s> {
    text: String,
    uses: Vec<&'s str>,
}

/// `helpers` are the names that the generated functions import.
pub fn write<'h>(settings: &Settings, language: Language, helpers: impl Iterator<Item = &'h str>) -> String {
    let source = source(settings);
    let allocator = Allocator::default();
    let program = Parser::new(&allocator, &source, SourceType::ts()).parse().program;
    let mut items = OrderedMap::default();
    let mut start = 0;
    for statement in &program.body {
        let mut reader = Reader { language, name: None, uses: Vec::new(), cuts: Vec::new(), is_type: false };
        reader.visit_statement(statement);
        let end = statement.span().end as usize;
        let text = reader.text(&source, start, end);
        // A later declaration replaces an earlier one of its name.
        items.insert(reader.name.unwrap_or_default(), Item { text, uses: reader.uses });
        start = end;
    }

    let mut unread = Vec::from(FETCH_VALUES);
    unread.extend(FETCH_TYPES);
    for helper in helpers.filter(|_| language != Language::Declarations) {
        unread.push(helper);
    }
    let mut reached = FxHashSet::default();
    while let Some(name) = unread.pop() {
        if let Some((name, item)) = items.get_key_value(name)
            && reached.insert(*name)
        {
            unread.extend(&item.uses);
        }
    }
    let kept = items.iter().filter(|(name, item)| reached.contains(*name) && !item.text.is_empty());
    let texts: Vec<_> = kept.map(|(_, item)| format!("{}\n", item.text)).collect();
    texts.join("\n")
}

fn source(settings: &Settings) -> String {
    let mut parts = vec![include_str!("runtime/wire.ts")];
    let import = settings.wrapper().map(|(module, export)| match export {
        None => format!("import send from {};\n", literal(module)),
        Some(export) => format!("import {{ {export} as send }} from {};\n", literal(module)),
    });
    if let Some(import) = &import {
        parts.insert(0, import);
        parts.push(include_str!("runtime/wrapper.ts"));
        parts.push(match settings.call.unwrap_or_default() {
            CallShape::Config => include_str!("runtime/call-config.ts"),
            CallShape::VerbConfig => include_str!("runtime/call-verb-config.ts"),
            CallShape::VerbUrl => include_str!("runtime/call-verb-url.ts"),
            CallShape::UrlOptions => include_str!("runtime/call-url-options.ts"),
        });
    } else {
        parts.push(include_str!("runtime/fetch.ts"));
    }
    if settings.int64 == Some(Int64::Number) {
        parts.push(include_str!("runtime/rounding.ts"));
    }
    // Git may have given the files other line ends.
    parts.concat().replace('\r', "")
}

/// Finds a declaration's name, the names that it uses, and the spans that its language leaves out.
#[derive(Debug)]
struct Reader<'s> {
    language: Language,
    name: Option<&'s str>,
    uses: Vec<&'s str>,
    cuts: Vec<Span>,
    is_type: bool,
}

impl Reader<'_> {
    fn text(&mut self, source: &str, mut start: usize, end: usize) -> String {
        if self.is_type && self.language == Language::JavaScript {
            return String::new();
        }
        let mut text = String::new();
        self.cuts.sort_by_key(|cut| cut.start);
        for cut in &self.cuts {
            let kept = &source[start..cut.start as usize];
            text += kept.trim_end();
            text += if self.language == Language::Declarations { ";" } else { "" };
            start = cut.end as usize;
        }
        text += &source[start..end];
        if self.language == Language::Declarations {
            text = text
                .replace("export function", "export declare function")
                .replace("export class", "export declare class");
        }
        text.trim().into()
    }

    /// Cuts it from JavaScript, and says whether it did.
    fn cut_type(&mut self, span: Span) -> bool {
        self.cuts.extend((self.language == Language::JavaScript).then_some(span));
        self.language == Language::JavaScript
    }
}

impl<'s> Visit<'s> for Reader<'s> {
    fn visit_binding_identifier(&mut self, identifier: &BindingIdentifier<'s>) {
        self.name.get_or_insert(identifier.name.as_str());
    }

    fn visit_identifier_reference(&mut self, identifier: &IdentifierReference<'s>) {
        self.uses.push(identifier.name.as_str());
    }

    fn visit_declaration(&mut self, declaration: &Declaration<'s>) {
        self.is_type |= declaration.is_type();
        walk::walk_declaration(self, declaration);
    }

    fn visit_function_body(&mut self, body: &FunctionBody<'s>) {
        if self.language == Language::Declarations {
            self.cuts.push(body.span);
        } else {
            walk::walk_function_body(self, body);
        }
    }

    fn visit_ts_type_annotation(&mut self, annotation: &TSTypeAnnotation<'s>) {
        if !self.cut_type(annotation.span) {
            walk::walk_ts_type_annotation(self, annotation);
        }
    }

    fn visit_ts_type_parameter_declaration(&mut self, parameters: &TSTypeParameterDeclaration<'s>) {
        self.cut_type(parameters.span);
    }

    fn visit_ts_as_expression(&mut self, cast: &TSAsExpression<'s>) {
        self.visit_expression(&cast.expression);
        if !self.cut_type(Span::new(cast.expression.span().end, cast.span.end)) {
            self.visit_ts_type(&cast.type_annotation);
        }
    }

    /// The runtime's class fields only declare types.
    fn visit_property_definition(&mut self, field: &PropertyDefinition<'s>) {
        self.cut_type(field.span);
    }
}
