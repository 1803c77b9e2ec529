//! A function's name, from its method and path. Springfox renumbers its operationIds, so those are never used.

use super::prefix::SharedPrefix;
use super::{Name, Names, digest};
use crate::model::names::pascal_case;
use crate::model::{Entry, Piece, Template};
use rustc_hash::FxHashSet;

/// `paths` and `kept` go with `entries`. No name of `earlier` is given to another operation, since code that calls it
/// would then reach another endpoint and still compile.
pub fn names(
    entries: &[&Entry],
    paths: &[&str],
    prefix: &SharedPrefix,
    kept: &[Option<&Name>],
    earlier: &Names,
) -> Vec<String> {
    let mut taken: FxHashSet<_> = earlier.values().map(|name| name.function.clone()).collect();
    let mut names = vec![String::new(); entries.len()];
    let mut in_use = FxHashSet::default();
    let mut unnamed = Vec::new();
    for (index, name) in kept.iter().enumerate() {
        match name.filter(|name| in_use.insert(&name.function)) {
            Some(name) => names[index].clone_from(&name.function),
            None => unnamed.push(index),
        }
    }
    // Where two paths spell one name, the plainer has the first choice.
    unnamed.sort_by_cached_key(|&index| {
        let path = paths[index];
        let oddities = path.bytes().filter(|b| !b.is_ascii_lowercase() && !b"/{}".contains(b)).count();
        (without_verb(entries[index], path) != path, oddities, !path.contains('{'), path.len(), index)
    });
    for index in unnamed {
        let entry = entries[index];
        let short = prefix.strip(paths[index]);
        let spellings = [without_verb(entry, short), short, paths[index]].into_iter().filter(|_| entry.path.is_ascii());
        let with_digest =
            (1..=16).map(|length| format!("{}_{}", spelled(entry, short), digest(&entry.label(), 4 * length)));
        let mut candidates = spellings.map(|path| spelled(entry, path)).chain(with_digest);
        names[index] = candidates.find(|name| taken.insert(name.clone())).unwrap_or_default();
    }
    names
}

/// `/user/delete` as `/user`, for a DELETE.
fn without_verb<'p>(entry: &Entry, path: &'p str) -> &'p str {
    match path.rsplit_once('/') {
        Some((start, last)) if !start.is_empty() && last.eq_ignore_ascii_case(&entry.method) => start,
        _ => path,
    }
}

/// `GET /users/{id}/roles` as `getUsersByIdRoles`.
fn spelled(entry: &Entry, path: &str) -> String {
    let template = Template::parse(path);
    let mut words = Vec::new();
    for piece in &template.pieces {
        words.push(match piece {
            Piece::Literal(text) => pascal_case(&ascii(text)),
            Piece::Variable(variable) => format!("By{}", pascal_case(&ascii(variable.name))),
        });
    }
    let path = words.concat() + &pascal_case(&ascii(template.query));
    let method: String = entry.method.chars().filter(char::is_ascii_alphabetic).collect();
    let method = if method.is_empty() { "call".into() } else { method.to_ascii_lowercase() };
    // A second word keeps it from being a keyword, or a name that the file imports.
    method + if path.is_empty() { "Root" } else { &path }
}

fn ascii(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), " ")
}
