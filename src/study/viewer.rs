//! The one cursor and selection behind a study's panels, and how they move.

use std::ops::Range;

use leptos::prelude::*;
use quietmote_lab::{Lab, Look, Outline, Timeline, View};

use super::desk::Desk;
use crate::browser::preferences::Preferences;
use crate::browser::ticker::{keep_ticking, now_seconds};
use crate::shell::Cue;
use crate::widgets::Move;

const LEAST_SPAN: f64 = 10.0;
/// While playing, the cursor stays this far across, so that what comes next can be seen.
const PLAYING_SHARE: f64 = 0.7;
/// Words that changed more often could not be read.
const UNHURRIED_SECONDS: f64 = 0.15;

#[derive(Clone, Copy)]
pub struct Viewer {
    pub method: RwSignal<String>,
    pub channel: RwSignal<Option<String>>,
    pub tab: RwSignal<Option<String>>,
    /// The tab has the whole board.
    pub is_enlarged: RwSignal<bool>,
    pub timeline: RwSignal<Timeline>,
    pub cursor: RwSignal<f64>,
    pub is_playing: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    pub window: Memo<Range<f64>>,
    /// The cursor and the window, a few times a second while playing.
    pub unhurried: Memo<(f64, Range<f64>)>,
    /// The middle of the picture, and its width if the user has zoomed.
    centre: RwSignal<f64>,
    span: RwSignal<Option<f64>>,
    reduced_motion: Signal<bool>,
}

impl Viewer {
    pub fn new() -> Self {
        let (timeline, is_playing) = (RwSignal::new(Timeline::default()), RwSignal::new(false));
        let (cursor, centre, span) = (RwSignal::new(0.0), RwSignal::new(0.0), RwSignal::new(None));
        let window = Memo::new(move |_| {
            let timeline = timeline.read();
            timeline.window(centre.get(), span.get().unwrap_or(timeline.span as f64))
        });
        let moved_at = StoredValue::new(0.0);
        let unhurried = Memo::new(move |earlier: Option<&(f64, Range<f64>)>| {
            let now = (f64::floor(cursor.get()), window.get());
            let is_early =
                is_playing.get() && now_seconds() < moved_at.get_value() + UNHURRIED_SECONDS;
            earlier.filter(|_| is_early).cloned().unwrap_or_else(|| {
                moved_at.set_value(now_seconds());
                now
            })
        });
        Self {
            method: RwSignal::default(),
            channel: RwSignal::default(),
            tab: RwSignal::default(),
            is_enlarged: RwSignal::new(false),
            speed: RwSignal::new(1.0),
            reduced_motion: Preferences::current().reduced_motion,
            timeline,
            cursor,
            is_playing,
            window,
            unhurried,
            centre,
            span,
        }
    }

    /// Adapts to a new outline, and follows `cue` if there is one.
    pub fn fit(self, outline: &Outline, methods: &[&str], cue: Option<Cue>) {
        let (timeline, is_first) = (&outline.timeline, self.method.read().is_empty());
        self.timeline.set(timeline.clone());
        if let Some(view) = cue.map(|cue| cue.view).or(is_first.then(View::default)) {
            self.method.set(view.method.unwrap_or(&outline.watched).to_owned());
            self.channel.set(view.node);
            self.tab.set(view.tab);
            self.is_enlarged.set(false);
            self.span.set(view.span.map(|span| (span as f64).max(LEAST_SPAN)));
            self.cursor.set(view.epoch.unwrap_or(timeline.start) as f64);
            self.centre.set(self.cursor.get());
            let plays = timeline.opens_playing && !self.reduced_motion.get();
            self.is_playing.set(plays && !view.paused);
        }
        let runs = |id: &str| methods.contains(&id);
        if !runs(&self.method.get()) {
            self.method
                .set(if runs(&outline.watched) { &outline.watched } else { methods[0] }.into());
        }
        self.cursor.set(self.cursor.get().min(self.last()));
    }

    pub fn view(self, lab: Lab) -> View {
        View {
            method: lab.method(&self.method.read()).map(|card| card.id),
            epoch: Some(self.unhurried.read().0 as usize),
            node: self.channel.get(),
            paused: !self.is_playing.get() && self.timeline.read().opens_playing,
            span: self.span.get().map(|span| span.round() as usize),
            tab: self.tab.get(),
            ..View::default()
        }
    }

    pub fn look(self) -> Look {
        let (method, channel) = (self.method.get(), self.channel.get());
        Look { method, channel, cursor: self.cursor.get(), window: self.window.get() }
    }

    fn last(self) -> f64 {
        self.timeline.read().steps.saturating_sub(1) as f64
    }

    /// Pauses on a whole step, and brings it into the picture.
    pub fn seek(self, step: f64) {
        let (step, window) = (step.round().min(self.last()).max(0.0), self.window.get());
        self.is_playing.set(false);
        self.cursor.set(step);
        if !(window.start..=window.end).contains(&step) {
            self.centre.set(step);
        }
    }

    /// The scrubber moves the picture along with the cursor.
    pub fn scrub(self, step: f64) {
        self.seek(step);
        self.centre.set(step);
    }

    /// Shows this window, as nearly as the run allows, and keeps the cursor in it.
    pub fn frame(self, Range { start, end }: Range<f64>) {
        let (span, before) = (end - start, self.window.get());
        if (span - (before.end - before.start)).abs() > 1e-6 {
            self.span.set(Some(span.min(self.last()).max(LEAST_SPAN)));
        }
        self.centre.set(start.midpoint(end));
        let window = self.window.get();
        self.cursor
            .update(|cursor| *cursor = cursor.min(window.end.floor()).max(window.start.ceil()));
    }

    pub fn zoom(self, factor: f64, pivot: f64) {
        let Range { start, end } = self.window.get();
        if self.timeline.read().span > 0 {
            let factor = factor.max(LEAST_SPAN / (end - start));
            self.frame(pivot + (start - pivot) * factor..pivot + (end - pivot) * factor);
        }
    }

    pub fn act(self, to: Move) {
        let (cursor, stride) = (self.cursor.get(), self.timeline.read().stride.max(1) as f64);
        match to {
            Move::First => self.seek(0.0),
            Move::Back => self.seek(cursor - stride),
            Move::Play if self.is_playing.get() => self.seek(cursor),
            Move::Play => {
                (cursor >= self.last()).then(|| self.seek(0.0));
                self.is_playing.set(self.timeline.read().pace > 0.0);
            }
            Move::Forward => self.seek(cursor + stride),
            Move::Last => self.seek(self.last()),
        }
    }

    fn advance(self, seconds: f64) {
        let cursor = self.cursor.get() + seconds * self.speed.get() * self.timeline.read().pace;
        if cursor >= self.last() {
            return self.seek(cursor);
        }
        let Range { start, end } = self.window.get();
        self.centre
            .set(f64::max(start.midpoint(end), cursor - (PLAYING_SHARE - 0.5) * (end - start)));
        self.cursor.set(cursor);
    }
}

impl Desk {
    /// The cursor waits for the watched method.
    pub fn keep_playing(self) {
        let viewer = self.viewer;
        let is_playing = move || {
            viewer.is_playing.get() && !self.is_sweeping() && self.has_run(&viewer.method.read())
        };
        keep_ticking(
            Signal::derive(is_playing),
            Callback::new(move |seconds| viewer.advance(seconds)),
        );
    }

    /// The nearest step on one side of the cursor that the picture ticks.
    pub fn tick_beside(self, forwards: bool) -> Option<usize> {
        let (picture, now) = (self.picture.read(), self.viewer.cursor.get().round() as usize);
        let ticks = picture.as_ref()?.panel.ticks.iter().copied();
        if forwards {
            ticks.filter(|&tick| tick > now).min()
        } else {
            ticks.filter(|&tick| tick < now).max()
        }
    }
}
