//! `check`.

use crate::arguments::Check;
use crate::invocation::Invocation;
use std::io::{IsTerminal, Read};
use std::process::ExitCode;
use swagger_docs_core::call::{MAX_CALLS, MAX_PAYLOAD_BYTES, Service};
use swagger_docs_core::document::METHODS;
use swagger_docs_core::error::{Error, Result};
use swagger_docs_core::tools::check;

const STDIN: &str = "-";

pub async fn check(service: Service, command: Check) -> Result<ExitCode> {
    let has_no_calls = command.calls.is_empty() && !std::io::stdin().is_terminal();
    let lists_on_stdin = has_no_calls || command.calls == [STDIN];
    let payloads = [&command.body, &command.response].map(Option::as_deref);
    if payloads.iter().filter(|file| **file == Some(STDIN)).count() + usize::from(lists_on_stdin) > 1 {
        return Err(Error::argument("Only one of the calls, --body and --response can come on stdin."));
    }
    let calls =
        if lists_on_stdin { read(STDIN)?.lines().map(String::from).collect() } else { joined(command.calls.clone()) };
    let [body, response] = payloads.map(|file| file.map(read).transpose());
    let is_paged = command.paging.is_given();
    Invocation::new(&check::TOOL, command.url, command.options)
        .with("calls", calls)
        .with("body", body?)
        .with("response", response?)
        .with("status", command.status)
        .paged(command.paging)
        .run_with(&service, |request| request.page_size = if is_paged { request.page_size } else { Some(MAX_CALLS) })
        .await
}

/// `GET /pets` is one call, with or without quotes around it.
fn joined(words: Vec<String>) -> Vec<String> {
    let mut calls = Vec::<String>::new();
    for word in words {
        match calls.last_mut().filter(|last| METHODS.iter().any(|method| method.eq_ignore_ascii_case(last))) {
            Some(method) => method.extend([" ", &word]),
            None => calls.push(word),
        }
    }
    calls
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
