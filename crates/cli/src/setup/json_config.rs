//! Our entry in a JSON config. Comments, order and layout stay as they are.

use super::clients::Syntax;
use super::launch::{ENTRY, Launch};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use swagger_docs_core::settings;

const SERVERS: &str = "mcpServers";
/// A valid escape and a character that Unicode never assigns.
const SURROGATE_MASK: &str = "\\u0000\u{fdd0}";

pub fn read(text: &str, syntax: Syntax) -> Result<Option<Launch>, String> {
    launch_in(&parse(text, syntax)?)
}

/// `None` if there is no entry. One that is not a plain command reads as an empty command, which is not ours.
fn launch_in(root: &CstRootNode) -> Result<Option<Launch>, String> {
    let Some(servers) = root.object_value().map(|root| only(&root, SERVERS)).transpose()?.flatten() else {
        return Ok(None);
    };
    let Some(entry) = only(&servers, ENTRY)?.and_then(|entry| entry.to_serde_value()) else { return Ok(None) };
    let is_stdio =
        entry.get("type").is_none_or(|kind| kind == "stdio") && entry.get("url").or(entry.get("httpUrl")).is_none();
    let command = entry["command"].as_str().filter(|_| is_stdio).map(Into::into);
    let args = entry.get("args").map_or(Some(Vec::new()), |args| serde_json::from_value(args.clone()).ok());
    Ok(Some(command.zip(args).map(|(command, args)| Launch { command, args }).unwrap_or_default()))
}

/// Makes the entry run `launch`, or removes it.
pub fn write(text: &str, syntax: Syntax, launch: Option<&Launch>) -> Result<String, String> {
    let root = parse(text, syntax)?;
    let found = launch_in(&root)?;
    let servers = root.object_value_or_set().object_value_or_set(SERVERS);
    let Some(launch) = launch else {
        servers.get(ENTRY).into_iter().for_each(|entry| entry.remove());
        return Ok(unmasked(&root));
    };
    let entry = servers.object_value_or_set(ENTRY);
    if found.is_none() && syntax == Syntax::ClaudeJson {
        entry.append("type", "stdio".into());
    }
    if found.as_ref() != Some(launch) {
        set(&entry, "command", launch.command.as_str().into());
        // One by one where that is possible, which keeps the comments between them.
        match entry.array_value("args").map(|args| args.elements()).filter(|old| old.len() == launch.args.len()) {
            Some(old) => {
                for (old, new) in old.iter().filter_map(|old| old.as_string_lit()).zip(&launch.args) {
                    old.replace_with(new.as_str().into());
                }
            }
            None => set(&entry, "args", launch.args.clone().into()),
        }
    }
    if syntax == Syntax::GeminiJson {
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
        allow_comments: syntax == Syntax::GeminiJson,
        allow_loose_object_property_names: false,
        allow_trailing_commas: false,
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

fn set(object: &CstObject, name: &str, value: CstInputValue) {
    match object.get(name) {
        Some(property) => property.set_value(value),
        None => drop(object.append(name, value)),
    }
}
