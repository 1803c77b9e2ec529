//! Lists as text: a line for each item, with enough to choose from.

use crate::browse::category::ApiCategory;
use crate::listing::pages::weight;
use crate::listing::{ApiOperationSummary, MatchedField};
use crate::text::{clip, one_line, plain, unlinked, wire_name};
use rustc_hash::FxHashMap;

/// A summary that is no longer than this, such as 列表, means little without its category.
const TERSE_SUMMARY: usize = 4;

pub fn label(method: &str, path: &str) -> String {
    unlinked(&format!("{method} {}", clip(path, 1000)))
}

/// Each with its group, if all were read.
pub fn base_paths(bases: &[(Option<String>, String)]) -> String {
    let line = |(group, base): &(Option<String>, String)| {
        let owner = group.as_ref().map(|group| format!(" of {}", plain(&clip(group, 80)))).unwrap_or_default();
        format!("Base path{owner}: {}\n", unlinked(&clip(base, 200)))
    };
    bases.iter().filter(|(_, base)| !base.is_empty()).map(line).collect()
}

/// Under a heading for each group, if they have one.
pub fn categories(items: &[ApiCategory]) -> String {
    let mut text = String::new();
    let mut group = None;
    for category in items {
        if category.group != group {
            group.clone_from(&category.group);
            text += &format!("# {}\n", plain(group.as_deref().unwrap_or_default()));
        }
        text += &format!("- {} ({})\n", plain(&category.name), category.operation_count);
    }
    if items.is_empty() { "No categories.\n".into() } else { text }
}

pub fn operations(items: &[ApiOperationSummary]) -> String {
    let mut summaries = FxHashMap::<_, usize>::default();
    for item in items {
        *summaries.entry(&item.summary).or_default() += 1;
    }
    let has_several_categories = items.windows(2).any(|pair| pair[0].categories != pair[1].categories);
    let twin_prefix = items.iter().find_map(twin_prefix_of);
    let mut text = String::new();
    for item in items {
        let is_unclear = summaries[&item.summary] > 1 || item.summary.chars().count() <= TERSE_SUMMARY;
        let mut parts = vec![operation(item)];
        // A description is no help in choosing while the summaries differ.
        let has_unclear_summary = is_unclear && !item.summary.is_empty();
        if has_unclear_summary && !item.description.is_empty() && item.description != item.summary {
            parts.push(plain(&clip(&item.description, 80)));
        }
        parts.extend(item.group.iter().map(|group| format!("group {}", plain(group))));
        if let Some(places) = &item.matched_fields {
            if has_unclear_summary && has_several_categories {
                parts.extend(item.categories.first().map(|category| format!("in {}", plain(category))));
            }
            parts.extend(inner_match(item, places));
        }
        if twin_prefix.is_some() && twin_prefix_of(item) == twin_prefix {
            text += &format!("{} +\n", parts.join(" · "));
        } else {
            parts.extend(item.also_at.iter().flatten().map(|path| format!("also {}", unlinked(path))));
            text += &format!("{}\n", parts.join(" · "));
        }
    }
    if let Some(prefix) = twin_prefix {
        text += &format!("+: also served under {}\n", unlinked(prefix));
    }
    if items.is_empty() { "No operations.\n".into() } else { text }
}

/// What stands before the item's path in the path of its only twin.
fn twin_prefix_of(item: &ApiOperationSummary) -> Option<&str> {
    let [twin] = &item.also_at.as_ref()?[..] else { return None };
    twin.strip_suffix(&item.path)
}

/// The parameter or field that matched, where the line does not show why the operation is listed.
fn inner_match(item: &ApiOperationSummary, places: &[MatchedField]) -> Option<String> {
    if places.iter().any(|place| matches!(place, MatchedField::Path | MatchedField::Summary)) {
        return None;
    }
    let parameter = item.matched_parameter.as_ref().map(|name| format!("parameter {}", unlinked(name)));
    parameter.or(item.matched_field_path.as_ref().map(|path| format!("field {}", unlinked(path))))
}

/// `METHOD path`, and what the operation does.
pub fn operation(item: &ApiOperationSummary) -> String {
    let about =
        if item.summary.trim().is_empty() { opening(&item.description).into() } else { clip(&item.summary, 120) };
    let mut line = label(&item.method, &item.path);
    if !about.trim().is_empty() {
        line += &format!(" {}", plain(&about));
    }
    if item.deprecated.is_some() {
        line += " (deprecated)";
    }
    if let Some(kind) = item.sent_by_server {
        line += &format!(" ({}: the server sends it)", wire_name(&kind));
    }
    line
}

/// The first sentence of a description, which stands in for a summary.
fn opening(description: &str) -> String {
    let mut text = one_line(description).into_owned();
    // Javadoc's markup would take up much of so short a line.
    for (tag, replacement) in
        [("<p>", " "), ("</p>", " "), ("<br>", " "), ("<br/>", " "), ("<code>", ""), ("</code>", "")]
    {
        if text.contains(tag) {
            text = text.replace(tag, replacement);
        }
    }
    clip(text.split_inclusive(". ").next().unwrap_or_default().trim(), 80).into()
}

/// Operations under headings, in pages of at most `bytes` and `size` operations. Each page comes with its count.
/// `items` are in the order of their groups and first categories.
pub fn outline(items: &[ApiOperationSummary], bytes: usize, size: usize) -> Vec<(String, usize)> {
    let mut pages = Vec::new();
    let mut text = String::new();
    let mut count = 0;
    let mut used = 0;
    let mut previous = None;
    for item in items {
        let line = operation(item) + "\n";
        let mut heading = headings(item, previous);
        if count == size || count > 0 && used + weight(&heading) + weight(&line) > bytes {
            pages.push((std::mem::take(&mut text), std::mem::take(&mut count)));
            used = 0;
            heading = headings(item, None);
        }
        used += weight(&heading) + weight(&line);
        count += 1;
        text.extend([heading, line]);
        previous = Some(item);
    }
    pages.push((if items.is_empty() { "No operations.\n".into() } else { text }, count));
    pages
}

fn headings(item: &ApiOperationSummary, previous: Option<&ApiOperationSummary>) -> String {
    let name = |name: Option<&String>| plain(&clip(name.map_or("", String::as_str), 200));
    let is_new_group = previous.is_none_or(|previous| previous.group != item.group);
    let mut text = String::new();
    if is_new_group && item.group.is_some() {
        text += &format!("# Group {}\n", name(item.group.as_ref()));
    }
    if is_new_group || previous.is_some_and(|previous| previous.categories.first() != item.categories.first()) {
        text += &format!("## {}\n", name(item.categories.first()));
    }
    text
}
