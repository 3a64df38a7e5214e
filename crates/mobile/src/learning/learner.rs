//! The learned estimate, and the policy that maximizes it minus alpha times the cost.

use quietmote_lab::mobile::{FeatureSet, Target};

use super::regression::Regression;
use super::{Basis, Rehearsal};
use crate::querier::{Features, Knowledge, Mode, Policy, Strategy};

/// Weights and costs, and none of the worlds that they came from.
pub struct Estimator {
    features: FeatureSet,
    regression: Regression,
    strategies: Vec<Strategy>,
    costs: Vec<f64>,
}

/// A strategy as the learner sees it.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub strategy: Strategy,
    pub estimate: f64,
    pub cost: f64,
}

pub struct Learner<'a> {
    pub estimator: &'a Estimator,
    pub alpha: f64,
}

impl Estimator {
    pub fn fit(rehearsal: &Rehearsal, target: Target, features: FeatureSet, basis: Basis) -> Self {
        let Rehearsal { examples, strategies, costs, .. } = rehearsal;
        let inputs: Vec<_> = examples.iter().map(|one| one.features.inputs(features)).collect();
        let outputs: Vec<_> = examples.iter().map(|one| one.truths(target).collect()).collect();
        let regression = Regression::fit(basis, &inputs, &outputs);
        Self { features, regression, strategies: strategies.clone(), costs: costs.clone() }
    }

    pub fn prospects(&self, features: &Features) -> impl Iterator<Item = Prospect> {
        let estimates = self.regression.predict(&features.inputs(self.features));
        let options = self.strategies.iter().zip(&self.costs).zip(estimates);
        options.map(|((&strategy, &cost), estimate)| Prospect {
            strategy,
            estimate: estimate.clamp(0.0, 1.0),
            cost,
        })
    }
}

impl Prospect {
    pub fn worth(&self, alpha: f64) -> f64 {
        self.estimate - alpha * self.cost
    }
}

impl Policy for Learner<'_> {
    fn opening(&self) -> Mode {
        Mode::Flooding
    }

    fn choose(&self, knowledge: &Knowledge) -> Strategy {
        let features = knowledge.features();
        let prospects = self.estimator.prospects(&features);
        let best = prospects.max_by(|a, b| a.worth(self.alpha).total_cmp(&b.worth(self.alpha)));
        best.map_or(Strategy::REFERENCE, |best| best.strategy)
    }
}
