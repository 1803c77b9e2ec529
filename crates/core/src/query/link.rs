//! Verifies a deep link against the document.
//!
//! A route cannot be split, since tags and paths hold slashes and the UIs differ. So each operation's possible routes
//! are generated and compared with the end of the link's; what is left before them should name its category.

use crate::discover::OTHER_ROUTES;
use crate::document::{Document, Entry};
use crate::text::squash;
use md5::{Digest, Md5};
use serde::Serialize;
use serde_with::skip_serializing_none;

/// What a link's fragment appears to say. Nothing here is verified.
#[skip_serializing_none]
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct UrlHashHints {
    pub recognized: bool,
    pub group: Option<String>,
    pub category: Option<String>,
    pub operation_id: Option<String>,
}

/// A route without its group.
pub struct Link<'r>(&'r str);

#[derive(Default)]
pub struct Verified<'a> {
    pub category: Option<&'a str>,
    /// More than one if the link is ambiguous.
    pub operations: Vec<&'a Entry<'a>>,
}

impl<'r> Link<'r> {
    pub fn new(route: &'r str, starts_with_group: bool) -> Self {
        let other_pages = ["section/", "description/", "model/", "models/", "schemas/", "webhook/"];
        let is_other = OTHER_ROUTES
            .iter()
            .chain(other_pages.iter().filter(|_| !starts_with_group))
            .any(|page| route.starts_with(page));
        let after_first = route.split_once('/').map_or("", |(_, rest)| rest);
        // Scalar puts the name of one of several documents before `tag/`.
        let has_group = starts_with_group || after_first.starts_with("tag/") && !route.starts_with("tag/");
        let own = if has_group { after_first } else { route };
        Self(if is_other { "" } else { own })
    }

    /// A guess from the route's shape, for when there is no document to compare it with or nothing in it matches.
    pub fn hints(&self, group: Option<String>) -> UrlHashHints {
        let route = self.0.trim_end_matches('/');
        let (category, operation) = match route.strip_prefix("tag/") {
            Some(rest) => rest.split_once('/').unwrap_or((rest, "")),
            None if ["operation/", "operations/", "paths/"].iter().any(|start| route.starts_with(start))
                || is_rapidoc(route) =>
            {
                ("", route)
            }
            None => route.rsplit_once('/').unwrap_or((route, "")),
        };
        let operation = operation.trim_start_matches("operations/").trim_start_matches("operation/");
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        UrlHashHints {
            recognized: group.is_some() || !route.is_empty(),
            group,
            category: given(category),
            operation_id: given(operation),
        }
    }

    pub fn verify<'a>(&self, document: &'a Document<'a>) -> Verified<'a> {
        if self.0.is_empty() {
            return Verified::default();
        }
        let by_id = |entry: &'a Entry<'a>| Some((entry, self.before(entry.operation_id()?)?));
        let mut found: Vec<_> = document.entries.iter().filter_map(by_id).collect();
        if found.iter().all(|(entry, head)| category_named(entry, head).is_none()) {
            let lower = self.0.to_lowercase();
            let is_hash = lower
                .rsplit('/')
                .next()
                .is_some_and(|last| last.len() == 32 && last.bytes().all(|b| b.is_ascii_hexdigit()));
            let by_route = |entry: &'a Entry<'a>| {
                let routes = if is_hash { hashed_routes(document, entry) } else { derived_routes(entry, &lower) };
                Some((entry, routes.iter().find_map(|route| self.before(route))?))
            };
            found.extend(document.entries.iter().filter(|entry| by_id(entry).is_none()).filter_map(by_route));
        }
        let in_category: Vec<_> =
            found.iter().filter_map(|(entry, head)| Some((*entry, category_named(entry, head)?))).collect();
        if let Some((_, category)) = in_category.first() {
            return Verified {
                category: Some(category),
                operations: in_category.iter().map(|(entry, _)| *entry).collect(),
            };
        }
        if let Some(category) = find_category(document, self.0) {
            return Verified { category: Some(category), operations: Vec::new() };
        }
        // UIs differ in how they slug a tag, so an operation counts without its category.
        let category = self.hints(None).category.and_then(|hint| find_category(document, &hint));
        Verified {
            category: category.filter(|_| found.is_empty()),
            operations: found.into_iter().map(|(entry, _)| entry).collect(),
        }
    }

    /// Whether the whole route is this category's.
    pub fn is_category(&self, name: &str) -> bool {
        slug(self.0) == squash(name)
    }

    /// What stands before `ending`, if the route ends with it at a slash.
    fn before(&self, ending: &str) -> Option<&'r str> {
        let head = self.0.strip_suffix(ending).or_else(|| self.0.trim_end_matches('/').strip_suffix(ending))?;
        (head.is_empty() || head.ends_with('/')).then_some(head)
    }
}

fn is_rapidoc(route: &str) -> bool {
    route.split_once("-/").is_some_and(|(method, _)| crate::document::METHODS.contains(&method.to_uppercase().as_str()))
}

fn slug(head: &str) -> String {
    let head = head.trim_end_matches('/');
    squash(head.strip_prefix("tag/").map_or(head, |tag| tag.trim_end_matches("/operation")))
}

fn category_named<'a>(entry: &Entry<'a>, head: &str) -> Option<&'a str> {
    let wanted = slug(head);
    entry.categories().into_iter().find(|category| squash(category) == wanted)
}

/// The exact name, or else the only one with this slug.
fn find_category<'a>(document: &Document<'a>, route: &str) -> Option<&'a str> {
    let (names, wanted): (indexmap::IndexSet<_>, _) =
        (document.entries.iter().flat_map(Entry::categories).collect(), slug(route));
    let alike: Vec<_> = names.iter().filter(|name| squash(name) == wanted).collect();
    names.get(route).or(alike.first().copied().filter(|_| alike.len() == 1)).copied()
}

/// Knife4j's route for an operation without an id: the MD5 of the path that it shows and the method.
fn hashed_routes<'a>(document: &Document<'a>, entry: &Entry<'a>) -> Vec<String> {
    let bases = document.base_paths(entry).into_iter().chain([String::new()]);
    bases.map(|base| hex::encode(Md5::digest(format!("{base}{}{}", entry.path, entry.method)))).collect()
}

/// The routes that UIs make from a method and path, and from an id that is not safe in a URL.
fn derived_routes(entry: &Entry, lower_route: &str) -> Vec<String> {
    let (path, method) = (entry.path, entry.method.to_lowercase());
    let underscored = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let is_unsafe = |id: &&str| id.contains(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let id = entry.operation_id().filter(is_unsafe).into_iter();
    let mut routes: Vec<_> = id.flat_map(|id| [underscored(id), id.replace(' ', "_"), id.replace('/', "-")]).collect();
    if lower_route.contains(&method) {
        let dashed = path.replace(['/', '{', '}'], "-");
        let (front, back) = dashed.split_once("--").unwrap_or((&dashed, ""));
        let elements = format!("{front}-{}", back.trim_start_matches('-'));
        routes.extend([
            format!("{method}{}", underscored(path)), // Swagger UI
            format!("paths/{}/{method}", path.replace('~', "~0").replace('/', "~1")), // ReDoc
            format!("{}{path}", entry.method),        // Scalar
            format!("{method}{path}"),                // older Scalar
            format!("{method}-{}", path.replace(|c: char| c.is_whitespace() || "#:?&={}".contains(c), "-")), // RapiDoc
            format!("paths/{}/{method}", elements.trim_matches('-')), // Elements
        ]);
    }
    routes
}
