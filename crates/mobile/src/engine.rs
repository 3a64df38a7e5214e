//! Carries a persistent query through time: beacons, one-time queries and samples of freshness.

use crate::network::{Listener, Meter, Outcome, ask, beacon_time_s, discover};
use crate::oracle::{Oracle, sample_time_s};
use crate::querier::{Knowledge, Mode};
use crate::world::World;

/// All that changes in a run, so a copy of it is a checkpoint.
#[derive(Clone)]
pub struct Engine {
    pub meter: Meter,
    pub knowledge: Knowledge,
    /// Each node's value at the querier, from the moment that its reply arrives. NaN before any.
    held: Vec<f64>,
    /// How many of each have been.
    pub queries: usize,
    beacon_rounds: usize,
    samples: usize,
    /// When the latest query was issued, and when its last message ended.
    issued_s: f64,
    quiet_s: f64,
}

/// What goes with an engine, and is not kept.
pub struct Stage<'a, 'b> {
    pub oracle: Oracle<'a>,
    pub listener: Listener<'a, 'b>,
    /// Each sample is added here. Without it, none is taken.
    pub freshness: Option<Vec<Option<f64>>>,
    /// Whether the oracle keeps the past, for other runs in the same world.
    pub remembers: bool,
}

impl<'a> Stage<'a, '_> {
    pub fn new(world: &'a World) -> Self {
        Self { oracle: Oracle::new(world), listener: None, freshness: None, remembers: false }
    }
}

impl Engine {
    pub fn new(world: &World) -> Self {
        let (nodes, setting) = (world.querier(), &world.setting);
        Self {
            meter: Meter::new(world),
            knowledge: Knowledge::new(nodes, setting.querier, setting.tolerance),
            held: vec![f64::NAN; nodes],
            queries: 0,
            beacon_rounds: 0,
            samples: 0,
            issued_s: 0.0,
            quiet_s: 0.0,
        }
    }

    /// When the next query goes out. It never starts before the one before it has died down.
    pub fn due_s(&self, period_s: f64) -> f64 {
        (self.issued_s + period_s).max(self.quiet_s)
    }

    /// Lets the beacons and samples up to `until_s` happen, in order.
    pub fn wait(&mut self, stage: &mut Stage, until_s: f64) {
        let world = stage.oracle.world;
        loop {
            let beacon_s = beacon_time_s(self.beacon_rounds, world.setting.beacon_s);
            let sample_s = sample_time_s(self.samples);
            let next_s = beacon_s.min(sample_s);
            if next_s > until_s || next_s >= world.story.duration_s {
                return;
            } else if beacon_s <= sample_s {
                if !stage.remembers {
                    stage.oracle.forget_before(beacon_s);
                }
                discover(
                    &mut stage.oracle,
                    &mut self.meter,
                    beacon_s,
                    stage.listener.as_deref_mut(),
                );
                self.beacon_rounds += 1;
            } else {
                if let Some(samples) = &mut stage.freshness {
                    samples.push(stage.oracle.freshness(sample_s, &self.held, &self.meter));
                }
                self.samples += 1;
            }
        }
    }

    /// `None` if the run or the querier's life is over by then.
    pub fn issue(&mut self, stage: &mut Stage, mode: Mode, time_s: f64) -> Option<Outcome> {
        self.wait(stage, time_s);
        let world = stage.oracle.world;
        if time_s >= world.story.duration_s || !self.meter.is_alive(world.querier(), time_s) {
            return None;
        }
        let (query, listener) = (self.knowledge.aim(mode), stage.listener.as_deref_mut());
        let outcome =
            ask(&mut stage.oracle, &mut self.meter, query, (self.queries, time_s), listener);
        for together in outcome.replies.chunk_by(|a, b| a.0 == b.0) {
            self.wait(stage, together[0].0.next_down());
            together.iter().for_each(|(_, reply)| self.held[reply.node] = reply.value);
        }
        let replies = outcome.replies.iter().map(|(_, reply)| *reply);
        self.knowledge.coalesce(time_s - self.issued_s, replies);
        (self.queries, self.issued_s, self.quiet_s) = (self.queries + 1, time_s, outcome.end_s);
        Some(outcome)
    }

    pub fn held(&self) -> &[f64] {
        &self.held
    }
}
