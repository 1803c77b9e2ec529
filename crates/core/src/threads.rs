//! Two halves of one call's work, on two cores.

/// Runs `aside` on a thread of its own if that is worth it and one can be had, and `here` meanwhile.
pub fn side_by_side<A: Send, H>(is_worth_it: bool, aside: impl Fn() -> A + Sync, here: impl FnOnce() -> H) -> (A, H) {
    std::thread::scope(|scope| {
        let thread = if is_worth_it { std::thread::Builder::new().spawn_scoped(scope, &aside).ok() } else { None };
        let own = here();
        match thread.map(|thread| thread.join()) {
            Some(Ok(theirs)) => (theirs, own),
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            None => (aside(), own),
        }
    })
}
