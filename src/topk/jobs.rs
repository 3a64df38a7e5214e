//! Sending drafts to the worker and taking in what comes back.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use futures::channel::oneshot;
use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::Setup;
use web_sys::Blob;

use super::lab::{Lab, Shown};
use super::wire::{Answer, Clip, Job, Progress, Reply, Request, Take};
use crate::browser::blob;
use crate::browser::port::Port;
use crate::browser::restart::Restart;
use crate::shell::{Activity, Draft, Supplies};

#[derive(Default)]
pub struct Jobs {
    port: Option<Port>,
    /// The job on screen, and those that the worker has yet to accept or reject.
    submitted: Vec<(u32, Draft, Supplies)>,
    /// The newest of them all.
    last: Option<Draft>,
    /// The newest job's.
    restart: Restart,
    /// Who waits for each of the worker's answers.
    pub askers: VecDeque<oneshot::Sender<Answer>>,
}

impl Lab {
    /// A method that was still running has only the figures from before the last edit.
    pub fn abandon_progress(self) {
        let unfinished = std::mem::take(&mut *self.progress.write());
        self.reports.write().retain(|method, _| !unfinished.contains_key(method));
    }

    pub fn job_of(
        self,
        Supplies { scenario, traces, sites, log, .. }: Supplies,
    ) -> (Job, Vec<Blob>) {
        let ((trace, blob), watched) = (traces.unzip(), self.player.method.get_untracked());
        let job = Job { number: 0, scenario, trace, sites, watched, replaces: Vec::new() };
        (job, blob.into_iter().chain(log).collect())
    }

    pub fn start_job(self, draft: Draft) {
        let last = self.jobs.write_value().last.replace(draft.clone());
        if last.is_none_or(|last| !draft.differs_only_in_edits(&last)) {
            self.touch.undone.set(Vec::new());
        }
        if self.errands.read_value().cue.is_some() {
            self.touch.grip.set(None);
        }
        self.begin_errand(Activity::Running, async move {
            let supplies = match self.supplies(self.inputs, &draft).await {
                Ok(supplies) => supplies,
                Err(error) => return self.reject(error),
            };
            self.activity.set(Activity::Running);
            let (number, is_cued) = (self.latest_errand(), self.errands.read_value().cue.is_some());
            let retouched = self
                .shown
                .get_untracked()
                .filter(|shown| !is_cued && draft.differs_only_in_edits(&shown.draft));
            let replaces = retouched
                .map(|shown| untrack(|| self.frames_on_screen(&shown.setup, number)))
                .unwrap_or_default();
            self.jobs.update_value(|jobs| {
                jobs.submitted.push((number, draft, supplies.clone()));
                jobs.restart = Restart::default();
            });
            self.send_job(number, supplies, replaces);
        });
    }

    fn send_job(self, number: u32, supplies: Supplies, replaces: Vec<(Take, Range<usize>)>) {
        let (job, blobs) = self.job_of(supplies);
        self.send(&Request::Start(Box::new(Job { number, replaces, ..job })), &blobs);
    }

    pub fn send(self, request: &Request, blobs: &[Blob]) {
        self.jobs.update_value(|jobs| {
            let open = || Port::open("topk-worker", move |message| self.receive(message));
            jobs.port.get_or_insert_with(open).send(request, blobs);
        });
    }

    fn receive(self, message: Option<(Reply, Vec<Blob>)>) {
        match message {
            Some((Reply::Rejected { job, error }, _)) => {
                self.jobs.write_value().submitted.retain(|(number, ..)| *number != job);
                (self.latest_errand() == job).then(|| self.reject(error));
            }
            Some((Reply::Point(_), _)) => {}
            Some((Reply::Progress(progress), _)) => self.take_progress(*progress),
            Some((Reply::Frames(clips), _)) => self.film.take_in(clips),
            Some((Reply::Answer(answer), _)) => {
                let asker = self.jobs.write_value().askers.pop_front();
                if let Some(asker) = asker {
                    _ = asker.send(*answer);
                }
            }
            Some((Reply::Events(method), blobs)) => {
                blob::download(&blobs[0], &format!("{}-events.jsonl", method.id()))
            }
            // A port cannot be dropped from within its own listener.
            None => spawn_local(async move { untrack(|| self.replace_worker()) }),
        }
    }

    /// The new worker gets the job on screen, which stays if the newest is rejected, and the newest.
    fn replace_worker(self) {
        self.film.halt();
        let mut jobs = self.jobs.write_value();
        (jobs.port, jobs.askers) = (None, VecDeque::new());
        let mut lost = std::mem::take(&mut jobs.submitted).into_iter();
        let lost: Vec<_> = lost.next().into_iter().chain(lost.last()).collect();
        // Coming back to the lab, or running again, starts a job anyway.
        if lost.is_empty() || !self.is_on_screen() || self.activity.get() == Activity::Stopped {
            return;
        }
        if !jobs.restart.claim(self.hint) {
            self.abandon_progress();
            return self.lose_worker();
        }
        jobs.submitted = lost.clone();
        drop(jobs);
        if self.activity.get() == Activity::Idle {
            self.errands.write_value().awaited = Some(lost[0].0);
            self.activity.set(Activity::Running);
        }
        for (number, _, supplies) in lost {
            self.send_job(number, supplies, Vec::new());
        }
    }

    fn take_progress(self, Progress { job, setup, frames, finished, running }: Progress) {
        if let Some(setup) = setup {
            self.show(job, setup, frames);
        }
        for report in finished {
            self.reports.write().insert(report.method, Arc::new(report));
        }
        if self.activity.get_untracked() == Activity::Stopped || !untrack(|| self.is_on_screen()) {
            return;
        }
        if running.is_empty() && self.errands.read_value().awaited == Some(job) {
            self.activity.set(Activity::Idle);
        }
        self.progress.set(running);
    }

    fn show(self, job: u32, setup: Setup, frames: Vec<Clip>) {
        let mut jobs = self.jobs.write_value();
        jobs.submitted.retain(|(number, ..)| *number >= job);
        let draft = jobs.submitted[0].1.clone();
        drop(jobs);
        self.player.fit(&setup, self.take_cue(job));
        // After an edit, the other methods' figures stay up, dimmed, until their new ones come.
        if frames.is_empty() || self.activity.get_untracked() == Activity::Stopped {
            self.reports.set(Default::default());
        }
        self.film.rewind(frames);
        self.shown.set(Some(Arc::new(Shown { job, draft, setup })));
    }
}
