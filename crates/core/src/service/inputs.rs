//! What the terminal and JavaScript may give `check`: calls, files of calls, HAR files and source code.

use super::tools::arguments::MAX_PAYLOAD_BYTES;
use crate::check::pasted;
use crate::error::{Error, Result};
use crate::scan::{Scan, is_source_file};
use crate::text::clip;
use std::io::Read;
use std::path::Path;

pub const MAX_FILE_BYTES: usize = 256 * MAX_PAYLOAD_BYTES;

pub fn read(inputs: &[String]) -> Result<Scan> {
    let mut all = Scan::default();
    for input in inputs {
        let path = Path::new(input);
        if !is_path(input) {
            all.calls.extend(pasted::read(input)?);
        } else if path.is_dir() || is_source_file(path) {
            all.read(path)?;
        } else {
            let text = read_text(input, std::fs::File::open(path), MAX_FILE_BYTES)?;
            all.calls.extend(read_calls(&text).map_err(|error| error.about(&clip(input, 200)))?);
        }
    }
    Ok(all)
}

/// The calls of a file or of stdin.
pub fn read_calls(text: &str) -> Result<Vec<crate::check::GivenCall>> {
    let is_json = text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    if is_json { pasted::read_har(text) } else { pasted::read(text) }
}

/// PowerShell saves UTF-16, which its byte order mark tells.
pub fn read_text(name: &str, source: std::io::Result<impl Read>, most_bytes: usize) -> Result<String> {
    let failure = |reason: String| Error::argument(format!("{} cannot be read: {reason}.", clip(name, 200)));
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| failure(error.to_string()))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        _ if bytes.len() > most_bytes => Err(failure(format!("it is larger than {} MiB", most_bytes >> 20))),
        (_, _, true) => Err(failure("it is not UTF-8".into())),
        (text, ..) if text.trim().is_empty() => Err(failure("it is empty".into())),
        (text, ..) => Ok(text.into()),
    }
}

/// `/home` and `/sys` are calls, though such folders exist. `src/` and `page.har` are paths, though they may not.
fn is_path(input: &str) -> bool {
    let path = Path::new(input);
    let is_top_level = input.starts_with('/') && path.components().count() <= 2;
    let may_be_url = input.contains([' ', '?', '$']) || input.contains("://");
    let is_relative_folder =
        input.starts_with("./") || input.starts_with("../") || input.ends_with(['/', '\\']) && !input.starts_with('/');
    let is_named_like_one = is_relative_folder
        || is_source_file(path)
        || input.ends_with(".har")
        || input.ends_with(".txt") && !input.starts_with('/');
    path.exists() && !(is_top_level && path.is_dir()) || is_named_like_one && !may_be_url
}
