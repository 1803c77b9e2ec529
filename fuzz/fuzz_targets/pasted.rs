//! Any text as what a user pastes: a list, a cURL command for either shell, a fetch call or a HAR file.
#![no_main]

use std::sync::{Arc, LazyLock};
use swagger_docs_core::check::{Deadline, Options, check, pasted};
use swagger_docs_core::model::{Document, Origin};
use swagger_docs_core::syntax::Tree;

static EXAMPLE: LazyLock<Tree> = LazyLock::new(|| Tree::parse(include_str!("../../examples/bookshop.yaml")).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let origin = Origin::default();
    let document = Document::new(&EXAMPLE, &origin).unwrap();
    let texts = ["", "curl ", "curl ^\"", "fetch("].map(|start| pasted::read(&format!("{start}{text}")));
    for calls in texts.into_iter().chain([pasted::read_har(text)]).flatten() {
        check(&document, &calls, &Options::default(), Deadline::new(&Arc::new(())));
    }
});
