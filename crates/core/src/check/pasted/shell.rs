//! Splits a pasted command into its words, as bash or cmd would. Nothing is run or expanded.

use crate::error::{Error, Result};
use std::iter::Peekable;
use std::str::Chars;

type Input<'t> = Peekable<Chars<'t>>;

/// Each `curl` command with its arguments. "Copy all as cURL" gives several.
pub fn commands(text: &str) -> Result<Vec<Vec<String>>> {
    let text = text.replace("^\r\n", "^\n").replace("\\\r\n", "\\\n");
    let is_for_cmd = text.contains(" ^\"") || text.contains(" ^\n");
    let words = if is_for_cmd { cmd_words(&without_carets(&text)) } else { bash_words(&text) };
    let words =
        words.ok_or_else(|| Error::argument("This cURL command has a quote that is never closed. Paste it whole."))?;
    let commands = words.split(|word| matches!(word.as_str(), "curl" | "curl.exe")).skip(1);
    Ok(commands
        .map(|words| words.iter().filter(|word| !matches!(word.as_str(), ";" | "&" | "&&")).cloned().collect())
        .collect())
}

fn bash_words(text: &str) -> Option<Vec<String>> {
    let mut input = text.chars().peekable();
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    while let Some(c) = input.next() {
        match c {
            '\\' if input.next_if_eq(&'\n').is_some() => {}
            _ if c.is_whitespace() || c == ';' => words.extend(word.take()),
            '\\' => word.get_or_insert_default().extend(input.next()),
            '\'' => quoted(&mut input, '\'', word.get_or_insert_default(), |_, out| out.push('\\'))?,
            '"' => quoted(&mut input, '"', word.get_or_insert_default(), quote_or_backslash)?,
            '$' if input.next_if_eq(&'\'').is_some() => {
                quoted(&mut input, '\'', word.get_or_insert_default(), c_escape)?
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    Some(words)
}

/// Reads up to the closing quote. `escape` is called after each backslash.
fn quoted(input: &mut Input, quote: char, out: &mut String, escape: fn(&mut Input, &mut String)) -> Option<()> {
    loop {
        match input.next()? {
            c if c == quote => return Some(()),
            '\\' => escape(input, out),
            c => out.push(c),
        }
    }
}

fn quote_or_backslash(input: &mut Input, out: &mut String) {
    out.push(input.next_if(|next| matches!(next, '"' | '\\' | '$' | '`')).unwrap_or('\\'));
}

/// Inside `$'…'`. Firefox writes `!` as `\041`, and both browsers write other characters as `\x0a` or `\u4e2d`.
fn c_escape(input: &mut Input, out: &mut String) {
    let mut code = |start: u32, radix: u32, digits: usize, input: &mut Input| {
        let digits = std::iter::from_fn(|| input.next_if(|c| c.is_digit(radix))?.to_digit(radix)).take(digits);
        out.push(char::from_u32(digits.fold(start, |code, digit| code * radix + digit)).unwrap_or('\u{fffd}'));
    };
    match input.next() {
        Some('x') => code(0, 16, 2, input),
        Some('u') => code(0, 16, 4, input),
        Some(first @ '0'..='7') => code(u32::from(first) - u32::from('0'), 8, 2, input),
        Some('n') => out.push('\n'),
        Some('r') => out.push('\r'),
        Some('t') => out.push('\t'),
        other => out.extend(other),
    }
}

/// cmd's own pass: outside plain quotes, `^` takes the next character as it is, and joins lines.
fn without_carets(text: &str) -> String {
    let mut input = text.chars().peekable();
    let mut out = String::new();
    let mut is_quoted = false;
    while let Some(c) = input.next() {
        is_quoted ^= c == '"';
        if c != '^' || is_quoted {
            out.push(c);
        } else {
            input.next_if_eq(&'\n');
            out.extend(input.next());
        }
    }
    out
}

/// The program's own pass, in which both `\"` and `""` are a quote inside quotes.
fn cmd_words(text: &str) -> Option<Vec<String>> {
    let mut input = text.chars().peekable();
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    while let Some(c) = input.next() {
        if c.is_whitespace() {
            words.extend(word.take());
        } else if c == '"' {
            quoted(&mut input, '"', word.get_or_insert_default(), quote_or_backslash)?;
            if input.peek() == Some(&'"') {
                word.get_or_insert_default().push('"');
            }
        } else {
            word.get_or_insert_default().push(c);
        }
    }
    words.extend(word);
    Some(words)
}
