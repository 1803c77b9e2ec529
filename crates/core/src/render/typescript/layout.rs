//! How types are laid out. Tabs, and no semicolons or `export` on each line, since every byte is paid for.

use super::names::property_key;
use super::notes::Notes;

pub fn indent(level: usize) -> String {
    "\t".repeat(level)
}

/// A type as an operand of `[]` or `&`.
pub fn grouped(code: &str) -> String {
    // A type's top level is on its first line, and on the lines that are indented no more than its last.
    let level = code.rsplit('\n').next().map_or(0, |last| last.len() - last.trim_start().len());
    let is_top = |(index, line): &(usize, &str)| *index == 0 || line.as_bytes().get(level) != Some(&b'\t');
    let has_operator =
        code.split('\n').enumerate().filter(is_top).any(|(_, line)| line.contains(" | ") || line.contains(" & "));
    if has_operator { format!("({code})") } else { code.into() }
}

pub fn member(name: &str, level: usize, required: bool, code: &str, notes: &Notes, out: &mut String) {
    line(&[&property_key(name), if required { ": " } else { "?: " }], level, code, notes, out);
}

pub fn declare(identifier: &str, code: &str, notes: &Notes, out: &mut String) {
    line(&["type ", identifier, " = "], 0, code, notes, out);
}

/// Notes go beside a type of one line, and above a longer one.
fn line(head: &[&str], level: usize, code: &str, notes: &Notes, out: &mut String) {
    let (indent, is_block) = (indent(level), code.contains('\n'));
    let (above, beside) =
        if is_block { (notes.line(&indent), String::new()) } else { (String::new(), notes.trailing()) };
    out.extend([&above, &indent].map(String::as_str).iter().chain(head).chain(&[code, &beside, "\n"]).copied());
}
