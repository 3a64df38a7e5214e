//! What the querier can tell from its replies: the paper's five features, and seven more.

use std::ops::Index;

use quietmote_lab::mobile::FeatureSet;

use super::{Knowledge, Reply};
use crate::statistics::{mean, quantile, variance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Match,
    ValueVariance,
    LocationVariance,
    VelocityVariance,
    EnergyVariance,
    Rate,
    TopRate,
    Spread,
    Wait,
    Speed,
    Age,
    Heard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Features {
    values: [f64; Feature::ALL.len()],
    tolerance: f64,
}

impl Feature {
    /// With their names in a rule. The first five are those of the paper's section 3.2.
    pub const ALL: [(Self, &str); 12] = [
        (Self::Match, "match"),
        (Self::ValueVariance, "value variance"),
        (Self::LocationVariance, "location variance"),
        (Self::VelocityVariance, "velocity variance"),
        (Self::EnergyVariance, "energy variance"),
        (Self::Rate, "rate"),
        (Self::TopRate, "top rate"),
        (Self::Spread, "spread"),
        (Self::Wait, "wait"),
        (Self::Speed, "speed"),
        (Self::Age, "age"),
        (Self::Heard, "heard"),
    ];
}

impl Index<Feature> for Features {
    type Output = f64;

    fn index(&self, feature: Feature) -> &f64 {
        &self.values[feature as usize]
    }
}

impl Features {
    /// A feature of no replies is zero.
    pub(super) fn of(knowledge: &Knowledge, tolerance: f64) -> Self {
        let matched = knowledge.latest().filter(|held| held.is_matched);
        let pairs = matched.filter_map(|held| Some((held.before?.0, held.reply)));
        let change = |part: fn(&Reply) -> f64| {
            variance(pairs.clone().map(|(before, now)| part(&now) - part(&before)))
        };
        let mut rates: Vec<f64> = knowledge.latest().filter_map(|held| held.rate()).collect();
        let speed = |[east, north]: [f64; 2]| (east * east + north * north).sqrt();
        let value = |(feature, _)| match feature {
            Feature::Match => {
                Some(pairs.clone().count() as f64 / knowledge.earlier_replies.max(1) as f64)
            }
            Feature::ValueVariance => change(|reply| reply.value),
            Feature::LocationVariance => {
                Some(change(|reply| reply.place.x)? + change(|reply| reply.place.y)?)
            }
            Feature::VelocityVariance => Some(
                change(|reply| reply.velocity_mps[0])? + change(|reply| reply.velocity_mps[1])?,
            ),
            Feature::EnergyVariance => change(|reply| reply.energy_j),
            Feature::Wait => Some(knowledge.waited_s),
            Feature::Heard => Some(knowledge.recent().count() as f64),
            Feature::Rate => mean(rates.iter().copied()),
            Feature::TopRate => quantile(&mut rates, 0.9),
            Feature::Spread => {
                variance(knowledge.recent().map(|held| held.reply.value)).map(f64::sqrt)
            }
            Feature::Age => {
                quantile(&mut Vec::from_iter(knowledge.all().map(|held| held.age_s)), 0.75)
            }
            Feature::Speed => mean(knowledge.recent().map(|held| speed(held.reply.velocity_mps))),
        };
        Self { values: Feature::ALL.map(value).map(|value| value.unwrap_or(0.0)), tolerance }
    }

    /// The learner's inputs. Most span orders of magnitude, so it sees their logarithms, each above
    /// a floor under which nothing changes.
    pub fn inputs(&self, set: FeatureSet) -> Vec<f64> {
        let chosen = match set {
            FeatureSet::Paper => &Feature::ALL[..5],
            FeatureSet::Rates => &Feature::ALL[5..],
            FeatureSet::Both => &Feature::ALL[..],
        };
        let input = |&(feature, _): &(Feature, &str)| {
            let floor = match feature {
                Feature::Match => return self[feature],
                Feature::ValueVariance => 1e-3 * self.tolerance * self.tolerance,
                Feature::LocationVariance | Feature::Speed | Feature::Heard => 1.0,
                Feature::VelocityVariance => 1e-2,
                Feature::EnergyVariance => 1e-6,
                Feature::Rate | Feature::TopRate => 5e-3 * self.tolerance,
                Feature::Spread => self.tolerance,
                Feature::Wait | Feature::Age => 10.0,
            };
            libm::log1p(self[feature] / floor)
        };
        chosen.iter().map(input).collect()
    }
}
