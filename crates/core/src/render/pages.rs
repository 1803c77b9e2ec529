//! Cuts long text into pages.

/// Its length as the inside of a JSON string.
pub fn weight(text: &str) -> usize {
    text.bytes().map(byte_weight).sum()
}

fn byte_weight(byte: u8) -> usize {
    1 + usize::from(matches!(byte, b'"' | b'\\' | b'\n' | b'\t'))
}

/// Pages of at most `bytes` as a JSON string: cut between declarations if that is possible, else between lines.
pub fn of_code(mut code: &str, bytes: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    loop {
        let mut weight = 2;
        let overflow = code.bytes().position(|byte| {
            weight += byte_weight(byte);
            weight > bytes
        });
        let Some(end) = overflow.and_then(|end| (1..=end).rev().find(|&end| code.is_char_boundary(end))) else { break };
        let after = |gap: &str| code[..end].rfind(gap).map(|at| at + gap.len()).filter(|&at| at > end / 2);
        let (page, rest) = code.split_at(after("\n}\n").or_else(|| after("\n")).unwrap_or(end));
        pages.push(page);
        code = rest;
    }
    pages.push(code);
    pages
}
