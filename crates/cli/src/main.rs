//! The `swagger-docs-mcp` binary. All that it knows about API documents is in the core.

mod arguments;
mod browse;
mod check;
mod diff;
mod doctor;
mod generate;
mod invocation;
mod output;
mod serve;
mod setup;

use arguments::Command;
use std::process::ExitCode;
use std::sync::Arc;
use swagger_docs_core::error::{Code, Error, Result, Stage};
use swagger_docs_core::service::call::Service;
use swagger_docs_core::source::fetch::{HttpClient, HttpOptions};

// A call allocates and frees several copies of a document. The system allocator would fault those pages in each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match arguments::parse().and_then(run) {
        Ok(code) => code,
        Err(error) => {
            output::failure(&error, std::env::args_os().any(|argument| argument == "--json"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Browse(command) => block_on(browse::browse(&service()?, command))?,
        Command::Generate(command) => return block_on(generate::generate(service()?, command)),
        Command::Check(command) => return block_on(check::check(service()?, command)),
        Command::Diff(command) => return block_on(diff::diff(service()?, command)),
        Command::Serve => block_on(serve::serve(service()))?,
        Command::Doctor { url, trace, options } => {
            let client = if trace { http_client()?.traced(output::remark) } else { http_client()? };
            block_on(doctor::doctor(Service::new(Arc::new(client)), url, options))?
        }
        Command::Setup(target) => setup::run(setup::Action::Setup, &target)?,
        Command::Upgrade(target) => setup::run(setup::Action::Upgrade, &target)?,
        Command::Remove(target) => setup::run(setup::Action::Remove, &target)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn http_client() -> Result<HttpClient> {
    HttpClient::new(HttpOptions::default(), None)
}

fn service() -> Result<Service> {
    Ok(Service::new(Arc::new(http_client()?)))
}

/// One thread fetches and parses for every call, so few parsed documents are in memory at a time.
fn block_on<T>(task: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| {
        Error::new(Code::HttpError, Stage::RuntimeCheck, format!("Networking cannot start: {error}."))
    })?;
    let outcome = runtime.block_on(task);
    // A read of stdin or a DNS look-up that is still pending would hold up an orderly shutdown.
    runtime.shutdown_background();
    outcome
}
