//! The one cursor and selection behind every view, and how they move.

use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::{Cursor, hop_slots};
use quietmote_lab::{Frame, Scenario, Setup, View};
use quietmote_sim::topk::Method;

use super::lab::{Lab, Shown};
use crate::browser::preferences::Preferences;

const SENSING_SECONDS: f64 = 0.28;
const ROUND_SECONDS: f64 = 0.25;
const HOP_SECONDS: f64 = 0.16;
/// From this speed on, messages would only flicker, so each epoch is shown complete.
const BLUR_SPEED: f64 = 16.0;
/// A new trace opens this far in, so that the filter windows are not empty.
const LEAD_IN_EPOCHS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Paused,
    Playing,
    /// Plays to this stage of the current epoch, then pauses.
    Until(f64),
}

#[derive(Clone, Copy)]
pub struct Player {
    pub method: RwSignal<Method>,
    pub node: RwSignal<Option<usize>>,
    pub cursor: RwSignal<Cursor>,
    /// The cursor as the views draw it.
    pub moment: Memo<Cursor>,
    pub mode: RwSignal<Mode>,
    pub speed: RwSignal<f64>,
    /// The epochs across the filter windows.
    pub span: RwSignal<f64>,
    epochs: RwSignal<Range<usize>>,
    nodes: StoredValue<Vec<String>>,
}

impl Player {
    pub fn new() -> Self {
        let (cursor, mode, speed) = (
            RwSignal::new(Cursor::start_of(Scenario::OPENING_EPOCH)),
            RwSignal::new(Mode::Playing),
            RwSignal::new(1.0),
        );
        let reduced_motion = Preferences::current().reduced_motion;
        let moment = Memo::new(move |_| match (cursor.get(), mode.get()) {
            (cursor, Mode::Playing) if speed.get() >= BLUR_SPEED || reduced_motion.get() => {
                Cursor::end_of(cursor.epoch)
            }
            (cursor, Mode::Until(stage)) if reduced_motion.get() => Cursor { stage, ..cursor },
            (cursor, _) => cursor,
        });
        Self {
            method: RwSignal::new(Method::Fugpr),
            node: RwSignal::new(None),
            cursor,
            moment,
            mode,
            speed,
            span: RwSignal::new(48.0),
            epochs: RwSignal::new(0..1),
            nodes: StoredValue::default(),
        }
    }

    /// Adapts to a new result, and moves to `view` if there is one.
    pub fn fit(self, setup: &Setup, view: Option<View>) {
        let selected = self.node.get_untracked().map(|node| self.nodes.read_value()[node].clone());
        let (mut method, mut node, mut cursor) =
            (self.method.get_untracked(), selected, self.cursor.get_untracked());
        if let Some(view) = view {
            (method, node) = (view.method.unwrap_or(method), view.node);
            let start = if view.paused { f64::INFINITY } else { 0.0 };
            cursor = Cursor {
                epoch: view
                    .epoch
                    .unwrap_or(setup.epochs.start + LEAD_IN_EPOCHS.min(setup.epochs.len() / 4)),
                stage: view.phase.map_or(start, |played| played as f64 + 1.0),
            };
            self.mode.set(if view.paused { Mode::Paused } else { Mode::Playing });
        }
        let fallback = *setup.methods.last().expect("a scenario has a method");
        self.method.set(if setup.methods.contains(&method) { method } else { fallback });
        self.node.set(setup.nodes.iter().position(|id| Some(id) == node.as_ref()));
        self.cursor.set(Cursor {
            epoch: cursor.epoch.clamp(setup.epochs.start, setup.epochs.end - 1),
            ..cursor
        });
        self.epochs.set(setup.epochs.clone());
        self.nodes.set_value(setup.nodes.clone());
        self.zoom(1.0);
    }

    pub fn view(self, setup: Option<&Setup>) -> View {
        let Some(setup) = setup else { return View::default() };
        let cursor = self.cursor.get();
        let stage = match self.mode.get() {
            Mode::Paused => Some(cursor.stage),
            Mode::Until(stage) => Some(stage),
            Mode::Playing => None,
        };
        View {
            method: Some(self.method.get()),
            epoch: Some(cursor.epoch),
            phase: stage
                .filter(|stage| stage.is_finite())
                .map(|stage| (stage.ceil() - 1.0) as usize),
            node: self.node.get().map(|node| setup.nodes[node].clone()),
            paused: stage.is_some(),
        }
    }

    pub fn epochs(self) -> Range<usize> {
        self.epochs.get()
    }

    /// Frames are held for the whole span, so larger networks get a shorter one.
    pub fn zoom(self, factor: f64) {
        let longest = (120_000.0 / self.nodes.read_value().len().max(1) as f64).clamp(24.0, 480.0);
        self.span.update(|span| *span = (*span * factor).clamp(12.0, longest));
    }

    pub fn toggle_node(self, node: Option<usize>) {
        self.node.update(|selected| *selected = node.filter(|_| *selected != node));
    }

    pub fn toggle_play(self) {
        let cursor = self.cursor.get_untracked();
        if self.mode.get_untracked() == Mode::Playing {
            self.cursor.set(self.moment.get_untracked());
            return self.mode.set(Mode::Paused);
        }
        let epochs = self.epochs.get_untracked();
        if cursor == Cursor::end_of(epochs.end - 1) {
            self.cursor.set(Cursor::start_of(epochs.start));
        }
        self.mode.set(Mode::Playing);
    }

    /// Pauses on a complete epoch, or the nearest metered one.
    pub fn seek(self, epoch: usize) {
        let epochs = self.epochs.get_untracked();
        self.cursor.set(Cursor::end_of(epoch.clamp(epochs.start, epochs.end - 1)));
        self.mode.set(Mode::Paused);
    }

    pub fn step_back(self) {
        self.seek(self.cursor.get_untracked().epoch.saturating_sub(1));
    }

    pub fn step(self) {
        self.play_once(self.cursor.get_untracked().epoch + 1, f64::INFINITY);
    }

    fn play_once(self, epoch: usize, until: f64) {
        if self.epochs.with_untracked(|epochs| epochs.contains(&epoch)) {
            self.cursor.set(Cursor::start_of(epoch));
            self.mode.set(Mode::Until(until));
        }
    }
}

impl Lab {
    /// The next epoch with a violation after the cursor, or the last one before it.
    pub fn violation_beside(self, forwards: bool) -> Option<usize> {
        let (report, now) = (self.watched_report()?, self.player.cursor.get().epoch);
        let epochs = &report.violation_epochs;
        let index = if forwards {
            epochs.partition_point(|&epoch| epoch <= now)
        } else {
            epochs.partition_point(|&epoch| epoch < now).checked_sub(1)?
        };
        epochs.get(index).copied()
    }

    pub fn go_to_violation(self, forwards: bool) {
        if let Some(epoch) = untrack(|| self.violation_beside(forwards)) {
            self.player.play_once(epoch, f64::INFINITY);
        }
    }

    /// Plays the next round of messages, or else the next epoch's readings.
    pub fn step_round(self) {
        let cursor = self.player.cursor.get_untracked();
        let stage = match self.player.mode.get_untracked() {
            Mode::Until(stage) if stage.is_finite() => stage,
            _ => cursor.stage,
        };
        let rounds = self
            .film
            .reel
            .with_untracked(|reel| reel.frame(cursor.epoch).map_or(0, |frame| frame.phases.len()));
        if stage >= 1.0 + rounds as f64 {
            return self.player.play_once(cursor.epoch + 1, 1.0);
        }
        self.player.cursor.set(Cursor { stage, ..cursor });
        self.player.mode.set(Mode::Until(stage.floor() + 1.0));
    }

    pub fn keep_playing(self) {
        let is_ticking = StoredValue::new(false);
        Effect::new(move || {
            if self.player.mode.get() != Mode::Paused
                && !std::mem::replace(&mut *is_ticking.write_value(), true)
            {
                self.tick(now_seconds(), is_ticking);
            }
        });
    }

    fn tick(self, last_seconds: f64, is_ticking: StoredValue<bool>) {
        request_animation_frame(move || {
            if self.player.mode.get_untracked() == Mode::Paused {
                return is_ticking.set_value(false);
            }
            // A hidden tab gets no frames, and should not leap when it returns.
            let now = now_seconds();
            untrack(|| self.advance((now - last_seconds).min(0.1) * self.player.speed.get()));
            self.tick(now, is_ticking);
        });
    }

    /// Waits where the worker has not yet sent the frame.
    fn advance(self, mut seconds: f64) {
        // A result that is about to be replaced stands still, and leaves the processor to the workers.
        let is_leaving = |shown: &Shown| {
            self.is_reading()
                || self.is_busy()
                    && self.draft.with(|draft| *draft != shown.draft)
                    && self.problem.with(Option::is_none)
        };
        let Some(shown) = self.shown.get().filter(|shown| !is_leaving(shown)) else { return };
        let (mut cursor, mode, reel) =
            (self.player.cursor.get(), self.player.mode.get(), self.film.reel.read());
        while let Some(frame) = reel.frame(cursor.epoch) {
            let end = 1.0 + frame.phases.len() as f64;
            match mode {
                Mode::Until(stage) if stage < end && cursor.stage >= stage => {
                    self.player.mode.set(Mode::Paused)
                }
                Mode::Playing
                    if cursor.stage >= end && cursor.epoch + 1 < shown.setup.epochs.end =>
                {
                    if reel.frame(cursor.epoch + 1).is_some() {
                        cursor = Cursor::start_of(cursor.epoch + 1);
                        continue;
                    }
                }
                _ if cursor.stage >= end => return self.player.seek(cursor.epoch),
                _ => {
                    let duration = stage_seconds(&shown.setup, frame, cursor.stage as usize);
                    let next = cursor.stage.floor() + 1.0;
                    let needed = (next - cursor.stage) * duration;
                    if seconds >= needed {
                        (cursor.stage, seconds) = (next, seconds - needed);
                        continue;
                    }
                    cursor.stage += seconds / duration;
                }
            }
            break;
        }
        self.player.cursor.set(cursor);
    }
}

fn now_seconds() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now() / 1000.0)
}

fn stage_seconds(setup: &Setup, frame: &Frame, stage: usize) -> f64 {
    let Some(round) = stage.checked_sub(1) else { return SENSING_SECONDS };
    ROUND_SECONDS + HOP_SECONDS * hop_slots(&setup.network, &frame.phases[round]).min(12) as f64
}
