//! The part of a document that a folder keeps, so that the next run can say what changed: the chosen operations and what
//! they refer to.
//!
//! It is an OpenAPI document itself. It has no host, no example and no default that may be a credential. Paths and
//! models are sorted, and whatever changes from build to build is left out, so it changes only when the client may.

use super::scrub::Scrubber;
use crate::model::redact::may_hold_credential;
use crate::model::{Document, Entry, METHODS, References, STATED_DIALECT, Target, split_origin};
use crate::syntax::{Node, OrderedMap};
use crate::text::{literal, push_literal};
use std::collections::{BTreeMap, BTreeSet};

/// Holds whatever a reference leads to that is not a model, such as a shared parameter.
const SHARED: &str = "x-shared";
/// The keys of these are names that the document chooses, not keywords.
const NAME_TABLES: [&str; 10] = [
    "properties",
    "patternProperties",
    "dependentSchemas",
    "dependentRequired",
    "dependencies",
    "responses",
    "content",
    "headers",
    "encoding",
    "scopes",
];
const LEFT_OUT: [&str; 13] = [
    "example",
    "examples",
    "externalDocs",
    "operationId",
    "servers",
    "schemes",
    "callbacks",
    "links",
    "originalRef",
    "exampleSetFlag",
    "$id",
    "$defs",
    "definitions",
];
/// The extensions that the model reads.
const KEPT_EXTENSIONS: [&str; 8] = [
    "x-nullable",
    "x-enum",
    "x-ms-enum",
    "x-apifox-enum",
    "x-discriminator-value",
    "x-ms-discriminator-value",
    "x-ignoreParameters",
    "x-includeParameters",
];

/// What the keys of an object are.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Keys {
    Keywords,
    Names,
    /// Tags, each with a reference.
    Mapping,
    /// Part of a value, as in an `enum`.
    Data,
}

#[derive(Debug)]
struct Excerpt<'d, 'a> {
    document: &'d Document<'a>,
    scrubber: &'d Scrubber,
    /// By node: all that has been referred to, with the table and the key that it stands under.
    targets: OrderedMap<usize, (&'static str, String, Node<'a>)>,
}

pub fn write<'a>(document: &Document<'a>, entries: &[&Entry<'a>], scrubber: &Scrubber) -> String {
    let mut excerpt = Excerpt { document, scrubber, targets: OrderedMap::default() };
    let root = document.root();
    let mut top = vec![match document.is_swagger2() {
        true => ("swagger", literal("2.0")),
        false => ("openapi", literal(&document.spec_version)),
    }];
    top.push((STATED_DIALECT, literal(document.dialect().name())));
    top.extend(Some(document.base_path()).filter(|base| !base.is_empty()).map(|base| excerpt.base_path(&base)));
    for key in ["consumes", "produces", "security"] {
        top.extend(root.get(key).map(|value| (key, excerpt.text(value, Keys::Data, "", 1))));
    }
    let paths = entries.chunk_by(|a, b| a.path == b.path).map(|methods| {
        let operations = Vec::from_iter(methods.iter().map(|entry| excerpt.operation(entry)));
        (methods[0].path, object(operations, 2))
    });
    top.push(("paths", object(Vec::from_iter(paths), 1)));

    let mut tables = excerpt.tables(entries);
    let mut table = |name, depth| tables.remove(name).map(|members| object(members, depth));
    let shared = table(SHARED, 1);
    if document.is_swagger2() {
        top.extend(table("schemas", 1).map(|models| ("definitions", models)));
        top.extend(table("securitySchemes", 1).map(|schemes| ("securityDefinitions", schemes)));
    } else {
        top.push((
            "components",
            object(["schemas", "securitySchemes"].into_iter().filter_map(|name| Some((name, table(name, 2)?))), 1),
        ));
    }
    top.extend(shared.map(|shared| (SHARED, shared)));
    object(top, 0) + "\n"
}

impl<'a> Excerpt<'_, 'a> {
    fn base_path(&self, base: &str) -> (&'static str, String) {
        match self.document.is_swagger2() {
            true => ("basePath", literal(base)),
            false => ("servers", format!("[{{ \"url\": {} }}]", literal(base))),
        }
    }

    /// With the parameters that it inherits from its path.
    fn operation(&mut self, entry: &Entry<'a>) -> (String, String) {
        let mut members = Vec::new();
        let parameters: Vec<_> = entry.written_parameters().map(|one| self.text(one, Keys::Keywords, "", 5)).collect();
        for (key, value) in entry.node.members().into_iter().filter(|(key, value)| is_kept(key, *value)) {
            if key != "parameters" {
                members.push((key, self.text(value, if key == "security" { Keys::Data } else { keys_of(key) }, "", 4)));
            }
        }
        if !parameters.is_empty() {
            members.push(("parameters", format!("[\n\t\t\t\t\t{}\n\t\t\t\t]", parameters.join(",\n\t\t\t\t\t"))));
        }
        if entry.node.get("servers").is_some() || entry.inherited_parts()[1].is_some() {
            members.push(self.base_path(&self.document.base_paths(Some(entry))[0]));
        }
        let operation = object(members, 3);
        match METHODS.contains(&&*entry.method) {
            true => (entry.method.to_ascii_lowercase(), operation),
            false => ("additionalOperations".into(), object([(&entry.method, operation)], 3)),
        }
    }

    /// The models, the security schemes and the other shared parts that the operations lead to, by table.
    fn tables(&mut self, entries: &[&Entry<'a>]) -> BTreeMap<&'static str, BTreeMap<String, String>> {
        let mut tables = BTreeMap::<_, BTreeMap<_, _>>::new();
        let depth = if self.document.is_swagger2() { 2 } else { 3 };
        let mut next = 0;
        while let Some((_, (table, key, node))) = self.targets.get_index(next) {
            let (table, key, node) = (*table, key.clone(), *node);
            for subtype in self.document.references.lineage().subtypes_of(node) {
                self.refer_to((*subtype).into(), "");
            }
            let text = self.text(node, Keys::Keywords, &key, if table == SHARED { 2 } else { depth });
            tables.entry(table).or_default().insert(key, text);
            next += 1;
        }
        let root = self.document.root();
        let requirements =
            entries.iter().map(|entry| entry.node).chain([root]).flat_map(|holder| holder.list("security"));
        let names: BTreeSet<_> = requirements.flat_map(Node::entries).map(|(name, _)| name).collect();
        for name in names {
            let scheme =
                self.document.scheme_definitions().and_then(|all| self.document.references.follow(all.get(name)?).ok());
            if let Some(scheme) = scheme {
                tables
                    .entry("securitySchemes")
                    .or_default()
                    .insert(name.into(), self.text(scheme, Keys::Keywords, "", depth));
            }
        }
        tables
    }

    /// The reference by which the excerpt leads to a target. `written` is the document's own.
    fn refer_to(&mut self, target: Target<'a>, written: &str) -> String {
        let references = &self.document.references;
        let count = self.targets.len();
        let (table, key, _) = self.targets.entry(target.node.id()).or_insert_with(|| {
            let is_model =
                |name: &&str| references.model(name).is_some_and(|model| model.node.id() == target.node.id());
            match (target.name.filter(is_model), written.strip_prefix("#/").filter(|_| target.name.is_none())) {
                (Some(name), _) => ("schemas", name.into(), target.node),
                (None, Some(pointer)) => (SHARED, pointer.replace('/', "."), target.node),
                (None, None) => (SHARED, format!("{}.{count}", target.name.unwrap_or_default()), target.node),
            }
        });
        let start = match *table {
            SHARED => SHARED,
            _ if self.document.is_swagger2() => "definitions",
            _ => "components/schemas",
        };
        format!("#/{start}/{}", key.replace('~', "~0").replace('/', "~1").replace('%', "%25"))
    }

    fn text(&mut self, node: Node<'a>, keys: Keys, name: &str, depth: usize) -> String {
        let mut out = String::new();
        self.value(node, keys, name, depth, &mut out);
        out
    }

    /// `name` is that of the field or the parameter which the node describes. What holds no object goes on one line.
    fn value(&mut self, node: Node<'a>, keys: Keys, name: &str, depth: usize, out: &mut String) {
        if let Some(text) = node.str() {
            return push_literal(&if keys == Keys::Data { text.into() } else { self.scrubber.prose(text) }, out);
        } else if !node.is_object() && !node.is_array() {
            return out.push_str(&node.source());
        }
        let name = match keys {
            Keys::Keywords if node.text("format") == "password" => "password",
            Keys::Keywords if node.get("in").is_some() => node.text("name"),
            _ => name,
        };
        let is_shown = |(key, member): &(&str, Node)| {
            keys != Keys::Keywords
                || is_kept(key, *member) && !(*key == "default" && may_hold_credential(name, *member))
        };
        let members = || node.entries().filter(is_shown).chain(node.items().map(|item| ("", item)));
        let is_nested = members()
            .any(|(_, member)| member.is_object() && !member.is_empty() || member.items().any(Node::is_object));
        let separate = |depth: usize, out: &mut String| match is_nested {
            true => out.extend(std::iter::once('\n').chain(std::iter::repeat_n('\t', depth))),
            false => out.push_str(if node.is_object() && !node.is_empty() { " " } else { "" }),
        };
        out.push(if node.is_object() { '{' } else { '[' });
        for (index, (key, member)) in members().enumerate() {
            out.push_str(if index > 0 { "," } else { "" });
            separate(depth + 1, out);
            if node.is_array() {
                self.value(member, keys, name, depth + 1, out);
            } else {
                push_literal(key, out);
                out.push_str(": ");
                self.member(key, member, keys, name, depth + 1, out);
            }
        }
        separate(depth, out);
        out.push(if node.is_object() { '}' } else { ']' });
    }

    fn member(&mut self, key: &str, value: Node<'a>, keys: Keys, name: &str, depth: usize, out: &mut String) {
        let is_reference = keys == Keys::Mapping
            || keys == Keys::Keywords && (matches!(key, "$ref" | "$dynamicRef" | "$recursiveRef" | "defaultMapping"));
        match (keys, value.str()) {
            (_, Some(written)) if is_reference => match self.document.references.resolve(value) {
                Ok(target) => push_literal(&self.refer_to(target, written), out),
                Err(_) => push_literal(&References::shown(without_origin(written)), out),
            },
            (Keys::Keywords, Some(url)) if key.ends_with("Url") => {
                push_literal(&References::shown(without_origin(url)), out)
            }
            (Keys::Keywords, Some(text)) if key == "default" => push_literal(&self.scrubber.prose(text), out),
            (Keys::Keywords, _) => self.value(value, keys_of(key), name, depth, out),
            // A media type or a status names no field.
            (Keys::Names, _) => {
                self.value(value, Keys::Keywords, if key.contains('/') { name } else { key }, depth, out)
            }
            _ => self.value(value, Keys::Data, name, depth, out),
        }
    }
}

fn is_kept(keyword: &str, value: Node) -> bool {
    match keyword.starts_with("x-") {
        // Generators spell these defaults out on every parameter.
        _ if matches!(keyword, "required" | "deprecated" | "allowEmptyValue") => value.bool() != Some(false),
        true => KEPT_EXTENSIONS.iter().any(|start| keyword.starts_with(start)),
        false => !LEFT_OUT.contains(&keyword),
    }
}

/// The keys of what a keyword holds.
fn keys_of(keyword: &str) -> Keys {
    match keyword {
        "enum" | "const" | "default" | "required" | "pattern" | "tags" => Keys::Data,
        "mapping" => Keys::Mapping,
        _ if keyword.starts_with("x-") => Keys::Data,
        _ if NAME_TABLES.contains(&keyword) => Keys::Names,
        _ => Keys::Keywords,
    }
}

fn without_origin(address: &str) -> &str {
    if address.contains("//") { split_origin(address).1 } else { address }
}

/// An object of members that are JSON text already.
fn object<K: AsRef<str>>(members: impl IntoIterator<Item = (K, String)>, depth: usize) -> String {
    let indent = "\t".repeat(depth);
    let mut out = String::from("{");
    for (key, value) in members {
        out.extend([if out.len() > 1 { ",\n\t" } else { "\n\t" }, &indent]);
        push_literal(key.as_ref(), &mut out);
        out.extend([": ", &value]);
    }
    out + "\n" + &indent + "}"
}
