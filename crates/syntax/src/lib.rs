//! Step 3: text to one arena tree. JSON5 and YAML are rewritten as JSON first, so one parser builds every tree.
//!
//! It touches every byte of a document, so it is a crate of its own, which is built for speed while the core is built
//! for size.

mod emit;
mod json5;
mod node;
mod yaml;

pub use node::{Node, OrderedMap, safe_json};

use base64::prelude::{BASE64_STANDARD, Engine};

/// The parser's own limit.
const MAX_DEPTH: usize = 255;

/// Why a text cannot be read, as a sentence.
#[derive(Debug)]
pub struct Error {
    pub message: String,
}

type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

#[derive(Debug)]
pub struct Tree(sonic_rs::Value);

impl Tree {
    /// Errors give a position and never quote the text, which may not be documentation.
    pub fn parse(text: &str) -> Result<Self> {
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if start.is_empty() {
            return Err(Error::new("The document is empty."));
        }
        if !looks_like_json(start) {
            let json = yaml::to_json(text)?;
            return Self::from_json(&json).map_err(|error| json_error(&json, &error));
        }
        let tree = Self::from_json(start).or_else(|strict| {
            // The lenient readers are slow, and cannot mend a text that is cut short or too deep.
            if strict.is_eof() || is_too_deep(start, &strict) {
                return Err(json_error(start, &strict));
            }
            let as_json5 = || Self::from_json(&json5::to_json(start)?).ok();
            let as_yaml = || Self::from_json(&yaml::to_json(start).ok()?).ok();
            let mended = as_json5().or_else(|| may_be_flow_yaml(start, strict.offset()).then(as_yaml)?);
            mended.ok_or_else(|| json_error(start, &strict))
        })?;
        Ok(tree.quoted_document().unwrap_or(tree))
    }

    pub fn root(&self) -> Node<'_> {
        Node(&self.0)
    }

    /// Whether this claims to be a Swagger or OpenAPI document, of any version.
    pub fn is_api_document(&self) -> bool {
        let has_version = |key: &&str| {
            let version = self.root().get(key).and_then(Node::scalar);
            // A settings file may have such a key too, and its value must not be shown as a version.
            version.is_some_and(|version| {
                version.len() <= 16 && version.split('.').next().is_some_and(|major| major.trim().parse::<u8>().is_ok())
            })
        };
        ["openapi", "swagger", "swaggerVersion"].iter().any(has_version)
    }

    fn from_json(json: &str) -> sonic_rs::Result<Self> {
        // Raw numbers keep every digit; `utf8_lossy` accepts the lone surrogates that JavaScript does.
        let mut reader = sonic_rs::Deserializer::from_str(json).use_rawnumber().utf8_lossy();
        let value = reader.deserialize()?;
        reader.end().map(|()| Self(value))
    }

    /// A misconfigured Spring serves its document as one JSON string, plain or in base64.
    fn quoted_document(&self) -> Option<Self> {
        let quoted = self.root().str()?;
        let decoded = BASE64_STANDARD.decode(quoted).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        Self::from_json(decoded.as_deref().unwrap_or(quoted)).ok()
    }
}

/// True for JSON and JSON5. A YAML file may start with a quoted key, but then a colon follows it.
pub fn looks_like_json(text: &str) -> bool {
    let text = text.trim_start();
    let is_one_string = text.starts_with('"') && !text.trim_end().contains('\n');
    text.starts_with(['{', '[']) || text.starts_with("//") || text.starts_with("/*") || is_one_string
}

/// Springfox writes an example such as `[a,b]` unquoted, which only YAML's flow style reads. That style would also
/// take damaged JSON for text, so the first fault must lie in an example, or before any quoted key.
fn may_be_flow_yaml(text: &str, fault: usize) -> bool {
    let before = &text.as_bytes()[..fault.min(text.len())];
    memchr::memmem::rfind(before, b"\":").is_none_or(|key_end| before[..key_end].ends_with(b"\"example"))
}

fn is_too_deep(json: &str, error: &sonic_rs::Error) -> bool {
    json.get(..error.offset()).is_some_and(|read| json5::depth_at_end(read) + 1 >= MAX_DEPTH)
}

fn too_deep() -> Error {
    Error::new("The document is nested more than 255 levels deep, which is past the limit.")
}

fn json_error(json: &str, error: &sonic_rs::Error) -> Error {
    if !error.is_eof() && is_too_deep(json, error) {
        return too_deep();
    }
    let fault = if error.is_eof() { "is cut short: it ends" } else { "has a syntax error" };
    Error::new(format!("The JSON {fault} at line {}, column {}.", error.line(), error.column()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn read(text: &str) -> Value {
        Tree::parse(text).unwrap().root().to_json()
    }

    fn refusal(text: &str) -> String {
        Tree::parse(text).err().unwrap().message
    }

    #[test]
    fn every_syntax_gives_the_same_tree() {
        let expected = json!({"a": ["x", {"b": 1}], "long": "12345678901234567890123"});
        for text in [
            r#"{"a": 0, "a": ["x", {"b": 1}], "long": 12345678901234567890123}"#,
            "// saved by hand\n{a: ['x', {b: +1},], long: 12345678901234567890123}",
            "{a: [x, {b: 1}], long: 12345678901234567890123}",
            "\"a\":\r\n- x\r\n- b: 0x1\r\nlong: 12345678901234567890123\r\n",
            r#""{\"a\": [\"x\", {\"b\": 1}], \"long\": 12345678901234567890123}""#,
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
        assert_eq!(read(r#"{"example":[a,b]}"#), json!({"example": ["a", "b"]}));
        assert_eq!(read("\"eyJhIjoxfQ==\""), json!({"a": 1}));
    }

    #[test]
    fn yaml_scalars_stay_as_written() {
        let values = read("--- [NO, on, 2019-07-04, 21:45:10, 007, ~, True, '1', !!str 2, .5, 1e3, .inf]");
        assert_eq!(
            values,
            json!(["NO", "on", "2019-07-04", "21:45:10", "007", null, true, "1", "2", 0.5, 1e3, ".inf"])
        );
    }

    #[test]
    fn yaml_merges_lose_to_own_keys_and_to_earlier_merges() {
        let merged = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\ne: &e {}\nc: {x: 3, <<: [*a, *e, *b]}\nd: {<<: *e}");
        assert_eq!((&merged["c"], &merged["d"]), (&json!({"x": 3, "y": 1, "z": 2}), &json!({})));
    }

    #[test]
    fn refusals_name_the_cause_and_quote_nothing() {
        assert!(refusal(r#"{"secret": [1, "#).contains("cut short"));
        assert_eq!(refusal("{\"secret\":\n 1]}"), "The JSON has a syntax error at line 2, column 3.");
        assert!(refusal(&"[".repeat(100_000)).contains("255 levels"));
        assert!(refusal(&format!("{{a: {}", "[".repeat(100_000))).contains("syntax error"));
        assert!(refusal(&"- ".repeat(100_000)).contains("YAML"));
        assert!(refusal("a: &a [*a]").contains("alias"));
        assert!(refusal("a: 1\n---\nb: 2").contains("several"));
        let bomb: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
        assert!(refusal(&format!("a0: &a0 x\n{bomb}")).contains("aliases"));
    }
}
