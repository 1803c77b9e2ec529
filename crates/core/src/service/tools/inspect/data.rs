//! What an inspection gives, as JSON and as text.

use crate::browse::category::ApiCategory;
use crate::browse::overview::ApiOverview;
use crate::browse::overview::text as overview;
use crate::browse::text;
use crate::error::NextAction;
use crate::listing::{ApiOperationSummary, Paginated, Pagination, Paging};
use crate::routing::link::{Link, UrlHashHints};
use crate::source::discover::{ApiDocumentType, Site};
use crate::text::{plain, wire_name};
use serde::Serialize;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiDocsInspectionData {
    pub document_type: ApiDocumentType,
    pub hash_hints: UrlHashHints,
    pub groups: Vec<Named>,
    pub selection: InspectionSelection,
    pub next_action: NextAction,
    pub candidates: InspectionCandidates,
    /// Once the group is known.
    pub overview: Option<ApiOverview>,
    /// For all groups.
    pub overviews: Option<Vec<ApiOverview>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Named {
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerifiedSelection<T> {
    pub value: T,
    /// Whether the live document has it.
    pub verified: bool,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct InspectionSelection {
    pub group: Option<VerifiedSelection<Named>>,
    pub category: Option<VerifiedSelection<Named>>,
    pub api: Option<VerifiedSelection<SelectedApi>>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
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
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct InspectionCandidates {
    pub groups: Option<Vec<Named>>,
    pub categories: Option<Paginated<ApiCategory>>,
    pub apis: Option<Paginated<ApiOperationSummary>>,
}

impl VerifiedSelection<Named> {
    pub(super) fn named(name: &str, verified: bool) -> Self {
        Self { value: Named { name: name.into() }, verified }
    }
}

impl ApiDocsInspectionData {
    pub(super) fn new(site: &Site, link: &Link) -> Self {
        Self {
            document_type: site.kind,
            hash_hints: link.hints(site.linked_group()),
            groups: site.group_names().into_iter().map(|name| Named { name: name.into() }).collect(),
            selection: InspectionSelection::default(),
            next_action: NextAction::SelectGroup,
            candidates: InspectionCandidates::default(),
            overview: None,
            overviews: None,
        }
    }

    /// That of its candidates.
    pub(super) fn pagination(&self) -> Pagination {
        let apis = self.candidates.apis.as_ref().map(|page| page.pagination);
        let categories = self.candidates.categories.as_ref().map(|page| page.pagination);
        apis.or(categories).unwrap_or(Paging { page: 1, size: 1 }.of(1))
    }

    /// The length of its longest list.
    pub(super) fn breadth(&self) -> usize {
        self.groups.len().max(self.candidates.categories.as_ref().map_or(1, |page| page.items.len()))
    }

    /// Says whether anything was cut.
    pub(super) fn clip_prose(&mut self, characters: usize) -> bool {
        let mut is_cut = false;
        for overview in self.overview.iter_mut().chain(self.overviews.iter_mut().flatten()) {
            is_cut |= overview.clip_prose(characters);
        }
        is_cut
    }

    pub(super) fn truncate_lists(&mut self, length: usize) {
        self.groups.truncate(length);
        if let Some(groups) = &mut self.candidates.groups {
            groups.truncate(length);
        }
        if let Some(categories) = &mut self.candidates.categories {
            categories.items.truncate(length);
        }
        if let Some(apis) = &mut self.candidates.apis {
            apis.items.truncate(length);
        }
        if let Some(overviews) = &mut self.overviews {
            overviews.truncate(length);
        }
        if length == 0 {
            self.overview = None;
        }
    }

    /// The kind of page and the next action only help an agent.
    pub(super) fn describe(&self, is_for_agent: bool) -> String {
        let mut text: String =
            self.overview.iter().chain(self.overviews.iter().flatten()).map(overview::describe).collect();
        text.extend(is_for_agent.then(|| format!("Page: {}\n", wire_name(&self.document_type))));
        if !self.groups.is_empty() {
            let names: Vec<_> = self.groups.iter().map(|group| plain(&group.name)).collect();
            text += &format!("Groups: {}\n", names.join(", "));
        }
        for (label, chosen) in [("Group", &self.selection.group), ("Category", &self.selection.category)] {
            if let Some(chosen) = chosen.as_ref().filter(|chosen| chosen.verified) {
                text += &format!("{label}: {}\n", plain(&chosen.value.name));
            }
        }
        if let Some(SelectedApi { method: Some(method), path: Some(path), .. }) =
            self.selection.api.as_ref().map(|api| &api.value)
        {
            text += &format!("Operation: {}\n", text::label(method, path));
        }
        text.extend(is_for_agent.then(|| format!("Next action: {}\n", wire_name(&self.next_action))));
        text.extend(self.candidates.categories.iter().map(|page| text::categories(&page.items)));
        text.extend(self.candidates.apis.iter().map(|page| text::operations(&page.items)));
        text
    }
}
