//! The one table of identifiers for a document's models, so that a name means the same model in every answer.

use super::Model;
use crate::syntax::OrderedMap;
use crate::text::clip;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;

const MAX_CHARACTERS: usize = 120;
/// Globals that the output uses or that code beside it is likely to, an operation's own types, a generic's parameters
/// and what a generated client exports. Keywords are safe, being lower case.
const RESERVED: [&str; 27] = [
    "Array",
    "Blob",
    "Boolean",
    "Date",
    "Function",
    "Map",
    "Number",
    "Object",
    "Partial",
    "Promise",
    "ReadableStream",
    "Uint8Array",
    "Record",
    "Set",
    "String",
    "Path",
    "Query",
    "Headers",
    "Cookies",
    "Form",
    "Body",
    "T",
    "U",
    "V",
    "ClientOptions",
    "RequestError",
    "RequestOptions",
];

#[derive(Debug)]
pub struct Names<'a> {
    by_identifier: OrderedMap<Cow<'a, str>, Model<'a>>,
    /// By node, for the few models whose short name another has too.
    qualified: FxHashMap<usize, String>,
}

impl<'a> Names<'a> {
    pub fn new(models: impl ExactSizeIterator<Item = Model<'a>>) -> Self {
        let mut names = Self { by_identifier: OrderedMap::default(), qualified: FxHashMap::default() };
        names.by_identifier.reserve(models.len());
        let mut rivals = OrderedMap::<usize, SmallVec<[Model; 2]>>::default();
        for model in models {
            let entry = names.by_identifier.entry(short(model.name));
            let index = entry.index();
            let first = *entry.or_insert(model);
            if first.node.id() != model.node.id() {
                rivals.entry(index).or_insert_with(|| SmallVec::from_elem(first, 1)).push(model);
            }
        }
        for (index, mut models) in rivals {
            // The outcome must not depend on the document's order.
            models.sort_by_key(|model| model.name);
            names.settle(index, &models);
        }
        names
    }

    /// `None` for a schema that is named only where it stands, under `$defs`.
    pub fn identifier(&self, model: Model<'a>) -> Option<Cow<'_, str>> {
        if let Some(qualified) = self.qualified.get(&model.node.id()) {
            return Some(qualified.into());
        }
        let short = short(model.name);
        self.by_identifier.get(&*short).filter(|known| known.node.id() == model.node.id()).map(|_| short)
    }

    pub fn model(&self, identifier: &str) -> Option<Model<'a>> {
        let model = *self.by_identifier.get(identifier)?;
        self.qualified.get(&model.node.id()).is_none_or(|own| own == identifier).then_some(model)
    }

    pub fn is_taken(&self, identifier: &str) -> bool {
        self.by_identifier.contains_key(identifier)
    }

    /// A model that is called just so keeps the name. The others get back as much of their package as tells them apart.
    fn settle(&mut self, index: usize, rivals: &[Model<'a>]) {
        let Some((shared, owner)) = self.by_identifier.get_index_mut(index) else { return };
        let keeper = rivals.iter().find(|model| model.name == shared);
        *owner = keeper.copied().unwrap_or(*owner);
        let are_distinct = |segments: &usize| {
            let names: rustc_hash::FxHashSet<_> = rivals.iter().map(|model| qualified(model.name, *segments)).collect();
            names.len() == rivals.len()
        };
        let segments = (2..6).find(are_distinct).unwrap_or(2);
        let mut number = 1;
        for model in rivals.iter().filter(|model| keeper.is_none_or(|keeper| keeper.name != model.name)) {
            let stem = qualified(model.name, segments);
            let mut candidate = stem.clone();
            while self.is_taken(&candidate) {
                number += 1;
                candidate = format!("{stem}_{number}");
            }
            self.by_identifier.insert(candidate.clone().into(), *model);
            self.qualified.insert(model.node.id(), candidate);
        }
    }
}

/// `Result«Page«a.b.User»»` as `Result_Page_User`.
pub fn short(name: &str) -> Cow<'_, str> {
    // Most names are an identifier already, or one after a package.
    let (package, own) = name.rsplit_once('.').unwrap_or(("", name));
    let is_package = package.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'.' | b'_' | b'-'));
    let is_plain = own.starts_with(|c: char| c.is_ascii_uppercase()) && own.bytes().all(|b| b.is_ascii_alphanumeric());
    if is_package && is_plain && own.len() <= MAX_CHARACTERS && !is_reserved(own) {
        own.into()
    } else if name.contains('.') {
        identifier(&without_packages(name)).into()
    } else {
        identifier(name).into()
    }
}

/// With the last segments of its package.
fn qualified(name: &str, segments: usize) -> String {
    let start = name.rmatch_indices('.').nth(segments - 1).map_or(0, |(dot, _)| dot + 1);
    let is_generic = name.contains(['«', '<', '[']);
    identifier(if is_generic { name } else { &name[start..] })
}

/// `a.b.Page«a.b.User»` as `Page«User»`.
pub fn without_packages(name: &str) -> String {
    let mut shortened = String::with_capacity(name.len());
    for word in name.split_inclusive(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '_' | '-')) {
        let last = word.rsplit_once('.').map(|(_, last)| last).filter(|last| last.starts_with(char::is_alphabetic));
        shortened.push_str(last.unwrap_or(word));
    }
    shortened
}

fn identifier(name: &str) -> String {
    let mut joined = String::with_capacity(name.len());
    for word in words(&clip(name, MAX_CHARACTERS)) {
        joined.extend([if joined.is_empty() { "" } else { "_" }, word]);
    }
    type_name(capitalised(joined))
}

/// Makes a run of identifier characters a name that a type may have.
pub fn type_name(name: String) -> String {
    if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("Model{name}")
    } else if is_reserved(&name) {
        name + "Model"
    } else {
        name
    }
}

fn is_reserved(name: &str) -> bool {
    let is_status = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) || rest == "Default";
    name.len() < 20 && (RESERVED.contains(&name) || name.strip_prefix("Response").is_some_and(is_status))
}

pub fn is_identifier_part(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() || c == '_' } else { c <= '\u{ffff}' && unicode_ident::is_xid_start(c) }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_identifier_part(c)).filter(|word| !word.is_empty())
}

fn capitalised(mut word: String) -> String {
    if let Some(first) = word.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    word
}

/// `get /pets/{pet_id}` as `GetPetsPetId`.
pub fn pascal_case(text: &str) -> String {
    words(&clip(text, 160)).flat_map(|word| word.split('_')).map(|word| capitalised(word.into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Tree;

    #[test]
    fn identifiers_are_valid_distinct_and_independent_of_order() {
        let expected = [
            ("Result«Page«User»»", "Result_Page_User"),
            ("io.k8s.core.v1.Event", "Core_v1_Event"),
            ("io.k8s.events.v1.Event", "Events_v1_Event"),
            ("com.a.User", "A_User"),
            ("User", "User"),
            ("入库/出库 记录", "入库_出库_记录"),
            ("a b", "A_b_2"),
            ("a-b", "A_b_3"),
            ("2fa", "Model2fa"),
            ("«»", "Model"),
            ("string", "StringModel"),
            ("Query", "QueryModel"),
            ("class", "Class"),
        ];
        let tree = Tree::parse(&serde_json::json!(vec![0; expected.len()]).to_string()).unwrap();
        let models: Vec<_> =
            expected.iter().zip(tree.root().items()).map(|((name, _), node)| Model { name, node }).collect();
        for names in [Names::new(models.iter().copied()), Names::new(models.iter().rev().copied())] {
            for (model, (name, identifier)) in models.iter().zip(expected) {
                assert_eq!(names.identifier(*model).unwrap(), identifier);
                assert_eq!(names.model(identifier).unwrap().name, name);
            }
            assert!(names.model("Event").is_none());
        }
    }
}
