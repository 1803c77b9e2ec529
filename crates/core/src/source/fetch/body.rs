//! Reads a body within the limits of size and time, waiting for a download slot for a large one.

use super::policy::{MAX_DOCUMENT_BYTES, origin};
use super::queues::LARGE_BODY_BYTES;
use super::{Visit, transport};
use crate::error::{Code, Error, Result, Stage};
use crate::model::redact::redact;
use bytes::Bytes;
use std::io::Read;
use std::time::Duration;
use tokio::time::{Instant, timeout_at};
use url::Url;

/// Past this, a body of unknown length gets all the room that it may need at once.
const DOUBLING_LIMIT_BYTES: usize = 3 << 20;
/// A body that takes longer than this for `LARGE_BODY_BYTES` gives up its slot. Such a slow body cannot grow large.
const STALL_LIMIT: Duration = Duration::from_millis(400);

impl Visit {
    pub(super) async fn read_body(
        &self,
        mut response: reqwest::Response,
        url: &Url,
        mut deadline: Instant,
        stage: Stage,
    ) -> Result<Bytes> {
        let declared = response.content_length().map_or(0, |length| usize::try_from(length).unwrap_or(usize::MAX));
        let mut body = Vec::new();
        // Each time that the body reaches this length, it has shown that it is large and moving.
        let mut milestone = if declared > LARGE_BODY_BYTES { 0 } else { LARGE_BODY_BYTES };
        let mut stalled_at = deadline;
        loop {
            let expected = declared.max(body.len());
            if expected > self.client.policy.max_bytes {
                return Err(self.too_large(url, stage));
            }
            if body.len() >= milestone {
                let queued = Instant::now();
                self.slot.take(&self.client.queues, || origin(url)).await;
                deadline += queued.elapsed();
                milestone = body.len() + LARGE_BODY_BYTES;
                stalled_at = Instant::now() + STALL_LIMIT;
            }
            // Doubling leaves a copy behind at each step. Room that is never written costs nothing.
            let is_open_ended = declared == 0 && body.len() > DOUBLING_LIMIT_BYTES;
            body.reserve_exact(if is_open_ended { MAX_DOCUMENT_BYTES.max(expected) } else { expected } - body.len());
            match timeout_at(deadline.min(stalled_at), response.chunk()).await {
                Ok(Ok(Some(chunk))) => body.extend_from_slice(&chunk),
                Ok(Ok(None)) => return Ok(body.into()),
                Ok(Err(error)) => {
                    let cause = transport::root_cause(&error);
                    let message = format!(
                        "The reply from {} was cut short or damaged: {cause}. Try again.",
                        redact(url.as_str())
                    );
                    return Err(Error::new(Code::HttpError, stage, message));
                }
                Err(_) if stalled_at >= deadline => return Err(self.timed_out(url, stage)),
                Err(_) => {
                    self.slot.give_up();
                    stalled_at = deadline;
                }
            }
        }
    }

    pub(super) fn read_file(&self, stage: Stage) -> Result<Bytes> {
        let path = self.entry.to_file_path().unwrap_or_default();
        let limit = self.client.policy.max_bytes;
        let mut body = Vec::new();
        let read = std::fs::metadata(&path).and_then(|file| {
            body.reserve(limit.min(usize::try_from(file.len()).unwrap_or(limit)) + 1);
            std::fs::File::open(&path)?.take(limit as u64 + 1).read_to_end(&mut body)
        });
        match read {
            Err(error) => {
                Err(Error::new(Code::InvalidUrl, stage, format!("{} cannot be read: {error}.", path.display())))
            }
            Ok(length) if length > limit => Err(self.too_large(&self.entry, stage)),
            Ok(_) => Ok(body.into()),
        }
    }
}
