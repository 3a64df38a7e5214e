//! The lab as the shell sees it.

use leptos::prelude::*;
use quietmote_lab::View;

use super::lab::Lab;
use super::player::{Mode, Player};
use super::wire::{Reply, Request};
use crate::browser::port::Port;
use crate::shell::{Bench, Cue, Draft, Rows, Supplies};

impl Bench for Lab {
    fn warm_up(&self) {
        self.send(&Request::Stop, &[]);
    }

    fn submit(&self, draft: Draft) {
        self.start_job(draft);
    }

    fn stop(&self) {
        self.leave();
        if self.watched().report().is_none() {
            self.player.mode.set(Mode::Paused);
        }
    }

    fn leave(&self) {
        self.send(&Request::Stop, &[]);
        self.abandon_progress();
    }

    fn shown(&self) -> Option<Draft> {
        self.shown.get().map(|shown| shown.draft.clone())
    }

    fn unfinished(&self) -> Option<u32> {
        self.shown.get().map(|shown| shown.job).filter(|_| !self.progress.read().is_empty())
    }

    fn view(&self) -> View {
        self.shown.with(|shown| self.player.view(shown.as_ref().map(|shown| &shown.setup)))
    }

    fn track_view(&self) {
        let Player { method, node, mode, span, lenses, resting_cursor, .. } = self.player;
        let parts: [&dyn Track; 7] =
            [&self.shown, &method, &node, &mode, &span, &lenses, &resting_cursor];
        parts.iter().for_each(|part| part.track());
    }

    fn fresh_view(&self) -> View {
        let paused = self.player.mode.get() != Mode::Playing;
        View { paused, lenses: self.player.lenses.get(), ..View::default() }
    }

    fn follow(&self, cue: Cue) {
        self.touch.grip.set(None);
        self.shown.get().inspect(|shown| self.player.fit(&shown.setup, Some(cue)));
    }

    fn hold_still(&self) {
        self.player.hold_still();
    }

    /// A presenter steps through the rounds of each violation, and anyone else from one to the next.
    fn step(&self, forwards: bool) {
        match self.class.is_presenting() {
            true => self.step_through_violations(forwards),
            false => self.go_to_violation(forwards),
        }
    }

    /// They count k from 1.
    fn most_points(&self) -> usize {
        self.shown.get().map_or(usize::MAX, |shown| shown.setup.nodes.len())
    }

    fn open_sweeper(&self, _: quietmote_lab::Lab, take: Box<dyn Fn(Rows)>) -> Port {
        Port::open("topk-worker", move |message| match message {
            Some((Reply::Point(rows), _)) => take(Some(rows)),
            _ => take(None),
        })
    }

    fn send_point(&self, sweeper: &Port, supplies: Supplies) {
        let (job, blobs) = self.job_of(supplies);
        sweeper.send(&Request::Point(Box::new(job)), &blobs);
    }
}
