//! Turns a document's names into valid, distinct and readable identifiers.

use crate::query::model::without_packages;
use crate::text::{clip, literal};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

/// Globals that the output uses, or that code beside it is likely to. Keywords are safe, being lower case.
const TAKEN: [&str; 12] =
    ["Array", "Blob", "Boolean", "Date", "Function", "Map", "Number", "Object", "Promise", "Record", "Set", "String"];

#[derive(Default)]
pub struct Names {
    used: FxHashSet<String>,
    /// The last number given to each name, so that many clashes stay linear.
    clashes: FxHashMap<String, usize>,
}

impl Names {
    /// `Result«Page«a.b.User»»` is `Result_Page_User`. Packages come back only to settle a clash.
    pub fn model(&mut self, name: &str) -> String {
        let short = identifier(&if name.contains('.') { without_packages(name).into() } else { Cow::from(name) });
        let long = || {
            identifier(&name.rsplit('.').take(3).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join("."))
        };
        self.claim(if self.used.contains(&short) { long() } else { short })
    }

    pub fn claim(&mut self, mut name: String) -> String {
        if TAKEN.contains(&name.as_str()) {
            name.push_str("Model");
        }
        let mut candidate = name.clone();
        while !self.used.insert(candidate.clone()) {
            let number = self.clashes.entry(name.clone()).and_modify(|number| *number += 1).or_insert(2);
            candidate = format!("{name}_{number}");
        }
        candidate
    }
}

fn is_identifier_part(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || c == '_'
        || !c.is_ascii() && c <= '\u{ffff}' && c.is_alphabetic() && unicode_ident::is_xid_start(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_identifier_part(c)).filter(|word| !word.is_empty())
}

fn capitalised(word: &str) -> String {
    let mut word = word.to_owned();
    word.get_mut(..1).map(str::make_ascii_uppercase);
    word
}

fn identifier(name: &str) -> String {
    valid(capitalised(&words(&clip(name, 120)).collect::<Vec<_>>().join("_")))
}

/// `get /pets/{pet_id}` as `GetPetsPetId`.
pub fn pascal_case(text: &str) -> String {
    valid(suffix(text))
}

/// The same for the end of a name, which may begin with a digit.
pub fn suffix(text: &str) -> String {
    words(&clip(text, 80)).flat_map(|word| word.split('_')).map(capitalised).collect()
}

fn valid(name: String) -> String {
    if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) { format!("Model{name}") } else { name }
}

pub fn property_key(name: &str) -> Cow<'_, str> {
    let is_bare =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| is_identifier_part(c) || c == '$');
    if is_bare { name.into() } else { literal(name).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_valid_and_distinct() {
        let mut names = Names::default();
        let given = [
            "Result«Page«User»»",
            "io.k8s.core.v1.Event",
            "io.k8s.events.v1.Event",
            "入库/出库 记录",
            "a-b",
            "a b",
            "2fa",
            "«»",
            "string",
            "class",
        ];
        let made = given.map(|name| names.model(name));
        assert_eq!(
            made,
            [
                "Result_Page_User",
                "Event",
                "Events_v1_Event",
                "入库_出库_记录",
                "A_b",
                "A_b_2",
                "Model2fa",
                "Model",
                "StringModel",
                "Class"
            ]
        );
    }
}
