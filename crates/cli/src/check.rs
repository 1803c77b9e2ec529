//! `check`.

use crate::arguments::Check;
use crate::browse::with_methods_joined;
use crate::invocation::Invocation;
use std::io::IsTerminal;
use std::process::ExitCode;
use swagger_docs_core::check::Options;
use swagger_docs_core::error::{Error, Result};
use swagger_docs_core::scan::Scan;
use swagger_docs_core::service::call::Service;
use swagger_docs_core::service::inputs;
use swagger_docs_core::service::tools::arguments::{MAX_PAYLOAD_BYTES, read_payload};
use swagger_docs_core::service::tools::check::{self, Payloads, Question};

const STDIN: &str = "-";

pub async fn check(service: Service, command: Check) -> Result<ExitCode> {
    let has_no_calls = command.calls.is_empty() && !std::io::stdin().is_terminal();
    let lists_on_stdin = has_no_calls || command.calls == [STDIN];
    let payloads = [&command.body, &command.response].map(Option::as_deref);
    if payloads.iter().filter(|file| **file == Some(STDIN)).count() + usize::from(lists_on_stdin) > 1 {
        return Err(Error::argument("Only one of the calls, --body and --response can come on stdin."));
    }
    let mut given = if lists_on_stdin {
        Scan { calls: inputs::read_calls(&read(STDIN, inputs::MAX_FILE_BYTES)?)?, ..Scan::default() }
    } else {
        inputs::read(&with_methods_joined(command.calls))?
    };
    let payload =
        |name, file: Option<String>| file.map(|file| read_payload(name, &read(&file, MAX_PAYLOAD_BYTES)?)).transpose();
    let payloads = Payloads {
        body: payload("body", command.body)?,
        response: payload("response", command.response)?,
        status: command.status,
    };
    payloads.add_to(&mut given.calls)?;
    let options = Options { base: command.base, ignore: command.ignore };
    let question = Question { paging: command.paging.or_whole(given.calls.len()), given, options };
    let invocation = Invocation::new(command.url, command.options);
    let (answer, counts) = invocation.call(&service, |call| check::answer(call, question)).await?;
    invocation.print(&answer);
    Ok(if counts.are_all_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read(file: &str, most_bytes: usize) -> Result<String> {
    if file.trim_start().starts_with(['{', '[']) {
        return Err(Error::argument("--body and --response take a file, or - for stdin, not the JSON itself."));
    }
    match file {
        STDIN => inputs::read_text("stdin", Ok(std::io::stdin()), most_bytes),
        _ => inputs::read_text(file, std::fs::File::open(file), most_bytes),
    }
}
