//! The list of operations. An entry is cheap, because every call makes one for each of them.

use super::Document;
use crate::syntax::Node;
use smallvec::SmallVec;
use std::borrow::Cow;

pub const METHODS: [&str; 9] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "QUERY"];
const DEFAULT_CATEGORY: &str = "default";
const EVENT_CATEGORY: &str = "webhooks";
/// Shared callbacks let a few bytes stand for many entries.
const MAX_CALLBACKS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// The key in the document's `paths`, or the name of a webhook or callback.
    pub path: &'a str,
    /// In upper case.
    pub method: Cow<'static, str>,
    /// Present for a request that the server sends.
    pub event: Option<Event<'a>>,
    /// The operation as it is written.
    pub node: Node<'a>,
    /// The path item, whose parameters and servers the operation inherits.
    pub(super) item: Node<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Webhook,
    Callback {
        /// The index of the operation that asks for it.
        of: usize,
        /// An expression for where it goes.
        url: &'a str,
    },
}

impl<'a> Entry<'a> {
    pub fn summary(&self) -> &'a str {
        self.inherited_text("summary")
    }

    pub fn description(&self) -> &'a str {
        self.inherited_text("description")
    }

    pub fn operation_id(&self) -> Option<&'a str> {
        Some(self.node.text("operationId")).filter(|id| !id.is_empty())
    }

    pub fn is_deprecated(&self) -> bool {
        self.node.flag("deprecated")
    }

    /// Never empty, and without repeats.
    pub fn categories(&self) -> SmallVec<[&'a str; 2]> {
        let mut categories = SmallVec::new();
        for tag in self.node.get("tags").into_iter().flat_map(Node::strings).take(256) {
            let name = if tag.trim().is_empty() { DEFAULT_CATEGORY } else { tag };
            if !categories.contains(&name) {
                categories.push(name);
            }
        }
        if categories.is_empty() {
            categories.push(if self.event.is_some() { EVENT_CATEGORY } else { DEFAULT_CATEGORY });
        }
        categories
    }

    /// The order of every list.
    pub fn key(&self) -> (&str, &str) {
        (self.path, &self.method)
    }

    /// Tells this entry from every other of its document.
    pub fn is(&self, other: &Entry) -> bool {
        self.node.id() == other.node.id() && self.key() == other.key()
    }

    /// Whether both are one handler, served under two prefixes.
    pub fn is_twin_of(&self, other: &Entry) -> bool {
        let shared =
            self.path.rsplit('/').zip(other.path.rsplit('/')).take_while(|(own, theirs)| own == theirs).count();
        let has_prefix = self.path.ends_with(other.path) || other.path.ends_with(self.path) || shared >= 2;
        let is_same = |key: &&str| Node::are_equal(self.node.get(key), other.node.get(key));
        self.method == other.method
            && self.path != other.path
            && has_prefix
            && !self.summary().is_empty()
            && ["summary", "tags", "parameters", "requestBody", "responses", "deprecated"].iter().all(is_same)
    }

    /// What it may inherit from its path, as that is written.
    pub fn inherited_parts(&self) -> [Option<Node<'a>>; 4] {
        ["parameters", "servers", "summary", "description"].map(|key| self.item.get(key))
    }

    /// Its path's, then its own.
    pub fn written_parameters(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.item.list("parameters").chain(self.node.list("parameters"))
    }

    pub fn external_docs(&self) -> Option<&'a str> {
        self.node.get("externalDocs")?.get("url")?.str()
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    fn inherited_text(&self, key: &str) -> &'a str {
        self.node.get(key).or_else(|| self.item.get(key)).and_then(Node::str).unwrap_or_default()
    }
}

impl<'a> Document<'a> {
    /// The callbacks that an operation asks for.
    pub fn callbacks_of(&self, entry: &Entry<'a>) -> impl Iterator<Item = &Entry<'a>> {
        let candidates = if entry.node.get("callbacks").is_some() { &self.entries[..] } else { &[] };
        candidates.iter().filter(|other| self.cause_of(other).is_some_and(|cause| cause.is(entry)))
    }

    /// The operation that asks for a callback.
    pub fn cause_of(&self, entry: &Entry) -> Option<&Entry<'a>> {
        match entry.event? {
            Event::Callback { of, .. } => self.entries.get(of),
            Event::Webhook => None,
        }
    }

    pub(super) fn collect_entries(&mut self) {
        // Azure keeps the paths that differ only in their query apart.
        for (path, item) in self.root.map("paths").into_iter().chain(self.root.map("x-ms-paths")) {
            if !path.starts_with("x-") {
                self.collect_item(path, item, None);
            }
        }
        let operations = self.entries.len();
        for (name, item) in self.root.map("webhooks").into_iter().chain(self.root.map("x-webhooks")) {
            self.collect_item(name, item, Some(Event::Webhook));
        }
        if self.is_swagger2() {
            return;
        }
        for index in 0..operations {
            if self.entries.len() < operations + MAX_CALLBACKS {
                self.collect_callbacks(index);
            }
        }
    }

    fn collect_callbacks(&mut self, of: usize) {
        for (name, callback) in self.entries[of].node.map("callbacks") {
            match self.references.follow(callback) {
                Ok(callback) => {
                    for (url, item) in callback.members().into_iter().filter(|(url, _)| !url.starts_with("x-")) {
                        self.collect_item(name, item, Some(Event::Callback { of, url }));
                    }
                }
                Err(gap) => self.unreadable.push((name, Some(gap))),
            }
        }
    }

    /// Adds the operations of one path item.
    fn collect_item(&mut self, path: &'a str, item: Node<'a>, event: Option<Event<'a>>) {
        let shared = self.references.follow(item).unwrap_or_else(|gap| {
            self.unreadable.push((path, Some(gap)));
            item
        });
        let mut declared = methods_in(shared);
        if shared.id() != item.id() {
            declared.extend(methods_in(item));
        }
        let first = self.entries.len();
        let mut is_malformed = !item.is_object() && !item.is_null();
        let item = if shared.id() == item.id() || item.get("parameters").is_some() { item } else { shared };
        for (method, node) in declared {
            // Of repeated keys the last wins.
            let mut so_far = self.entries[first..].iter().take(METHODS.len());
            if let Some(earlier) = so_far.position(|entry| entry.method == method) {
                self.entries.remove(first + earlier);
            }
            match self.references.follow(node) {
                Ok(node) if node.is_object() => self.entries.push(Entry { path, method, event, node, item }),
                Ok(node) => is_malformed |= !node.is_null(),
                Err(gap) => self.unreadable.push((path, Some(gap))),
            }
        }
        if is_malformed {
            self.unreadable.push((path, None));
        }
    }
}

fn methods_in(item: Node<'_>) -> SmallVec<[(Cow<'static, str>, Node<'_>); 4]> {
    let mut methods = SmallVec::new();
    for (key, node) in item.entries() {
        if let Some(method) = METHODS.iter().find(|method| method.eq_ignore_ascii_case(key)) {
            methods.push((Cow::Borrowed(*method), node));
        } else if key == "additionalOperations" {
            methods.extend(node.members().into_iter().map(|(method, node)| (method.to_ascii_uppercase().into(), node)));
        }
    }
    methods
}
