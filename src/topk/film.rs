//! The frames around the cursor, replayed by the worker in chunks as they are needed.

use std::collections::BTreeMap;
use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::{Cursor, WindowsChart};
use quietmote_lab::{Frame, Setup};
use quietmote_sim::topk::Round;

use super::lab::Lab;
use super::wire::{Request, Take};

/// Bounds the time that the page spends on one message from the worker.
const CHUNKS_PER_REQUEST: usize = 4;
/// How far back the narration looks for an epoch with messages.
pub const STORY_EPOCHS: usize = 24;

#[derive(Clone, Copy)]
pub struct Film {
    pub reel: RwSignal<Reel>,
    /// One request at a time, so that scrubbing cannot build a queue.
    waiting: RwSignal<bool>,
}

#[derive(Default)]
pub struct Reel {
    take: Option<Take>,
    /// By first epoch. A chunk made for another selected node serves until it is replaced.
    chunks: BTreeMap<usize, (Take, Vec<Frame>)>,
}

impl Reel {
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn frame(&self, epoch: usize) -> Option<&Frame> {
        let (first, (_, frames)) = self.chunks.range(..=epoch).next_back()?;
        frames.get(epoch - first)
    }

    /// The last epoch's answer stands until this one's reports and replies are in.
    pub fn answer(&self, cursor: Cursor) -> Option<(&[usize], bool)> {
        let frame = self.frame(cursor.epoch)?;
        let decisive = frame.phases.iter().rposition(|phase| phase.round != Round::Update);
        if decisive.is_some_and(|round| cursor.played(round) < 1.0) {
            let earlier = cursor.epoch.checked_sub(1).and_then(|epoch| self.frame(epoch));
            return Some((earlier.map_or(&[], |frame| &frame.answer), false));
        }
        Some((&frame.answer, true))
    }

    /// Up to `count` consecutive frames that end with `epoch`.
    pub fn frames_until(&self, epoch: usize, count: usize) -> Vec<&Frame> {
        let mut frames: Vec<&Frame> =
            (0..=epoch).rev().take(count).map_while(|epoch| self.frame(epoch)).collect();
        frames.reverse();
        frames
    }
}

impl Film {
    pub fn new() -> Self {
        Self { reel: RwSignal::default(), waiting: RwSignal::new(false) }
    }

    pub fn take_in(self, take: Take, chunks: Vec<Vec<Frame>>) {
        if self.reel.with_untracked(|reel| reel.take == Some(take)) {
            // The worker has moved on to a job that the page is about to hear of.
            if chunks.is_empty() {
                return;
            }
            let by_epoch = chunks.into_iter().map(|frames| (frames[0].epoch, (take, frames)));
            self.reel.update(|reel| reel.chunks.extend(by_epoch));
        }
        self.waiting.set(false);
    }

    /// Asks for nothing more until the next job.
    pub fn halt(self) {
        self.waiting.set(true);
    }

    /// Frames of another run must go at once, before any view pairs them with the new setup.
    pub fn rewind(self) {
        self.reel.set(Reel::default());
        self.waiting.set(false);
    }
}

/// The chunks that the views need, the most urgent first.
fn wanted(setup: &Setup, epoch: usize, behind: usize) -> Vec<Range<usize>> {
    const AHEAD: usize = 3;
    let length = (8192 / setup.nodes.len()).clamp(2, 32);
    let Range { start, end } = setup.epochs;
    let index = |epoch: usize| epoch.saturating_sub(start) / length;
    let (first, current) = (index(epoch.saturating_sub(behind)), index(epoch));
    let chunks = (first..=current).rev().chain(current + 1..=(current + AHEAD).min(index(end - 1)));
    chunks.map(|chunk| start + chunk * length..start + (chunk + 1) * length).collect()
}

impl Lab {
    /// The answer at the cursor, and whether it is this epoch's.
    pub fn answer(self) -> Memo<(Vec<usize>, bool)> {
        Memo::new(move |_| {
            let reel = self.film.reel.read();
            let (nodes, is_fresh) = reel.answer(self.player.moment.get()).unwrap_or((&[], true));
            (nodes.to_vec(), is_fresh)
        })
    }

    pub fn keep_film_loaded(self) {
        let Self { film, player, .. } = self;
        let epoch = Memo::new(move |_| player.cursor.get().epoch);
        Effect::new(move || {
            let Some(shown) = self.shown.get() else { return };
            let take =
                Take { job: shown.job, method: player.method.get(), node: player.node.get() };
            let wanted = wanted(
                &shown.setup,
                epoch.get(),
                WindowsChart::frames_needed(player.span.get()).max(STORY_EPOCHS),
            );
            let mut reel = film.reel.write_untracked();
            let other_method = reel.take.is_some_and(|held| held.method != take.method);
            reel.take = Some(take);
            reel.chunks.retain(|first, _| {
                !other_method && wanted.iter().any(|chunk| chunk.start == *first)
            });
            let is_missing = |chunk: &Range<usize>| {
                reel.chunks.get(&chunk.start).is_none_or(|held| held.0 != take)
            };
            let missing: Vec<_> =
                wanted.into_iter().filter(is_missing).take(CHUNKS_PER_REQUEST).collect();
            drop(reel);
            if other_method {
                film.reel.notify();
            }
            if !film.waiting.get() && !missing.is_empty() && self.watched_report().is_some() {
                film.waiting.set(true);
                self.send(&Request::Frames(take, missing), &[]);
            }
        });
    }
}
