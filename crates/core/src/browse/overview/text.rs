//! An overview as text.

use crate::browse::overview::{ApiOverview, SharedParameter};
use crate::browse::text::label;
use crate::text::{plain, unlinked};
use crate::typescript::credential;

const MAX_DESCRIPTION_CHARACTERS: usize = 80;

pub fn describe(overview: &ApiOverview) -> String {
    let group = overview.group.as_ref().map(|group| format!(", group {}", plain(group))).unwrap_or_default();
    let mut lines = vec![format!("# {}{group}: {} operations", plain(&overview.title), overview.operation_count)];
    let mut add = |label: &str, text: String| {
        if !text.is_empty() {
            lines.push(format!("{label}{text}"));
        }
    };
    add("About: ", unlinked(&overview.description));
    if overview.dialect != crate::model::Dialect::Unknown {
        add("Written by: ", overview.dialect.name().into());
    }
    for guide in overview.guides.iter().flatten() {
        add("Guide: ", unlinked(&format!("{}: {}", guide.title, guide.text)));
    }
    let servers = overview
        .servers
        .as_ref()
        .map(|servers| servers.join(", "))
        .filter(|all| Some(all) != overview.base_path.as_ref());
    add("Served at: ", unlinked(&servers.unwrap_or_default()));
    add("Base path: ", unlinked(overview.base_path.as_deref().unwrap_or_default()));
    let proxy = overview.proxy_prefix.as_ref().map(|prefix| format!("{prefix}, which request paths leave out"));
    add("The docs page is under: ", unlinked(&proxy.unwrap_or_default()));
    for credential in overview.security.iter().flatten().map(credential).collect::<indexmap::IndexSet<_>>() {
        add("Auth: ", unlinked(&credential));
    }
    for login in overview.logins.iter().flatten() {
        let summary = plain(login.summary.as_deref().unwrap_or_default());
        add("Looks like a login: ", format!("{} {summary}", label(&login.method, &login.path)).trim_end().into());
    }
    add("Most operations take the headers: ", parameters(&overview.shared_headers));
    let is_in_body =
        overview.paging_parameters.iter().flatten().any(|one| one.location == crate::model::Location::Body);
    add(
        "Lists are paged by: ",
        parameters(&overview.paging_parameters) + if is_in_body { " (in the body)" } else { "" },
    );
    for (role, models) in [("use the envelope", &overview.wrappers), ("use the page model", &overview.paging_models)] {
        for model in models.iter().flatten() {
            // Indented, so that Markdown reads it as code.
            let code: String = model.typescript.lines().map(|line| format!("\n\t{line}")).collect();
            add("", format!("{} responses {role} {}:\n{code}", model.operation_count, unlinked(&model.name)));
        }
    }
    lines.join("\n") + "\n"
}

fn parameters(shared: &Option<Vec<SharedParameter>>) -> String {
    let describe = |parameter: &SharedParameter| {
        let description =
            Some(parameter.description.as_str()).filter(|text| !text.is_empty() && *text != parameter.name);
        let description = description.map(|text| crate::text::clip(text, MAX_DESCRIPTION_CHARACTERS));
        let notes: Vec<_> =
            parameter.required.then_some("required").into_iter().chain(description.as_deref()).collect();
        if notes.is_empty() { parameter.name.clone() } else { format!("{} ({})", parameter.name, notes.join("; ")) }
    };
    unlinked(&shared.iter().flatten().map(describe).collect::<Vec<_>>().join(", "))
}
