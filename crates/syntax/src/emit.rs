//! The pieces of JSON text that the JSON5 and YAML readers both write.

/// Ends a collection in which a comma follows every member.
pub fn close(bracket: char, json: &mut String) {
    if json.ends_with(',') {
        json.pop();
    }
    json.push(bracket);
}

pub fn push_string(text: &str, json: &mut String) {
    if text.bytes().fold(false, |seen, b| seen | (b < 0x20) | (b == b'"') | (b == b'\\')) {
        json.push_str(&sonic_rs::to_string(text).unwrap_or_default());
    } else {
        json.extend(["\"", text, "\""]);
    }
}

/// An unquoted word. JSON's own numbers keep their digits; `007` stays text, since it is most often a code.
pub fn push_number_or_string(word: &str, json: &mut String) {
    let unsigned = word.strip_prefix('+').unwrap_or(word);
    let digits = unsigned.strip_prefix('-').unwrap_or(unsigned).as_bytes();
    let number = match digits {
        [b'0', b'x', ..] => u64::from_str_radix(&unsigned[2..], 16).ok().map(|number| number.to_string()),
        [b'0', b'o', ..] => u64::from_str_radix(&unsigned[2..], 8).ok().map(|number| number.to_string()),
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] if unsigned.parse::<serde_json::Number>().is_ok() => Some(unsigned.to_owned()),
        [b'0'..=b'9' | b'.', ..] => unsigned.parse::<f64>().ok().filter(|n| n.is_finite()).map(|n| n.to_string()),
        _ => None,
    };
    match number {
        Some(number) => json.push_str(&number),
        None => push_string(word, json),
    }
}
