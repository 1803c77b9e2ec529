//! Bounds memory: only a few calls at a time may hold a large body from one origin.
//! The queue is per origin, so that a hung server holds up no other.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Smaller bodies need no turn.
pub const LARGE_BODY_BYTES: usize = 128 << 10;
const TURNS_PER_ORIGIN: usize = 2;

#[derive(Clone, Default)]
pub struct Turns(Arc<Mutex<HashMap<String, Arc<Semaphore>>>>);

struct Turn {
    turns: Turns,
    permit: Option<OwnedSemaphorePermit>,
}

/// Where a call keeps its turn. There is one for all its requests, so that they never wait for each other.
#[derive(Clone, Default)]
pub struct TurnHolder(Arc<tokio::sync::Mutex<Option<Turn>>>);

impl TurnHolder {
    pub(super) async fn take(&self, turns: &Turns, origin: impl FnOnce() -> String) {
        let mut held = self.0.lock().await;
        if held.is_none() {
            *held = Some(turns.take(origin()).await);
        }
    }

    pub fn give_up(&self) {
        // Whoever has the lock is waiting for a turn, so there is none to give up.
        if let Ok(mut held) = self.0.try_lock() {
            *held = None;
        }
    }
}

impl Turns {
    async fn take(&self, origin: String) -> Turn {
        let mut turn = Turn { turns: self.clone(), permit: None };
        let queue = self.queues().entry(origin).or_insert_with(|| Arc::new(Semaphore::new(TURNS_PER_ORIGIN))).clone();
        turn.permit = queue.acquire_owned().await.ok();
        turn
    }

    fn queues(&self) -> std::sync::MutexGuard<'_, HashMap<String, Arc<Semaphore>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn {
    /// Forgets idle queues: not even an origin outlives its calls.
    fn drop(&mut self) {
        self.permit = None;
        self.turns.queues().retain(|_, queue| Arc::strong_count(queue) > 1);
    }
}
