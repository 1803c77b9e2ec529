//! Finds the HTTP calls in a front end's source code, without running it.
//!
//! `files` reads the scripts, `bindings` notes what each name in one stands for, `values` works out URLs from those, and
//! `calls` tells requests from other calls. A false alarm costs more than a miss, so what is unsure is left unresolved.

mod bindings;
mod calls;
mod clients;
mod files;
mod values;
mod wrapper;

#[cfg(test)]
mod tests;

pub use files::is_source_file;
pub use wrapper::Wrapper;

use crate::check::GivenCall;
use crate::error::Result;
use crate::threads::{each_on_deep_stacks, on_stack_for};
use crate::warning::{Kind, Warning};
use files::Script;
use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use std::path::Path;

/// A larger file gets a thread of its own, since the parser's stack has to grow with the text.
const USUAL_FILE_BYTES: usize = 32 << 10;

#[derive(Debug, Default)]
pub struct Scan {
    pub calls: Vec<GivenCall>,
    /// The sites of the requests whose URL could not be worked out.
    pub unresolved: Vec<String>,
    /// One for each file that was skipped.
    pub warnings: Vec<Warning>,
    /// One for each call through an imported function.
    pub wrappers: Vec<Wrapper>,
}

impl Scan {
    /// Adds the calls of a folder, or of one file.
    pub fn read(&mut self, path: &Path) -> Result<()> {
        let files = files::under(path, &mut self.warnings)?;
        for (file, found) in files.iter().zip(each_on_deep_stacks(&files, USUAL_FILE_BYTES, |file| scan_file(file))?) {
            match found {
                Ok(found) => {
                    self.calls.extend(found.calls);
                    self.unresolved.extend(found.unresolved);
                    self.wrappers.extend(found.wrappers);
                }
                Err(reason) => self.warnings.push(Kind::SkippedFile(reason).at(files::shown(file))),
            }
        }
        Ok(())
    }

    /// The function that most calls go through.
    pub fn wrapper(&self) -> Option<&Wrapper> {
        wrapper::commonest(&self.wrappers, self.calls.len())
    }
}

/// An error is the reason for skipping it.
fn scan_file(file: &Path) -> Result<Scan, String> {
    let script = Script::read(file)?;
    if script.code.len() <= USUAL_FILE_BYTES {
        return scan_script(&script);
    }
    on_stack_for(script.code.len(), || scan_script(&script)).unwrap_or_else(|| Err("it is too large".into()))
}

fn scan_script(script: &Script) -> Result<Scan, String> {
    let allocator = Allocator::default();
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, &script.code, script.kind).with_options(options).parse();
    if parsed.panicked {
        return Err("it does not parse".into());
    }
    Ok(calls::find(script, &bindings::Bindings::of(allocator.alloc(parsed.program))))
}
