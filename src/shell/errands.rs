//! The one thing that the page is waiting for, and what happens when that fails.

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::{ScenarioError, View};

use super::{Activity, Cue, Draft, Shell};
use crate::browser::restart::LOST;

#[derive(Default)]
pub struct Errands {
    /// The newest errand's number.
    pub latest: u32,
    /// The errand whose end leaves the page idle.
    pub awaited: Option<u32>,
    /// Where to put the cursor once the next result is in.
    pub cue: Option<Cue>,
    /// Whatever is reading files for the next job.
    running: Option<AbortHandle>,
}

impl Shell {
    /// Shows a draft from a given view, at once if its results are on screen.
    pub fn open_view(self, draft: Draft, view: View, plays: bool) {
        let (cue, is_settled) = (Cue { view, plays }, self.activity.get() != Activity::Stopped);
        if is_settled && self.draft.get() == draft && self.bench().shown().as_ref() == Some(&draft)
        {
            return self.bench().follow(cue);
        }
        self.errands.write_value().cue = Some(cue);
        self.propose(draft);
    }

    /// Starts reading files, and abandons any earlier reading and the job it was for.
    pub fn begin_errand(self, activity: Activity, errand: impl Future<Output = ()> + 'static) {
        let (errand, handle) = abortable(errand);
        self.replace_errand(Some(handle));
        self.activity.set(activity);
        spawn_local(async { _ = errand.await });
    }

    fn replace_errand(self, next: Option<AbortHandle>) {
        let earlier = self.errands.try_update_value(|errands| {
            errands.latest += 1;
            errands.awaited = Some(errands.latest);
            std::mem::replace(&mut errands.running, next)
        });
        earlier.flatten().inspect(|errand| errand.abort());
    }

    pub fn latest_errand(self) -> u32 {
        self.errands.read_value().latest
    }

    /// The cue for an errand's results, if it is still the one that is wanted.
    pub fn take_cue(self, errand: u32) -> Option<Cue> {
        let is_wanted = self.latest_errand() == errand && self.problem.read_untracked().is_none();
        self.errands.write_value().cue.take_if(|_| is_wanted)
    }

    pub fn stop(self) {
        self.replace_errand(None);
        self.activity.set(Activity::Stopped);
        untrack(|| self.bench().stop());
    }

    /// Abandons files that are being opened. The scenario is as it was.
    pub fn cancel_reading(self) {
        if self.bench().shown() != Some(self.draft.get()) {
            return self.stop();
        }
        self.replace_errand(None);
        self.carry_on();
    }

    /// The scenario is as it was. If the failed errand had cut its run short, it runs again.
    pub fn give_up(self, cause: String) {
        self.notice.set(Some(cause));
        untrack(|| {
            let (bench, draft) = (self.bench(), self.draft.get());
            let is_owed = self.problem.read().is_none() && bench.shown().as_ref() != Some(&draft);
            if is_owed { bench.submit(draft) } else { self.carry_on() }
        });
    }

    pub fn reject(self, error: ScenarioError) {
        self.problem.set(Some(error));
        self.carry_on();
    }

    /// Goes back to the last good job after a failure. With none, the opening scenario keeps the
    /// page from being empty.
    pub fn carry_on(self) {
        untrack(|| match (self.bench().shown(), self.bench().unfinished()) {
            (None, _) => self.bench().submit(Draft::opening(self.lab.get())),
            (Some(_), None) => self.activity.set(Activity::Idle),
            (Some(_), errand) => {
                self.activity.set(Activity::Running);
                self.errands.write_value().awaited = errand;
            }
        })
    }

    /// For a job that its restarted worker did not survive either.
    pub fn lose_worker(self) {
        self.activity.set(Activity::Stopped);
        self.notice.set(Some(LOST.to_owned()));
    }
}
