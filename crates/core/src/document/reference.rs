//! Resolves `$ref` inside one document, in every spelling that generators use. Nothing outside it is ever read.

use crate::syntax::{Node, OrderedMap};
use crate::text::percent_decode;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};

const MODEL_PREFIXES: [&str; 2] = ["#/components/schemas/", "#/definitions/"];
const MAX_CHAIN: usize = 64;

/// Why a schema was not expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum BoundaryReason {
    CircularRef,
    MissingRef,
    ExternalRef,
    MaxDepth,
    SizeLimit,
}

/// A reference that leads nowhere.
#[derive(Clone, Copy)]
pub struct Broken<'a> {
    pub reason: BoundaryReason,
    pub reference: &'a str,
}

impl Broken<'_> {
    /// What stands in for a schema once a call has done all the work that it may.
    pub const OVER_BUDGET: Self = Self { reason: BoundaryReason::SizeLimit, reference: "" };
}

impl std::fmt::Display for Broken<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let reference = crate::address::redact(&crate::text::clip(self.reference, 200));
        match self.reason {
            BoundaryReason::ExternalRef => {
                write!(f, "{reference} is in another file, which is not read: bundle the document")
            }
            BoundaryReason::CircularRef => write!(f, "{reference} refers only to itself"),
            BoundaryReason::MissingRef => write!(f, "{reference} is not in the document"),
            BoundaryReason::MaxDepth | BoundaryReason::SizeLimit => {
                write!(f, "expanding it passes the limit of one call")
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub node: Node<'a>,
    /// Present when the target is a named model.
    pub name: Option<&'a str>,
}

pub struct References<'a> {
    root: Node<'a>,
    /// The document's own file name: `openapi.yaml#/…` is local too.
    file: &'a str,
    models: OnceCell<OrderedMap<&'a str, Node<'a>>>,
    /// Look-up in the tree is linear, so large objects are indexed when a pointer first passes through them.
    indexes: RefCell<FxHashMap<usize, OrderedMap<&'a str, Node<'a>>>>,
    landmarks: OnceCell<Landmarks<'a>>,
}

/// JSON Schema's rarer targets, which take a walk of all models to find.
#[derive(Default)]
struct Landmarks<'a> {
    /// By `$id`, `#anchor` or `#/$defs/name`. `None` where several claim the name.
    named: FxHashMap<String, Option<Target<'a>>>,
    /// For each `$recursiveRef`, the model around it.
    enclosing: FxHashMap<usize, Target<'a>>,
}

impl<'a> References<'a> {
    pub fn new(root: Node<'a>, file: &'a str) -> Self {
        Self { root, file, models: OnceCell::new(), indexes: RefCell::default(), landmarks: OnceCell::new() }
    }

    pub fn models(&self) -> &OrderedMap<&'a str, Node<'a>> {
        self.models.get_or_init(|| {
            let mut models = self.root.map("definitions");
            models.extend(
                self.root.get("components").and_then(|all| all.get("schemas")).into_iter().flat_map(Node::entries),
            );
            models
        })
    }

    pub fn model(&self, name: &str) -> Option<Target<'a>> {
        self.models().get_key_value(name).map(|(name, node)| Target { node: *node, name: Some(name) })
    }

    /// `reference` is the value of a `$ref`.
    pub fn resolve(&self, reference: Node<'a>) -> Result<Target<'a>, Broken<'a>> {
        let text = reference.str().unwrap_or_default();
        let name = MODEL_PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix));
        if let Some(model) = name
            .filter(|name| memchr::memchr3(b'%', b'~', b'/', name.as_bytes()).is_none())
            .and_then(|name| self.model(name))
        {
            return Ok(model);
        }
        let (file, fragment) = text.split_once('#').unwrap_or((text, ""));
        let is_local = file.is_empty() || file.trim_start_matches("./") == self.file || file == self.root.text("$self");
        let found = match fragment {
            "" | "/" if is_local => self.landmarks().enclosing.get(&reference.id()).copied(),
            _ if is_local => self.local(&percent_decode(fragment)).or_else(|| self.local(fragment)),
            // Early Swagger 2.0 generators write a model's bare name.
            "" => self.model(text),
            _ => None,
        };
        let in_identified = || self.pointer(self.landmark(file)?.node, &percent_decode(fragment));
        found.or_else(|| self.landmark(text)).or_else(in_identified).ok_or_else(|| {
            let is_external = !is_local && file.contains(['/', '.', ':']);
            Broken {
                reason: if is_external { BoundaryReason::ExternalRef } else { BoundaryReason::MissingRef },
                reference: text,
            }
        })
    }

    /// The end of a chain of references to a parameter, a response or the like.
    pub fn follow(&self, mut node: Node<'a>) -> Result<Node<'a>, Broken<'a>> {
        for _ in 0..MAX_CHAIN {
            match node.get("$ref") {
                Some(reference) => node = self.resolve(reference)?.node,
                None => return Ok(node),
            }
        }
        Err(Broken { reason: BoundaryReason::CircularRef, reference: node.text("$ref") })
    }

    fn local(&self, fragment: &str) -> Option<Target<'a>> {
        let name = MODEL_PREFIXES.iter().find_map(|prefix| fragment.strip_prefix(&prefix[1..]));
        let escaped = name.filter(|name| !name.contains('/')).and_then(|name| self.model(&unescape(name)));
        // Springfox does not escape a `/` in a name.
        escaped.or_else(|| self.pointer(self.root, fragment)).or_else(|| self.model(name?))
    }

    fn pointer(&self, from: Node<'a>, pointer: &str) -> Option<Target<'a>> {
        let node =
            pointer.strip_prefix('/')?.split('/').try_fold(from, |node, step| self.child(node, &unescape(step)))?;
        Some(Target { node, name: None })
    }

    fn child(&self, node: Node<'a>, key: &str) -> Option<Node<'a>> {
        if node.is_array() {
            node.at(key.parse().ok()?)
        } else if node.len() > 16 {
            self.indexes.borrow_mut().entry(node.id()).or_insert_with(|| node.members()).get(key).copied()
        } else {
            node.get(key)
        }
    }

    fn landmark(&self, name: &str) -> Option<Target<'a>> {
        *self.landmarks().named.get(name)?
    }

    fn landmarks(&self) -> &Landmarks<'a> {
        self.landmarks.get_or_init(|| {
            let mut landmarks = Landmarks::default();
            for (name, node) in self.models() {
                landmarks.collect(*node, Target { node: *node, name: Some(name) });
            }
            landmarks
        })
    }
}

impl<'a> Landmarks<'a> {
    fn collect(&mut self, node: Node<'a>, model: Target<'a>) {
        let here = Target { node, name: model.name.filter(|_| node.id() == model.node.id()) };
        node.items().for_each(|item| self.collect(item, model));
        for (key, value) in node.entries() {
            match (key, value.str()) {
                ("$id", Some(id)) => self.claim(id.to_owned(), here),
                ("$anchor" | "$dynamicAnchor", Some(anchor)) => self.claim(format!("#{anchor}"), here),
                ("$recursiveRef" | "$ref", Some("#")) => self.enclosing.extend([(value.id(), model)]),
                (_, Some(_)) => {}
                ("$defs" | "definitions", None) => {
                    for (name, node) in value.entries() {
                        self.claim(format!("#/{key}/{name}"), Target { node, name: Some(name) });
                    }
                    self.collect(value, model);
                }
                (_, None) => self.collect(value, model),
            }
        }
    }

    fn claim(&mut self, name: String, target: Target<'a>) {
        let is_same =
            |other: &Target| other.node.len() == target.node.len() && other.node.source() == target.node.source();
        self.named.entry(name).and_modify(|claim| *claim = claim.filter(is_same)).or_insert(Some(target));
    }
}

fn unescape(step: &str) -> String {
    step.replace("~1", "/").replace("~0", "~")
}
