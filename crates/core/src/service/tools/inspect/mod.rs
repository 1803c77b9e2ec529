//! `inspect_api_docs`: what an API is, how far a pasted link leads into it, and what to do next.

mod data;

use crate::listing::Paging;
use crate::service::call::Caller;
use crate::service::reply::Format;
pub use data::{
    ApiDocsInspectionData, InspectionCandidates, InspectionSelection, Named, SelectedApi, VerifiedSelection,
};

use super::listing::ever_shorter;
use super::tool::Tool;
use crate::browse::category::{self, ApiCategory};
use crate::browse::overview::ApiOverview;
use crate::error::{NextAction, Result};
use crate::listing::{ApiOperationSummary, sorted};
use crate::model::Document;
use crate::routing::link::Link;
use crate::service::call::{ALL_GROUPS, Call};
use crate::service::reply::{Answer, Context, cap};
use crate::service::tools::arguments::{Argument, PageArguments, typed};
use crate::source::discover::Site;
use crate::warning::{Kind, Warning};

/// The characters that are left of an overview's prose, step by step.
const PROSE_LIMITS: [usize; 4] = [usize::MAX, 4000, 500, 50];

pub const TOOL: Tool = Tool {
    name: "inspect_api_docs",
    title: "Overview of an API",
    description: "Gives an overview of an API (what it is, base URL, login, shared headers, wrappers), its groups and \
                  categories, and what a deep link points at. Pass format \"text\". Not needed before the other tools.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::ANY_GROUP,
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: &[
        ("documentType", "string"),
        ("hashHints", "object"),
        ("groups", "array"),
        ("selection", "object"),
        ("nextAction", "string"),
        ("candidates", "object"),
        ("overview", "object"),
        ("text", "string"),
    ],
    answer: |call, clean| Box::pin(async move { answer(call, typed(&clean)?).await }),
};

pub async fn answer(call: Call, paging: PageArguments) -> Result<Answer> {
    let paging = paging.of_list(call.request.format);
    let (site, mut context) = call.site().await?;
    let link = Link::new(&site.route(), site.route_starts_with_group());
    let mut data = ApiDocsInspectionData::new(&site, &link);
    if call.wants_all_groups(&site) {
        return of_all_groups(&call, site, context, data, paging).await;
    }
    let names = site.group_names();
    let linked = site.linked_group();
    let stale = linked.as_deref().filter(|name| !names.is_empty() && !names.contains(name));
    let is_open = stale.is_some() || linked.is_none() && names.len() > 1;
    if is_open && call.request.group.as_deref().is_none_or(|group| group == ALL_GROUPS && names.len() > 1) {
        data.selection.group = stale.map(|name| VerifiedSelection::named(name, false));
        data.candidates.groups = Some(data.groups.clone());
        context.warnings.extend(stale.map(|name| stale_link("group", name)));
        return finish(&context, &data, call.caller);
    }
    call.open(site, context).await?.ask(|mut context, document| {
        let group = context.source.document.as_ref().and_then(|source| source.group.as_ref());
        data.selection.group = group.map(|name| VerifiedSelection::named(name, true));
        data.overview = Some(ApiOverview::new(document));
        context.warnings.extend(document.warnings());
        follow_link(paging, document, &link, &mut data, &mut context.warnings);
        finish(&context, &data, call.caller)
    })
}

async fn of_all_groups(
    call: &Call,
    site: Site,
    context: Context,
    mut data: ApiDocsInspectionData,
    paging: Paging,
) -> Result<Answer> {
    let (context, findings) =
        call.ask_groups(site, context, |document| Ok((ApiOverview::new(document), category::all(document)))).await?;
    let mut categories = Vec::new();
    for (group, (overview, own)) in findings {
        categories.extend(own.into_iter().map(|category| ApiCategory { group: group.clone(), ..category }));
        data.overviews.get_or_insert_default().push(ApiOverview { group, ..overview });
    }
    data.next_action = NextAction::SelectCategory;
    data.candidates.categories = Some(paging.cut(categories));
    finish(&context, &data, call.caller)
}

/// Selects what the link names, and offers candidates where it stops.
fn follow_link(
    paging: Paging,
    document: &Document,
    link: &Link,
    data: &mut ApiDocsInspectionData,
    warnings: &mut Vec<Warning>,
) {
    let mut verified = link.verify(document);
    warnings.extend(verified.settle_twins(None));
    let hints = &mut data.hash_hints;
    if verified.operations.is_empty() && verified.category.is_some_and(|name| link.is_category(name)) {
        hints.category = verified.category.map(Into::into);
        hints.operation_id = None;
    }
    let named_category = verified.category.or(hints.category.as_deref());
    data.selection.category = named_category.map(|name| VerifiedSelection::named(name, verified.category.is_some()));
    if verified.category.is_none() {
        warnings.extend(named_category.map(|name| stale_link("category", name)));
        if verified.operations.is_empty() || named_category.is_some() {
            data.candidates.categories = Some(paging.cut(category::all(document)));
        }
    }

    if let [entry] = verified.operations[..] {
        let operation_id = entry.operation_id().map(Into::into).or(hints.operation_id.clone()).unwrap_or_default();
        let value = SelectedApi { operation_id, path: Some(entry.path.into()), method: Some(entry.method.to_string()) };
        data.selection.api = Some(VerifiedSelection { value, verified: true });
        data.next_action = NextAction::GetApiDetail;
        return;
    }
    if let Some(operation_id) = hints.operation_id.clone() {
        let is_stale = verified.operations.is_empty();
        warnings.push(if is_stale {
            stale_link("operation", &operation_id)
        } else {
            Kind::AmbiguousLink.at(&operation_id)
        });
        let value = SelectedApi { operation_id, path: None, method: None };
        data.selection.api = Some(VerifiedSelection { value, verified: false });
    }
    let candidates = match verified.category {
        Some(name) if verified.operations.is_empty() => category::operations(document, name),
        _ => sorted(verified.operations),
    };
    data.next_action = if candidates.is_empty() { NextAction::SelectCategory } else { NextAction::SelectApi };
    data.candidates.apis =
        (!candidates.is_empty()).then(|| paging.cut(candidates).map(|entry| ApiOperationSummary::listed(entry)));
}

fn stale_link(what: &str, name: &str) -> Warning {
    Kind::StaleLink.at(format!("the {what} \"{name}\""))
}

/// Prose gives way first, then the words of the candidates, then the lists.
fn finish(context: &Context, data: &ApiDocsInspectionData, caller: Caller) -> Result<Answer> {
    let with_prose = |limit| {
        let mut data = data.clone();
        let warnings = if data.clip_prose(limit) { vec![Kind::ProseCut.into()] } else { Vec::new() };
        (data, warnings)
    };
    let briefest = || with_prose(PROSE_LIMITS[PROSE_LIMITS.len() - 1]);
    let with_shorter_apis =
        data.candidates.apis.iter().flat_map(|apis| ever_shorter(apis.clone(), &[]).skip(1)).map(|(apis, own)| {
            let (mut data, warnings) = briefest();
            data.candidates.apis = Some(apis);
            (data, [own, warnings].concat())
        });
    let with_shorter_lists = cap::halvings(data.breadth()).map(|shown| {
        let (mut shorter, mut warnings) = briefest();
        shorter.truncate_lists(shown);
        warnings.insert(0, Kind::ListCut { shown, total: data.breadth() }.at("groups or categories"));
        (shorter, warnings)
    });
    // An overview as text is for a first look, so it never has a long description whole.
    let limits = PROSE_LIMITS.into_iter().skip(usize::from(context.format != Format::Json));
    let attempts = limits.map(with_prose).chain(with_shorter_apis).chain(with_shorter_lists);
    context.fit(attempts.map(|(data, warnings)| {
        let pagination = data.pagination();
        context.json_or_text(data, pagination, &warnings, |data| data.describe(caller != Caller::Terminal))
    }))
}
