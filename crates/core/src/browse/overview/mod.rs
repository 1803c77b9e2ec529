//! What a newcomer asks of a back end: what it is, where it is, how to log in, and what its answers are wrapped in.

mod answers;
mod logins;
mod paging;
mod parameters;
mod tally;
pub mod text;

use crate::typescript;
pub use parameters::usual_headers;

use crate::listing::ApiOperationReference;
use crate::listing::non_empty;
use crate::model::{Document, Generics, Parameter, SecurityScheme};
use crate::text::clip;
use crate::threads::side_by_side;
use answers::{AnswerModels, Shared};
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::borrow::Cow;
use tally::Counted;

const MAX_MODELS: usize = 2;

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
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
    /// What wrote the document, which decides how its quirks are read.
    pub dialect: crate::model::Dialect,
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
    /// The parameters by which lists are usually paged.
    pub paging_parameters: Option<Vec<SharedParameter>>,
    /// The models around most answers, and around pages of items.
    pub wrappers: Option<Vec<SharedModel>>,
    pub paging_models: Option<Vec<SharedModel>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiGuide {
    pub title: String,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedParameter {
    pub name: String,
    pub required: bool,
    pub location: crate::model::Location,
    pub description: String,
    pub operation_count: usize,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedModel {
    pub name: String,
    pub operation_count: usize,
    /// Its declaration.
    pub typescript: String,
}

impl ApiOverview {
    pub fn new<'a>(document: &Document<'a>) -> Self {
        let graph = &document.graph();
        let generics = &Generics::default();
        let operation_count = document.operations().count();
        let guides =
            document.guides().into_iter().map(|guide| ApiGuide { title: guide.title.into(), text: guide.text.into() });
        let of_requests = || {
            (
                logins::logins(document),
                SharedParameter::all(usual_headers(document)),
                SharedParameter::all(paging::usual_paging(document)),
            )
        };
        let ((logins, shared_headers, paging_parameters), answers) =
            side_by_side(document.is_worth_a_thread(), of_requests, || AnswerModels::of(document, graph, generics));
        let shared_models = |models: Vec<Counted<Shared<'a>>>, least: usize| {
            let describe = |usage: Counted<Shared<'a>>| {
                let (name, typescript) = match usage.example {
                    Shared::Model(model) => typescript::declaration(graph, generics, model),
                    Shared::Inline(schema) => answers::inline_declaration(graph, &schema),
                };
                SharedModel { name, operation_count: usage.count, typescript }
            };
            non_empty(models.into_iter().filter(|usage| usage.count >= least).take(MAX_MODELS).map(describe).collect())
        };
        Self {
            group: None,
            title: document.title.clone(),
            description: document.description().into(),
            guides: non_empty(guides.collect()),
            operation_count,
            dialect: document.dialect(),
            servers: non_empty(document.servers(None)),
            base_path: Some(document.base_path()).filter(|base| !base.is_empty()),
            proxy_prefix: document.proxy_prefix(),
            security: non_empty(document.security_schemes()),
            logins: non_empty(logins),
            shared_headers: non_empty(shared_headers),
            paging_parameters: non_empty(paging_parameters),
            wrappers: shared_models(answers.wrappers, (operation_count / 10).max(2)),
            paging_models: shared_models(answers.pages, (operation_count / 50).max(2)),
        }
    }

    /// Says whether anything was cut.
    pub fn clip_prose(&mut self, characters: usize) -> bool {
        let mut is_cut = false;
        for text in self.guides.iter_mut().flatten().map(|guide| &mut guide.text).chain([&mut self.description]) {
            if let Cow::Owned(shorter) = clip(text, characters) {
                *text = shorter;
                is_cut = true;
            }
        }
        is_cut
    }
}

impl SharedParameter {
    fn all(parameters: Vec<Counted<Parameter>>) -> Vec<Self> {
        let describe = |Counted { example, count }: Counted<Parameter>| Self {
            name: example.name.into(),
            required: example.required,
            description: example.description.into(),
            location: example.location,
            operation_count: count,
        };
        parameters.into_iter().map(describe).collect()
    }
}
