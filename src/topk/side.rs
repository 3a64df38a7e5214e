//! One method on screen: the watched one, or the rival that it is compared with.

use std::sync::Arc;

use leptos::prelude::*;
use quietmote_charts::Scene;
use quietmote_lab::Report;
use quietmote_sim::topk::Method;

use super::film::Reel;
use super::lab::Lab;

#[derive(Clone, Copy)]
pub struct Side {
    lab: Lab,
    pub is_rival: bool,
    pub reel: RwSignal<Reel>,
}

/// The cursor, as coarsely as a picture needs it, since each change repaints that picture.
#[derive(Clone, Copy, PartialEq)]
pub struct Beat {
    pub epoch: usize,
    time: f64,
    pub played: usize,
}

impl Lab {
    pub fn sides(self) -> [Side; 2] {
        [false, true].map(|is_rival| Side {
            lab: self,
            is_rival,
            reel: self.film.reels[usize::from(is_rival)],
        })
    }

    pub fn watched(self) -> Side {
        self.sides()[0]
    }

    /// The sides that are on screen.
    pub fn shown_sides(self) -> impl Iterator<Item = Side> {
        self.sides().into_iter().take(if self.player.rival.get().is_some() { 2 } else { 1 })
    }

    /// Whether the pictures are of an earlier place of the cursor.
    pub fn lags(self) -> bool {
        self.player.moment.get().epoch != self.player.cursor.get().epoch
    }

    /// With `glides`, time runs smoothly from one epoch to the next.
    pub fn beat_at_cursor(self, glides: bool) -> Beat {
        let cursor = self.player.moment.get();
        let time = if glides { cursor.time() } else { cursor.time().floor() };
        Beat { epoch: cursor.epoch, time, played: cursor.rounds_over() }
    }

    pub fn beat(self, glides: bool) -> Memo<Beat> {
        Memo::new(move |_| self.beat_at_cursor(glides))
    }
}

impl Side {
    pub fn method(self) -> Method {
        let player = self.lab.player;
        player.rival.get().filter(|_| self.is_rival).unwrap_or_else(|| player.method.get())
    }

    pub fn report(self) -> Option<Arc<Report>> {
        self.lab.reports.read().get(&self.method()).cloned()
    }

    /// Up to `count` frames. A reading that is being dragged is where the hand is, without waiting
    /// for the worker.
    pub fn with_scene<T>(
        self,
        beat: Beat,
        count: usize,
        look: impl FnOnce(&Scene) -> T,
    ) -> Option<T> {
        let (player, Beat { epoch, time, played }) = (self.lab.player, beat);
        let (shown, reel) = (self.lab.shown.get()?, self.reel.read());
        let mut frames = reel.frames_until(epoch, count);
        let now = frames.last_mut()?;
        let grip = self.lab.touch.grip.get().filter(|grip| grip.epoch == epoch);
        let touched = grip.map(|grip| now.with_reading(grip.node, grip.reading()));
        if let Some(touched) = &touched {
            *now = touched;
        }
        let (knows, selected, lit) =
            (player.knows.get(), player.node.get(), player.lit_on(self.is_rival));
        Some(look(&Scene {
            setup: &shown.setup,
            frames,
            time,
            played,
            knows,
            is_asking: self.lab.class.is_asking(),
            selected,
            lit,
        }))
    }
}
