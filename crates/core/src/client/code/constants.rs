//! A named enum at run time: a constant with its values, and its labels where the document gives any.

use super::runtime::Language;
use crate::model::names::{is_identifier_part, pascal_case};
use crate::model::schema::{Choice, Types};
use crate::text::{literal, one_line};
use crate::typescript::property_key;
use rustc_hash::FxHashSet;

/// Such as `export const State = { ON: "ON" } as const;`.
pub fn values(name: &str, choices: &[Choice], language: Language) -> String {
    let mut taken = FxHashSet::default();
    let mut lines = String::new();
    for choice in choices {
        let mut key = key_of(choice);
        // In an object literal, `__proto__` would set the prototype.
        while key == "__proto__" || !taken.insert(key.clone()) {
            key.push('_');
        }
        let modifier = if language == Language::Declarations { "readonly " } else { "" };
        lines += &format!("  {modifier}{}: {},\n", property_key(&key), choice.value.to_json_text());
    }
    match language {
        Language::TypeScript => format!("export const {name} = {{\n{lines}}} as const;\n"),
        Language::JavaScript => format!("export const {name} = {{\n{lines}}};\n"),
        Language::Declarations => format!("export declare const {name}: {{\n{lines}}};\n"),
    }
}

pub fn has_labels(choices: &[Choice]) -> bool {
    choices.iter().any(|choice| label_of(choice).is_some())
}

/// A list of `{ value, label }`, as a dropdown takes it.
pub fn options(name: &str, of_type: &str, choices: &[Choice], language: Language) -> String {
    let line = |choice: &Choice| {
        let label = label_of(choice).map_or_else(|| key_of(choice), |label| one_line(label).into());
        format!("  {{ value: {}, label: {} }},\n", choice.value.to_json_text(), literal(&label))
    };
    let lines: String = choices.iter().map(line).collect();
    let annotation = format!(": {{ value: {of_type}; label: string }}[]");
    match language {
        Language::TypeScript => format!("export const {name}{annotation} = [\n{lines}];\n"),
        Language::JavaScript => format!("export const {name} = [\n{lines}];\n"),
        Language::Declarations => format!("export declare const {name}{annotation};\n"),
    }
}

/// The document's name for it, else a string's own text, else such as `Value1`.
fn key_of(choice: &Choice) -> String {
    if is_identifier(choice.name()) {
        choice.name().into()
    } else if choice.value.types() == Types::STRING {
        choice.value.text()
    } else {
        format!("Value{}", pascal_case(&choice.value.text().replace('-', "minus ").replace('.', "_point_")))
    }
}

/// Some generators put the label where the name belongs.
fn label_of(choice: &Choice) -> Option<&str> {
    let name = Some(choice.name()).filter(|name| !is_identifier(name));
    [Some(choice.meaning()), name].into_iter().flatten().find(|label| !label.is_empty())
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.is_ascii() && name.chars().all(is_identifier_part)
}
