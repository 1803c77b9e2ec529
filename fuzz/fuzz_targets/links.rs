//! Any text as an address, a deep link, a path and a keyword.
#![no_main]

use std::sync::LazyLock;
use swagger_docs_core::address::{Address, redact};
use swagger_docs_core::document::{Document, Origin};
use swagger_docs_core::query::{link::Link, locate::locate, model, search::search};
use swagger_docs_core::syntax::Tree;

static EXAMPLE: LazyLock<Tree> = LazyLock::new(|| Tree::parse(include_str!("../../examples/bookshop.yaml")).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = Document::new(&EXAMPLE, Origin::default()).unwrap();
    let _ = (Address::parse(text), redact(text), locate(&document, text, None), model::find(&document, text));
    search(&document, text, 5);
    for link in [Link::new(text, true), Link::new(text, false)] {
        let _ = (link.hints(None), link.verify(&document));
    }
});
