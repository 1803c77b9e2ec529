//! Hides the credentials in an address before it is shown.

use crate::text::{has_any, percent_decode, squash};

const MASK: &str = "***";

/// Works on text, not on a parsed URL, because an address that does not parse is shown in errors too.
pub fn redact(address: &str) -> String {
    let mut out = String::with_capacity(address.len());
    for piece in without_user(address).split_inclusive(['?', '&', '#', ';']) {
        match piece.split_once('=') {
            // A value may itself be an encoded URL that holds a credential.
            Some((name, value)) if is_secret(name) || holds_secret(value) => {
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

fn holds_secret(value: &str) -> bool {
    let decoded = percent_decode(value);
    decoded.split(['?', '&']).skip(1).filter_map(|pair| pair.split_once('=')).any(|(name, _)| is_secret(name))
}

fn is_secret(name: &str) -> bool {
    let name = squash(&percent_decode(name));
    let marks = ["token", "secret", "pass", "pwd", "auth", "credential", "session", "signature", "ticket", "cookie"];
    has_any(&name, &marks)
        || ["key", "keyid", "jwt"].iter().any(|end| name.ends_with(end))
        || ["sig", "sign", "sid", "code", "bearer", "ak", "sk"].contains(&name.as_str())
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
            ("http://h:80/@a?keyword=b&urls.primaryName=c", "http://h:80/@a?keyword=b&urls.primaryName=c"),
        ] {
            assert_eq!(redact(address), shown);
        }
    }
}
