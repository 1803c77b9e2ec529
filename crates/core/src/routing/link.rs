//! Verifies a deep link against the document.
//!
//! A route cannot be split, since tags and paths hold slashes and the UIs differ. So each operation's possible routes
//! are generated and compared with the end of the link's; what is left before them should name its category.

use crate::model::{Document, Entry};
use crate::source::discover::OTHER_ROUTES;
use crate::text::squash;
use crate::warning::{Kind, Warning};
use md5::{Digest, Md5};
use serde::Serialize;
use serde_with::skip_serializing_none;

/// knife4j-next ends a link to an operation with one of these.
const TABS: [&str; 4] = ["doc", "debug", "openapi", "script"];

/// What a link's fragment appears to say. Nothing here is verified.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct UrlHashHints {
    pub recognized: bool,
    pub group: Option<String>,
    pub category: Option<String>,
    pub operation_id: Option<String>,
}

/// A route without its group.
#[derive(Debug)]
pub struct Link(String);

#[derive(Debug, Default)]
pub struct Verified<'d, 'a> {
    pub category: Option<&'a str>,
    /// More than one if the link is ambiguous.
    pub operations: Vec<&'d Entry<'a>>,
    /// They have one category and one id, so the docs page shows the last of them.
    are_twins: bool,
}

/// How a link matches one operation.
#[derive(Debug)]
struct Resemblance<'d, 'a> {
    entry: &'d Entry<'a>,
    /// The link holds its method and path, which says more than an id.
    gives_path: bool,
    category: Option<&'a str>,
}

impl Verified<'_, '_> {
    /// Leaves the twin that the docs page shows, unless `method` tells them apart. The warning names the others.
    pub fn settle_twins(&mut self, method: Option<&str>) -> Option<Warning> {
        let has_method = |entry: &&Entry| method.is_none_or(|method| entry.method == method);
        let mut twins: Vec<_> = self.operations.iter().copied().filter(has_method).collect();
        if !self.are_twins || twins.len() < 2 {
            return None;
        }
        let shown = twins.pop()?;
        self.operations = vec![shown];
        Some(Kind::Twins(twins.iter().map(|twin| twin.label()).collect()).at(shown.label()))
    }
}

impl Link {
    pub fn new(route: &str, starts_with_group: bool) -> Self {
        let other_pages = ["section/", "description/", "model/", "models/", "schemas/", "webhook/"];
        let is_one_of = |pages: &[&str]| pages.iter().any(|page| route.starts_with(page));
        let is_other = is_one_of(&OTHER_ROUTES) || !starts_with_group && is_one_of(&other_pages);
        let after_first = route.split_once('/').map_or("", |(_, rest)| rest);
        // Scalar puts the name of one of several documents before `tag/`.
        let has_group = starts_with_group || after_first.starts_with("tag/") && !route.starts_with("tag/");
        let mut own = if has_group { after_first } else { route };
        if starts_with_group {
            let is_tab = |&(head, last): &(&str, &str)| TABS.contains(&last) && head.contains('/');
            own = own.rsplit_once('/').filter(is_tab).map_or(own, |(head, _)| head);
        }
        let is_guide = starts_with_group && (own == "home" || route.contains("$omd"));
        Self(if is_other || is_guide { String::new() } else { own.into() })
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

    pub fn verify<'d, 'a>(&self, document: &'d Document<'a>) -> Verified<'d, 'a> {
        if self.0.is_empty() {
            return Verified::default();
        }
        let mut found: Vec<_> = document.entries.iter().filter_map(|entry| self.compare(document, entry)).collect();
        let strength = |found: &Resemblance| (found.gives_path, found.category.is_some());
        let best = found.iter().map(strength).max();
        found.retain(|found| Some(strength(found)) == best);
        let operations = found.iter().map(|found| found.entry).collect();
        if let Some(first) = found.first().filter(|first| first.category.is_some()) {
            let is_twin = |other: &Resemblance| !other.gives_path && other.category == first.category;
            return Verified { category: first.category, operations, are_twins: found.iter().all(is_twin) };
        }
        if let Some(category) = find_category(document, &self.0) {
            return Verified { category: Some(category), ..Verified::default() };
        }
        // UIs differ in how they slug a tag, so an operation counts without its category.
        let category = self.hints(None).category.and_then(|hint| find_category(document, &hint));
        Verified { category: category.filter(|_| found.is_empty()), operations, are_twins: false }
    }

    fn compare<'d, 'a>(&self, document: &Document<'a>, entry: &'d Entry<'a>) -> Option<Resemblance<'d, 'a>> {
        let first_head = |routes: Vec<String>| routes.iter().find_map(|route| self.before(route));
        let by_path = first_head(self.path_routes(document, entry));
        let by_id = || self.before(entry.operation_id()?).or_else(|| first_head(escaped_ids(entry)));
        let head = by_path.or_else(by_id)?;
        Some(Resemblance { entry, gives_path: by_path.is_some(), category: category_named(entry, head) })
    }

    /// The routes that UIs make from an operation's method and path, if this one could be among them.
    fn path_routes<'a>(&self, document: &Document<'a>, entry: &Entry<'a>) -> Vec<String> {
        let last = self.0.rsplit('/').next().unwrap_or_default();
        if last.len() == 32 && last.bytes().all(|b| b.is_ascii_hexdigit()) {
            return hashed_routes(document, entry);
        }
        let last_word = entry.path.rsplit(|c: char| !c.is_ascii_alphanumeric()).find(|word| !word.is_empty());
        if self.0.contains(last_word.unwrap_or_default()) { derived_routes(entry) } else { Vec::new() }
    }

    /// Whether the whole route is this category's.
    pub fn is_category(&self, name: &str) -> bool {
        is_slug_of(&slug(&self.0), name)
    }

    /// What stands before `ending`, if the route ends with it at a slash.
    fn before(&self, ending: &str) -> Option<&str> {
        let head = self.0.strip_suffix(ending).or_else(|| self.0.trim_end_matches('/').strip_suffix(ending))?;
        (head.is_empty() || head.ends_with('/')).then_some(head)
    }
}

fn is_rapidoc(route: &str) -> bool {
    route.split_once("-/").is_some_and(|(method, _)| crate::model::METHODS.contains(&method.to_uppercase().as_str()))
}

fn slug(head: &str) -> String {
    let head = head.trim_end_matches('/');
    squash(head.strip_prefix("tag/").map_or(head, |tag| tag.trim_end_matches("/operation")))
}

fn category_named<'a>(entry: &Entry<'a>, head: &str) -> Option<&'a str> {
    let wanted = slug(head);
    entry.categories().into_iter().find(|category| is_slug_of(&wanted, category))
}

/// Swagger UI 2 writes each character of a tag that is no ASCII letter or digit as its decimal code.
fn is_slug_of(slug: &str, category: &str) -> bool {
    let decimal =
        |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase().to_string() } else { u32::from(c).to_string() };
    slug == squash(category)
        || slug.contains(|c: char| c.is_ascii_digit()) && slug == category.chars().map(decimal).collect::<String>()
}

/// The exact name, or else the only one with this slug.
fn find_category<'a>(document: &Document<'a>, route: &str) -> Option<&'a str> {
    let names: indexmap::IndexSet<_> = document.entries.iter().flat_map(Entry::categories).collect();
    let wanted = slug(route);
    let alike: Vec<_> = names.iter().filter(|name| is_slug_of(&wanted, name)).collect();
    let only = if let [only] = alike[..] { Some(only) } else { None };
    names.get(route).or(only).copied()
}

/// Knife4j's route for an operation without an id: the MD5 of the path that it shows and the method.
fn hashed_routes<'a>(document: &Document<'a>, entry: &Entry<'a>) -> Vec<String> {
    let bases = document.base_paths(Some(entry)).into_iter().chain([String::new()]);
    bases.map(|base| hex::encode(Md5::digest(format!("{base}{}{}", entry.path, entry.method)))).collect()
}

/// What UIs make of an id that is not safe in a URL.
fn escaped_ids(entry: &Entry) -> Vec<String> {
    let is_unsafe = |id: &&str| id.contains(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let id = entry.operation_id().filter(is_unsafe).into_iter();
    id.flat_map(|id| [underscored(id), id.replace(' ', "_"), id.replace('/', "-")]).collect()
}

fn derived_routes(entry: &Entry) -> Vec<String> {
    let path = entry.path;
    let method = entry.method.to_lowercase();
    let dashed = path.replace(['/', '{', '}'], "-");
    let (front, back) = dashed.split_once("--").unwrap_or((&dashed, ""));
    let elements = format!("{front}-{}", back.trim_start_matches('-'));
    let mut routes = vec![
        format!("{method}{}", underscored(path)), // Swagger UI
        underscored(&format!("{method}{path}"))
            .split('_')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_"), // Swagger UI 2
        format!("paths/{}/{method}", path.replace('~', "~0").replace('/', "~1")), // ReDoc
        format!("{}{path}", entry.method),        // Scalar
        format!("{method}{path}"),                // older Scalar
        format!("{method}-{}", path.replace(|c: char| c.is_whitespace() || "#:?&={}".contains(c), "-")), // RapiDoc
        format!("paths/{}/{method}", elements.trim_matches('-')), // Elements
    ];
    if entry.operation_id().is_none() {
        routes.push(path.to_owned()); // knife4j-next
    }
    routes
}

fn underscored(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
