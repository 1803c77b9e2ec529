//! Cuts long text into pages.

/// Its length as the inside of a JSON string.
pub fn weight(text: &str) -> usize {
    weight_of_bytes(text.as_bytes())
}

fn weight_of_bytes(bytes: &[u8]) -> usize {
    let escaped = memchr::memchr3_iter(b'"', b'\\', b'\n', bytes).count() + memchr::memchr_iter(b'\t', bytes).count();
    bytes.len() + escaped
}

/// Pages of at most `bytes` as a JSON string: cut between declarations if that is possible, else between lines.
pub fn of_code(mut code: &str, bytes: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    while let Some(end) = end_of_page(code, bytes) {
        let after = |gap: &str| code[..end].rfind(gap).map(|at| at + gap.len()).filter(|&at| at > end / 2);
        let (page, rest) = code.split_at(after("\n}\n").or_else(|| after("\n")).unwrap_or(end));
        pages.push(page);
        code = rest;
    }
    pages.push(code);
    pages
}

/// The most of the code that fits, unless all of it does.
fn end_of_page(code: &str, bytes: usize) -> Option<usize> {
    const QUOTES: usize = 2;
    let mut end = 0;
    let mut room = bytes.saturating_sub(QUOTES);
    // No byte weighs more than two, so half of the room can always be taken at once.
    while end < code.len() {
        let step = (room / 2).clamp(1, code.len() - end);
        let Some(left) = room.checked_sub(weight_of_bytes(&code.as_bytes()[end..end + step])) else {
            return (1..=end).rev().find(|&end| code.is_char_boundary(end));
        };
        room = left;
        end += step;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::of_code;

    #[test]
    fn pages_fit_as_json_and_lose_nothing() {
        let code = "type A = {\n\tb: \"\\订单\"\n}\n".repeat(50) + &"单".repeat(100);
        for bytes in 8..200 {
            let pages = of_code(&code, bytes);
            assert_eq!(pages.concat(), code);
            assert!(pages.iter().all(|page| serde_json::to_string(page).unwrap().len() <= bytes), "{bytes}");
        }
        assert_eq!(of_code("\"\"\"", 8).len(), 1);
        assert_eq!(of_code("\"\"\"", 7).len(), 2);
    }
}
