//! `inspect_api_docs`: how far a pasted link leads, and what to do next.

use super::envelope::{Answer, Context, Data};
use super::lists::shrinking;
use crate::discover::{ApiDocumentType, Site};
use crate::document::Document;
use crate::error::NextAction;
use crate::query::link::{Link, UrlHashHints};
use crate::query::list::{self, ApiCategory, ApiOperationSummary, Paginated, Paging};
use crate::render::lists;
use crate::text::{plain, wire_name};
use serde::Serialize;
use serde_with::skip_serializing_none;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiDocsInspectionData {
    pub document_type: ApiDocumentType,
    pub hash_hints: UrlHashHints,
    pub groups: Vec<Named>,
    pub selection: InspectionSelection,
    pub next_action: NextAction,
    pub candidates: InspectionCandidates,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Named {
    pub name: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerifiedSelection<T> {
    pub value: T,
    /// Whether the live document has it.
    pub verified: bool,
}

#[skip_serializing_none]
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct InspectionSelection {
    pub group: Option<VerifiedSelection<Named>>,
    pub category: Option<VerifiedSelection<Named>>,
    pub api: Option<VerifiedSelection<SelectedApi>>,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SelectedApi {
    /// The link's own last part, if the operation has no id.
    pub operation_id: String,
    pub path: Option<String>,
    #[cfg_attr(test, ts(optional, type = "HttpMethod"))]
    pub method: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct InspectionCandidates {
    pub groups: Option<Vec<Named>>,
    pub categories: Option<Paginated<ApiCategory>>,
    pub apis: Option<Paginated<ApiOperationSummary>>,
}

fn selected(name: &str, verified: bool) -> VerifiedSelection<Named> {
    VerifiedSelection { value: Named { name: name.into() }, verified }
}

fn start(site: &Site, link: &Link) -> ApiDocsInspectionData {
    ApiDocsInspectionData {
        document_type: site.kind,
        hash_hints: link.hints(site.linked_group()),
        groups: site.group_names().into_iter().map(|name| Named { name: name.into() }).collect(),
        selection: InspectionSelection::default(),
        next_action: NextAction::SelectGroup,
        candidates: InspectionCandidates::default(),
    }
}

/// The answer when neither the site nor the link settles the group. `None` when they do.
pub fn choose_group(context: &Context, site: &Site, link: &Link) -> Option<Answer> {
    let (names, linked) = (site.group_names(), site.linked_group());
    let stale = linked.as_deref().filter(|name| !names.is_empty() && !names.contains(name));
    if stale.is_none() && (linked.is_some() || names.len() < 2) {
        return None;
    }
    let mut data = start(site, link);
    data.selection.group = stale.map(|name| selected(name, false));
    data.candidates.groups = Some(data.groups.clone());
    Some(finish(context, data, &Vec::from_iter(stale.map(|name| stale_hint("group", name)))))
}

pub fn within_document<'a>(
    context: &Context,
    site: &Site,
    link: &Link,
    document: &'a Document<'a>,
    paging: Paging,
) -> Answer {
    let (mut data, mut warnings, verified) = (start(site, link), document.warnings(), link.verify(document));
    data.selection.group =
        context.source.document.as_ref().and_then(|source| Some(selected(source.group.as_ref()?, true)));
    let hints = &mut data.hash_hints;
    if verified.operations.is_empty() && verified.category.is_some_and(|name| link.is_category(name)) {
        (hints.category, hints.operation_id) = (verified.category.map(Into::into), None);
    }
    data.selection.category = verified
        .category
        .map(|name| selected(name, true))
        .or(hints.category.as_deref().map(|name| selected(name, false)));
    if let Some(name) = hints.category.as_deref().filter(|_| verified.category.is_none()) {
        warnings.push(stale_hint("category", name));
    }
    if verified.category.is_none() && (verified.operations.is_empty() || hints.category.is_some()) {
        data.candidates.categories = Some(paging.cut(list::categories(document)));
    }

    let operation_id = hints.operation_id.clone();
    if let [entry] = verified.operations[..] {
        let operation_id = entry.operation_id().map(Into::into).or(operation_id).unwrap_or_default();
        let value = SelectedApi { operation_id, path: Some(entry.path.into()), method: Some(entry.method.to_string()) };
        (data.selection.api, data.next_action) =
            (Some(VerifiedSelection { value, verified: true }), NextAction::GetApiDetail);
        return finish(context, data, &warnings);
    }
    if let Some(operation_id) = operation_id {
        let several = || format!("Several operations match the link's \"{operation_id}\".");
        warnings.push(if verified.operations.is_empty() { stale_hint("operation", &operation_id) } else { several() });
        data.selection.api =
            Some(VerifiedSelection { value: SelectedApi { operation_id, path: None, method: None }, verified: false });
    }
    let candidates = match verified.category {
        Some(name) if verified.operations.is_empty() => list::in_category(document, name).unwrap_or_default(),
        _ => list::sorted(verified.operations),
    };
    if candidates.is_empty() {
        return finish(context, ApiDocsInspectionData { next_action: NextAction::SelectCategory, ..data }, &warnings);
    }
    data.next_action = NextAction::SelectApi;
    shrinking(
        context,
        paging.cut(candidates).map(|entry| ApiOperationSummary::listed(entry)),
        warnings,
        |page, warnings| {
            let candidates = InspectionCandidates { apis: Some(page.clone()), ..data.candidates.clone() };
            finish(context, ApiDocsInspectionData { candidates, ..data.clone() }, warnings)
        },
    )
}

fn stale_hint(what: &str, name: &str) -> String {
    format!("The link names the {what} \"{name}\", which the live docs do not have.")
}

fn finish(context: &Context, data: ApiDocsInspectionData, warnings: &[String]) -> Answer {
    let body = context.text(|| describe(&data));
    context.answer(Data::Inspection(Box::new(data)), warnings, body)
}

fn describe(data: &ApiDocsInspectionData) -> String {
    let mut text = format!("Page: {}\n", wire_name(&data.document_type));
    if !data.groups.is_empty() {
        text +=
            &format!("Groups: {}\n", data.groups.iter().map(|group| plain(&group.name)).collect::<Vec<_>>().join(", "));
    }
    for (label, chosen) in [("Group", &data.selection.group), ("Category", &data.selection.category)] {
        text.extend(
            chosen
                .iter()
                .filter(|chosen| chosen.verified)
                .map(|chosen| format!("{label}: {}\n", plain(&chosen.value.name))),
        );
    }
    if let Some(SelectedApi { method: Some(method), path: Some(path), .. }) =
        data.selection.api.as_ref().map(|api| &api.value)
    {
        text += &format!("Operation: {}\n", lists::label(method, path));
    }
    text += &format!("Next action: {}\n", wire_name(&data.next_action));
    text.extend(
        data.candidates
            .categories
            .iter()
            .map(lists::categories)
            .chain(data.candidates.apis.iter().map(lists::operations)),
    );
    text
}
