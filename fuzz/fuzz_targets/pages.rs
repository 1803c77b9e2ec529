//! Any text as a page, and as a script in one.
#![no_main]

use swagger_docs_core::source::address::Address;
use swagger_docs_core::source::discover::Page;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(address) = Address::parse("http://127.0.0.1/a/docs") else { return };
    Page::read(&address.url, text).settings_scripts().count();
    Page::read(&address.url, &format!("<script>{text}"));
});
