//! Measures replies against the cap, and cuts down one that no tool's own fitting could.

use crate::error::{Error, Result};
use crate::settings;
use crate::text::clip;
use serde::Serialize;
use serde_json::Value;

/// Where clients begin to cut a reply.
pub const DEFAULT_CAP: usize = 40_000;
const LEAST_CAP: usize = 2000;
/// Kept free beside a page of TypeScript, for the envelope.
const ENVELOPE_BYTES: usize = 2500;

pub fn cap_from_environment() -> Result<usize> {
    let Some(text) = settings::read(settings::MAX_REPLY_BYTES) else { return Ok(DEFAULT_CAP) };
    let cap = text.parse().ok().filter(|cap| *cap >= LEAST_CAP);
    cap.ok_or_else(|| {
        Error::argument(format!("{} must be a whole number, at least {LEAST_CAP}.", settings::MAX_REPLY_BYTES))
    })
}

pub fn typescript_page_bytes(cap: Option<usize>) -> usize {
    cap.map_or(usize::MAX, |cap| (cap / 4 * 3).min(cap.saturating_sub(ENVELOPE_BYTES)).max(cap / 4))
}

/// The length of its JSON, if that is at most `limit`. It stops counting there.
pub fn measure(value: &impl Serialize, limit: usize) -> Option<usize> {
    struct Room(usize);
    impl std::io::Write for Room {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(std::io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut room = Room(limit);
    serde_json::to_writer(&mut room, value).ok().map(|()| limit - room.0)
}

pub fn is_within(value: &impl Serialize, cap: usize) -> bool {
    measure(value, cap).is_some()
}

/// The last resort, for a thousand parameters or groups: texts lose their ends, then lists do, until the reply fits.
pub fn force_within(envelope: &mut Value, cap: usize) {
    let warning = "Long texts and lists in this reply were cut at the size cap.";
    let lists = (0..10).rev().map(|power| (100, (1 << power) - 1));
    for (characters, items) in [(1000, usize::MAX), (200, usize::MAX)].into_iter().chain(lists) {
        if is_within(envelope, cap) {
            return;
        }
        let is_dire = items < 4;
        let parts =
            envelope.as_object_mut().into_iter().flatten().filter(|(key, _)| is_dire || !key.starts_with("source"));
        parts.for_each(|(_, part)| shorten(part, characters, items));
        if let Some(warnings) =
            envelope["warnings"].as_array_mut().filter(|all| all.first().is_none_or(|first| first != warning))
        {
            warnings.insert(0, warning.into());
        }
        envelope["completeness"] = "partial".into();
    }
}

fn shorten(value: &mut Value, characters: usize, items: usize) {
    match value {
        Value::String(text) => *text = clip(text, characters).into(),
        Value::Array(list) => {
            list.truncate(items);
            list.iter_mut().for_each(|item| shorten(item, characters, items));
        }
        Value::Object(members) => {
            let inner = members.iter_mut().filter(|(key, _)| *key != "typescript");
            inner.for_each(|(_, member)| shorten(member, characters, items));
        }
        _ => {}
    }
}

/// The text within the cap, with a visible end if it was longer.
pub fn clip_bytes(mut text: String, cap: usize) -> String {
    const END: &str = "\n// Cut at the size cap.\n";
    if text.len() > cap {
        text.truncate((0..=cap - END.len()).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0));
        text.push_str(END);
    }
    text
}
