//! Writes to the terminal. A reader that has gone away, as `head` does, is no error.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};
use std::io::{IsTerminal, Write};
use swagger_docs_core::error::Error;
use swagger_docs_core::text::inert_json;

const COMMENT: Style = AnsiColor::BrightBlack.on_default();
const DECLARATION: Style = AnsiColor::Cyan.on_default();
const HEADING: Style = Style::new().bold();

pub fn print(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}

/// For what is not the command's result, so that stdout can be piped.
pub fn remark(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

pub fn print_json(value: &(impl serde::Serialize + ?Sized)) {
    print(&(inert_json(serde_json::to_string_pretty(value).unwrap_or_default()) + "\n"));
}

pub fn failure(error: &Error, as_json: bool) {
    if as_json {
        let report: Value = json!({"status": "error", "error": error});
        remark(&inert_json(format!("{report:#}")));
    } else {
        remark(&error.to_string());
    }
}

/// Colours the word that opens a line of a report.
pub fn print_report(text: &str) {
    if !std::io::stdout().is_terminal() {
        return print(text);
    }
    let paint = |line: &str| {
        let (word, rest) = line.split_at(line.find(':').unwrap_or(0));
        let style = match word {
            "breaking" | "invalid" | "not_found" | "wrong_method" => AnsiColor::Red.on_default().bold(),
            "risky" | "unchecked" | "Warning" => AnsiColor::Yellow.on_default(),
            "safe" | "ok" => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{word}{style:#}{rest}\n")
    };
    let _ = anstream::stdout().write_all(text.lines().map(paint).collect::<String>().as_bytes());
}

pub fn print_typescript(code: &str) {
    if !std::io::stdout().is_terminal() {
        return print(code);
    }
    let paint = |(number, line): (usize, &str)| {
        let line = line.replace('\t', "  ");
        let start = if line.starts_with("//") { Some(0) } else { line.find(" //") };
        let (code, comment) = line.split_at(start.unwrap_or(line.len()));
        let (declaration, rest) = code.split_at(code.find('=').filter(|_| code.starts_with("type ")).unwrap_or(0));
        let style = if number == 0 { HEADING } else { COMMENT };
        format!("{DECLARATION}{declaration}{DECLARATION:#}{rest}{style}{comment}{style:#}\n")
    };
    // anstream honours NO_COLOR, and speaks to older Windows consoles.
    let _ = anstream::stdout().write_all(code.lines().enumerate().map(paint).collect::<String>().as_bytes());
}
