//! What becomes of work whose worker dies: it gets one new worker, and no more.

use leptos::prelude::*;

/// Why work failed that its second worker did not survive either.
pub const LOST: &str = "the worker crashed twice: it could not be downloaded, ran out of memory or \
                        met a bug; your settings and files are kept";

/// One piece of work's claim to a new worker.
#[derive(Default)]
pub struct Restart {
    is_spent: bool,
}

impl Restart {
    /// Whether to try again. If so, `hint` tells the user.
    pub fn claim(&mut self, hint: RwSignal<Option<String>>) -> bool {
        let is_granted = !std::mem::replace(&mut self.is_spent, true);
        hint.set(is_granted.then(|| "A worker crashed and was restarted. Nothing is lost.".into()));
        is_granted
    }
}
