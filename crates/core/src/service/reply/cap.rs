//! The most bytes that a reply may take over MCP.

use crate::error::{Error, Result};
use crate::settings;
use serde::Serialize;

/// Where clients begin to cut a reply.
pub const DEFAULT: usize = 40_000;
const LEAST: usize = 2000;
/// Kept free beside a page of text, for the envelope.
const ENVELOPE_BYTES: usize = 2500;

pub fn from_environment() -> Result<usize> {
    let cap = settings::number(settings::MAX_REPLY_BYTES, LEAST).map_err(Error::argument)?;
    Ok(cap.unwrap_or(DEFAULT))
}

/// For a page of an outline, which has the reply to itself.
pub fn text_page_bytes(cap: usize) -> usize {
    cap.saturating_sub(ENVELOPE_BYTES).max(cap / 4)
}

/// For a page of TypeScript, which may have the first level of the JSON form beside it.
pub fn code_page_bytes(cap: usize) -> usize {
    text_page_bytes(cap).min(cap / 4 * 3)
}

/// Half of `length`, then half of that, down to 0.
pub fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |length| (*length > 0).then_some(length / 2)).skip(1)
}

/// The length of its JSON, if that is at most `limit`. It stops counting there.
pub fn measure(value: &impl Serialize, limit: usize) -> Option<usize> {
    struct Countdown(usize);
    impl std::io::Write for Countdown {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(std::io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut room = Countdown(limit);
    serde_json::to_writer(&mut room, value).ok()?;
    Some(limit - room.0)
}

pub fn is_within(value: &impl Serialize, cap: usize) -> bool {
    measure(value, cap).is_some()
}
