//! The request that a `curl` command would send.

use super::RawRequest;
use crate::check::given::{GivenBody, GivenCall};
use crate::error::{Error, Result};
use crate::model::MediaType;

/// Options whose value says nothing that is judged, but must not be taken for the URL.
const IGNORED: [&str; 20] = [
    "-A",
    "--user-agent",
    "-e",
    "--referer",
    "-o",
    "--output",
    "-x",
    "--proxy",
    "-m",
    "--max-time",
    "--connect-timeout",
    "-w",
    "--write-out",
    "-c",
    "--cookie-jar",
    "--cacert",
    "--cert",
    "--key",
    "--resolve",
    "--retry",
];

/// `words` follow `curl`.
pub fn read(words: &[String]) -> Result<GivenCall> {
    let mut request = RawRequest::default();
    let mut data = Vec::new();
    let mut parts = Vec::new();
    let mut usual_type = MediaType::URL_ENCODED;
    let mut is_in_a_file = false;
    let mut is_get = false;
    let mut words = words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        // `-XPOST` is `-X POST`.
        let is_joined = word.len() > 2 && ["-X", "-H", "-d", "-F"].iter().any(|short| word.starts_with(short));
        let (option, joined) = if is_joined { (&word[..2], Some(&word[2..])) } else { (word, None) };
        let mut value = || joined.or_else(|| words.next()).unwrap_or_default();
        match option {
            "-X" | "--request" => request.method = Some(value().into()),
            "-I" | "--head" => request.method = Some("HEAD".into()),
            "-G" | "--get" => is_get = true,
            "-H" | "--header" => request
                .headers
                .extend(value().split_once([':', ';']).map(|(name, value)| (name.trim().into(), value.into()))),
            "-b" | "--cookie" => request.headers.push(("cookie".into(), value().into())),
            "-u" | "--user" => request.headers.push(("authorization".into(), value().into())),
            "-d" | "--data" | "--data-raw" | "--data-binary" | "--data-ascii" | "--json" => {
                let text = value();
                is_in_a_file |= text.starts_with('@') && option != "--data-raw";
                usual_type = if option == "--json" { MediaType::JSON } else { usual_type };
                data.push(text.to_owned());
            }
            "--data-urlencode" => {
                let (name, text) = value().split_once('=').unwrap_or_default();
                data.push(format!(
                    "{name}={}",
                    url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>()
                ));
            }
            "-F" | "--form" | "--form-string" => {
                let (name, text) = value().split_once('=').unwrap_or_default();
                parts.push((name.into(), text.split(";type=").next().unwrap_or_default().trim_matches('"').into()));
            }
            "--url" => request.url = value().into(),
            _ if IGNORED.contains(&option) => _ = value(),
            _ if option.starts_with('-') || !request.url.is_empty() => {}
            _ => request.url = word.into(),
        }
    }
    if !request.url.contains('/') {
        return Err(Error::argument("This cURL command has no URL. Paste it whole, as one argument or on stdin."));
    }
    // curl would expand these, so a browser escapes them.
    for bracket in ["[", "]", "{", "}"] {
        request.url = request.url.replace(&format!("\\{bracket}"), bracket);
    }
    if is_get && !data.is_empty() {
        request.url += &format!("{}{}", if request.url.contains('?') { '&' } else { '?' }, data.join("&"));
    } else if is_in_a_file {
        request.body = Some(GivenBody::Missing);
    } else if !parts.is_empty() {
        usual_type = MediaType::MULTIPART;
        request.body = Some(GivenBody::Multipart(parts));
    } else if !data.is_empty() {
        request.body = Some(GivenBody::Text(data.join("&")));
    }
    Ok(request.into_call(usual_type.written))
}
