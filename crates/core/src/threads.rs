//! One call's work on several cores, and on stacks that are deep enough for the JavaScript parser.

use crate::error::{Error, Result};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{Builder, available_parallelism, scope};

/// The parser recurses without a limit, at most once for each byte. Stack that is never used costs nothing.
const STACK_BYTES_PER_BYTE: usize = 4096;
const MAX_WORKERS: usize = 8;

/// Runs `aside` on a thread of its own if that is worth it and one can be had, and `here` meanwhile.
pub fn side_by_side<A: Send, H>(is_worth_it: bool, aside: impl Fn() -> A + Sync, here: impl FnOnce() -> H) -> (A, H) {
    scope(|scope| {
        let thread = if is_worth_it { Builder::new().spawn_scoped(scope, &aside).ok() } else { None };
        let own = here();
        match thread.map(|thread| thread.join()) {
            Some(Ok(theirs)) => (theirs, own),
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            None => (aside(), own),
        }
    })
}

/// Runs work that parses this much JavaScript. `None` if no such stack can be had.
pub fn on_stack_for<T: Send>(code_bytes: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    scope(|scope| with_stack_for(code_bytes).spawn_scoped(scope, work).ok()?.join().ok())
}

/// The results for all the items, in their order. Each may parse up to `code_bytes`.
pub fn each_on_deep_stacks<I: Sync, T: Send>(
    items: &[I],
    code_bytes: usize,
    work: impl Fn(&I) -> T + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < items.len());
    let worker = || std::iter::from_fn(take).map(|index| (index, work(&items[index]))).collect::<Vec<_>>();
    let count = available_parallelism().map_or(1, usize::from).min(MAX_WORKERS);
    let mut done: Vec<_> = scope(|scope| {
        let workers: Vec<_> =
            (0..count).filter_map(|_| with_stack_for(code_bytes).spawn_scoped(scope, worker).ok()).collect();
        workers.into_iter().filter_map(|worker| worker.join().ok()).flatten().collect()
    });
    done.sort_unstable_by_key(|(index, _)| *index);
    if done.len() == items.len() {
        Ok(done.into_iter().map(|(_, result)| result).collect())
    } else {
        Err(Error::internal())
    }
}

fn with_stack_for(code_bytes: usize) -> Builder {
    Builder::new().stack_size((1 << 20) + code_bytes * STACK_BYTES_PER_BYTE)
}
