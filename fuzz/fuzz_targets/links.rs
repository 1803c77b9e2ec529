//! Any text as an address, a deep link, a path and a keyword.
#![no_main]

use std::sync::LazyLock;
use swagger_docs_core::browse::locate::locate;
use swagger_docs_core::browse::model;

use swagger_docs_core::model::redact::redact;
use swagger_docs_core::model::{Document, Origin};
use swagger_docs_core::routing::link::Link;
use swagger_docs_core::search::search;
use swagger_docs_core::source::address::Address;
use swagger_docs_core::syntax::Tree;

static EXAMPLE: LazyLock<Tree> = LazyLock::new(|| Tree::parse(include_str!("../../examples/bookshop.yaml")).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let origin = Origin::default();
    let document = Document::new(&EXAMPLE, &origin).unwrap();
    let _ = (Address::parse(text), redact(text), locate(&document, text, None), model::find(&document, text));
    search(&document, text, 0..5);

    for link in [Link::new(text, true), Link::new(text, false)] {
        let _ = (link.hints(None), link.verify(&document));
    }
});
