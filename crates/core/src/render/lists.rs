//! Lists as text: a line for each item, with enough to choose from.

use crate::query::list::{ApiCategory, ApiOperationSummary, Paginated, Pagination};
use crate::query::search::MatchedField;
use crate::text::{clip, plain, unlinked, wire_name};

pub fn categories(page: &Paginated<ApiCategory>) -> String {
    let lines =
        page.items.iter().map(|category| format!("- {} ({})\n", plain(&category.name), category.operation_count));
    lines.chain([footer(page.pagination, "categories")]).collect()
}

pub fn operations(page: &Paginated<ApiOperationSummary>) -> String {
    page.items.iter().map(operation).chain([footer(page.pagination, "operations")]).collect()
}

pub fn label(method: &str, path: &str) -> String {
    unlinked(&format!("{method} {path}"))
}

pub fn operation(item: &ApiOperationSummary) -> String {
    let mut parts = vec![label(&item.method, &item.path)];
    let description = clip(&item.description, if item.summary.is_empty() { 160 } else { 80 });
    let about = [item.summary.as_str(), if item.description == item.summary { "" } else { &description }];
    parts.extend(about.into_iter().filter(|text| !text.trim().is_empty()).map(plain));
    parts.extend(item.deprecated.map(|_| "deprecated".into()));
    parts.extend(item.group.iter().map(|group| format!("group {}", plain(group))));
    if let Some(places) = &item.matched_fields {
        let place = |place: &MatchedField| match (place, &item.matched_parameter, &item.matched_field_path) {
            (MatchedField::Parameter, Some(name), _) | (MatchedField::Field, _, Some(name)) => {
                format!("{} {}", wire_name(place), unlinked(name))
            }
            _ => wire_name(place),
        };
        parts.extend(item.categories.first().map(|category| format!("in {}", plain(category))));
        parts.push(format!("matched {}", places.iter().map(place).collect::<Vec<_>>().join(", ")));
    }
    parts.join(" · ") + "\n"
}

pub fn footer(Pagination { page, total, total_pages, .. }: Pagination, things: &str) -> String {
    match total_pages {
        0 => format!("No {things} found.\n"),
        1 if page == 1 => String::new(),
        _ if page < total_pages => {
            format!("Page {page} of {total_pages} ({total} {things}). Ask for page {} to go on.\n", page + 1)
        }
        _ => format!("Page {page} of {total_pages} ({total} {things}).\n"),
    }
}
