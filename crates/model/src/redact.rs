//! Recognises credentials, and hides those in an address before it is shown.

use crate::syntax::Node;
use crate::text::{has_any, percent_decode, squash};

pub const MASK: &str = "***";
/// How often an address may be encoded inside another.
const MAX_NESTING: usize = 3;
/// Anywhere in a name.
const SECRET_MARKS: [&str; 17] = [
    "token",
    "secret",
    "pass",
    "pwd",
    "pswd",
    "auth",
    "credential",
    "session",
    "signature",
    "ticket",
    "cookie",
    "hmac",
    "bearer",
    "assertion",
    "saml",
    "密码",
    "令牌",
];
/// As the last word of a name.
const SECRET_WORDS: [&str; 19] = [
    "pw", "pat", "sig", "sign", "sid", "ak", "sk", "tk", "otp", "pin", "mac", "sas", "psk", "cred", "creds", "nonce",
    "hash", "digest", "mima",
];
/// Their values say which document is meant, however they look.
const SELECTORS: [&str; 6] = ["group", "url", "configurl", "urlsprimaryname", "name", "version"];

/// Works on text, not on a parsed URL, because an address that does not parse is shown in errors too.
pub fn redact(address: &str) -> String {
    let mut out = String::with_capacity(address.len());
    for piece in without_user(address).split_inclusive(['?', '&', '#', ';']) {
        match piece.split_once('=') {
            // A value may itself be an encoded URL that holds a credential.
            Some((name, value))
                if is_secret(name) || holds_secret(value, MAX_NESTING) || looks_like_token(name, value) =>
            {
                let separator = value.chars().last().filter(|c| "?&#;".contains(*c));
                out.extend([name, "=", MASK]);
                out.extend(separator);
            }
            _ => out.push_str(piece),
        }
    }
    out
}

fn without_user(address: &str) -> String {
    let start = address.find("://").map_or(0, |scheme| scheme + 3);
    let authority = address[start..].split(['/', '?', '#']).next().unwrap_or_default();
    // An unescaped `/` or `#` in a password ends the authority early, and leaves a "port" that is no number.
    let bad_port = authority.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_err());
    let scope = if bad_port && !authority.ends_with(']') { &address[start..] } else { authority };
    match scope.rfind('@') {
        Some(at) => format!("{}{MASK}{}", &address[..start], &address[start + at..]),
        None => address.to_owned(),
    }
}

fn holds_secret(value: &str, nesting: usize) -> bool {
    let decoded = percent_decode(value);
    let mut pairs = decoded.split(['?', '&', '#', ';']).skip(1).filter_map(|pair| pair.split_once('='));
    decoded.contains("//") && without_user(&decoded) != decoded
        || pairs.any(|(name, value)| is_secret(name) || looks_like_token(name, value))
        || nesting > 0 && decoded != value && holds_secret(&decoded, nesting - 1)
}

/// Whether the name of a parameter or a field is that of a credential.
pub fn is_secret(name: &str) -> bool {
    let name = percent_decode(name);
    let start = name.rfind(|c: char| !c.is_alphanumeric() || c.is_ascii_uppercase()).unwrap_or(0);
    let whole = squash(&name);
    has_any(&whole, &SECRET_MARKS)
        || ["key", "keyid", "jwt"].iter().any(|end| whole.ends_with(end))
        || whole == "code"
        || [squash(&name[start..]), whole].iter().any(|word| SECRET_WORDS.contains(&word.as_str()))
}

/// No list of names is complete, so a long run of letters and digits is hidden under any name.
fn looks_like_token(name: &str, value: &str) -> bool {
    is_token(value) && !SELECTORS.contains(&squash(name).as_str())
}

/// Whether a value looks like a credential by itself: it has a long run of letters and digits, or a scheme's word.
pub fn is_token(value: &str) -> bool {
    let is_random =
        |run: &str| run.len() >= 20 && run.contains(|c: char| c.is_ascii_digit()) && run.contains(char::is_alphabetic);
    value.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-').any(is_random)
        || value.get(..7).is_some_and(|start| has_any(start, &["bearer ", "basic "]))
}

/// Whether the default or the example of something called `name` may hold a credential.
pub fn may_hold_credential(name: &str, sample: Node) -> bool {
    sample.bool().is_none() && is_secret(name)
        || sample.str().is_some_and(|text| is_token(text) || redact(text) != text && text.contains("://"))
        || sample.items().any(|item| may_hold_credential("", item))
        || sample.entries().any(|(key, member)| may_hold_credential(key, member))
}

#[cfg(test)]
mod tests {
    use super::redact;

    #[test]
    fn hides_credentials_and_nothing_else() {
        for (address, shown) in [
            ("http://h/a?group=x&access_token=s#/b", "http://h/a?group=x&access_token=***#/b"),
            ("http://h/a;jsessionid=s?api-key=s", "http://h/a;jsessionid=***?api-key=***"),
            ("http://me:p@ss@h:1/a@b", "http://***@h:1/a@b"),
            ("http://me:p/s#s@h/a", "http://***@h/a"),
            ("me:pw@h/a", "***@h/a"),
            ("http://h/?url=%2Fa%3Ftoken%3Ds", "http://h/?url=***"),
            ("http://h/?url=http://me:s@h/a&pw=s&myPat=s&x_hmac=s", "http://h/?url=***&pw=***&myPat=***&x_hmac=***"),
            ("http://h/?url=http%253A%252F%252Fme%253As%2540h", "http://h/?url=***"),
            ("http://h/?t=0123456789abcdef01234567&path=a#id_token=s", "http://h/?t=***&path=a#id_token=***"),
            ("http://h:80/@a?keyword=b&urls.primaryName=c", "http://h:80/@a?keyword=b&urls.primaryName=c"),
        ] {
            assert_eq!(redact(address), shown);
        }
    }
}
