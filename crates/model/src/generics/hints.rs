//! What a model's name suggests about the generic that it came from.

use crate::schema::{Edges, Slot};
use crate::syntax::Node;
use crate::{Model, References, names};
use smallvec::SmallVec;

/// Wrappers and pages are small.
const MAX_FIELDS: usize = 24;
/// Django REST framework writes the argument in the middle: `PaginatedCatList`.
const DRF_PAGE: &str = "PaginatedList";
/// What generators write for the types around an argument, and for arguments that are no model.
const TYPE_WORDS: [&str; 25] = [
    "IEnumerable",
    "Collection",
    "BigDecimal",
    "Dictionary",
    "Boolean",
    "Integer",
    "Decimal",
    "String",
    "Object",
    "Double",
    "Int32",
    "Int64",
    "Array",
    "Float",
    "List",
    "Long",
    "Void",
    "Guid",
    "Map",
    "Set",
    "Of",
    "str",
    "int",
    "bool",
    "list",
];

#[derive(Debug)]
pub struct Hint<'a> {
    pub model: Model<'a>,
    /// The model's `properties`.
    pub fields: Node<'a>,
    pub base: String,
    /// The fields that lead to a model whose name is a part of this one's.
    pub holes: SmallVec<[&'a str; 2]>,
    /// The name is written as an instance, as in `Page«User»`.
    pub is_explicit: bool,
    /// Its argument is itself a list.
    pub takes_a_list: bool,
}

/// A quick test that rules out most models.
pub fn may_have_base(name: &str, base: &str) -> bool {
    base == DRF_PAGE && name.starts_with("Paginated")
        || name.starts_with(base)
        || name.ends_with(base)
        || name.contains('.') && name.contains(base)
}

pub fn read<'a>(references: &References<'a>, model: Model<'a>) -> Option<Hint<'a>> {
    let fields = model.node.get("properties").filter(|fields| (1..=MAX_FIELDS).contains(&fields.len()))?;
    if model.map_value().is_some() {
        return None;
    }
    let name = own_name(model.name);
    let explicit = name.split_once(['«', '<', '[', '`']);
    let mut base = explicit.map(|(base, _)| base);
    let mut holes = SmallVec::new();
    for (field, schema) in fields.entries() {
        let Some(leaf) = leaf_model(references, schema).filter(|leaf| leaf.name != model.name) else { continue };
        let leaf = own_name(leaf.name);
        let leaf = leaf.trim_end_matches('_');
        match explicit {
            Some((_, arguments)) if arguments.contains(leaf) => holes.push(field),
            Some(_) => {}
            None if name.strip_prefix("Paginated").and_then(|rest| rest.strip_suffix("List")) == Some(leaf) => {
                base = Some(DRF_PAGE);
                holes.push(field);
            }
            None => {
                // Swashbuckle writes the argument first.
                let before = name.trim_end_matches('_').strip_suffix(leaf).map(without_trailing_types);
                let Some(found) = before.or_else(|| name.strip_prefix(leaf).map(without_leading_types)) else {
                    continue;
                };
                // Of `RUserRole`, `UserRole` explains more than `Role` does.
                base = [base, Some(found)].into_iter().flatten().min_by_key(|base| base.len());
                holes.push(field);
            }
        }
    }
    let shortest =
        || [without_trailing_types(&name), without_leading_types(&name)].into_iter().min_by_key(|base| base.len());
    let base = base.or_else(shortest).filter(|base| !base.is_empty())?;
    // The raw type, which is called just as the generic is, has a placeholder.
    if base == name && !fields.entries().any(|(_, schema)| schema.len() < 4 && Slot::from(schema).is_placeholder()) {
        return None;
    }
    let argument = name.strip_prefix(base).unwrap_or_default().trim_start_matches(|c: char| !c.is_alphanumeric());
    let takes_a_list = argument.starts_with("List") || name.ends_with(&format!("List{base}"));
    Some(Hint { model, fields, base: base.into(), holes, is_explicit: explicit.is_some(), takes_a_list })
}

fn own_name(name: &str) -> std::borrow::Cow<'_, str> {
    if name.contains('.') { names::without_packages(name).into() } else { name.into() }
}

/// The model that a field refers to, through lists and maps.
fn leaf_model<'a>(references: &References<'a>, mut schema: Node<'a>) -> Option<Model<'a>> {
    for _ in 0..4 {
        let edges = Edges::read(schema, |_, _| {});
        if let Some(reference) = edges.reference {
            return references.resolve(reference).ok()?.model();
        }
        schema =
            edges.items.or(edges.additional_properties).or_else(|| edges.bases().chain(edges.variants()).next())?;
    }
    None
}

fn without_trailing_types(mut name: &str) -> &str {
    loop {
        name = name.trim_end_matches(['_', '-']);
        let is_word = |word: &str, rest: &str| word.starts_with(char::is_uppercase) || rest.ends_with('_');
        match TYPE_WORDS.iter().find_map(|word| name.strip_suffix(word).filter(|rest| is_word(word, rest))) {
            Some(rest) if !rest.is_empty() => name = rest,
            _ => return name,
        }
    }
}

fn without_leading_types(mut name: &str) -> &str {
    let starts_a_word = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_uppercase());
    while let Some(rest) = TYPE_WORDS.iter().find_map(|word| name.strip_prefix(word).filter(starts_a_word)) {
        name = rest;
    }
    if starts_a_word(&name) { name } else { "" }
}
