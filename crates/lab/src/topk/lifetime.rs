//! When batteries run flat. Real ones outlast any trace, so the trace is run again for each stage
//! of the network's life, and the drain that it measures is carried forward to the next death.

use std::sync::Arc;

use quietmote_sim::topk::{Battery, Conditions, Event, Ledger, Simulation};
use serde::{Deserialize, Serialize};

/// A larger network loses several nodes at each stage.
const MAX_STAGES: usize = 32;
/// For measuring one stage's drain.
const MAX_STAGE_EPOCHS: usize = 2_000;
const DAY_SECONDS: f64 = 86_400.0;

/// From the start of metering. `None` is never.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lifetime {
    /// A crash is not counted as the first death.
    pub first_death_days: Option<f64>,
    pub half_dead_days: Option<f64>,
    /// From then on, no node can reach the base station.
    pub contact_lost_days: Option<f64>,
    /// What the first death would be if only radios drew power.
    pub radio_only_days: Option<f64>,
    pub node_days: Vec<Option<f64>>,
}

impl Lifetime {
    pub fn first_to_die(&self) -> Option<usize> {
        let first = self.first_death_days?;
        self.node_days.iter().position(|&days| days == Some(first))
    }
}

/// Makes the method's winning candidate in other conditions.
pub type Redeploy = Box<dyn Fn(&Arc<Conditions>) -> Box<dyn Simulation> + Send>;

pub struct Ageing {
    redeploy: Redeploy,
    conditions: Conditions,
    battery: Battery,
    epoch_days: f64,
    /// In epochs, like the other times here.
    now: f64,
    left_mj: Vec<f64>,
    deaths: Vec<Option<f64>>,
    first_death: Option<f64>,
    contact_lost: Option<f64>,
    radio_only: Option<f64>,
    /// The run that measures this stage, and what its first epoch cost each node.
    stage: Option<(Box<dyn Simulation>, Vec<f64>)>,
    /// Whether that first epoch, with its repair, is yet to be paid for.
    owes_repair: bool,
}

/// From each node's mean drain while it lived. A later stage can do better, unless a battery has
/// already run flat.
fn by_radio_alone(ledger: &Ledger, battery: Battery, first_epoch: usize, now: f64) -> Option<f64> {
    let nodes = ledger.node_energy_mj.iter().zip(&ledger.deaths);
    let lasts = nodes.filter(|(_, death)| !death.is_some_and(|death| death.is_crash)).map(
        |(spent_mj, death)| {
            let lived = death.map_or(now, |death| (death.epoch - first_epoch) as f64);
            lived * battery.capacity_mj / spent_mj
        },
    );
    lasts.filter(|epochs| epochs.is_finite()).reduce(f64::min)
}

impl Ageing {
    /// Goes on from a run that has reached the end of its trace.
    pub fn new(
        ledger: &Ledger,
        conditions: &Conditions,
        battery: Battery,
        epoch_seconds: f64,
        redeploy: Redeploy,
    ) -> Self {
        let age = |epoch: usize| (epoch - conditions.first_epoch) as f64;
        let now = age(conditions.truth.epochs());
        let flat = ledger.deaths.iter().flatten().filter(|death| !death.is_crash);
        let mut ageing = Self {
            redeploy,
            conditions: Conditions { battery: None, crashes: Vec::new(), ..conditions.clone() },
            battery,
            epoch_days: epoch_seconds / DAY_SECONDS,
            now,
            left_mj: ledger
                .node_energy_mj
                .iter()
                .map(|spent_mj| battery.capacity_mj - spent_mj - battery.idle_mj * now)
                .collect(),
            deaths: ledger.deaths.iter().map(|death| death.map(|death| age(death.epoch))).collect(),
            first_death: flat.map(|death| age(death.epoch)).reduce(f64::min),
            contact_lost: ledger.contact_lost.map(age),
            radio_only: by_radio_alone(ledger, battery, conditions.first_epoch, now),
            stage: None,
            owes_repair: false,
        };
        ageing.begin_stage();
        ageing
    }

    fn begin_stage(&mut self) {
        let dead = (0..self.deaths.len()).filter(|&node| self.deaths[node].is_some());
        let conditions = Conditions { dead: dead.collect(), ..self.conditions.clone() };
        let mut simulation = (self.redeploy)(&Arc::new(conditions));
        simulation.step(&mut |_, _: Event| {});
        if simulation.ledger().contact_lost.is_some() {
            self.contact_lost.get_or_insert(self.now);
        }
        let start_mj = simulation.ledger().node_energy_mj.clone();
        self.stage = Some((simulation, start_mj));
    }

    /// Runs one epoch of a stage. Returns false once there is nothing left to do.
    pub fn advance(&mut self) -> bool {
        let Some((simulation, start_mj)) = &mut self.stage else { return false };
        let epochs = simulation.epoch() - self.conditions.first_epoch - 1;
        if !simulation.is_finished() && epochs < MAX_STAGE_EPOCHS && self.contact_lost.is_none() {
            simulation.step(&mut |_, _: Event| {});
            return true;
        }
        let spent = simulation.ledger().node_energy_mj.iter().zip(&*start_mj);
        let rates_mj: Vec<f64> =
            spent.map(|(all_mj, start_mj)| (all_mj - start_mj) / epochs.max(1) as f64).collect();
        let network = simulation.network().clone();
        if self.owes_repair {
            self.left_mj
                .iter_mut()
                .zip(&*start_mj)
                .for_each(|(left_mj, start_mj)| *left_mj -= start_mj);
        } else if self.first_death.is_none() {
            let idle_mj = self.battery.idle_mj * self.now;
            let lasts = self
                .left_mj
                .iter()
                .zip(&rates_mj)
                .map(|(left_mj, rate_mj)| (left_mj + idle_mj).max(0.0) / rate_mj);
            self.radio_only = lasts
                .filter(|epochs| epochs.is_finite())
                .reduce(f64::min)
                .map(|epochs| self.now + epochs);
        }
        self.stage = None;
        if self.drain(&rates_mj) && self.deaths.contains(&None) {
            // The death of a node that was already cut off tears nothing.
            self.owes_repair = network.outward().iter().any(|&node| self.deaths[node].is_some());
            self.begin_stage();
        } else if !self.deaths.contains(&None) {
            self.contact_lost.get_or_insert(self.now);
        }
        true
    }

    /// Moves on to the next deaths. Returns whether there are any.
    fn drain(&mut self, radio_mj: &[f64]) -> bool {
        let rate_mj = |node: usize| radio_mj[node] + self.battery.idle_mj;
        let draining =
            (0..radio_mj.len()).filter(|&node| self.deaths[node].is_none() && rate_mj(node) > 0.0);
        let mut lasts: Vec<(usize, f64)> =
            draining.map(|node| (node, self.left_mj[node].max(0.0) / rate_mj(node))).collect();
        lasts.sort_by(|a, b| a.1.total_cmp(&b.1));
        let batch = if self.contact_lost.is_some() {
            usize::MAX
        } else {
            radio_mj.len().div_ceil(MAX_STAGES)
        };
        let Some(&(_, epochs)) = lasts[..batch.min(lasts.len())].last() else { return false };
        self.first_death.get_or_insert(self.now + lasts[0].1);
        for (node, own) in lasts {
            self.left_mj[node] -= rate_mj(node) * epochs;
            // Nodes with the same load die together, whatever the rounding.
            if own <= epochs * (1.0 + 1e-9) {
                self.deaths[node] = Some(self.now + own);
            }
        }
        self.now += epochs;
        true
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.deaths.iter().flatten().count() as f64 / self.deaths.len() as f64
    }

    pub fn finish(self) -> Lifetime {
        let days = |epochs: Option<f64>| epochs.map(|epochs| epochs * self.epoch_days);
        let mut deaths: Vec<f64> = self.deaths.iter().flatten().copied().collect();
        deaths.sort_by(f64::total_cmp);
        Lifetime {
            first_death_days: days(self.first_death),
            half_dead_days: days(deaths.get(self.deaths.len().div_ceil(2) - 1).copied()),
            contact_lost_days: days(self.contact_lost),
            radio_only_days: days(if self.battery.idle_mj == 0.0 {
                self.first_death
            } else {
                self.radio_only
            }),
            node_days: self.deaths.iter().copied().map(days).collect(),
        }
    }
}
