//! Reads a renderer's settings out of JavaScript.
//!
//! A `url` counts only if it flows into a call of a docs renderer, directly or through variables.
//! That one rule reads every embedding, and keeps a page's other URLs from being requested.

use super::leads::{DOCUMENT_KEYS, Leads, RENDERERS, Source, written};
use super::script::{Kind, Script};
use crate::text::{has_any, squash};
use rustc_hash::{FxHashMap, FxHashSet};

/// Bounds the following of variables, which may refer to each other in a circle.
const MAX_DEPTH: usize = 12;
const MAX_STEPS: usize = 20_000;

pub fn read(source: &str, leads: &mut Leads) {
    let script = Script::new(source);
    let mut reader = Reader {
        script: &script,
        leads,
        variables: FxHashMap::default(),
        seen: FxHashSet::default(),
        listed: FxHashSet::default(),
        steps: 0,
    };
    let calls = reader.survey();
    for open in calls {
        if let Some(first) = script.parts(open).next() {
            // `Redoc.init(url)`, but not `createApiReference("#app", settings)`.
            let address = reader.address(first, 0).filter(|source| !is_selector(source));
            reader.leads.documents.extend(address);
        }
        script.parts(open).for_each(|argument| reader.settings(argument, 0));
    }
}

struct Reader<'a> {
    script: &'a Script<'a>,
    leads: &'a mut Leads,
    /// Where each name is given a value, or one of its members is.
    variables: FxHashMap<&'a str, Vec<Assignment>>,
    /// The settings, and the lists of groups, that have been read.
    seen: FxHashSet<usize>,
    listed: FxHashSet<usize>,
    steps: usize,
}

#[derive(Clone, Copy)]
enum Assignment {
    Whole { value: usize },
    Member { key: usize },
}

impl Reader<'_> {
    /// One pass that finds inline documents and assignments. Returns the argument lists of the renderers' calls.
    fn survey(&mut self) -> Vec<usize> {
        let script = self.script;
        let (mut calls, mut keys, mut index) = (Vec::new(), Vec::new(), 0);
        while script.all().contains(&index) {
            let (token, next) = (script.token(index), script.token(index + 1));
            let is_member = script.token(index.wrapping_sub(1)) == ".";
            let owner = if is_member { script.token(index.wrapping_sub(2)) } else { "" };
            if token == "{" && self.is_document(index) {
                self.leads.documents.push(Source::Inline(script.source(index).into()));
                self.seen.insert(index);
                index = script.after(index);
                continue;
            }
            match (script.kind(index), next) {
                (Some(Kind::Word), "=") => {
                    self.variables.entry(token).or_default().push(Assignment::Whole { value: index + 2 });
                    self.variables.entry(owner).or_default().push(Assignment::Member { key: index });
                }
                (Some(Kind::Word), "(") if has_any(token, &RENDERERS) || has_any(owner, &RENDERERS) => {
                    calls.push(index + 1)
                }
                (Some(Kind::Word), "(") if token == "push" => {
                    self.variables.entry(owner).or_default().push(Assignment::Whole { value: index + 1 });
                }
                (Some(Kind::Text), _) => script.text(index).into_iter().for_each(|text| self.leads.read_string(&text)),
                _ => {}
            }
            if matches!(next, ":" | "=" | ",") && token.len() < 24 && DOCUMENT_KEYS.contains(&squash(token).as_str()) {
                keys.push(index + 2);
            }
            index += 1;
        }
        for value in keys {
            let address = self.address(value, 0);
            self.leads.documents.extend(address);
        }
        calls
    }

    fn is_document(&self, open: usize) -> bool {
        let has = |names: &[&str]| self.script.parts(open).any(|key| names.contains(&self.script.name(key)));
        has(&["openapi", "swagger"]) && has(&["paths", "info"])
    }

    fn has_room(&mut self, depth: usize) -> bool {
        self.steps += 1;
        depth < MAX_DEPTH && self.steps < MAX_STEPS
    }

    fn assignments(&self, index: usize) -> Vec<Assignment> {
        let found =
            self.variables.get(self.script.token(index)).filter(|_| self.script.kind(index) == Some(Kind::Word));
        found.map(|all| all.iter().copied().take(256).collect()).unwrap_or_default()
    }

    /// Reads the settings in the expression that starts at `index`, and in all that it refers to.
    fn settings(&mut self, index: usize, depth: usize) {
        let script = self.script;
        if !self.has_room(depth) || !self.seen.insert(index) {
            return;
        }
        match (script.token(index), script.token(index + 1)) {
            ("function" | "async", _) => {}
            ("." | "await" | "new", _) => self.settings(index + 1, depth),
            ("{", _) => script.parts(index).for_each(|key| self.setting(key, depth + 1)),
            ("[", _) if depth == 0 && self.groups(index, depth) => {}
            ("(" | "[", _) => script.parts(index).for_each(|part| self.settings(part, depth + 1)),
            ("parse", "(") => script.text(index + 2).into_iter().for_each(|json| self.leads.read_settings(&json)),
            (_, next) if script.kind(index) == Some(Kind::Word) => {
                for assignment in self.assignments(index) {
                    match assignment {
                        Assignment::Whole { value } => self.settings(value, depth + 1),
                        Assignment::Member { key } => self.setting(key, depth + 1),
                    }
                }
                // Any call but one that only merges or parses settings may be given URLs of another kind.
                if next == "." || next == "(" && matches!(script.token(index), "assign" | "extend" | "merge") {
                    self.settings(index + 1, depth);
                }
            }
            _ => {}
        }
    }

    fn setting(&mut self, key: usize, depth: usize) {
        let value = self.value_of(key);
        let found = match self.script.name(key) {
            "url" => self.address(value, depth).map(|source| self.leads.documents.push(source)).is_some(),
            "configUrl" => self.address(value, depth).map(|source| self.leads.configs.push(source)).is_some(),
            "urls" | "swaggerUrls" | "sources" => self.groups(value, depth),
            "spec" | "customOptions" | "swaggerOptions" | "options" | "config" | "configuration" | "." => false,
            _ => value != key,
        };
        if !found {
            self.settings(value, depth);
        }
    }

    /// In `{url}` and `{...rest}` the key is the value too.
    fn value_of(&self, key: usize) -> usize {
        if matches!(self.script.token(key + 1), ":" | "=") { key + 2 } else { key }
    }

    fn groups(&mut self, list: usize, depth: usize) -> bool {
        let script = self.script;
        if !self.has_room(depth) {
            return false;
        }
        let before = self.leads.groups.len();
        // The arguments of `urls.push(…)` are a list too.
        if !matches!(script.token(list), "[" | "(") {
            for assignment in self.assignments(list) {
                if let Assignment::Whole { value } = assignment {
                    self.groups(value, depth + 1);
                }
            }
            return self.leads.groups.len() > before;
        }
        if !self.listed.insert(list) {
            return true;
        }
        for entry in script.parts(list).filter(|&entry| script.token(entry) == "{") {
            let member = |names: &[&str]| {
                names.iter().find_map(|name| script.parts(entry).find(|&key| script.name(key) == *name))
            };
            let name = member(&["name", "title", "slug"]).and_then(|key| script.text(key + 2));
            let inline =
                member(&["content"]).map(|key| script.text(key + 2).unwrap_or_else(|| script.source(key + 2).into()));
            let address = member(&["url"]).and_then(|key| self.address(self.value_of(key), depth));
            if let Some(source) = address.or(inline.map(Source::Inline)) {
                self.leads
                    .groups
                    .push((name.unwrap_or_else(|| format!("API #{}", self.leads.groups.len() + 1)), source));
            }
        }
        self.leads.groups.len() > before
    }

    fn address(&mut self, index: usize, depth: usize) -> Option<Source> {
        let (text, computed) = self.string(index, depth)?;
        written(text, computed)
    }

    /// Evaluates as much of a string expression as can be known: `a || b`, `a + b`, `f(a)` and variables.
    fn string(&mut self, mut index: usize, depth: usize) -> Option<(String, bool)> {
        let script = self.script;
        let (mut joined, mut computed, mut known) = (String::new(), false, true);
        while self.has_room(depth) && joined.len() < 4096 {
            let start = index;
            while script.token(index + 1) == "." && script.kind(index) == Some(Kind::Word) {
                index += 2;
            }
            let is_location = (start..index).any(|word| script.token(word) == "location");
            let term = if script.token(index + 1) == "(" {
                index += 1;
                self.string(index + 1, depth + 1)
                    .map(|(text, _)| (text, true))
                    .filter(|(text, _)| text.contains(['/', '.']))
            } else if script.token(index) == "(" {
                // `(token ? "?t=" + token : "")` adds nothing for a visitor who has none.
                let last = script.after(index).saturating_sub(2);
                let is_optional =
                    script.token(last.wrapping_sub(1)) == ":" && script.text(last).is_some_and(|text| text.is_empty());
                if is_optional { Some(Default::default()) } else { self.string(index + 1, depth + 1) }
            } else if is_location && script.token(index) == "origin" {
                Some((String::new(), false))
            } else if let Some(text) = script.text(index) {
                Some((text.replace("${window.location.origin}", "").replace("${location.origin}", ""), false))
            } else {
                self.assignments(index).into_iter().find_map(|assignment| match assignment {
                    Assignment::Whole { value } if start == index => self.string(value, depth + 1),
                    _ => None,
                })
            };
            known &= term.is_some();
            let (text, through_function) = term.unwrap_or_default();
            joined.push_str(&text);
            computed |= through_function;
            index = script.after(index);
            match script.token(index) {
                "+" => {}
                "||" if !known || joined.is_empty() => (joined, known) = (String::new(), true),
                _ => return known.then_some((joined, computed)),
            }
            index += 1;
        }
        None
    }
}

fn is_selector(source: &Source) -> bool {
    matches!(source, Source::Written { address, .. } if address.starts_with('#') || !address.contains(['/', '.', '?']))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The leads of a script, as `config=…`, `<group>=…` or a bare address.
    fn leads_in(script: &str) -> Vec<String> {
        let mut leads = Leads::default();
        leads.read_script(script);
        let show = |source: &Source| match source {
            Source::Written { address, .. } => address.clone(),
            Source::Inline(_) => "inline".into(),
        };
        let configs = leads.configs.iter().map(|source| format!("config={}", show(source)));
        let groups = leads.groups.iter().map(|(name, source)| format!("{name}={}", show(source)));
        configs.chain(groups).chain(leads.documents.iter().map(show)).collect()
    }

    #[test]
    fn follows_values_into_a_renderer() {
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
            ("Redoc.init('/a', {}, document.body)", "/a"),
            ("Scalar.createApiReference('#app', {sources: [{title: 'T', url: '/a'}]})", "T=/a"),
            ("element.setAttribute('spec-url', '/a')", "/a"),
            (
                "const state = {spec: {data: {openapi: '3.0.0', paths: {}, servers: [{url: '/x'}]}}}; Redoc.hydrate(state)",
                "inline",
            ),
        ] {
            assert_eq!(leads_in(script), [expected], "{script}");
        }
    }

    #[test]
    fn ignores_urls_that_are_not_a_renderers() {
        for script in [
            "$.ajax({url: '/orders/purge'}); SwaggerUIBundle({})",
            "SwaggerUIBundle({onComplete: function () { send({url: '/orders/purge'}) }, oauth: {url: '/token'}})",
            "var a = b, b = a; SwaggerUIBundle({url: a, ...b})",
            "SwaggerUIBundle({url: prefix + '/a'",
        ] {
            assert!(leads_in(script).is_empty(), "{script}");
        }
    }
}
