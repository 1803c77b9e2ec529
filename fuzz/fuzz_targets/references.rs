//! Any text as a document: references, merging, trees, TypeScript, search and a generated client.
#![no_main]

use swagger_docs_core::client::{self, Folder, Options};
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

    let options = Options { out: "no-such-folder".into(), check: true, ..Options::default() };
    let folder = Folder::open(&options.out, false).unwrap();
    let Ok(report) = client::generate(&document, &origin, &folder, &options, Vec::new()) else { return };
    assert!(report.files.iter().all(|name| name.is_ascii() && !name.contains(['/', '\\'])));
});
