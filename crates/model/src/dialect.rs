//! Which generator wrote a document, and so what it really means and what its server tolerates.
//!
//! Only the document counts, not its address, so that a saved copy reads the same.

use crate::METHODS;
use crate::syntax::Node;
use serde::Serialize;

/// A generator marks every operation and model alike, so a few of each are enough.
const SAMPLE: usize = 12;
/// States the dialect where the marks are gone, as in the part of a document that a generated client keeps.
pub const STATED_DIALECT: &str = "x-dialect";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "declarations", derive(ts_rs::TS))]
pub enum Dialect {
    Springdoc,
    Springfox,
    FastApi,
    Swaggo,
    Apifox,
    /// It is read as the specification says.
    Unknown,
}

impl Dialect {
    const ALL: [Self; 6] = [Self::Springdoc, Self::Springfox, Self::FastApi, Self::Swaggo, Self::Apifox, Self::Unknown];

    pub(crate) fn of(root: Node) -> Self {
        let stated = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(root.text(STATED_DIALECT)));
        stated.unwrap_or_else(|| Self::by_marks(root))
    }

    fn by_marks(root: Node) -> Self {
        let items = root.get("paths").into_iter().flat_map(Node::entries).take(SAMPLE);
        let is_method = |(key, _): &(&str, Node)| METHODS.iter().any(|method| method.eq_ignore_ascii_case(key));
        let operations: Vec<_> = items.flat_map(|(_, item)| item.entries()).filter(is_method).collect();
        let any_operation = |test: fn(&str, Node) -> bool| operations.iter().any(|(method, node)| test(method, *node));
        let has_server = |description| root.list("servers").any(|server| server.text("description") == description);
        let models = root.get("definitions").or_else(|| root.get("components")?.get("schemas"));
        let names = || models.into_iter().flat_map(Node::entries).take(SAMPLE).map(|(name, _)| name);
        let is_swagger2 = root.get("swagger").is_some();

        if any_operation(|_, node| node.entries().any(|(key, _)| key.starts_with("x-apifox-"))) {
            Self::Apifox
        } else if has_server("Generated server url") {
            Self::Springdoc
        } else if has_server("Inferred Url") || any_operation(has_springfox_id) || any_operation(has_springfox_defaults)
        {
            Self::Springfox
        } else if any_operation(has_springdoc_defaults) {
            Self::Springdoc
        } else if !is_swagger2 && models.is_some_and(|models| models.get("HTTPValidationError").is_some()) {
            Self::FastApi
        } else if is_swagger2 && names().next().is_some() && names().all(is_go_type) {
            Self::Swaggo
        } else {
            Self::Unknown
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Springdoc => "springdoc",
            Self::Springfox => "Springfox",
            Self::FastApi => "FastAPI",
            Self::Swaggo => "swaggo",
            Self::Apifox => "Apifox",
            Self::Unknown => "unknown",
        }
    }

    pub fn is_spring(self) -> bool {
        matches!(self, Self::Springdoc | Self::Springfox)
    }

    /// Whether the server reads `"5"` in a JSON body as a number. Jackson and Pydantic do by default.
    pub fn reads_numbers_from_strings(self) -> bool {
        self.is_spring() || self == Self::FastApi
    }

    /// Whether the server may read `ids=1,2` as a list where the document says `ids=1&ids=2`. FastAPI never does.
    pub fn may_split_at_commas(self) -> bool {
        self != Self::FastApi
    }
}

/// Such as `listUsingGET_2`.
fn has_springfox_id(method: &str, operation: Node) -> bool {
    let rest = operation.text("operationId").rsplit_once("Using").map_or("", |(_, rest)| rest);
    rest.split('_').next() == Some(&method.to_ascii_uppercase())
}

/// `produces: ["*/*"]` and a 200 that is called "OK".
fn has_springfox_defaults(_: &str, operation: Node) -> bool {
    operation.list("produces").filter_map(Node::str).eq(["*/*"]) && default_response(operation).is_some()
}

/// A 200 that is called "OK", with `*/*` as its only media type, in an operation that has an id and a tag.
fn has_springdoc_defaults(_: &str, operation: Node) -> bool {
    let content = default_response(operation).and_then(|response| response.get("content"));
    content.is_some_and(|content| content.entries().map(|(media, _)| media).eq(["*/*"]))
        && operation.get("operationId").is_some()
        && operation.get("tags").is_some()
}

fn default_response(operation: Node<'_>) -> Option<Node<'_>> {
    operation.get("responses")?.get("200").filter(|response| response.text("description") == "OK")
}

/// Such as `dto.UserRequest`.
fn is_go_type(name: &str) -> bool {
    name.split_once('.').is_some_and(|(package, own)| package.starts_with(char::is_lowercase) && !own.contains('.'))
}

#[cfg(test)]
mod tests {
    use super::Dialect::{self, *};
    use crate::syntax::Tree;

    #[test]
    fn only_solid_marks_count() {
        let get = |operation: &str| format!("paths: {{'/a': {{get: {operation}}}}}");
        for (document, dialect) in [
            ("servers: [{description: 'Generated server url'}]".into(), Springdoc),
            (
                get("{operationId: 'a', tags: ['b'], responses: {'200': {description: 'OK', content: {'*/*': {}}}}}"),
                Springdoc,
            ),
            (get("{responses: {'200': {description: 'OK', content: {'*/*': {}}}}}"), Unknown),
            (get("{operationId: 'listUsingGET_2'}"), Springfox),
            (get("{operationId: 'loginUsingGETToken'}"), Unknown),
            (get("{produces: ['*/*'], responses: {'200': {description: 'OK'}}}"), Springfox),
            (get("{operationId: 'listUsingGET', 'x-apifox-folder': 'a'}"), Apifox),
            ("components: {schemas: {HTTPValidationError: {}}}".into(), FastApi),
            ("swagger: '2.0', definitions: {'dto.User': {}}".into(), Swaggo),
            ("swagger: '2.0', definitions: {'io.k8s.Pod': {}}".into(), Unknown),
            ("'x-dialect': 'springfox'".into(), Springfox),
        ] {
            assert_eq!(Dialect::of(Tree::parse(&format!("{{{document}}}")).unwrap().root()), dialect, "{document}");
        }
    }
}
