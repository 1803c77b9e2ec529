//! Any text as a document: references, merging, trees and TypeScript.
#![no_main]

use swagger_docs_core::document::{Document, Origin, schema::Graph};
use swagger_docs_core::{query, render::typescript, syntax::Tree, tools::exact_operation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tree) = Tree::parse(text) else { return };
    let Ok(document) = Document::new(&tree, Origin::default()) else { return };
    for entry in &document.entries {
        exact_operation(&document, entry.path, &entry.method);
        let code = typescript::operations(&Graph::new(&document.references), &[document.operation(entry)], true).code;
        assert_eq!(typescript::pages(&code, 500).concat(), code);
    }
    query::search::search(&document, "id 名称", 5);
});
