//! Reads a renderer's settings out of JavaScript, without running it.
//!
//! A `url` counts only if it flows into a call of a docs renderer, directly or through variables.
//! That one rule reads every embedding, and keeps a page's other URLs from being requested.

mod condense;
mod settings;
mod survey;
mod values;

use super::leads::Leads;
use crate::threads::on_stack_for;
use condense::Condensed;
use oxc_allocator::Allocator;
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use survey::Survey;
use url::Url;

/// More code than this, documents and long strings aside, is a bundle. Its variables say nothing of a page's settings.
const MAX_CODE_BYTES: usize = 96 << 10;

/// How deep scripts are read inside the strings of other scripts.
const MAX_NESTING: usize = 3;

/// The scripts of one page, which share their variables.
pub fn read(scripts: &[&str], page: &Url, leads: &mut Leads) {
    read_nested(scripts, page, leads, 0);
}

/// Text that is known to be a renderer's settings.
pub fn read_settings(json: &str, page: &Url, leads: &mut Leads) {
    read(&[&as_call(json)], page, leads);
}

/// Any string in a page may be a document, hold one, or be the address of one.
pub fn read_string(text: &str, leads: &mut Leads) {
    if text.trim_start().starts_with('{') && text.contains("\"paths\"") {
        for document in Condensed::new(text).documents() {
            leads.add_inline(document);
        }
    } else {
        leads.read_text(text);
    }
}

fn as_call(settings: &str) -> String {
    format!("SwaggerUI({settings})")
}

fn read_nested(scripts: &[&str], page: &Url, leads: &mut Leads, nesting: usize) {
    let mut parsable = Vec::new();
    let mut code_bytes = 0;
    for script in scripts.iter().map(|script| Condensed::new(script)) {
        for document in script.documents() {
            leads.add_inline(document);
        }
        for text in script.long_strings() {
            read_string(&text, leads);
        }
        if !script.is_too_deep && code_bytes + script.code.len() <= MAX_CODE_BYTES {
            code_bytes += script.code.len();
            parsable.push(script);
        }
    }
    if parsable.is_empty() {
        return;
    }
    let embedded = on_stack_for(code_bytes, || trace(&parsable, page, leads));
    if nesting == MAX_NESTING {
        return;
    }
    for json in embedded.into_iter().flatten().take(8) {
        read_nested(&[&as_call(&json)], page, leads, nesting + 1);
    }
}

/// Returns the settings that are given as JSON text.
fn trace(scripts: &[Condensed], page: &Url, leads: &mut Leads) -> Vec<String> {
    let allocator = Allocator::default();
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..ParseOptions::default() };
    let mut survey = Survey::default();
    for (index, script) in scripts.iter().enumerate() {
        let code = allocator.alloc_str(&script.numbered(index));
        let parse = |kind| Parser::new(&allocator, code, kind).with_options(options).parse();
        let as_module = parse(SourceType::mjs());
        let program = if as_module.panicked { parse(SourceType::cjs()).program } else { as_module.program };
        survey.visit_program(allocator.alloc(program));
    }
    for text in &survey.strings {
        read_string(text, leads);
    }
    settings::read(&values::Values::new(&survey, scripts, page), leads)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::discover::leads::Lead;

    /// The leads of a script, as `config=…`, `<group>=…` or a bare address.
    fn leads_in(script: &str) -> Vec<String> {
        let mut leads = Leads::default();
        read(&[script], &"http://h/ui/index.html".parse().unwrap(), &mut leads);
        let show = |lead: &Lead| match lead {
            Lead::Written { address, .. } => address.clone(),
            Lead::Inline(_) => "inline".into(),
        };
        let configs = leads.configs.iter().map(|lead| format!("config={}", show(lead)));
        let groups = leads.groups.iter().map(|(name, lead)| format!("{name}={}", show(lead)));
        configs.chain(groups).chain(leads.documents.iter().map(show)).collect()
    }

    #[test]
    fn follows_values_into_a_renderer() {
        let long = format!("SwaggerUIBundle(JSON.parse('{{\"x\":\"{}\",\"url\":\"\\/a\"}}'))", "x".repeat(200_000));
        for (script, expected) in [
            ("SwaggerUIBundle({ /* url: 'x' */ url: '/a\\u002Db', validatorUrl: '/v' })", "/a-b"),
            ("var urls = [{url: '/a', name: 'A'}]; SwaggerUIBundle({urls})", "A=/a"),
            ("const urls = []; urls.push({name: 'A', url: '/a'}); SwaggerUIBundle({urls: urls})", "A=/a"),
            ("const c = JSON.parse('{\"urls\":[{\"url\":\"v1\",\"name\":\"V\"}]}'); SwaggerUIBundle(c)", "V=v1"),
            ("let c = {}; c.url = window.location.origin + '/a'; SwaggerUIBundle(Object.assign({}, c))", "/a"),
            ("const s = {url: `${location.origin}/a`}; SwaggerUIBundle({...s})", "/a"),
            ("var u = location.search.match(/url=([^&'\"]+)/); SwaggerUIBundle({url: u || '/a'})", "/a"),
            (
                "SwaggerUIBundle({url: 'https://petstore.swagger.io/v2/swagger.json', \"configUrl\" : '/c'})",
                "config=/c",
            ),
            ("let u = decode(q[1]); u = '/a'; SwaggerUIBundle({url: u + (t ? '?t=' + t : '')})", "/a"),
            ("SwaggerUIBundle({url: location.pathname.replace('index.html', 'a')})", "/ui/a"),
            ("window.c = {paths: ['a', 'b']}; new SwaggerUi({url: '/' + c.paths[1]})", "/b"),
            ("function show(url) { SwaggerUIBundle({url}) } show('/a')", "/a"),
            ("Redoc.init('/a', {}, document.body)", "/a"),
            ("Scalar.createApiReference('#app', {sources: [{title: 'T', url: '/a'}]})", "T=/a"),
            ("element.setAttribute('spec-url', '/a')", "/a"),
            (
                "const state = {spec: {data: {openapi: '3.0.0', paths: {}, servers: [{url: '/x'}]}}}; Redoc.hydrate(state)",
                "inline",
            ),
            (&long, "/a"),
        ] {
            assert_eq!(leads_in(script), [expected], "{}", crate::text::clip(script, 200));
        }
    }

    #[test]
    fn ignores_urls_that_are_not_a_renderers() {
        for script in [
            "$.ajax({url: '/orders/purge'}); SwaggerUIBundle({})",
            "SwaggerUIBundle({onComplete: function () { send({url: '/orders/purge'}) }, oauth: {url: '/token'}})",
            "var a = b, b = a; SwaggerUIBundle({url: a, ...b})",
            "function f(){var c='/orders/purge'}function g(c){return{specUrl:c}}",
            "SwaggerUIBundle({url: prefix + '/a'",
        ] {
            assert!(leads_in(script).is_empty(), "{script}");
        }
    }

    #[test]
    fn no_nesting_overflows_the_stack() {
        for unit in ["(", "[", "{", "!", "a=", "a+", "a.", "a?a:", "`${", "x=>", "new ", "if(a)"] {
            // The regular expression hides what follows from the count of brackets.
            let script = format!("if(a)/\"/;{}a", unit.repeat((MAX_CODE_BYTES - 20) / unit.len()));
            assert!(leads_in(&script).is_empty());
        }
    }
}
