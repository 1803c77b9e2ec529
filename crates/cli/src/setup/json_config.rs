//! Our entry in a JSON config. Comments, order and layout stay as they are.

use super::clients::{Config, Syntax};
use super::launch::{ENTRY, Launch};
use super::shape::EntryForm;
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde_json::Value;
use swagger_docs_core::settings;

/// A valid escape and a character that Unicode never assigns.
const SURROGATE_MASK: &str = "\\u0000\u{fdd0}";

/// `None` if there is no entry.
pub fn read(text: &str, config: &Config) -> Result<Option<Launch>, String> {
    let root = parse(text, config.syntax)?;
    launch_in(&root, shape_in(&root, config.shape)?)
}

fn launch_in(root: &CstRootNode, shape: EntryForm) -> Result<Option<Launch>, String> {
    let entry = object_at(root, &[shape.keys(), &[ENTRY]].concat())?;
    Ok(entry.and_then(|entry| entry.to_serde_value()).map(|entry| shape.launch_in(&entry)))
}

/// Both versions of OpenCode read the older shape, so the newer is written only into a file that has it already.
fn shape_in(root: &CstRootNode, usual: EntryForm) -> Result<EntryForm, String> {
    let is_older = usual == EntryForm::OpenCodeV2
        && (object_at(root, usual.keys())?.is_none() || launch_in(root, EntryForm::OpenCodeV1)?.is_some());
    Ok(if is_older { EntryForm::OpenCodeV1 } else { usual })
}

fn object_at(root: &CstRootNode, keys: &[&str]) -> Result<Option<CstObject>, String> {
    keys.iter().try_fold(root.object_value(), |object, key| object.map_or(Ok(None), |object| only(&object, key)))
}

/// Makes the entry run `launch`, or removes it.
pub fn write(text: &str, config: &Config, launch: Option<&Launch>) -> Result<String, String> {
    let root = parse(text, config.syntax)?;
    let shape = shape_in(&root, config.shape)?;
    let found = launch_in(&root, shape)?;
    let servers = shape.keys().iter().fold(root.object_value_or_set(), |object, key| object.object_value_or_set(key));
    let Some(launch) = launch else {
        if let Some(entry) = servers.get(ENTRY) {
            entry.remove();
        }
        return Ok(unmasked(&root));
    };
    let entry = servers.object_value_or_set(ENTRY);
    for (name, value) in shape.entry(launch).as_object().into_iter().flatten() {
        if found.is_none() || found.as_ref() != Some(launch) && ["command", "args"].contains(&name.as_str()) {
            set(&entry, name, value);
        }
    }
    if config.withholds_variables {
        let env = entry.object_value_or_create("env").ok_or("the entry's \"env\" is not an object")?;
        for name in settings::ALL.into_iter().filter(|name| env.get(name).is_none()) {
            env.append(name, format!("${{{name}}}").into());
        }
    }
    Ok(unmasked(&root))
}

/// As strict as the client is, so that a file which it cannot read is not reported as set up.
fn parse(text: &str, syntax: Syntax) -> Result<CstRootNode, String> {
    let options = ParseOptions {
        allow_comments: syntax != Syntax::Json,
        allow_loose_object_property_names: false,
        allow_trailing_commas: syntax == Syntax::Jsonc,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let root = CstRootNode::parse(&masked(text), &options)
        .map_err(|error| format!("it is not valid JSON at line {}", error.line_display()))?;
    if root.value().is_some() && root.object_value().is_none() {
        Err("it is not a JSON object".into())
    } else {
        Ok(root)
    }
}

/// Claude Code's history can hold half of a surrogate pair, which JavaScript accepts and the parser does not.
fn masked(text: &str) -> String {
    let is_surrogate =
        |rest: &str| rest.get(..3).and_then(|hex| u16::from_str_radix(hex, 16).ok()).is_some_and(|low| low >= 0x800);
    let mut pieces = text.split("\\ud");
    let first = pieces.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(pieces.flat_map(|rest| [if is_surrogate(rest) { SURROGATE_MASK } else { "\\ud" }, rest]))
        .collect()
}

fn unmasked(root: &CstRootNode) -> String {
    root.to_string().replace(SURROGATE_MASK, "\\ud")
}

/// With a repeated key, the client would read the last and an edit would change the first.
fn only(object: &CstObject, name: &str) -> Result<Option<CstObject>, String> {
    let found: Vec<_> =
        object.properties().into_iter().filter(|property| property.decoded_name().as_deref() == Some(name)).collect();
    match &found[..] {
        [] => Ok(None),
        [property] => property.object_value().map(Some).ok_or(format!("\"{name}\" is not an object")),
        _ => Err(format!("\"{name}\" is in it twice")),
    }
}

/// A list is changed item by item where that is possible, which keeps the comments between them.
fn set(object: &CstObject, name: &str, value: &Value) {
    let items = object.array_value(name).map(|list| list.elements());
    match (object.get(name), items.zip(value.as_array()).filter(|(old, new)| old.len() == new.len())) {
        (_, Some((old, new))) => {
            for (old, new) in old.iter().filter_map(|old| old.as_string_lit()).zip(new) {
                old.replace_with(input(new));
            }
        }
        (Some(property), _) => property.set_value(input(value)),
        (None, _) => drop(object.append(name, input(value))),
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        other => other.as_str().unwrap_or_default().into(),
    }
}
