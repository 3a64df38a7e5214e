//! One of equation 18's decisions, beside what really followed.

use quietmote_sim::topk::{Decision, Event, Interval, Prospect, Verdict};
use serde::{Deserialize, Serialize};

use crate::{Experiment, Run};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub epoch: usize,
    pub verdict: Verdict,
    /// The violators first, then those whose chances the update would change most.
    pub nodes: Vec<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub prospect: Prospect,
    /// The true readings over the horizon, as far as the trace goes.
    pub readings: Vec<f64>,
}

impl Explanation {
    /// In how many epochs of the horizon some true reading was outside these filters.
    pub fn epochs_broken(&self, filter: fn(&Prospect) -> Interval) -> usize {
        let breaks = |node: &Outcome, step: usize| {
            let reading = node.readings[step];
            !reading.is_nan() && !filter(&node.prospect).contains(reading)
        };
        (0..self.epochs_seen())
            .filter(|&step| self.nodes.iter().any(|node| breaks(node, step)))
            .count()
    }

    pub fn epochs_seen(&self) -> usize {
        self.nodes.first().map_or(0, |node| node.readings.len())
    }
}

impl Run {
    /// `None` if nothing was decided in this epoch.
    pub fn explain(&self, experiment: &Experiment, epoch: usize) -> Option<Explanation> {
        self.report.decision_epochs.binary_search(&epoch).ok()?;
        let mut made = None;
        self.replay_from(epoch).step(&mut |_, event: Event| {
            if let Event::Decided(decision) = event {
                made = Some(decision.clone());
            }
        });
        let Decision { verdict, mut prospects } = made?;
        let stake = |prospect: &Prospect| (prospect.inside_new - prospect.inside_old).abs();
        prospects.sort_by(|a, b| b.violated.cmp(&a.violated).then(stake(b).total_cmp(&stake(a))));
        let outcome = |prospect: Prospect| {
            let readings = experiment.trace.series(prospect.node).skip(epoch + 1);
            Outcome { readings: readings.take(verdict.horizon).collect(), prospect }
        };
        Some(Explanation { epoch, verdict, nodes: prospects.into_iter().map(outcome).collect() })
    }
}
