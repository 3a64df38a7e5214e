//! Carries a persistent query through time: beacons, one-time queries and samples of freshness.

use crate::network::{Listener, Meter, Outcome, ask, discover, tables_s};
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
        let until_s = until_s.min(stage.oracle.world.story.duration_s.next_down());
        loop {
            let (sample_s, listener) = (sample_time_s(self.samples), stage.listener.as_deref_mut());
            discover(&mut stage.oracle, &mut self.meter, sample_s.min(until_s), listener);
            if sample_s > until_s {
                return;
            }
            if let Some(samples) = &mut stage.freshness {
                samples.push(stage.oracle.freshness(sample_s, &self.held, &self.meter));
            }
            self.samples += 1;
            if !stage.remembers {
                stage.oracle.forget_before(sample_s, tables_s(&stage.oracle, &self.meter));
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
