//! `compare_api_docs`: what changed since a baseline, and whether it breaks a client.

use super::tool::Tool;
use crate::browse::category;
use crate::browse::locate::known_prefix;
use crate::browse::locate::locate;
use crate::check::sites_by_operation;
use crate::compare::text::release_notes;
use crate::compare::{ApiChange, ChangeCounts, compare};
use crate::error::{Error, Result};
use crate::listing::Paginated;
use crate::model::{Document, Entry};
use crate::routing::is_under;
use crate::routing::router::RequestLine;
use crate::scan::Scan;
use crate::service::call::{Call, Loaded};
use crate::service::reply::{Answer, Context, ShortSource, shown};
use crate::service::tools::arguments::{Argument, PageArguments, typed};
use crate::syntax::OrderedMap;
use crate::text::unlinked;
use crate::warning::Kind;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::Serialize;
use serde_with::skip_serializing_none;

const BASELINE: &str = "The baseline";
const CURRENT: &str = "The current docs";

pub const TOOL: Tool = Tool {
    name: "compare_api_docs",
    title: "What changed",
    description: "Says what changed in an API since a baseline, worst first: breaking, risky or safe for a client. Pass format \"text\".",
    arguments: &[
        Argument::DOCS_URL,
        Argument::text("baseline")
            .about("The older docs URL, or the absolute path of a saved .json or .yaml")
            .required(),
        Argument::GROUP,
        Argument::text("category").about("Only this category"),
        Argument::PATHS.about("Only these \"METHOD path\", or path prefixes"),
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: &[("counts", "object"), ("items", "array"), ("text", "string"), ("pagination", "object")],
    answer: |call, clean| Box::pin(async move { Ok(answer(call, typed(&clean)?).await?.0) }),
};

#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiComparison {
    pub counts: ChangeCounts,
    #[serde(flatten)]
    pub page: Paginated<ApiChange>,
    pub baseline: ShortSource,
    /// Some part may have changed unseen, so a gate should fail. The warnings say which.
    pub has_blind_spots: Option<bool>,
    /// With a folder of source code: how many changes touch nothing that it calls.
    pub left_out: Option<usize>,
}

/// What a gate decides by.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub counts: ChangeCounts,
    pub is_blind: bool,
}

#[derive(Debug, Deserialize)]
pub struct Arguments {
    pub baseline: String,
    pub category: Option<String>,
    #[serde(default)]
    pub paths: Vec<String>,
    /// Folders of source code, and the prefix that their calls lack. No tool has these.
    #[serde(skip)]
    pub used_in: Vec<String>,
    #[serde(skip)]
    pub base: Option<String>,
    #[serde(flatten)]
    pub paging: PageArguments,
}

pub async fn answer(call: Call, arguments: Arguments) -> Result<(Answer, Outcome)> {
    let about_baseline =
        |error: Error| Error { requested_url: Some(shown(&arguments.baseline)), ..error.about(BASELINE) };
    let about_docs = |error: Error| error.about(CURRENT);
    let (current, baseline) = tokio::join!(call.site(), call.site_at(&arguments.baseline));
    let (site, context) = current.map_err(about_docs)?;
    let (baseline_site, baseline_context) = baseline.map_err(about_baseline)?;
    // A link into one group means that group on both sides.
    let group = call.request.group.clone().or(site.linked_group()).or(baseline_site.linked_group());
    let (current, baseline) = tokio::join!(
        call.open_group(site, context, group.as_deref()),
        call.open_group(baseline_site, baseline_context, group.as_deref())
    );
    let mut current = current.map_err(about_docs)?;
    let mut baseline = baseline.map_err(about_baseline)?;
    Loaded::share_origin(&mut current, &mut baseline);
    call.off_thread(move || {
        let old = baseline.document().map_err(|error| error.about(BASELINE))?;
        let new = current.document().map_err(|error| error.about(CURRENT))?;
        old.share_dialect(&new);
        report(&arguments, current.context(&new), baseline.context(&old), &old, &new)
    })
    .await
}

fn report<'a>(
    arguments: &Arguments,
    mut context: Context,
    baseline: Context,
    old: &Document<'a>,
    new: &Document<'a>,
) -> Result<(Answer, Outcome)> {
    context.warnings.extend(baseline.warnings.into_iter().map(|warning| warning.within(BASELINE)));
    // A saved document has no groups, and is still that of the group which was named.
    context.warnings.retain(|warning| warning.kind != Kind::UnusedGroup);
    let chosen = chosen(arguments, &mut context, [old, new])?;
    let is_chosen = |label: &str| chosen.as_ref().is_none_or(|chosen| chosen.contains(label));
    let mut report = compare(old, new, |entry| chosen.is_none() || is_chosen(&entry.label()));
    let sites = sites(arguments, &mut context, [old, new])?;
    let mut left_out = None;
    if let Some(sites) = &sites {
        let unused = report
            .changes(0..usize::MAX)
            .filter(|(_, operations)| !operations.iter().any(|label| sites.contains_key(*label)));
        left_out = Some(unused.count());
        // A level depends on which way a model travels, so it is worked out again for these operations alone.
        report = compare(old, new, |entry| sites.contains_key(&entry.label()) && is_chosen(&entry.label()));
    }
    let with_sites = |(change, operations): (ApiChange, Vec<&str>)| {
        let of_change =
            |sites: &Sites| operations.iter().filter_map(|label| sites.get(*label)).flatten().cloned().collect();
        ApiChange { sites: sites.as_ref().map(of_change), ..change }
    };
    let paging = arguments.paging.of_list(context.format);
    let outcome = Outcome { counts: report.counts(), is_blind: report.is_blind };
    let Outcome { counts, is_blind } = outcome;
    let items = report.changes(paging.start()..paging.end()).map(with_sites).collect();
    let page = Paginated { items, pagination: paging.of(report.total()) };

    let source = baseline.source.short(&[]);
    let fingerprint = source.document_fingerprint.as_deref().unwrap_or_default();
    let heading = unlinked(&format!("Since {} ({fingerprint}):", source.requested_url));
    let answer = context.fit_list(page, &report.warnings, |page, warnings| {
        let pagination = page.pagination;
        let data = ApiComparison {
            counts,
            page,
            baseline: source.clone(),
            has_blind_spots: is_blind.then_some(true),
            left_out,
        };
        context.json_or_text(data, pagination, warnings, |data| {
            let ending =
                left_out.map(|count| format!("Left out: {count}, in operations that the source does not call.\n"));
            format!("{heading}\n{}{}", release_notes(counts, &data.page.items, is_blind), ending.unwrap_or_default())
        })
    })?;
    Ok((answer, outcome))
}

/// By an operation's label, where source code calls it.
type Sites = OrderedMap<String, Vec<String>>;

/// The source may have been written against either document.
fn sites(arguments: &Arguments, context: &mut Context, documents: [&Document; 2]) -> Result<Option<Sites>> {
    if arguments.used_in.is_empty() {
        return Ok(None);
    }
    let mut scan = Scan::default();
    for folder in &arguments.used_in {
        scan.read(folder.as_ref())?;
    }
    let [old, mut sites] =
        documents.map(|document| sites_by_operation(document, &scan.calls, arguments.base.as_deref()));
    sites.extend(old);
    if sites.is_empty() {
        let count = scan.calls.len();
        return Err(Error::argument(format!(
            "The source has {count} calls, and none reaches an operation. Check the folder, or give the base."
        )));
    }
    context.warnings.extend(crate::warning::abridged(scan.warnings, 10));
    context.warnings.extend((!scan.unresolved.is_empty()).then(|| Kind::UnresolvedCalls(scan.unresolved).into()));
    Ok(Some(sites))
}

/// The labels of the operations that the call limits itself to, if it does. Either document may have them.
fn chosen<'a>(
    arguments: &Arguments,
    context: &mut Context,
    documents: [&Document<'a>; 2],
) -> Result<Option<FxHashSet<String>>> {
    let mut labels = FxHashSet::default();
    if let Some(name) = arguments.category.as_deref().filter(|name| *name != "*") {
        let [old, new] = documents.map(|document| {
            category::find(document, name).map(|found| (found.matched_by, category::operations(document, found.value)))
        });
        let (matched_by, _) = old.as_ref().or(new.as_ref()).map_err(Error::clone)?;
        context.matched_by.clone_from(matched_by);
        labels.extend([old, new].into_iter().flatten().flat_map(|(_, entries)| entries).map(Entry::label));
    }
    for path in &arguments.paths {
        let is_prefix = RequestLine::new(path).method.is_none();
        if let Some(prefix) = known_prefix(&documents, path).ok().filter(|_| is_prefix) {
            for document in documents {
                labels
                    .extend(document.operations().filter(|entry| is_under(document, entry, &prefix)).map(Entry::label));
            }
            continue;
        }
        match documents.map(|document| locate(document, path, None)) {
            [Err(_), Err(error)] if arguments.paths.len() == 1 => return Err(error),
            [Err(_), Err(error)] => context.warnings.push(Kind::NotFound(error.message).at(shown(path))),
            found => labels.extend(found.into_iter().flatten().map(|found| found.value.label())),
        }
    }
    Ok((!labels.is_empty() || !arguments.paths.is_empty()).then_some(labels))
}
