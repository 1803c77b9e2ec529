//! JSON5 to JSON: Springfox writes examples with bare keys and single quotes, and pages embed object literals.

use super::emit::{close, push_number_or_string, push_string};
use jsonc_parser::ast::Value;
use jsonc_parser::{CollectOptions, ParseOptions};

pub fn to_json(text: &str) -> Option<String> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let value = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).ok()?.value?;
    let mut json = String::with_capacity(text.len());
    write(&value, &mut json);
    Some(json)
}

/// Recursion is bounded by the parser's own limit on nesting.
fn write(value: &Value, json: &mut String) {
    match value {
        Value::StringLit(text) => push_string(&text.value, json),
        Value::NumberLit(number) => push_number_or_string(number.value, json),
        Value::BooleanLit(flag) => json.push_str(if flag.value { "true" } else { "false" }),
        Value::NullKeyword(_) => json.push_str("null"),
        Value::Array(array) => {
            json.push('[');
            for element in &array.elements {
                write(element, json);
                json.push(',');
            }
            close(']', json);
        }
        Value::Object(object) => {
            json.push('{');
            for property in &object.properties {
                push_string(property.name.as_str(), json);
                json.push(':');
                write(&property.value, json);
                json.push(',');
            }
            close('}', json);
        }
    }
}
