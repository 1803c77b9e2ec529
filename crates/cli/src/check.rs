//! `check`.

use crate::arguments::Check;
use crate::browse::with_methods_joined;
use crate::invocation::Invocation;
use std::io::{IsTerminal, Read};
use std::process::ExitCode;
use swagger_docs_core::check::Payloads;
use swagger_docs_core::error::{Error, Result};
use swagger_docs_core::service::call::Service;
use swagger_docs_core::service::tools::arguments::{MAX_PAYLOAD_BYTES, read_payload};
use swagger_docs_core::service::tools::check;

const STDIN: &str = "-";

pub async fn check(service: Service, command: Check) -> Result<ExitCode> {
    let has_no_calls = command.calls.is_empty() && !std::io::stdin().is_terminal();
    let lists_on_stdin = has_no_calls || command.calls == [STDIN];
    let payloads = [&command.body, &command.response].map(Option::as_deref);
    if payloads.iter().filter(|file| **file == Some(STDIN)).count() + usize::from(lists_on_stdin) > 1 {
        return Err(Error::argument("Only one of the calls, --body and --response can come on stdin."));
    }
    let mut calls = if lists_on_stdin {
        read(STDIN)?.lines().map(String::from).collect()
    } else {
        with_methods_joined(command.calls)
    };
    calls.retain(|call| !call.trim().is_empty());
    let payload = |name, file: Option<String>| file.map(|file| read_payload(name, &read(&file)?)).transpose();
    let payloads = Payloads {
        body: payload("body", command.body)?,
        response: payload("response", command.response)?,
        status: command.status,
    };
    let arguments = check::Arguments { paging: command.paging.or_whole(calls.len()), calls, payloads };
    let invocation = Invocation::new(command.url, command.options);
    let (answer, counts) = invocation.call(&service, |call| check::answer(call, arguments)).await?;
    invocation.print(&answer);
    Ok(if counts.are_all_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// PowerShell saves UTF-16, which its byte order mark tells.
fn read(file: &str) -> Result<String> {
    let name = if file == STDIN { "stdin" } else { file };
    let failure = |reason: String| {
        Error::argument(format!("{} cannot be read: {reason}.", swagger_docs_core::text::clip(name, 200)))
    };
    if file.trim_start().starts_with(['{', '[']) {
        return Err(Error::argument("--body and --response take a file, or - for stdin, not the JSON itself."));
    }
    let source: Box<dyn Read> = match file {
        STDIN => Box::new(std::io::stdin()),
        _ => Box::new(std::fs::File::open(file).map_err(|error| failure(error.to_string()))?),
    };
    let mut bytes = Vec::new();
    source.take(MAX_PAYLOAD_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| failure(error.to_string()))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        _ if bytes.len() > MAX_PAYLOAD_BYTES => Err(failure("it is larger than 1 MiB".into())),
        (_, _, true) => Err(failure("it is not UTF-8".into())),
        (text, ..) if text.trim().is_empty() => Err(failure("it is empty".into())),
        (text, ..) => Ok(text.into()),
    }
}
