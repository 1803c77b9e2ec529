//! Our entry in Codex's TOML config. Every line that is not ours stays byte for byte.

use super::launch::{ENTRY, Launch};
use swagger_docs_core::settings;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

const SERVERS: &str = "mcp_servers";

pub fn read(text: &str) -> Result<Option<Launch>, String> {
    Ok(launch_in(&parse(text)?))
}

/// `None` if there is no entry. One that is not a plain command reads as an empty command, which is not ours.
fn launch_in(document: &DocumentMut) -> Option<Launch> {
    let entry = document.get(SERVERS)?.get(ENTRY)?;
    let command = entry.get("command").and_then(Item::as_str).filter(|_| entry.get("url").is_none()).map(Into::into);
    let strings = |args: &Item| args.as_array()?.iter().map(|argument| argument.as_str().map(Into::into)).collect();
    let args = entry.get("args").map_or(Some(Vec::new()), strings);
    Some(command.zip(args).map(|(command, args)| Launch { command, args }).unwrap_or_default())
}

/// Makes the entry run `launch`, or removes it.
pub fn write(text: &str, launch: Option<&Launch>) -> Result<String, String> {
    let mut document = parse(text)?;
    let before = document.to_string();
    let found = launch_in(&document);
    let is_inline = document.get(SERVERS).is_some_and(Item::is_inline_table);
    let is_added = launch.is_some() && found.is_none();
    let new_entry = if is_inline || !is_added { InlineTable::new().into() } else { last_table(&mut document) };
    let mut implicit = Table::new();
    implicit.set_implicit(true);
    let servers = document.entry(SERVERS).or_insert(Item::Table(implicit));
    let servers = servers.as_table_like_mut().ok_or("\"mcp_servers\" is not a table")?;
    match launch {
        None => drop(servers.remove(ENTRY)),
        Some(launch) => {
            let entry =
                servers.entry(ENTRY).or_insert(new_entry).as_table_like_mut().ok_or("the entry is not a table")?;
            if found.as_ref() != Some(launch) {
                set(entry, "command", launch.command.as_str().into());
                // One by one where that is possible, which keeps the comments between them.
                match entry.get_mut("args").and_then(Item::as_array_mut).filter(|old| old.len() == launch.args.len()) {
                    Some(old) => {
                        for (index, new) in launch.args.iter().enumerate() {
                            old.replace(index, new);
                        }
                    }
                    None => set(entry, "args", Array::from_iter(&launch.args).into()),
                }
            }
            pass_variables_on(entry)?;
        }
    }
    let after = document.to_string();
    let spliced = splice(text, &before, &after);
    let means_the_same = parse(&spliced).is_ok_and(|spliced| significant(&spliced.to_string()).eq(significant(&after)));
    Ok(if means_the_same { spliced } else { after })
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    // The parser's own message quotes the line, which may hold a secret.
    let line_of = |error: toml_edit::TomlError| {
        text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|byte| *byte == b'\n').count() + 1
    };
    text.parse().map_err(|error| format!("it is not valid TOML at line {}", line_of(error)))
}

/// A table that goes at the very end of the file, after any closing comments.
fn last_table(document: &mut DocumentMut) -> Item {
    let closing = document.trailing().as_str().unwrap_or_default();
    let mut table = Table::new();
    table.set_position(Some(isize::MAX));
    if !closing.is_empty() {
        table.decor_mut().set_prefix(format!("{closing}\n"));
    }
    document.set_trailing("");
    Item::Table(table)
}

/// Keeps the comment after the old value.
fn set(entry: &mut dyn TableLike, key: &str, mut value: Value) {
    match entry.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(entry.insert(key, Item::Value(value))),
    }
}

fn pass_variables_on(entry: &mut dyn TableLike) -> Result<(), String> {
    let unset: Vec<_> =
        settings::ALL.into_iter().filter(|name| entry.get("env").and_then(|env| env.get(name)).is_none()).collect();
    let passed = entry.entry("env_vars").or_insert(toml_edit::value(Array::new()));
    let passed = passed.as_array_mut().ok_or("the entry's \"env_vars\" is not a list")?;
    for name in unset {
        let is_it = |item: &Value| {
            item.as_inline_table().and_then(|table| table.get("name")).unwrap_or(item).as_str() == Some(name)
        };
        if !passed.iter().any(is_it) {
            passed.push(name);
        }
    }
    Ok(())
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn significant(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty() && !is_comment(line))
}

/// toml_edit drops carriage returns, regroups dotted keys, and takes the comments above a table away with it.
/// So only the lines in which its `before` and `after` differ are put into the original.
fn splice(original: &str, before: &str, after: &str) -> String {
    let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
    let kept: Vec<_> = original.split_inclusive('\n').collect();
    let before: Vec<_> = before.lines().collect();
    let after: Vec<_> = after.lines().collect();
    let mut lines = Vec::new();
    for change in similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after) {
        let (tag, old, new) = change.as_tag_tuple();
        let old =
            kept.get(old).unwrap_or_default().iter().filter(|line| tag == similar::DiffTag::Equal || is_comment(line));
        lines.extend(old.map(|line| (*line).to_owned()));
        if tag != similar::DiffTag::Equal {
            lines.extend(after[new].iter().map(|line| [line, line_end].concat()));
        }
    }
    let last = lines.len().saturating_sub(1);
    for line in lines.iter_mut().take(last).filter(|line| !line.ends_with('\n')) {
        line.push_str(line_end);
    }
    lines.concat()
}
