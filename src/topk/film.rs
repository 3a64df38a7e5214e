//! The frames around the cursor, replayed by the worker as they are needed.

use std::collections::BTreeMap;
use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::WindowsChart;
use quietmote_lab::{Frame, Setup};

use super::lab::Lab;
use super::side::Side;
use super::wire::{Clip, Request, Take};

const CHUNKS_AHEAD: usize = 3;
/// How far back the narration looks for an epoch with messages.
pub const STORY_EPOCHS: usize = 24;

#[derive(Clone, Copy)]
pub struct Film {
    /// The watched method's and the rival's.
    pub reels: [RwSignal<Reel>; 2],
    /// One request at a time, so that scrubbing cannot build a queue.
    is_awaited: RwSignal<bool>,
    /// Where the cursor was when it last outran the frames.
    aim: StoredValue<Option<usize>>,
}

/// A frame that was made for another selected node serves until it is replaced.
#[derive(Default)]
pub struct Reel {
    take: Option<Take>,
    frames: BTreeMap<usize, (Take, Frame)>,
}

impl Reel {
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn frame(&self, epoch: usize) -> Option<&Frame> {
        self.frames.get(&epoch).map(|(_, frame)| frame)
    }

    /// Up to `count` consecutive frames that end with `epoch`.
    pub fn frames_until(&self, epoch: usize, count: usize) -> Vec<&Frame> {
        let mut frames: Vec<&Frame> =
            (0..=epoch).rev().take(count).map_while(|epoch| self.frame(epoch)).collect();
        frames.reverse();
        frames
    }

    /// From the first of these epochs that it lacks to the last, which one replay can fill.
    fn gap(&self, epochs: Range<usize>) -> Option<Range<usize>> {
        let mut lacked =
            epochs.filter(|epoch| self.frames.get(epoch).map(|held| held.0) != self.take);
        let first = lacked.next()?;
        Some(first..lacked.next_back().unwrap_or(first) + 1)
    }
}

impl Film {
    pub fn new() -> Self {
        Self {
            reels: [RwSignal::default(), RwSignal::default()],
            is_awaited: RwSignal::new(false),
            aim: StoredValue::new(None),
        }
    }

    pub fn take_in(self, clips: Vec<Clip>) {
        for (take, frames) in clips {
            let reel = self.reels[usize::from(take.is_rival)];
            if reel.read_untracked().take == Some(take) {
                // The worker has moved on to a job that the page is about to hear of.
                if frames.is_empty() {
                    return;
                }
                reel.write()
                    .frames
                    .extend(frames.into_iter().map(|frame| (frame.epoch, (take, frame))));
            }
        }
        self.is_awaited.set(false);
    }

    /// Asks for nothing more until the next job.
    pub fn halt(self) {
        self.is_awaited.set(true);
    }

    /// Frames of another run must go at once, before any view pairs them with the new setup.
    pub fn rewind(self, replacements: Vec<Clip>) {
        for (index, reel) in self.reels.iter().enumerate() {
            let take = replacements.get(index).map(|(take, _)| *take);
            reel.set(Reel { take, ..Reel::default() });
        }
        self.aim.set_value(None);
        self.take_in(replacements);
    }

    /// Whether the first so many reels all have the epoch.
    pub fn has(self, epoch: usize, reels: usize) -> bool {
        self.reels[..reels].iter().all(|reel| reel.read().frame(epoch).is_some())
    }

    /// What to picture, once it arrives, in place of a cursor that moves faster than the replay.
    pub fn stand_in(self) -> Option<usize> {
        self.aim.get_value()
    }
}

/// The epochs that the views need, in whole chunks so that not every step is a request.
fn wanted(setup: &Setup, epoch: usize, span: f64, chunks_ahead: usize) -> Range<usize> {
    let behind = WindowsChart::frames_needed(span).max(STORY_EPOCHS);
    let chunk = (8192 / setup.nodes.len()).clamp(2, 32);
    let (first, last) = (epoch.saturating_sub(behind) / chunk, epoch / chunk + chunks_ahead);
    (first * chunk).max(setup.epochs.start)..((last + 1) * chunk).min(setup.epochs.end)
}

impl Lab {
    fn take(self, side: Side, job: u32) -> Take {
        Take { job, method: side.method(), node: self.player.node.get(), is_rival: side.is_rival }
    }

    /// The frames on screen, as a job that differs only in its edits would make them.
    pub fn frames_on_screen(self, setup: &Setup, job: u32) -> Vec<(Take, Range<usize>)> {
        let epochs = wanted(setup, self.player.cursor.get().epoch, self.player.span.get(), 0);
        self.shown_sides().map(|side| (self.take(side, job), epochs.clone())).collect()
    }

    pub fn keep_film_loaded(self) {
        let (film, player) = (self.film, self.player);
        let epochs = Memo::new(move |_| (player.cursor.get().epoch, player.moment.get().epoch));
        Effect::new(move || {
            let Some(shown) = self.shown.get() else { return };
            let ((epoch, pictured), span) = (epochs.get(), player.span.get());
            let around = |epoch, ahead| wanted(&shown.setup, epoch, span, ahead);
            let kept = [around(epoch, CHUNKS_AHEAD), around(pictured, 0)];
            let mut gaps = Vec::new();
            let mut is_outrun = false;
            for side in self.shown_sides() {
                let take = self.take(side, shown.job);
                load(side.reel, take, &kept);
                let reel = side.reel.read_untracked();
                let lacks_cursor = reel.frame(epoch).is_none();
                let gap = reel.gap(around(epoch, if lacks_cursor { 0 } else { CHUNKS_AHEAD }));
                gaps.extend(gap.filter(|_| self.has_run(take.method)).map(|gap| (take, gap)));
                is_outrun |= lacks_cursor;
            }
            // Frames for later would only hold up the next result for the hand.
            if film.is_awaited.get() || self.touch.grip.read().is_some() {
                return;
            }
            film.aim.set_value(is_outrun.then_some(epoch));
            if !gaps.is_empty() {
                film.is_awaited.set(true);
                self.send(&Request::Frames(gaps), &[]);
            }
        });
    }
}

/// Drops the frames that are not `kept`, and all those of another method.
fn load(reel: RwSignal<Reel>, take: Take, kept: &[Range<usize>]) {
    reel.maybe_update(|reel| {
        let is_other = reel.take.replace(take).is_some_and(|held| held.method != take.method);
        reel.frames.retain(|epoch, _| !is_other && kept.iter().any(|kept| kept.contains(epoch)));
        is_other
    });
}
