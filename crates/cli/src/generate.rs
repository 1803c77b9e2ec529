//! `generate`.

use crate::arguments::{Generate, Int64Type, Shape};
use crate::output;
use std::process::ExitCode;
use swagger_docs_core::client::Options;
use swagger_docs_core::client::options::{CallShape, Int64, Settings};
use swagger_docs_core::error::Result;
use swagger_docs_core::service::call::{Caller, Service};
use swagger_docs_core::service::generate;

pub async fn generate(service: Service, command: Generate) -> Result<ExitCode> {
    let Generate { url, out, categories, paths, drop, reset, check, force, options, .. } = command;
    let folder = out.display().to_string();
    let settings = Settings {
        group: options.group,
        request: command.request,
        call: command.call.map(|shape| match shape {
            Shape::Config => CallShape::Config,
            Shape::VerbConfig => CallShape::VerbConfig,
            Shape::VerbUrl => CallShape::VerbUrl,
            Shape::UrlOptions => CallShape::UrlOptions,
        }),
        unwrap: command.unwrap,
        base: command.base,
        js: command.js.then_some(true),
        int64: command.int64.map(|int64| match int64 {
            Int64Type::Number => Int64::Number,
            Int64Type::String => Int64::String,
        }),
        required_responses: command.required_responses.then_some(true),
    };
    let asked =
        Options { docs_url: url, out, categories, paths, drop, settings, reset, check, force, ..Options::default() };
    let report = generate::generate(&service, asked, Caller::Terminal).await?;
    if options.json {
        output::print_json(&report);
    } else {
        output::print_report(&report.text(&folder, check));
    }
    Ok(if check && !report.was_current { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
