//! Comments. They are line comments of one line each, so nothing in a description can end one.

use crate::document::schema::{Facts, Type};
use crate::syntax::Node;
use crate::text::{inert_json, one_line, squash};

const MAX_EXAMPLE_BYTES: usize = 80;

/// The parts of one comment.
#[derive(Default)]
pub struct Notes(String);

impl Notes {
    pub fn add(&mut self, note: &str) {
        let note = one_line(note);
        if !note.is_empty() {
            let separator = if self.0.ends_with(['.', '…']) { " " } else { "; " };
            self.0.extend([if self.0.is_empty() { "" } else { separator }, &note]);
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Leaves out a description that only repeats the name.
    pub fn describe(&mut self, name: &str, description: &str) {
        let repeats_name = description.len() <= name.len() + 8 && squash(description) == squash(name);
        let is_said = self.0.len() >= description.len() / 2 && self.0.contains(&*one_line(description));
        if !repeats_name && !is_said {
            self.add(description);
        }
    }

    /// All but the description. Formats that the type shows already, and limits that limit nothing, are left out.
    pub fn facts(&mut self, facts: &Facts) {
        let is_shown =
            |format: &&str| matches!(*format, "int32" | "double" | "float" | "binary") || facts.is_long_integer();
        self.add(facts.format.filter(|format| !is_shown(format)).unwrap_or_default());
        let is_idle = |(key, limit): &&(&str, Node)| match *key {
            "minLength" | "minItems" => limit.number() == Some(0.0),
            "uniqueItems" => !facts.types.contains(&Type::Array),
            _ => false,
        };
        for (key, limit) in facts.constraints.iter().filter(|constraint| !is_idle(constraint)) {
            self.add(&format!("{key} {}", limit.str().map_or_else(|| limit.source(), Into::into)));
        }
        if let Some(default) = facts.default {
            self.add(&format!("default {}", value(default)));
        }
        self.example(facts.example.filter(|_| facts.choices.is_none() && facts.default.is_none()));
        for (is_set, note) in
            [(facts.read_only, "read-only"), (facts.write_only, "write-only"), (facts.deprecated, "deprecated")]
        {
            self.add(if is_set { note } else { "" });
        }
    }

    pub fn example(&mut self, example: Option<Node>) {
        let says_something =
            |example: &Node| example.bool().is_none() && example.str() != Some("") && example.fits(MAX_EXAMPLE_BYTES);
        if let Some(example) = example.filter(says_something).map(|example| format!("e.g. {}", value(example))) {
            self.describe("", &example);
        }
    }

    /// As the end of a line of code.
    pub fn trailing(&self) -> String {
        if self.0.is_empty() { String::new() } else { format!(" {}", comment(&self.0).trim_end()) }
    }

    /// As a line of its own, or nothing.
    pub fn line(&self, indent: &str) -> String {
        if self.0.is_empty() { String::new() } else { format!("{indent}{}", comment(&self.0)) }
    }

    /// Inside a type, where a line comment cannot stand.
    pub fn inline(&self) -> String {
        if self.0.is_empty() { String::new() } else { format!(" /* {} */", defused(&self.0).replace("*/", "*\\/")) }
    }
}

/// A whole line, with its line break.
pub fn comment(text: &str) -> String {
    let text = one_line(text);
    // Chinese sets no space after a mark.
    let space = if text.starts_with(|c: char| !c.is_ascii() && c.is_alphabetic()) { "" } else { " " };
    ["//", space, &defused(&text), "\n"].concat()
}

/// `@ts-expect-error` and its kin are orders to the compiler.
fn defused(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains('@') { text.replace("@ts-", "@ ts-").into() } else { text.into() }
}

/// A literal with every digit of a long integer.
pub fn value(node: Node) -> String {
    inert_json(node.source())
}
