//! An address as it arrives from a chat, a Markdown file or a Chinese keyboard.

const QUOTES: &str = "\"'`<>“”‘’\u{200b}\u{feff}";
const SENTENCE_ENDS: &str = ".,;:!?。，；：！？、";
const BRACKETS: [(char, char); 7] =
    [('(', ')'), ('[', ']'), ('（', '）'), ('【', '】'), ('「', '」'), ('《', '》'), ('『', '』')];

/// Without the spaces and quotes around it.
pub fn unquoted(pasted: &str) -> &str {
    pasted.trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(c))
}

pub fn url_in(pasted: &str) -> String {
    let text = unquoted(pasted);
    let is_markdown = |(label, _): &(&str, &str)| label.starts_with('[');
    let text = text.split_once("](").filter(is_markdown).map_or(text, |(_, target)| target);
    let text = unquoted(text.trim_start_matches(|c| {
        BRACKETS.iter().any(|(open, _)| *open == c && c != '[' || c == '[' && text.starts_with("[http"))
    }));
    with_narrow_punctuation(without_trailing_marks(text))
}

/// A closing bracket that has its opening one, as in a category's name, belongs to the address.
fn without_trailing_marks(mut text: &str) -> &str {
    while let Some(last) = text.chars().next_back() {
        let count = |wanted: char| text.matches(wanted).count();
        let is_unpaired = BRACKETS.iter().any(|&(open, close)| last == close && count(close) > count(open));
        if !is_unpaired && !SENTENCE_ENDS.contains(last) && !QUOTES.contains(last) && !last.is_whitespace() {
            break;
        }
        text = &text[..text.len() - last.len_utf8()];
    }
    text
}

/// The names of groups and categories may really have wide marks, so only the marks that give a URL its form change.
fn with_narrow_punctuation(text: &str) -> String {
    let narrow = |part: &str, marks: &str| -> String {
        let convert =
            |c: char| char::from_u32(u32::from(c).wrapping_sub(0xfee0)).filter(|_| marks.contains(c)).unwrap_or(c);
        part.chars().map(convert).collect()
    };
    let (sent, fragment) = text.split_once(['#', '＃']).map_or((text, None), |(sent, fragment)| (sent, Some(fragment)));
    let mut url = match sent.split_once(['?', '？']) {
        Some((path, query)) => format!("{}?{}", narrow(path, "：／．－＿"), narrow(query, "＝＆")),
        None => narrow(sent, "：／．－＿"),
    }
    .replacen("。html", ".html", 1);
    if let Some(fragment) = fragment {
        url += &format!("#{}", narrow(fragment, if fragment.contains('/') { "" } else { "／" }));
    }
    url
}
