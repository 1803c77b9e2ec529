//! `generate`.

use crate::arguments::Generate;
use crate::output;
use std::process::ExitCode;
use swagger_docs_core::client::Options;
use swagger_docs_core::error::Result;
use swagger_docs_core::service::call::{Caller, Service};
use swagger_docs_core::service::generate;

pub async fn generate(service: Service, command: Generate) -> Result<ExitCode> {
    let Generate { url, out, categories, paths, request, unwrap, check, force, options } = command;
    let folder = out.display().to_string();
    let group = options.group;
    let asked = Options { docs_url: url, out, group, categories, paths, request, unwrap, check, force };
    let report = generate::generate(&service, asked, Caller::Terminal).await?;
    if options.json {
        output::print_json(&report);
    } else {
        output::print_report(&report.text(&folder, check));
    }
    Ok(if check && !report.was_current { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
