//! The key of a path as a template, in the spellings that frameworks leak into it.

#[derive(Debug)]
pub struct Template<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// A fixed query, by which some documents tell operations on one path apart.
    pub query: &'a str,
}

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Literal(&'a str),
    Variable(Variable<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    /// Between the braces.
    pub written: &'a str,
    /// A regular expression, as in `{year:[0-9]{4}}`.
    pub pattern: Option<&'a str>,
    /// The segments of a resource name, as in `{parent=farms/*}`.
    pub segments: Option<&'a str>,
    /// Its value may hold slashes.
    pub spans_segments: bool,
}

impl<'a> Template<'a> {
    pub fn parse(key: &'a str) -> Self {
        let mut template = Self { pieces: Vec::new(), query: "" };
        let mut rest = key;
        while !rest.is_empty() {
            let (literal, after) = rest.split_at(rest.find(['{', '?', '#']).unwrap_or(rest.len()));
            template.push_literal(literal);
            if !after.starts_with('{') {
                // A fragment only keeps keys distinct.
                template.query = after.split('#').next().unwrap_or_default().trim_start_matches('?');
                break;
            }
            let Some(close) = closing_brace(after) else {
                template.pieces.push(Piece::Literal(after));
                break;
            };
            // Springfox lists the names of the query as `{?status,page}`.
            if !after[1..].starts_with(['?', '&']) {
                template.pieces.push(Piece::Variable(Variable::parse(&after[1..close])));
            }
            rest = &after[close + 1..];
        }
        template
    }

    /// Go and Express routers write a variable as a segment that starts with a colon: `/cats/:id`.
    fn push_literal(&mut self, mut text: &'a str) {
        while let Some((before, name)) = colon_variable(text) {
            self.pieces.extend([Piece::Literal(before), Piece::Variable(Variable::parse(name))]);
            text = &text[before.len() + 1 + name.len()..];
        }
        if !text.is_empty() {
            self.pieces.push(Piece::Literal(text));
        }
    }

    /// Whether the path itself gives a query parameter its value, as `/rest?method=get` does.
    pub fn fixes(&self, name: &str) -> bool {
        self.query.split('&').any(|pair| !pair.contains('{') && pair.split('=').next() == Some(name))
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable<'a>> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Variable(variable) => Some(*variable),
            Piece::Literal(_) => None,
        })
    }

    /// As a request has it, with whatever `fill` gives for each variable.
    pub fn filled(&self, fill: impl Fn(Variable<'a>) -> String) -> String {
        let mut path = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Literal(text) => path.push_str(text),
                Piece::Variable(variable) => path.push_str(&fill(*variable)),
            }
        }
        if !path.starts_with('/') {
            path.insert(0, '/');
        }
        if !self.query.is_empty() {
            path.extend(["?", self.query]);
        }
        path
    }

    /// With each variable as `{name}`.
    pub fn plain(&self) -> String {
        self.filled(|variable| format!("{{{}}}", variable.name))
    }
}

impl<'a> Variable<'a> {
    fn parse(written: &'a str) -> Self {
        let (marked_name, suffix) = written.split_at(written.find([':', '=']).unwrap_or(written.len()));
        let pattern = suffix.strip_prefix(':');
        let segments = suffix.strip_prefix('=').filter(|segments| *segments != "*");
        let takes_all = marked_name.contains(['*', '+']) || pattern == Some("path");
        Self {
            name: marked_name.trim().trim_matches(['*', '+', '?']),
            written,
            pattern: pattern.filter(|pattern| *pattern != "path"),
            segments,
            spans_segments: takes_all || segments.is_some(),
        }
    }
}

/// The text up to the first such variable's colon, and its name.
fn colon_variable(text: &str) -> Option<(&str, &str)> {
    let colon = text.find("/:")? + 1;
    let name = text[colon + 1..].split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
    (!name.is_empty()).then_some((&text[..colon], name))
}

/// A pattern may have braces of its own.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })
}

/// grpc-gateway writes `{name=shelves/*}` as `{name}` with the pattern `shelves/[^/]+`.
pub const ANY_SEGMENT: &str = "[^/]+";

pub fn is_pattern_of_segments(pattern: &str) -> bool {
    let literal = pattern.replace(ANY_SEGMENT, "").replace(".+", "");
    literal.contains('/') && literal.chars().all(|c| c.is_ascii_alphanumeric() || "/_-".contains(c))
}

#[cfg(test)]
mod tests {
    use super::Template;

    #[test]
    fn a_request_path_has_names_alone() {
        for (key, plain) in [
            ("/a/{year:[0-9]{4}}/b", "/a/{year}/b"),
            ("/v1/{parent=farms/*}/barns:list", "/v1/{parent}/barns:list"),
            ("/pets{?status,page}", "/pets"),
            ("files/{*rest}#twin", "/files/{rest}"),
            ("/vaults/{v}?view=quota", "/vaults/{v}?view=quota"),
            ("/open{", "/open{"),
            ("/cats/:id/toys/:toy_id.json", "/cats/{id}/toys/{toy_id}.json"),
        ] {
            assert_eq!(Template::parse(key).plain(), plain);
        }
    }
}
