//! The one place where the tree becomes text, and so the one place that keeps a document's words inside their comments.

use super::comments::{defused, line_comment, on_one_line, push_comment};
use super::syntax::{Comment, Declaration, Key, Member, Statement, Type, is_one_line};
use crate::model::names::is_identifier_part;
use crate::model::redact::may_hold_credential;
use crate::syntax::Node;
use crate::text::{literal, one_line};
use std::borrow::Cow;

/// In a file, a longer union has a line for each alternative.
const LONGEST_INLINE_UNION: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flavor {
    /// For a model to read: tabs, line comments, and no semicolons or `export`, since every byte is paid for.
    Terse,
    /// For a project's files: as Prettier would have it, with JSDoc.
    Source,
}

impl Flavor {
    /// Files are committed, so a default or an example that may be a credential stays out of them.
    pub(super) fn shows(self, name: &str, sample: Node) -> bool {
        self == Self::Terse || !may_hold_credential(name, sample)
    }
}

/// How tightly the place of a type binds it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Binding {
    Loose,
    Intersection,
    Postfix,
}

#[derive(Debug)]
pub struct Printer {
    flavor: Flavor,
    depth: usize,
    /// A small object with no comments goes on one line, as in a signature.
    is_compact: bool,
    out: String,
}

impl Printer {
    pub fn new(flavor: Flavor) -> Self {
        Self { flavor, depth: 0, is_compact: false, out: String::new() }
    }

    /// A type as a function's signature has it, at a depth of indentation.
    pub fn compact(value: &Type, depth: usize) -> String {
        let mut printer = Self { depth, is_compact: true, ..Self::new(Flavor::Source) };
        printer.value(value);
        printer.finish()
    }

    pub fn finish(self) -> String {
        self.out
    }

    /// Code of the caller's own. It must hold none of a document's text.
    pub fn raw(&mut self, code: &str) {
        self.out.push_str(code);
    }

    pub fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Comment(text) => self.out += &line_comment(text),
            Statement::Declaration(declaration) => self.declaration(declaration),
            Statement::Blank => self.out.push('\n'),
        }
    }

    pub fn declaration(&mut self, declaration: &Declaration) {
        let Declaration { name, parameters, value, comment } = declaration;
        let is_interface = self.flavor == Flavor::Source
            && matches!(value, Type::Object(members) if !is_one_line(members) && !matches!(members[0].key, Key::In(_)));
        self.line(comment, value, |printer| {
            printer.out.push_str(match printer.flavor {
                Flavor::Terse => "type ",
                Flavor::Source if is_interface => "export interface ",
                Flavor::Source => "export type ",
            });
            printer.out.push_str(name);
            printer.list("<", parameters, ">", |printer, (name, default)| {
                printer.out.push_str(name);
                if let Some(default) = default {
                    printer.out.push_str(" = ");
                    printer.value(default);
                }
            });
            printer.out.push_str(if is_interface { "" } else { " =" });
            printer.right_side(value, !is_interface);
        });
    }

    pub fn value(&mut self, value: &Type) {
        self.bound(value, Binding::Loose);
    }

    /// A comment on lines of its own.
    pub fn doc(&mut self, comment: &Comment) {
        if comment.is_empty() {
            return;
        }
        self.indent();
        if self.flavor == Flavor::Terse {
            return push_comment(comment, &mut self.out);
        }
        let lines = doc_lines(comment);
        if let [only] = &lines[..] {
            return self.out.extend(["/** ", only, " */\n"]);
        }
        self.out.push_str("/**\n");
        for line in &lines {
            self.indent();
            self.out.extend([if line.is_empty() { " *" } else { " * " }, line, "\n"]);
        }
        self.indent();
        self.out.push_str(" */\n");
    }

    /// In the terse flavor a comment goes beside a type of one line. Any other goes above.
    fn line(&mut self, comment: &Comment, value: &Type, write: impl FnOnce(&mut Self)) {
        let is_beside = self.flavor == Flavor::Terse && !comment.is_empty() && !value.is_block();
        if !is_beside {
            self.doc(comment);
        }
        self.indent();
        write(self);
        if is_beside {
            self.out.push(' ');
            push_comment(comment, &mut self.out);
        } else {
            self.out.push('\n');
        }
    }

    /// What follows `:` or `=`.
    fn right_side(&mut self, value: &Type, is_terminated: bool) {
        let is_long = |alternatives: &[Type]| {
            alternatives.len() > LONGEST_INLINE_UNION
                || alternatives.iter().any(|one| matches!(one, Type::Commented(..)))
        };
        match value {
            Type::Union(alternatives) if self.flavor == Flavor::Source && is_long(alternatives) => {
                self.depth += 1;
                for alternative in alternatives {
                    self.out.push('\n');
                    self.indent();
                    self.out.push_str("| ");
                    self.value(alternative);
                }
                self.depth -= 1;
            }
            _ => {
                self.out.push(' ');
                self.value(value);
            }
        }
        if is_terminated && self.flavor == Flavor::Source {
            self.out.push(';');
        }
    }

    fn bound(&mut self, value: &Type, binding: Binding) {
        match value {
            Type::Keyword(word) => self.out.push_str(word),
            Type::Literal(json) => self.out.push_str(json),
            Type::Named(name, arguments) => {
                self.out.push_str(name);
                self.list("<", arguments, ">", Self::value);
            }
            Type::Array(element) => {
                self.bound(element, Binding::Postfix);
                self.out.push_str("[]");
            }
            Type::Tuple(positions, rest) => self.tuple(positions, rest.as_deref()),
            Type::Object(members) => self.object(members),
            Type::Union(all) => self.operation(all, " | ", Binding::Loose, binding),
            Type::Intersection(all) => self.operation(all, " & ", Binding::Intersection, binding),
            Type::Commented(inner, comment) => {
                self.bound(inner, binding);
                self.out.extend([" /* ", &defused(&on_one_line(comment)).replace("*/", "*\\/"), " */"]);
            }
        }
    }

    fn operation(&mut self, operands: &[Type], operator: &str, own: Binding, outer: Binding) {
        let (open, close) = if outer > own { ("(", ")") } else { ("", "") };
        self.out.push_str(open);
        for (index, operand) in operands.iter().enumerate() {
            self.out.push_str(if index > 0 { operator } else { "" });
            self.bound(operand, own);
        }
        self.out.push_str(close);
    }

    fn tuple(&mut self, positions: &[(Type, bool)], rest: Option<&Type>) {
        self.out.push('[');
        self.list("", positions, "", |printer, (position, required)| {
            printer.bound(position, if *required { Binding::Loose } else { Binding::Postfix });
            printer.out.push_str(if *required { "" } else { "?" });
        });
        if let Some(rest) = rest {
            self.out.push_str(", ...");
            self.bound(rest, Binding::Postfix);
            self.out.push_str("[]");
        }
        self.out.push(']');
    }

    fn object(&mut self, members: &[Member]) {
        if is_one_line(members) || self.is_compact && is_small(members) {
            self.out.push('{');
            for (index, member) in members.iter().enumerate() {
                self.out.push_str(if index == 0 { " " } else { "; " });
                self.key(&member.key);
                self.out.push(' ');
                self.value(&member.value);
            }
            return self.out.push_str(if members.is_empty() { "}" } else { " }" });
        }
        self.out.push_str("{\n");
        self.depth += 1;
        for member in members {
            self.line(&member.comment, &member.value, |printer| {
                printer.key(&member.key);
                printer.right_side(&member.value, true);
            });
        }
        self.depth -= 1;
        self.indent();
        self.out.push('}');
    }

    fn key(&mut self, key: &Key) {
        match key {
            Key::Required(name) => self.out.extend([&property_key(name), ":"]),
            Key::Optional(name) => self.out.extend([&property_key(name), "?:"]),
            Key::Any => self.out.push_str("[key: string]:"),
            Key::In(keys) => {
                self.out.push_str("[key in ");
                self.value(keys);
                self.out.push_str("]?:");
            }
        }
    }

    /// Nothing at all for no items.
    fn list<T>(&mut self, open: &str, items: &[T], close: &str, write: impl Fn(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.out.push_str(if index == 0 { open } else { ", " });
            write(self, item);
        }
        self.out.push_str(if items.is_empty() { "" } else { close });
    }

    fn indent(&mut self) {
        let unit = if self.flavor == Flavor::Terse { "\t" } else { "  " };
        self.out.extend(std::iter::repeat_n(unit, self.depth));
    }
}

fn is_small(members: &[Member]) -> bool {
    let is_short = |value: &Type| if let Type::Object(inner) = value { is_small(inner) } else { !value.is_block() };
    members.len() <= 3 && members.iter().all(|member| member.comment.is_empty() && is_short(&member.value))
}

/// The facts go beside a short description, and under any other.
fn doc_lines(comment: &Comment) -> Vec<Cow<'_, str>> {
    let mut lines: Vec<_> = comment.prose.iter().flat_map(|prose| prose.lines()).map(in_doc).collect();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    let facts = in_doc(&comment.facts.join("; ")).into_owned();
    match &mut lines[..] {
        _ if facts.is_empty() => {}
        [only] if only.len() + facts.len() < 100 => *only = format!("{only} ({facts})").into(),
        _ => lines.push(facts.into()),
    }
    if comment.is_deprecated {
        lines.push("@deprecated".into());
    }
    lines
}

/// A line of JSDoc in which nothing ends the comment or is taken for a tag.
fn in_doc(line: &str) -> Cow<'_, str> {
    let line = one_line(line);
    if memchr::memchr2(b'@', b'*', line.as_bytes()).is_none() {
        return line;
    }
    let line = defused(&line).replace("*/", "*\\/").replace(" @", " \\@").replace("{@", "{\\@");
    if line.starts_with('@') { format!("\\{line}") } else { line }.into()
}

pub fn property_key(name: &str) -> Cow<'_, str> {
    let is_bare =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| is_identifier_part(c) || c == '$');
    if is_bare { name.into() } else { literal(name).into() }
}
