//! `diff`.

use crate::arguments::Diff;
use crate::invocation::Invocation;
use std::process::ExitCode;
use swagger_docs_core::call::Service;
use swagger_docs_core::error::Result;
use swagger_docs_core::query::compare::Level;
use swagger_docs_core::tools::compare;

/// Release notes are read whole, so they have pages only when they are asked to or are very long.
const ALL_CHANGES: usize = 5000;

pub async fn diff(service: Service, command: Diff) -> Result<ExitCode> {
    let is_paged = command.paging.is_given();
    let invocation = Invocation::new(&compare::TOOL, command.new, command.options)
        .with("baseline", command.old)
        .with("category", command.category)
        .with("paths", command.paths)
        .paged(command.paging);
    let fail_on = command.fail_on.map(|level| if level == "risky" { Level::Risky } else { Level::Breaking });
    invocation
        .run_with(&service, |request| {
            request.fail_on = fail_on;
            request.page_size = if is_paged { request.page_size } else { Some(ALL_CHANGES) };
        })
        .await
}
