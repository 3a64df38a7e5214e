//! The sink's half, which only follows what it was last told.

use super::curve::{Curve, LEVEL_UNIT};
use super::daily::{Daily, Sway};
use super::lattice::Lattice;
use super::message::{Message, PLAIN};
use crate::device::DAY_SECONDS;
use crate::{Briefing, Sink, wire};

/// All of the sink's state for a channel. It has nothing on the heap.
#[derive(Clone, Debug)]
pub struct HushSink {
    max_error: f64,
    pub(super) days_per_epoch: f64,
    pub(super) lattice: Lattice,
    pub(super) daily: Daily,
    /// Epochs since the day's shape came.
    pub(super) daily_age: u32,
    /// Epochs since the last message.
    pub(super) age: u32,
    last_level: Option<i64>,
    /// The estimate and the day's shape in the epoch of the last message.
    start: (f64, Sway),
    /// None after a plain reading, which is held as it is.
    curve: Option<Curve>,
}

impl HushSink {
    pub fn new(briefing: Briefing) -> Self {
        Self {
            max_error: briefing.max_error,
            days_per_epoch: briefing.epoch_seconds / DAY_SECONDS,
            lattice: Lattice::default(),
            daily: Daily::default(),
            daily_age: 0,
            age: 0,
            last_level: None,
            start: (f64::NAN, Sway::default()),
            curve: None,
        }
    }

    /// With a bound of zero every message is a reading, which then needs no mark.
    pub(super) fn plain_mark(&self) -> &'static [u8] {
        if self.max_error == 0.0 { &[] } else { &[PLAIN] }
    }

    pub(super) fn value_of(&self, level: i64) -> f64 {
        level as f64 * (LEVEL_UNIT * self.max_error)
    }

    pub(super) fn sway(&self, epochs_ahead: u32) -> Sway {
        self.daily.at(f64::from(self.daily_age) + f64::from(epochs_ahead), self.days_per_epoch)
    }

    /// Where the curve will be, before the lattice has its say.
    pub(super) fn course(&self, epochs_ahead: u32) -> f64 {
        let ((value, sway), age) = (self.start, self.age.saturating_add(epochs_ahead));
        let Some(curve) = &self.curve else { return value };
        value + curve.at(age, self.sway(epochs_ahead).since(sway)) * self.max_error
    }

    /// Takes a message in the present epoch.
    pub(super) fn hear(&mut self, bytes: &[u8]) {
        if let Some(reading) = bytes.strip_prefix(self.plain_mark()) {
            (self.start.0, self.curve, self.age) = (wire::read(reading), None, 0);
        } else if let Some(message) = Message::read(bytes, self.last_level) {
            let news = message.news();
            self.lattice = news.lattice.unwrap_or(self.lattice);
            if let Some(daily) = news.daily {
                (self.daily, self.daily_age) = (daily, 0);
            }
            self.start = (self.value_of(message.level), self.sway(0));
            (self.last_level, self.curve, self.age) = (Some(message.level), Some(message.curve), 0);
        }
    }
}

impl Sink for HushSink {
    fn step(&mut self, message: Option<&[u8]>) -> f64 {
        self.age = self.age.saturating_add(1);
        self.daily_age = self.daily_age.saturating_add(1);
        if let Some(bytes) = message {
            self.hear(bytes);
        }
        if self.age == 0 || self.curve.is_none() {
            return self.start.0;
        }
        self.lattice.nearest(self.course(0))
    }
}
