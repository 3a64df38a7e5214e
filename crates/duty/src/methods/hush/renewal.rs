//! When to tell the sink the lattice and the day's shape: once the old ones have cost enough, and
//! now and then in case a message was lost.

use super::daily::Daily;
use super::lattice::Lattice;
use super::message::{Message, News};
use super::planner::Plan;
use super::sink::HushSink;

/// The most messages from one that needs no earlier one to the next.
const REFRESH_MESSAGES: u32 = 32;
/// A day's shape is long, so it is repeated only when it is this old.
const REPEAT_DAYS: f64 = 1.0;
/// Trying a new shape takes a second plan, so it is done only so often.
const TRIAL_DAYS: f64 = 0.3;
/// The most messages that one trial speaks for.
const MAX_TRIAL_MESSAGES: u32 = 4;
/// A new shape goes out once the old one has cost this share of its bytes.
const PATIENCE: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub struct Renewal {
    messages_since_refresh: u32,
    messages_since_trial: u32,
    days_since_trial: f64,
    /// What new shapes would have saved since the last was sent, in messages.
    regret: f32,
}

impl Renewal {
    /// What the next message must carry. A `better` lattice than the sink's comes with the number
    /// of messages that should pass between two, lest a drifting sensor send one every time.
    pub fn owed(
        &self,
        is_heartbeat: bool,
        sink: &HushSink,
        better: Option<(Lattice, u32)>,
        fresh: impl Fn() -> Daily,
    ) -> News {
        let wait = better.map_or(u32::MAX, |(_, wait)| wait).min(REFRESH_MESSAGES - 1);
        if !is_heartbeat && self.messages_since_refresh < wait {
            return News::default();
        }
        let is_old = sink.daily.days(sink.daily_age.into(), sink.days_per_epoch) >= REPEAT_DAYS;
        News {
            lattice: Some(better.map_or(sink.lattice, |(lattice, _)| lattice)),
            daily: if sink.daily.is_flat() { Some(sink.daily) } else { is_old.then(fresh) },
        }
    }

    pub fn is_trial_due(&self) -> bool {
        self.days_since_trial >= TRIAL_DAYS
    }

    /// Chooses between a plan on the sink's shape and one that brings a new shape.
    pub fn choose(&mut self, kept: Plan, renewed: Plan, byte_cost: f32) -> Plan {
        let bits = renewed.message.head_bits() as f32 - kept.message.head_bits() as f32;
        let price = bits / 8.0 * byte_cost;
        let messages = self.messages_since_trial.clamp(1, MAX_TRIAL_MESSAGES) as f32;
        let saving = kept.cost - (renewed.cost - price);
        self.regret = (self.regret + messages * saving).max(-price);
        (self.messages_since_trial, self.days_since_trial) = (0, 0.0);
        if self.regret > PATIENCE * price { renewed } else { kept }
    }

    pub fn pass(&mut self, days: f64) {
        self.days_since_trial += days;
    }

    /// Takes note of a message that the `sink` has yet to hear.
    pub fn sent(&mut self, message: &Message, sink: &HushSink) {
        let News { lattice, daily } = message.news();
        self.messages_since_refresh =
            if lattice.is_some() { 0 } else { self.messages_since_refresh + 1 };
        self.messages_since_trial = self.messages_since_trial.saturating_add(1);
        if daily.is_some_and(|daily| daily != sink.daily) {
            self.regret = 0.0;
        }
    }
}
