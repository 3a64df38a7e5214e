//! A study as the shell sees it.

use std::rc::Rc;

use leptos::prelude::*;
use quietmote_lab::{Lab, View};
use quietmote_mail::study::{Answer, Ask, Reply};

use super::clerk::{self, Job};
use super::desk::Desk;
use crate::browser::port::Port;
use crate::shell::{Activity, Bench, Cue, Draft, Rows, Supplies};
use crate::widgets::Move;

pub const KEYS: [(&str, &str); 6] = [
    ("Space", "Play or pause"),
    ("← →", "One step back or on"),
    ("P N", "Previous or next mark on the scrubber"),
    ("PgUp PgDn", "The same, or a lesson's steps"),
    ("Home End", "First or last step"),
    ("+ −", "Zoom the picture"),
];

impl Bench for Desk {
    fn warm_up(&self) {
        self.clerks.iter().for_each(|clerk| clerk.warm_up(self.lab.get_untracked()));
    }

    fn submit(&self, draft: Draft) {
        let desk = *self;
        self.begin_errand(Activity::Running, async move {
            match desk.supplies(desk.inputs, &draft).await {
                Ok(supplies) => {
                    desk.activity.set(Activity::Running);
                    let job = Job { number: desk.latest_errand(), draft, supplies };
                    desk.pending.set(Some(Rc::new(job)));
                }
                Err(error) => desk.reject(error),
            }
        });
    }

    fn stop(&self) {
        self.pending.set(None);
        let busy = self.clerks.iter().filter(|clerk| clerk.order.read().is_some());
        busy.for_each(|clerk| clerk.dismiss());
        self.hold_still();
    }

    fn leave(&self) {
        self.pending.set(None);
        self.shown.set(None);
        self.scores.set(Default::default());
        self.asks.set(Default::default());
        [self.picture, self.detail].iter().for_each(|drawn| drawn.set(None));
        self.clerks.iter().for_each(|clerk| clerk.dismiss());
        self.viewer.is_playing.set(false);
        self.viewer.method.set(String::new());
    }

    fn shown(&self) -> Option<Draft> {
        self.shown.get().map(|shown| shown.job.draft.clone())
    }

    fn unfinished(&self) -> Option<u32> {
        self.job_number().filter(|_| !self.is_finished())
    }

    fn view(&self) -> View {
        self.shown.get().map(|_| self.viewer.view(self.lab.get())).unwrap_or_default()
    }

    fn track_view(&self) {
        self.view();
    }

    fn fresh_view(&self) -> View {
        View { epoch: None, node: None, span: None, ..self.view() }
    }

    fn follow(&self, cue: Cue) {
        self.shown
            .get()
            .inspect(|shown| self.viewer.fit(&shown.outline, &self.methods(), Some(cue)));
    }

    fn hold_still(&self) {
        self.viewer.seek(self.viewer.cursor.get());
    }

    fn step(&self, forwards: bool) {
        match self.tick_beside(forwards) {
            Some(tick) => self.viewer.seek(tick as f64),
            None => self.viewer.act(if forwards { Move::Forward } else { Move::Back }),
        }
    }

    fn open_sweeper(&self, lab: Lab, take: Box<dyn Fn(Rows)>) -> Port {
        clerk::open(lab, move |reply| match reply {
            Some((Reply::Done(Ok(Answer::Rows(rows))), _)) => take(Some(Ok(rows))),
            Some((Reply::Done(Err(error)), _)) => take(Some(Err(error))),
            _ => take(None),
        })
    }

    fn send_point(&self, sweeper: &Port, supplies: Supplies) {
        clerk::send(sweeper, Some(&supplies), Ask::Rows);
    }
}

impl Desk {
    pub fn take_key(self, key: &str) -> Option<()> {
        let viewer = self.viewer;
        match key {
            " " => viewer.act(Move::Play),
            "arrowleft" => viewer.act(Move::Back),
            "arrowright" => viewer.act(Move::Forward),
            "home" => viewer.act(Move::First),
            "end" => viewer.act(Move::Last),
            "p" | "n" => self.step(key == "n"),
            "+" | "=" => viewer.zoom(0.8, viewer.cursor.get()),
            "-" => viewer.zoom(1.25, viewer.cursor.get()),
            _ => return None,
        }
        Some(())
    }
}
