//! What a newcomer asks of a back end: what it is, where it is, how to log in, and what its answers are wrapped in.

use super::list::ApiOperationReference;
use super::non_empty;
use crate::document::schema::{Graph, Schema, Types};
use crate::document::{Document, Entry, Generics, Location, Model, SecurityScheme};
use crate::syntax::OrderedMap;
use crate::text::{has_any, squash};
use serde::Serialize;
use serde_with::skip_serializing_none;

const MAX_LOGINS: usize = 5;
const MAX_MODELS: usize = 2;
/// The commonest kinds of answer are looked into, up to this many.
const MAX_ANSWER_KINDS: usize = 2000;
const LOGIN_SEGMENTS: [&str; 7] = ["login", "signin", "logon", "authenticate", "token", "accesstoken", "session"];
/// Words of operations that are about a login, or about who is logged in, without being one.
const NOT_LOGINS: [&str; 14] = [
    "logout",
    "log/",
    "loginlog",
    "logininfo",
    "loginuser",
    "current",
    "日志",
    "记录",
    "退出",
    "注销",
    "登出",
    "当前",
    "登录人",
    "登录用户",
];
const COUNTS: [&str; 7] = ["total", "totalcount", "totalelements", "totalitems", "totalrow", "totalpages", "hasmore"];
const PAGING_NAMES: [&str; 14] = [
    "page",
    "pageno",
    "pagenum",
    "pagenumber",
    "pageindex",
    "current",
    "offset",
    "cursor",
    "after",
    "pagesize",
    "perpage",
    "size",
    "limit",
    "pagetoken",
];

#[skip_serializing_none]
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiOverview {
    /// In an inspection of all groups.
    pub group: Option<String>,
    pub title: String,
    pub description: String,
    /// Knife4j's Markdown pages.
    pub guides: Option<Vec<ApiGuide>>,
    pub operation_count: usize,
    /// The base URLs that the document names.
    pub servers: Option<Vec<String>>,
    /// What stands before each path in a request.
    pub base_path: Option<String>,
    /// The directory of the docs page, which no request path holds. A front end's base URL often does.
    pub proxy_prefix: Option<String>,
    pub security: Option<Vec<SecurityScheme>>,
    /// The operations that look like a login, likeliest first.
    pub logins: Option<Vec<ApiOperationReference>>,
    /// The headers that most operations take.
    pub shared_headers: Option<Vec<SharedParameter>>,
    /// The query parameters by which lists are usually paged.
    pub paging_parameters: Option<Vec<SharedParameter>>,
    /// The models around most answers, and around pages of items.
    pub wrappers: Option<Vec<SharedModel>>,
    pub paging_models: Option<Vec<SharedModel>>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiGuide {
    pub title: String,
    pub text: String,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedParameter {
    pub name: String,
    pub required: bool,
    pub description: String,
    pub operation_count: usize,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedModel {
    pub name: String,
    pub operation_count: usize,
    /// Its declaration.
    pub typescript: String,
}

/// Counts the operations that have each of something, and keeps the first example of it.
struct Tally<K, V>(OrderedMap<K, (V, usize)>);

impl ApiOverview {
    /// `declare` gives the name and the TypeScript of a model or of its generic.
    pub fn new<'a>(
        document: &Document<'a>,
        graph: &Graph<'a>,
        generics: &Generics<'a>,
        declare: impl Fn(Model<'a>) -> (String, String),
    ) -> Self {
        let operation_count = document.operations().count();
        let guides =
            document.guides().into_iter().map(|guide| ApiGuide { title: guide.title.into(), text: guide.text.into() });
        let (wrappers, pages) = answer_models(document, graph, generics);
        let shared_models = |tally: Tally<usize, Model<'a>>, least: usize| {
            let describe = |(model, operation_count)| {
                let (name, typescript) = declare(model);
                SharedModel { name, operation_count, typescript }
            };
            non_empty(tally.most_common(least).take(MAX_MODELS).map(describe).collect())
        };
        let parameters = parameters_by_use(document);
        let is_paging = |name: &str| name.len() < 12 && PAGING_NAMES.contains(&&*squash(name));
        let paging = parameters
            .iter()
            .filter(|((location, name, _), count)| *location == Location::Query && *count > 1 && is_paging(name));
        Self {
            group: None,
            title: document.title.clone(),
            description: document.description().into(),
            guides: non_empty(guides.collect()),
            operation_count,
            servers: non_empty(document.servers(None)),
            base_path: Some(document.base_path()).filter(|base| !base.is_empty()),
            proxy_prefix: document.proxy_prefix(),
            security: non_empty(document.security_schemes()),
            logins: non_empty(logins(document)),
            shared_headers: non_empty(
                usual_headers(document, &parameters)
                    .filter_map(|usage| SharedParameter::new(document, usage))
                    .collect(),
            ),
            paging_parameters: non_empty(
                paging.take(4).filter_map(|usage| SharedParameter::new(document, usage)).collect(),
            ),
            wrappers: shared_models(wrappers, (operation_count / 10).max(2)),
            paging_models: shared_models(pages, operation_count / 50),
        }
    }

    /// Says whether anything was cut.
    pub fn clip_prose(&mut self, characters: usize) -> bool {
        let mut is_cut = false;
        for text in self.guides.iter_mut().flatten().map(|guide| &mut guide.text).chain([&mut self.description]) {
            if let std::borrow::Cow::Owned(shorter) = crate::text::clip(text, characters) {
                *text = shorter;
                is_cut = true;
            }
        }
        is_cut
    }
}

/// A parameter with an operation that takes it, and how many do.
type Usage<'d, 'a> = ((Location, &'a str, &'d Entry<'a>), usize);

/// The names of the headers that more than half of the operations take.
pub fn shared_header_names<'a>(document: &Document<'a>) -> Vec<&'a str> {
    usual_headers(document, &parameters_by_use(document)).map(|((_, name, _), _)| *name).collect()
}

fn usual_headers<'u, 'd, 'a>(
    document: &Document,
    parameters: &'u [Usage<'d, 'a>],
) -> impl Iterator<Item = &'u Usage<'d, 'a>> {
    let half = (document.operations().count() / 2).max(1);
    parameters.iter().filter(move |((location, ..), count)| *location == Location::Header && *count > half).take(20)
}

fn parameters_by_use<'d, 'a>(document: &'d Document<'a>) -> Vec<Usage<'d, 'a>> {
    let mut tally = Tally::new();
    for entry in document.operations() {
        for (location, name) in document.parameter_names(entry) {
            tally.add((location, name), 1, || (location, name, entry));
        }
    }
    tally.most_common(1).collect()
}

impl SharedParameter {
    fn new<'a>(document: &Document<'a>, &((location, name, entry), operation_count): &Usage<'_, 'a>) -> Option<Self> {
        let parameter = document.parameters(entry, location).into_iter().find(|parameter| parameter.name == name)?;
        Some(Self {
            name: name.into(),
            required: parameter.required,
            description: parameter.description.into(),
            operation_count,
        })
    }
}

/// The wrappers and the pages among the models that operations answer with, each by the node of its template.
fn answer_models<'a>(
    document: &Document<'a>,
    graph: &Graph<'a>,
    generics: &Generics<'a>,
) -> (Tally<usize, Model<'a>>, Tally<usize, Model<'a>>) {
    let mut wrappers = Tally::new();
    let mut pages = Tally::new();
    let mut answers = Tally::new();
    for slot in document.operations().map(|entry| document.success_schema(entry)) {
        let model = slot.only_part().and_then(|part| document.references.target_of(part));
        // A schema that is written in place can only be a wrapper by extending one.
        if let Some(key) = model.map(|model| model.node).or(slot.only_part().filter(|part| part.get("allOf").is_some()))
        {
            answers.add(key.id(), 1, || slot);
        }
    }
    for (slot, count) in answers.most_common(1).take(MAX_ANSWER_KINDS) {
        let mut schema = graph.schema(&slot);
        for depth in 0..2 {
            let instance = match schema.model {
                Some(model) => generics.instance(graph, model),
                None => generics.filled_envelope(graph, &schema),
            };
            let template = instance.as_ref().map(|instance| instance.generic.template);
            let Some(model) = template.or(schema.model).or(schema.shape.bases.first().copied()) else { break };
            if is_page(graph, &schema) {
                pages.add(model.node.id(), count, || model);
            } else if depth == 0 && (instance.is_some() || is_wrapper(&schema)) {
                wrappers.add(model.node.id(), count, || model);
            }
            let Some(inner) = instance.and_then(|instance| instance.arguments.into_iter().next()) else { break };
            schema = inner;
        }
    }
    (wrappers, pages)
}

fn is_wrapper(schema: &Schema) -> bool {
    let has = |names: &[&str]| {
        schema.shape.properties.iter().any(|property| names.iter().any(|name| name.eq_ignore_ascii_case(property.name)))
    };
    schema.shape.properties.len() <= 8
        && has(&["code", "status", "success", "errcode"])
        && has(&["data", "result", "msg", "message"])
}

fn is_page<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    let properties = &schema.shape.properties;
    properties.len() <= 16
        && properties
            .iter()
            .any(|property| has_any(property.name, &["total", "more"]) && COUNTS.contains(&&*squash(property.name)))
        && properties.iter().any(|property| graph.schema(&property.slot).kinds() == Types::ARRAY)
}

fn logins(document: &Document) -> Vec<ApiOperationReference> {
    let likelihood = |entry: &Entry| {
        let last = entry.path.trim_end_matches('/').rsplit('/').next()?;
        if !has_any(last, &["log", "sign", "auth", "token", "session"])
            && !has_any(entry.summary(), &["登", "log", "sign"])
        {
            return None;
        }
        let last = squash(last);
        let is_named = |word: &&str| last == *word || last.strip_suffix('s') == Some(word);
        let summary = crate::text::clip(entry.summary(), 40);
        let says_so = has_any(&summary, &["登录", "登陆", "log in", "login", "sign in"]);
        let is_other = has_any(entry.path, &NOT_LOGINS) || has_any(&summary, &NOT_LOGINS);
        let score = match LOGIN_SEGMENTS.iter().position(is_named) {
            _ if is_other || !matches!(&*entry.method, "POST" | "GET") => return None,
            Some(0..=3) => 6,
            Some(_)
                if entry.method == "POST" && (last.ends_with("token") || has_any(entry.path, &["auth", "user"])) =>
            {
                2
            }
            _ if has_any(&last, &["login", "signin"]) && (entry.method == "POST" || says_so) => 3,
            _ if says_so && entry.method == "POST" => 1,
            _ => return None,
        };
        Some(score + usize::from(says_so) + usize::from(entry.method == "POST"))
    };
    let mut found: Vec<_> = document.operations().filter_map(|entry| Some((likelihood(entry)?, entry))).collect();
    found.sort_by_key(|(score, entry)| (std::cmp::Reverse(*score), entry.path.len()));
    found.into_iter().take(MAX_LOGINS).map(|(_, entry)| ApiOperationReference::summarised(entry)).collect()
}

impl<K: std::hash::Hash + Eq, V> Tally<K, V> {
    fn new() -> Self {
        Self(OrderedMap::default())
    }

    fn add(&mut self, key: K, count: usize, example: impl FnOnce() -> V) {
        self.0.entry(key).or_insert_with(|| (example(), 0)).1 += count;
    }

    fn most_common(self, least: usize) -> impl Iterator<Item = (V, usize)> {
        let mut counted: Vec<_> = self.0.into_values().filter(|(_, count)| *count >= least).collect();
        counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counted.into_iter()
    }
}
