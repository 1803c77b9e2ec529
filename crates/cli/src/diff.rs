//! `diff`.

use crate::arguments::{Diff, FailOn};
use crate::invocation::Invocation;
use std::process::ExitCode;
use swagger_docs_core::compare::Level;
use swagger_docs_core::error::Result;
use swagger_docs_core::service::call::Service;
use swagger_docs_core::service::tools::compare;

const MAX_CHANGES: usize = 5000;

pub async fn diff(service: Service, command: Diff) -> Result<ExitCode> {
    let Diff { old, new, category, paths, used_in, base, fail_on, options, paging } = command;
    let arguments =
        compare::Arguments { baseline: old, category, paths, used_in, base, paging: paging.or_whole(MAX_CHANGES) };
    let invocation = Invocation::new(new, options);
    let (answer, compare::Outcome { counts, is_blind }) =
        invocation.call(&service, |call| compare::answer(call, arguments)).await?;
    invocation.print(&answer);
    let fails = match fail_on {
        Some(FailOn::Breaking) => counts.reaches(Level::Breaking),
        Some(FailOn::Risky) => counts.reaches(Level::Risky),
        None => false,
    };
    if fail_on.is_some() && is_blind {
        crate::output::remark("The gate fails, since a part that could not be compared may have changed.");
        return Ok(ExitCode::FAILURE);
    }
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
