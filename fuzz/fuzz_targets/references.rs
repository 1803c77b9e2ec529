//! Any text as a document: references, merging, trees, TypeScript, search and a generated client.
#![no_main]

use swagger_docs_core::client::code::{self, Endpoint, FunctionNames, Settings, file_stems};
use swagger_docs_core::model::{Document, Origin};
use swagger_docs_core::search::search;
use swagger_docs_core::service::legacy::operation_in_full;
use swagger_docs_core::syntax::Tree;
use swagger_docs_core::typescript;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let origin = Origin::default();
    let Ok(tree) = Tree::parse(text) else { return };
    let Ok(document) = Document::new(&tree, &origin) else { return };
    for entry in &document.entries {
        operation_in_full(&document, entry);
        typescript::operation(&document.graph(), &document.operation(entry));
    }
    search(&document, "id 名称", 0..5);

    let names = FunctionNames::new(&document, &FunctionNames::default());
    let stems = file_stems(&document);
    let endpoints = document.operations().map(|entry| {
        let category = entry.categories()[0];
        Endpoint { entry, category, function: names.0[&entry.label()].clone(), stem: stems[category].clone() }
    });
    let settings = Settings { request: Some("x"), unwrap: Some("data"), import_extension: "" };
    let files = code::write(&document, &endpoints.collect::<Vec<_>>(), &settings).files;
    assert!(files.keys().all(|name| name.is_ascii() && !name.contains(['/', '\\'])));
});
