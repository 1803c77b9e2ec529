//! One operation or model in full, as JSON or as pages of TypeScript.

use crate::browse::json::field::TreeBudget;
use crate::error::Result;
use crate::service::reply::{Answer, Body, Context, Format, TypeScriptPage, cap};
use crate::typescript::TypeScript;
use crate::warning::{Kind, Warning};
use serde::Serialize;

/// A smaller budget than this holds no field.
const LEAST_TREE_BYTES: usize = 100;
/// No reply holds a longer list, so cutting starts from here.
const MAX_LIST_LENGTH: usize = 512;

/// Something that has both forms.
pub trait Subject {
    type Json: Serialize + Send + Sync + 'static;

    fn typescript(&self) -> TypeScript;
    /// How many trees its JSON has.
    fn trees(&self) -> usize;
    fn json(&self, budget: TreeBudget) -> JsonForm<Self::Json>;
    /// Cuts the lists of a JSON form down to `length`, and names them.
    fn truncate(json: &mut Self::Json, length: usize) -> &'static str;
}

#[derive(Debug)]
pub struct JsonForm<T> {
    pub data: T,
    pub warnings: Vec<Warning>,
    /// Some tree used up its budget.
    pub is_cut: bool,
    /// The length of its longest list.
    pub breadth: usize,
}

#[derive(Debug, Serialize)]
struct Overflowing<T> {
    #[serde(flatten)]
    json: T,
    #[serde(flatten)]
    code: TypeScriptPage,
}

/// The JSON whole if it fits; else a page of TypeScript, and as much of the trees' first level as there is room for.
pub fn present<S: Subject>(context: &Context, page_number: usize, subject: &S) -> Result<Answer> {
    let in_full = || subject.json(TreeBudget::unlimited(subject.trees()));
    if context.format == Format::Json && page_number == 1 && !context.wants_text {
        return Ok(in_full().into_answer(context, Body::Prose(String::new())));
    }
    let mut code = subject.typescript();
    let page = context.page_of_code(&code.code, page_number)?;
    if page_number == 1 && context.format != Format::Json && page.pagination.total_pages > 2 {
        code.warnings.extend(next_models(&code.code, page.typescript.len()));
    }
    if context.format != Format::Json {
        return context.fit([context.typescript(page, &code.warnings)]);
    }
    let body = || context.code(&page, &code.warnings);
    let Some(cap) = context.cap else { return Ok(in_full().into_answer(context, body())) };

    // Each field is in the tree and in the flat list, and JSON is never shorter than TypeScript.
    let may_fit = page_number == 1 && code.code.len() < cap;
    let whole = may_fit.then(|| subject.json(TreeBudget { first_level_only: false, bytes: cap / 2 }));
    let whole = whole.filter(|json| !json.is_cut).map(|json| json.into_answer(context, body()));
    let beside_code = first_levels(subject, cap.saturating_sub(page.typescript.len())).map(|json| {
        let warnings = [&[Kind::TreesCut.into()], &json.warnings[..]].concat();
        context.json(Overflowing { json: json.data, code: page.clone() }, &warnings, body())
    });
    context.fit(whole.into_iter().chain(beside_code))
}

/// The models that are declared right after the first page. Those are the nearest that it lacks.
fn next_models(code: &str, first_page_bytes: usize) -> Option<Warning> {
    let declared =
        code[first_page_bytes..].lines().filter_map(|line| line.strip_prefix("type ")?.split([' ', '<']).next());
    let names: Vec<_> = declared.filter(|name| name.len() <= 60).take(10).map(String::from).collect();
    (!names.is_empty()).then(|| Kind::NextModels(names).into())
}

/// The trees' first level in an ever smaller budget, and then with ever shorter lists.
fn first_levels<S: Subject>(subject: &S, spare_bytes: usize) -> impl Iterator<Item = JsonForm<S::Json>> {
    let within = move |bytes| subject.json(TreeBudget { first_level_only: true, bytes });
    let budgets =
        cap::halvings(spare_bytes / subject.trees()).take_while(|bytes| *bytes >= LEAST_TREE_BYTES).chain([0]);
    let lengths = std::iter::once_with(move || cap::halvings(within(0).breadth.min(MAX_LIST_LENGTH))).flatten();
    let truncated = move |shown| {
        let mut json = within(0);
        let lists = S::truncate(&mut json.data, shown);
        json.warnings = vec![Kind::ListCut { shown, total: json.breadth }.at(lists)];
        json
    };
    budgets.map(within).chain(lengths.map(truncated))
}

impl<T: Serialize + Send + Sync + 'static> JsonForm<T> {
    fn into_answer(self, context: &Context, body: Body) -> Answer {
        context.json(self.data, &self.warnings, body)
    }
}
