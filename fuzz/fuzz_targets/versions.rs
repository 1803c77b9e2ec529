//! Two documents, apart by a NUL, as the versions of an API. The second text is a call's body too.
#![no_main]

use swagger_docs_core::check::{Deadline, GivenBody, GivenCall, Options, check};
use swagger_docs_core::compare::compare;
use swagger_docs_core::model::{Document, Origin};
use swagger_docs_core::syntax::Tree;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let origin = Origin::default();
    let Some((first, second)) = text.split_once('\0') else { return };
    let [Ok(first), Ok(second)] = [first, second].map(Tree::parse) else { return };
    let Ok(old) = Document::new(&first, &origin) else { return };
    let value = Some(second.root().to_json());
    let waiter = Default::default();
    for entry in old.operations() {
        let call = GivenCall {
            body: value.clone().map(GivenBody::Json),
            response: value.clone(),
            ..GivenCall::typed(entry.label())
        };
        check(&old, &[call], &Options::default(), Deadline::new(&waiter));
    }
    let Ok(new) = Document::new(&second, &origin) else { return };
    let report = compare(&old, &new, |_| true);
    assert_eq!(report.changes(0..usize::MAX).count(), report.total());
});
