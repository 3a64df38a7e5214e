//! A policy's whole run: what it asked and how fresh that kept it, with checkpoints to replay from.

use crate::engine::{Engine, Stage};
use crate::oracle::sample_time_s;
use crate::querier::{Policy, Query, Strategy};
use crate::statistics::mean;
use crate::world::World;

/// Checkpoints hold about this many nodes in all, at 170 bytes each.
const CHECKPOINT_NODES: f64 = 60_000.0;
const LEAST_CHECKPOINT_S: f64 = 40.0;

/// A one-time query.
#[derive(Clone, Copy)]
pub struct Asked {
    pub time_s: f64,
    pub query: Query,
    pub replies: usize,
    pub garbled: usize,
    pub stranded: usize,
    pub quality: Option<f64>,
    /// On queries and replies, with those before it.
    pub spent_mj: f64,
    /// What the policy chose after it.
    pub next: Strategy,
}

pub struct Run {
    pub queries: Vec<Asked>,
    /// For each sample; `None` while nobody is reachable.
    pub freshness: Vec<Option<f64>>,
    pub end: Engine,
    checkpoints: Vec<Engine>,
}

impl Run {
    /// `progress` is told the share that is done.
    pub fn new(stage: &mut Stage, policy: &dyn Policy, progress: &mut dyn FnMut(f64)) -> Self {
        let (world, mut engine) = (stage.oracle.world, Engine::new(stage.oracle.world));
        let duration_s = world.story.duration_s;
        let apart_s =
            (duration_s * world.querier() as f64 / CHECKPOINT_NODES).max(LEAST_CHECKPOINT_S);
        let (mut queries, mut checkpoints) = (Vec::new(), Vec::new());
        let (mut mode, mut time_s) = (policy.opening(), 0.0);
        stage.freshness = Some(Vec::new());
        loop {
            engine.wait(stage, time_s);
            if time_s >= checkpoints.len() as f64 * apart_s {
                checkpoints.push(engine.clone());
                progress((time_s / duration_s).min(1.0));
            }
            let query = engine.knowledge.aim(mode);
            let Some(outcome) = engine.issue(stage, mode, time_s) else { break };
            let (next, replies) = (policy.choose(&engine.knowledge), outcome.replies.len());
            let (garbled, stranded, quality) = (outcome.garbled, outcome.stranded, outcome.quality);
            let spent_mj = engine.meter.asking_mj();
            queries.push(Asked {
                time_s,
                query,
                replies,
                garbled,
                stranded,
                quality,
                spent_mj,
                next,
            });
            (mode, time_s) = (next.mode, engine.due_s(next.period_s));
        }
        engine.wait(stage, duration_s);
        let freshness = stage.freshness.take().unwrap_or_default();
        Self { queries, freshness, end: engine, checkpoints }
    }

    /// The index of the last query issued by then.
    pub fn latest(&self, time_s: f64) -> Option<usize> {
        self.queries.partition_point(|asked| asked.time_s <= time_s).checked_sub(1)
    }

    /// The engine before the query with this index, or after the last.
    pub fn replay(&self, stage: &mut Stage, query: usize) -> Engine {
        let later = self.checkpoints.partition_point(|engine| engine.queries <= query);
        let mut engine = self.checkpoints[later - 1].clone();
        for asked in &self.queries[engine.queries..query] {
            engine.issue(stage, asked.query.mode, asked.time_s);
        }
        engine
    }

    pub fn mean_freshness(&self) -> Option<f64> {
        mean(self.freshness.iter().flatten().copied())
    }

    pub fn leak_freshness(&self, world: &World) -> Option<f64> {
        let samples = self.freshness.iter().enumerate();
        let leaking = samples.filter(|(sample, _)| world.field.is_leaking(sample_time_s(*sample)));
        mean(leaking.filter_map(|(_, freshness)| *freshness))
    }

    pub fn quality(&self) -> Option<f64> {
        mean(self.queries.iter().filter_map(|asked| asked.quality))
    }

    pub fn energy_mj(&self) -> f64 {
        self.end.meter.asking_mj()
    }

    pub fn total(&self, count: fn(&Asked) -> usize) -> u64 {
        self.queries.iter().map(|asked| count(asked) as u64).sum()
    }
}
