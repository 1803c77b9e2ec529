//! JSON5 to JSON: Springfox writes examples with bare keys and single quotes, and pages embed object literals.

use crate::emit::{close, push_number_or_string, push_string};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

/// Token by token, since a tree would take fifty times the text's size. Whether they are in order is for the JSON
/// parser to say.
pub fn to_json(text: &str) -> Option<String> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut next = || loop {
        match scanner.scan() {
            Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
            other => return other.ok(),
        }
    };
    let mut json = String::with_capacity(text.len());
    let mut upcoming = next()?;
    while let Some(token) = upcoming {
        upcoming = next()?;
        let is_key = upcoming == Some(Token::Colon);
        match token {
            Token::String(text) => push_string(&text, &mut json),
            Token::Word(word) | Token::Number(word) if is_key => push_string(word, &mut json),
            Token::Boolean(_) | Token::Null if is_key => push_string(token.as_str(), &mut json),
            Token::Word(_) => return None,
            // Two numbers must not run together.
            Token::Number(_) if matches!(upcoming, Some(Token::Number(_))) => return None,
            Token::Number(number) => push_number_or_string(number, &mut json),
            Token::CloseBrace => close('}', &mut json),
            Token::CloseBracket => close(']', &mut json),
            other => json.push_str(other.as_str()),
        }
    }
    Some(json)
}

/// How many collections are open at the end of a text.
pub fn depth_at_end(text: &str) -> usize {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    std::iter::from_fn(|| scanner.scan().ok()?).fold(0, |depth: usize, token| match token {
        Token::OpenBrace | Token::OpenBracket => depth + 1,
        Token::CloseBrace | Token::CloseBracket => depth.saturating_sub(1),
        _ => depth,
    })
}
