//! The key of a response, and the one rule for which responses are an operation's success.

use std::fmt::{Display, Formatter};

/// Such as `200`, `4XX` or `default`.
#[derive(Clone, Copy, Debug)]
pub struct Status<'a> {
    /// As the document spells it.
    pub written: &'a str,
}

impl Status<'_> {
    pub fn is_2xx(self) -> bool {
        self.written.starts_with('2')
    }

    pub fn is_default(self) -> bool {
        self.written.eq_ignore_ascii_case("default")
    }

    /// Whether HTTP forbids a body with it.
    pub fn has_no_body(self) -> bool {
        matches!(self.written, "204" | "205")
    }

    /// Whether it is a success of the operation that has `all`: any 2xx is, and `default` only where there is no 2xx.
    pub fn is_success_among<'s>(self, mut all: impl Iterator<Item = Status<'s>>) -> bool {
        self.is_2xx() || self.is_default() && !all.any(Status::is_2xx)
    }

    /// An operation's main response has the lowest: 200, else the first 2xx, else `default`, else the first.
    pub fn rank(self) -> u8 {
        match self.written {
            "200" => 0,
            _ if self.is_2xx() => 1,
            _ if self.is_default() => 2,
            _ => 3,
        }
    }

    /// How closely it describes an HTTP status, if at all. For 404: `404` is 0, `4XX` is 1 and `default` is 2.
    pub fn distance(self, code: u16) -> Option<usize> {
        let keys = [code.to_string(), format!("{}XX", code / 100), "default".into()];
        keys.iter().position(|key| key.eq_ignore_ascii_case(self.written))
    }
}

impl PartialEq for Status<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.written.eq_ignore_ascii_case(other.written)
    }
}

impl Display for Status<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.written)
    }
}
