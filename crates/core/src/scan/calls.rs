//! Tells the requests from the other calls of a script, and reads each one's method, URL and keys.

use super::Scan;
use super::bindings::{Bindings, Expr};
use super::clients::{Likelihood, base_url, is_client, of_name};
use super::files::Script;
use super::values::{Values, keys, last_name, property};
use super::wrapper::Wrapper;
use crate::check::{GivenCall, Keys, Provenance};
use crate::client::options::CallShape;
use crate::model::METHODS;
use oxc_ast::ast::{CallExpression, Expression, ObjectExpression};

/// What a page fetches by script, though it is no API.
const STATIC_ENDINGS: [&str; 9] = [".json", ".js", ".css", ".svg", ".png", ".jpg", ".html", ".md", ".wasm"];
/// An argument with one of these is a request's options, not its data.
const OPTION_KEYS: [&str; 8] = ["data", "params", "query", "json", "body", "headers", "responseType", "timeout"];

/// A call that sends a request, by the look of it.
#[derive(Debug)]
struct Request<'a> {
    client: Expr<'a>,
    likelihood: Likelihood,
    /// `None` for one that `generate` cannot write.
    shape: Option<CallShape>,
    /// Each that it may have. None if that is unknown.
    methods: Vec<&'static str>,
    url: Expr<'a>,
    options: Option<&'a ObjectExpression<'a>>,
    body: Option<Keys>,
}

pub fn find<'a>(script: &Script, bindings: &Bindings<'a>) -> Scan {
    let mut scan = Scan::default();
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', script.code.as_bytes()).collect();
    for call in &bindings.calls {
        let values = Values::new(bindings);
        let Some(request) = Request::read(&values, call) else { continue };
        let site = format!("{}:{}", script.name, line_ends.partition_point(|end| *end < call.span.start as usize) + 1);
        match request.lines(&values) {
            Some(lines) => {
                let provenance = request.provenance(site);
                scan.wrappers.extend(
                    request.shape.and_then(|shape| Wrapper::new(values.meaning(request.client)?, shape, &script.name)),
                );
                scan.calls.extend(
                    lines
                        .into_iter()
                        .map(|line| GivenCall { provenance: provenance.clone(), ..GivenCall::typed(line) }),
                );
            }
            None if request.likelihood == Likelihood::Certain => scan.unresolved.push(site),
            None => {}
        }
    }
    scan
}

impl<'a> Request<'a> {
    fn read(values: &Values<'_, 'a>, call: &'a CallExpression<'a>) -> Option<Self> {
        let argument = |index: usize| call.arguments.get(index)?.as_expression();
        let first = argument(0)?;
        let callee = call.callee.get_inner_expression();
        let name = if callee.is_call_expression() { "" } else { last_name(callee) };
        let client = callee.get_member_expr().map_or(callee, |member| member.object());
        let verb = verb_of(name);
        let is_sender =
            of_name(name) == Likelihood::Certain && name != "$" && !name.starts_with("use") || name == "useFetch";
        let config = values.object(first).and_then(|config| Some((config, property(config, "url")?)));
        let mut request = Self {
            client,
            likelihood: is_client(values, client),
            shape: None,
            methods: Vec::new(),
            url: first,
            options: None,
            body: None,
        };

        if let Some((config, url)) = config {
            // `http.post({url})` and `request({url, method})`, but not `uni.navigateTo({url})` or `ref({url})`.
            let has_method = property(config, "method").is_some_and(|method| !methods_in(values, method).is_empty());
            let is_function = callee.is_identifier_reference();
            request.likelihood = match request.likelihood {
                _ if is_sender || verb.is_some_and(|verb| verb.is_exact) && !is_function => Likelihood::Certain,
                known if known != Likelihood::No && (verb.is_some() || is_function && has_method) => known,
                _ if is_function && has_method && !matches!(name, "ref" | "reactive" | "useState") => {
                    Likelihood::Possible
                }
                _ => return None,
            };
            request.shape = if is_function {
                verb.is_none().then_some(CallShape::Config)
            } else {
                verb.map(|_| CallShape::VerbConfig)
            };
            request.methods = verb.map_or_else(|| stated_methods(values, Some(first)), Verb::methods);
            return Some(Self { url, options: Some(config), ..request });
        }
        if let Some(verb) = verb {
            // `app.get("/x", handler)` serves a path. It sends nothing.
            let has_handler = argument(1).is_some_and(Expression::is_function) && last_name(client) != "$";
            if !verb.is_exact {
                let may_download = name == "download"
                    && (callee.is_identifier_reference() || matches!(last_name(client), "proxy" | ""));
                request.likelihood = if request.likelihood == Likelihood::Certain || may_download {
                    Likelihood::Possible
                } else {
                    Likelihood::No
                };
            }
            let is_data = |keys: &Keys| !keys.names.iter().any(|key| OPTION_KEYS.contains(&&**key));
            request.body = argument(1).and_then(keys).filter(is_data);
            request.options = argument(if verb.has_body() { 2 } else { 1 }).and_then(|options| values.object(options));
            request.methods = verb.methods();
            request.shape = (!callee.is_identifier_reference()).then_some(CallShape::VerbUrl);
            return (request.likelihood != Likelihood::No && !has_handler).then_some(request);
        }
        if name.starts_with("useSWR") {
            let key = if let Expression::ArrayExpression(parts) = first {
                parts.elements.first()?.as_expression()?
            } else {
                first
            };
            return Some(Self { likelihood: Likelihood::Possible, url: key, methods: vec!["GET"], ..request });
        }
        if !is_sender {
            return None;
        }
        // A name such as `approveRequest` or `refetch` only ends like a client's.
        let is_plain =
            matches!(name.trim_start_matches('$'), "request" | "fetch" | "axios" | "http" | "ajax" | "ky" | "useFetch");
        request.likelihood = if is_plain { Likelihood::Certain } else { Likelihood::Possible };
        match (methods_in(values, first), argument(1)) {
            // `http.request("get", url)`, and the code that `generate` writes.
            (methods, Some(url)) if !methods.is_empty() => {
                Some(Self { methods, url, options: argument(2).and_then(|options| values.object(options)), ..request })
            }
            (_, options) => Some(Self {
                // The second argument of another function may be its data.
                methods: if is_plain
                    || options.and_then(|options| property(values.object(options)?, "method")).is_some()
                {
                    stated_methods(values, options)
                } else {
                    Vec::new()
                },
                options: options.and_then(|options| values.object(options)),
                shape: callee.is_identifier_reference().then_some(CallShape::UrlOptions),
                ..request
            }),
        }
    }

    /// Each `METHOD url` that it may send, or `None` if that cannot be told. There is none for a static file.
    fn lines(&self, values: &Values<'_, 'a>) -> Option<Vec<String>> {
        let urls = values.texts(self.url);
        // Two conditions are most likely the same one, so not every pairing is sent.
        let is_ambiguous = urls.len() > 1 && self.methods.len() > 1;
        if is_ambiguous || !urls.iter().all(|url| self.is_url(url)) {
            return None;
        }
        let base = match self.options.and_then(|options| property(options, "baseURL")) {
            Some(own) => values.texts(own).pop(),
            None => base_url(values, self.client).filter(|base| base.contains("://")),
        };
        let methods = if self.methods.is_empty() { &[""] } else { &self.methods[..] };
        let is_api = |url: &&String| {
            !url.starts_with('.')
                && !STATIC_ENDINGS.iter().any(|end| url.split('?').next().is_some_and(|path| path.ends_with(end)))
        };
        let whole = |url: &String| match &base {
            _ if url.contains("://") => url.clone(),
            Some(base) => format!("{}/{}", base.trim_end_matches('/'), url.trim_start_matches('/')),
            None if url.starts_with(['/', '$']) => url.clone(),
            None => format!("/{url}"),
        };
        let lines = urls
            .iter()
            .filter(is_api)
            .map(whole)
            .flat_map(|url| methods.iter().map(move |method| format!("{method} {url}").trim().to_owned()));
        Some(lines.collect())
    }

    fn is_url(&self, text: &str) -> bool {
        let path = text.split('?').next().unwrap_or_default().trim();
        // `${base}/users` says something, and `${url}` or `${base}${path}/list` too little.
        let known = path.strip_prefix("${").and_then(|rest| rest.split_once('}')).map_or(path, |(_, rest)| rest);
        let has_word =
            known.split('/').find(|segment| !segment.is_empty()).is_some_and(|first| !first.starts_with("${"));
        let is_plain_path = path.contains('/') && !path.starts_with(|c: char| c == '@' || c.is_ascii_digit());
        has_word && !path.contains(char::is_whitespace) && (self.likelihood == Likelihood::Certain || is_plain_path)
    }

    fn provenance(&self, site: String) -> Provenance {
        let option = |name| self.options.and_then(|options| property(options, name));
        let query = option("params").or(option("query")).and_then(keys);
        let has_body = self.methods.iter().any(|method| matches!(*method, "POST" | "PUT" | "PATCH"));
        Provenance::Source {
            site,
            query,
            body: self.body.clone().or(option("data").and_then(keys)).filter(|_| has_body),
        }
    }
}

/// What the name of a client's function says.
#[derive(Clone, Copy, Debug)]
struct Verb {
    /// `None` for a download or an upload, which each wrapper sends its own way.
    method: Option<&'static str>,
    /// It is `post`, not `postForm`.
    is_exact: bool,
}

impl Verb {
    fn methods(self) -> Vec<&'static str> {
        Vec::from_iter(self.method)
    }

    fn has_body(self) -> bool {
        matches!(self.method, Some("POST" | "PUT" | "PATCH"))
    }
}

fn verb_of(name: &str) -> Option<Verb> {
    let name = name.trim_start_matches('$');
    let end = name.char_indices().skip(1).find(|(_, c)| c.is_uppercase()).map_or(name.len(), |(end, _)| end);
    let method = match &*name[..end].to_ascii_lowercase() {
        "download" | "upload" => None,
        "del" => Some("DELETE"),
        "query" | "trace" | "options" | "connect" => return None,
        word => Some(method_named(word)?),
    };
    Some(Verb { method, is_exact: end == name.len() && method.is_some() })
}

fn method_named(word: &str) -> Option<&'static str> {
    METHODS.iter().copied().find(|method| method.eq_ignore_ascii_case(word))
}

/// None unless all that the expression may be are methods. An imported `Method.POST` is taken at its word.
fn methods_in<'a>(values: &Values<'_, 'a>, expression: Expr<'a>) -> Vec<&'static str> {
    let named = expression.get_member_expr().and_then(|member| method_named(member.static_property_name()?));
    let all = || values.texts(expression).iter().map(|text| method_named(text)).collect::<Option<_>>();
    named.map(|method| vec![method]).or_else(all).unwrap_or_default()
}

/// With no `method` it is GET, unless the options are not all written out.
fn stated_methods<'a>(values: &Values<'_, 'a>, options: Option<Expr<'a>>) -> Vec<&'static str> {
    let Some(options) = options else { return vec!["GET"] };
    match values.object(options).and_then(|object| property(object, "method").or(property(object, "type"))) {
        Some(method) => methods_in(values, method),
        None if keys(options).is_some_and(|keys| keys.is_complete) => vec!["GET"],
        None => Vec::new(),
    }
}
