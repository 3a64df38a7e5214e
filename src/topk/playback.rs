//! Moving the cursor through the frames: by the clock, by rounds and by violations.

use leptos::prelude::*;
use quietmote_charts::{Cursor, hop_slots};
use quietmote_lab::{Frame, Setup};

use super::lab::{Lab, Shown};
use super::player::Mode;
use crate::browser::ticker::keep_ticking;

const SENSING_SECONDS: f64 = 0.28;
const ROUND_SECONDS: f64 = 0.25;
const HOP_SECONDS: f64 = 0.16;

impl Lab {
    /// The next epoch with a violation after the cursor, or the last one before it.
    pub fn violation_beside(self, forwards: bool) -> Option<usize> {
        let now = self.player.cursor.get().epoch;
        let beside = self
            .shown_sides()
            .filter_map(|side| epoch_beside(&side.report()?.violation_epochs, now, forwards));
        if forwards { beside.min() } else { beside.max() }
    }

    pub fn go_to_violation(self, forwards: bool) {
        if let Some(epoch) = untrack(|| self.violation_beside(forwards)) {
            self.player.play_once(epoch, f64::INFINITY);
        }
    }

    /// The first epoch that costs the two compared methods differently, after the cursor or at all.
    pub fn parting(self, after_cursor: bool) -> Option<usize> {
        let [watched, rival] = self.sides().map(|side| side.report());
        let (start, now) = (self.player.epochs().start, self.player.cursor.get().epoch);
        let (watched, rival) = (watched?, rival?);
        watched
            .differences(&rival)
            .map(|index| start + index)
            .find(|&epoch| !after_cursor || epoch > now)
    }

    /// The stage that the cursor is at or heading for, and the one at which its epoch is over.
    fn stages(self) -> (f64, f64) {
        let cursor = self.player.cursor.get();
        let rounds = self
            .shown_sides()
            .filter_map(|side| Some(side.reel.read().frame(cursor.epoch)?.phases.len()));
        let end = 1.0 + rounds.max().unwrap_or(0) as f64;
        match self.player.mode.get() {
            Mode::Until(stage) if stage.is_finite() => (stage.min(end), end),
            _ => (cursor.stage.min(end), end),
        }
    }

    /// Plays the next round of messages, or else the next epoch's readings.
    pub fn step_round(self) {
        let ((stage, end), epoch) = (self.stages(), self.player.cursor.get().epoch);
        if stage >= end {
            return self.player.play_once(epoch + 1, 1.0);
        }
        self.player.cursor.set(Cursor { epoch, stage });
        self.player.mode.set(Mode::Until(stage.floor() + 1.0));
    }

    pub fn step_round_back(self) {
        let ((stage, _), epoch) = (self.stages(), self.player.cursor.get().epoch);
        if stage <= 1.0 {
            return self.player.step_back();
        }
        self.player.cursor.set(Cursor { epoch, stage: stage.ceil() - 1.0 });
        self.player.mode.set(Mode::Paused);
    }

    /// Round by round, but past the epochs in which nothing is violated.
    pub fn step_through_violations(self, forwards: bool) {
        let (stage, end) = self.stages();
        match (forwards, self.violation_beside(forwards)) {
            (true, Some(epoch)) if stage >= end => self.player.play_once(epoch, 1.0),
            (true, _) => self.step_round(),
            (false, Some(epoch)) if stage <= 1.0 => self.player.seek(epoch),
            (false, _) => self.step_round_back(),
        }
    }

    pub fn keep_playing(self) {
        let is_playing = move || self.player.mode.get() != Mode::Paused && self.is_on_screen();
        let advance = move |seconds: f64| self.advance(seconds * self.player.speed.get());
        keep_ticking(Signal::derive(is_playing), Callback::new(advance));
    }

    /// Waits where the worker has not yet sent a frame.
    fn advance(self, mut seconds: f64) {
        // A result that is about to be replaced stands still, and leaves the processor to the workers.
        let is_leaving = |shown: &Shown| {
            self.is_reading()
                || self.is_sweeping()
                || self.is_busy()
                    && self.draft.with(|draft| *draft != shown.draft)
                    && self.problem.with(Option::is_none)
        };
        let Some(shown) = self.shown.get().filter(|shown| !is_leaving(shown)) else { return };
        let (mut cursor, mode) = (self.player.cursor.get(), self.player.mode.get());
        let reels: Vec<_> = self.shown_sides().map(|side| side.reel.read()).collect();
        let frames_at =
            |epoch| reels.iter().map(|reel| reel.frame(epoch)).collect::<Option<Vec<_>>>();
        while let Some(frames) = frames_at(cursor.epoch) {
            let end = 1.0 + frames.iter().map(|frame| frame.phases.len()).max().unwrap_or(0) as f64;
            match mode {
                Mode::Until(stage) if stage < end && cursor.stage >= stage => {
                    self.player.mode.set(Mode::Paused)
                }
                Mode::Playing
                    if cursor.stage >= end && cursor.epoch + 1 < shown.setup.epochs.end =>
                {
                    if frames_at(cursor.epoch + 1).is_some() {
                        cursor = Cursor::start_of(cursor.epoch + 1);
                        continue;
                    }
                }
                _ if cursor.stage >= end => return self.player.seek(cursor.epoch),
                _ => {
                    let duration = stage_seconds(&shown.setup, &frames, cursor.stage as usize);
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

/// In a sorted list.
pub fn epoch_beside(epochs: &[usize], now: usize, forwards: bool) -> Option<usize> {
    let index = if forwards {
        epochs.partition_point(|&epoch| epoch <= now)
    } else {
        epochs.partition_point(|&epoch| epoch < now).checked_sub(1)?
    };
    epochs.get(index).copied()
}

fn stage_seconds(setup: &Setup, frames: &[&Frame], stage: usize) -> f64 {
    let Some(round) = stage.checked_sub(1) else { return SENSING_SECONDS };
    let phases = frames.iter().filter_map(|frame| frame.phases.get(round));
    let slots = phases.map(|phase| hop_slots(&setup.network, phase)).max().unwrap_or(0);
    ROUND_SECONDS + HOP_SECONDS * slots.min(12) as f64
}
