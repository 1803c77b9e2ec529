//! Bounds memory: only a few calls at a time may hold a large body from one origin.
//! The queue is per origin, so that a hung server holds up no other.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Smaller bodies need no download slot.
pub const LARGE_BODY_BYTES: usize = 128 << 10;
const DOWNLOADS_PER_ORIGIN: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct DownloadQueues(Arc<Mutex<HashMap<String, Arc<Semaphore>>>>);

#[derive(Debug)]
struct Permit {
    queues: DownloadQueues,
    permit: Option<OwnedSemaphorePermit>,
}

/// Where a call keeps its download slot. There is one for all its requests, so that they never wait for each other.
#[derive(Clone, Debug, Default)]
pub struct DownloadSlot(Arc<tokio::sync::Mutex<Option<Permit>>>);

impl DownloadSlot {
    pub(super) async fn take(&self, queues: &DownloadQueues, origin: impl FnOnce() -> String) {
        let mut held = self.0.lock().await;
        if held.is_none() {
            *held = Some(queues.take(origin()).await);
        }
    }

    pub fn give_up(&self) {
        // Whoever has the lock is waiting for a slot, so there is none to give up.
        if let Ok(mut held) = self.0.try_lock() {
            *held = None;
        }
    }
}

impl DownloadQueues {
    async fn take(&self, origin: String) -> Permit {
        let mut slot = Permit { queues: self.clone(), permit: None };
        let queue =
            self.queues().entry(origin).or_insert_with(|| Arc::new(Semaphore::new(DOWNLOADS_PER_ORIGIN))).clone();
        slot.permit = queue.acquire_owned().await.ok();
        slot
    }

    fn queues(&self) -> std::sync::MutexGuard<'_, HashMap<String, Arc<Semaphore>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    /// Forgets idle queues: not even an origin outlives its calls.
    fn drop(&mut self) {
        self.permit = None;
        self.queues.queues().retain(|_, queue| Arc::strong_count(queue) > 1);
    }
}
