//! Resolves `$ref` inside one document, in every spelling that generators use. Nothing outside it is ever read.

use super::names::Names;
use super::schema::Lineage;
use crate::Dialect;
use crate::redact::redact;
use crate::syntax::{Node, OrderedMap};
use crate::text::{clip, percent_decode, squash};
use crate::warning::Gap;
use rustc_hash::FxHashMap;
use rustc_hash::FxHashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

const MODEL_PREFIXES: [&str; 2] = ["#/components/schemas/", "#/definitions/"];
const MAX_CHAIN: usize = 64;

/// A schema that has a name.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    pub name: &'a str,
    pub node: Node<'a>,
}

/// What a reference leads to.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub node: Node<'a>,
    pub name: Option<&'a str>,
}

/// A document's models, and the tables about them that are made when first needed.
#[derive(Debug)]
pub struct References<'a> {
    root: Node<'a>,
    /// The document's own file name: `openapi.yaml#/…` is local too.
    file: &'a str,
    models: OnceLock<OrderedMap<&'a str, Node<'a>>>,
    names: OnceLock<Names<'a>>,
    dialect: OnceLock<Dialect>,
    /// By node, the models that are the whole body of some request.
    request_bodies: OnceLock<FxHashSet<usize>>,
    lineage: OnceLock<Lineage<'a>>,
    anchors: OnceLock<Anchors<'a>>,
    /// The local references that are no model's plain name, such as those to shared parameters.
    pointers: Mutex<FxHashMap<&'a str, Target<'a>>>,
    /// Look-up in the tree is linear, so large objects are indexed when a pointer first passes through them.
    indexes: Mutex<FxHashMap<usize, OrderedMap<&'a str, Node<'a>>>>,
}

/// JSON Schema's rarer targets, which take a walk of the whole document to find.
#[derive(Debug, Default)]
struct Anchors<'a> {
    /// By `$id` or `#anchor`. `None` where several claim the name.
    named: FxHashMap<String, Option<Target<'a>>>,
    /// By the reference, for those that mean something only where they stand: `#` and `#/$defs/name`.
    relative: FxHashMap<usize, Target<'a>>,
    /// During the walk: the `$defs` around the current place, outermost first.
    scopes: Vec<OrderedMap<&'a str, Node<'a>>>,
}

impl<'a> From<Model<'a>> for Target<'a> {
    fn from(model: Model<'a>) -> Self {
        Self { node: model.node, name: Some(model.name) }
    }
}

impl<'a> Model<'a> {
    /// Whether a title only repeats its name, perhaps without a package or a suffix.
    /// Apifox writes a `Map<String, Integer>` as `MapInteger`, with one field called `key`. This is that field's schema.
    pub fn map_value(self) -> Option<Node<'a>> {
        let argument = self.name.strip_prefix("Map")?.trim_matches(['«', '»']);
        let value = self.node.get("properties").filter(|fields| fields.len() == 1)?.get("key")?;
        let is_scalar = ["String", "Integer", "Long", "Boolean", "Double", "BigDecimal", "Object"].contains(&argument);
        (is_scalar
            || argument.starts_with("List")
            || value.text("$ref").rsplit('/').next() == Some(argument) && !argument.is_empty())
        .then_some(value)
    }

    pub fn is_called(self, title: &str) -> bool {
        self.name.contains(title) || squash(self.name).contains(&squash(title))
    }
}

impl<'a> Target<'a> {
    pub fn model(self) -> Option<Model<'a>> {
        Some(Model { name: self.name?, node: self.node })
    }
}

impl<'a> References<'a> {
    pub fn new(root: Node<'a>, file: &'a str) -> Self {
        Self {
            root,
            file,
            models: OnceLock::new(),
            names: OnceLock::new(),
            dialect: OnceLock::new(),
            request_bodies: OnceLock::new(),
            lineage: OnceLock::new(),
            anchors: OnceLock::new(),
            pointers: Mutex::default(),
            indexes: Mutex::default(),
        }
    }

    pub fn models(&self) -> impl ExactSizeIterator<Item = Model<'a>> {
        self.models_by_name().iter().map(|(name, node)| Model { name, node: *node })
    }

    pub fn model(&self, name: &str) -> Option<Model<'a>> {
        self.models_by_name().get_key_value(name).map(|(name, node)| Model { name, node: *node })
    }

    pub fn names(&self) -> &Names<'a> {
        self.names.get_or_init(|| Names::new(self.models()))
    }

    /// It has no effect once the dialect has been asked for.
    pub(crate) fn assume_dialect(&self, dialect: Dialect) {
        self.dialect.get_or_init(|| dialect);
    }

    pub fn dialect(&self) -> Dialect {
        *self.dialect.get_or_init(|| Dialect::of(self.root))
    }

    /// Whether some operation takes this model as its body.
    pub fn is_request_body(&self, model: Model<'a>) -> bool {
        let collect = || {
            let operations =
                self.root.get("paths").into_iter().flat_map(Node::entries).flat_map(|(_, item)| item.entries());
            let contents =
                operations.filter_map(|(_, operation)| self.follow(operation.get("requestBody")?).ok()?.get("content"));
            let targets =
                contents.flat_map(Node::entries).filter_map(|(_, media)| self.target_of(media.get("schema")?));
            targets.map(|target| target.node.id()).collect()
        };
        self.request_bodies.get_or_init(collect).contains(&model.node.id())
    }

    pub fn lineage(&self) -> &Lineage<'a> {
        self.lineage.get_or_init(|| Lineage::new(self))
    }

    /// A reference as a message may show it.
    pub fn shown(reference: &str) -> String {
        redact(&clip(reference, 200))
    }

    /// What a schema that is just a reference leads to.
    pub fn target_of(&self, site: Node<'a>) -> Option<Target<'a>> {
        let wrapped = || site.get("allOf").filter(|members| members.len() == 1)?.at(0)?.get("$ref");
        self.resolve(site.get("$ref").or_else(wrapped)?).ok()
    }

    /// `reference` is the value of a `$ref`.
    pub fn resolve(&self, reference: Node<'a>) -> Result<Target<'a>, Gap> {
        let text = reference.str().unwrap_or_default();
        let name = MODEL_PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix));
        let plain_name = name.filter(|name| memchr::memchr3(b'%', b'~', b'/', name.as_bytes()).is_none());
        if let Some(model) = plain_name.and_then(|name| self.model(name)) {
            return Ok(model.into());
        }
        let pointers = || self.pointers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = pointers().get(text) {
            return Ok(*known);
        }
        let (file, fragment) = text.split_once('#').unwrap_or((text, ""));
        let is_local = file.is_empty() || file.trim_start_matches("./") == self.file || file == self.root.text("$self");
        let found = match fragment {
            _ if is_local => self.local(&percent_decode(fragment)).or_else(|| self.local(fragment)),
            // Early Swagger 2.0 generators write a model's bare name, and so does a discriminator's mapping.
            "" => self.model(text).map(Into::into),
            _ => None,
        };
        if let Some(target) = found {
            pointers().insert(text, target);
            return Ok(target);
        }
        let relative = self.anchors().relative.get(&reference.id()).copied();
        let in_identified = || self.pointer(self.anchor(file)?.node, &percent_decode(fragment));
        relative.or_else(|| self.anchor(text)).or_else(in_identified).or_else(|| java_scalar(name?)).ok_or_else(|| {
            let is_external = !is_local && file.contains(['/', '.', ':']);
            if is_external { Gap::External(Self::shown(text)) } else { Gap::Missing(Self::shown(text)) }
        })
    }

    /// The end of a chain of references to a parameter, a response or the like.
    pub fn follow(&self, mut node: Node<'a>) -> Result<Node<'a>, Gap> {
        for _ in 0..MAX_CHAIN {
            match node.get("$ref") {
                Some(reference) => node = self.resolve(reference)?.node,
                None => return Ok(node),
            }
        }
        Err(Gap::Circular(Self::shown(node.text("$ref"))))
    }

    fn models_by_name(&self) -> &OrderedMap<&'a str, Node<'a>> {
        self.models.get_or_init(|| {
            let mut models = self.root.map("definitions");
            if let Some(schemas) = self.root.get("components").and_then(|all| all.get("schemas")) {
                models.reserve(schemas.len());
                models.extend(schemas.entries());
            }
            models
        })
    }

    fn local(&self, fragment: &str) -> Option<Target<'a>> {
        let name = MODEL_PREFIXES.iter().find_map(|prefix| fragment.strip_prefix(&prefix[1..]));
        let escaped = name.filter(|name| !name.contains('/')).and_then(|name| self.model(&unescape(name)));
        // Springfox does not escape a `/` in a name.
        let unescaped = || self.model(name?).map(Into::into);
        escaped.map(Into::into).or_else(|| self.pointer(self.root, fragment)).or_else(unescaped)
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
            let mut indexes = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
            indexes.entry(node.id()).or_insert_with(|| node.members()).get(key).copied()
        } else {
            node.get(key)
        }
    }

    fn anchor(&self, name: &str) -> Option<Target<'a>> {
        *self.anchors().named.get(name)?
    }

    fn anchors(&self) -> &Anchors<'a> {
        self.anchors.get_or_init(|| {
            let mut anchors = Anchors::default();
            for model in self.models() {
                anchors.collect(model.node, Some(model));
            }
            let components = self.root.map("components");
            let others = self
                .root
                .entries()
                .chain(components)
                .filter(|(key, _)| !matches!(*key, "definitions" | "components" | "schemas"));
            for (_, node) in others {
                anchors.collect(node, None);
            }
            anchors
        })
    }
}

impl<'a> Anchors<'a> {
    /// `model` is the one that `node` lies in. Recursion is bounded by the depth of the tree.
    fn collect(&mut self, node: Node<'a>, model: Option<Model<'a>>) {
        let name = model.filter(|model| model.node.id() == node.id()).map(|model| model.name);
        let outer_scopes = self.scopes.len();
        self.scopes.extend(node.get("$defs").or(node.get("definitions")).map(Node::members));
        for item in node.items() {
            self.collect(item, model);
        }
        for (key, value) in node.entries() {
            match (key, value.str()) {
                ("$id", Some(id)) => self.claim(id.to_owned(), Target { node, name }),
                ("$anchor" | "$dynamicAnchor", Some(anchor)) => self.claim(format!("#{anchor}"), Target { node, name }),
                (_, Some("#" | "#/")) => self.relative.extend(model.map(|model| (value.id(), model.into()))),
                (_, Some(text)) => self.relative.extend(self.in_scope(text).map(|target| (value.id(), target))),
                (_, None) => self.collect(value, model),
            }
        }
        self.scopes.truncate(outer_scopes);
    }

    fn in_scope(&self, reference: &str) -> Option<Target<'a>> {
        let name = reference.strip_prefix("#/$defs/").or(reference.strip_prefix("#/definitions/"))?;
        let (name, node) = self.scopes.iter().rev().find_map(|scope| scope.get_key_value(&*percent_decode(name)))?;
        Some(Target { node: *node, name: Some(name) })
    }

    fn claim(&mut self, name: String, target: Target<'a>) {
        let is_same = |other: &Target| other.node.is_equal(target.node);
        self.named.entry(name).and_modify(|claim| *claim = claim.filter(is_same)).or_insert(Some(target));
    }
}

fn unescape(step: &str) -> String {
    step.replace("~1", "/").replace("~0", "~")
}

/// Springfox refers to a model that it never defines where a handler's type is one of these.
fn java_scalar(name: &str) -> Option<Target<'static>> {
    const SCHEMAS: &str = r#"{"Integer": {"type": "integer", "format": "int32"}, "Long": {"type": "integer", "format": "int64"},
        "String": {"type": "string"}, "Boolean": {"type": "boolean"}, "Double": {"type": "number"}, "BigDecimal": {"type": "number"}}"#;
    static TREE: std::sync::LazyLock<Option<crate::syntax::Tree>> =
        std::sync::LazyLock::new(|| crate::syntax::Tree::parse(SCHEMAS).ok());
    Some(Target { node: TREE.as_ref()?.root().get(name)?, name: None })
}
