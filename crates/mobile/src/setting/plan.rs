//! The methods' own parameters.

use quietmote_lab::ScenarioError;
use quietmote_lab::mobile::{Landmark, Method, MobileSpec};

use super::checks::{FAR_M, MAX_DURATION_S, point, refusal, within};
use crate::querier::{Around, Mode, Region, Rule, Strategy, Usual};

pub struct Plan {
    usual: Usual,
    pub rule: Rule,
    pub alpha: f64,
}

impl Plan {
    pub fn new(spec: &MobileSpec) -> Result<Self, ScenarioError> {
        let around = match (spec.region_centre, spec.region_around) {
            (Some(centre), _) => Around::Point(point("region_centre", centre)?),
            (None, Landmark::Querier) => Around::Querier,
            (None, Landmark::Peak) => Around::Peak,
        };
        let radius_m = within("region_radius_m", spec.region_radius_m, 0.1..=FAR_M)?;
        let usual = Usual {
            period_s: within("period_s", spec.period_s, Strategy::LEAST_PERIOD_S..=MAX_DURATION_S)?,
            probability: within("probability", spec.probability, 0.0..=1.0)?,
            sample_share: within("sample_share", spec.sample_share, 0.0..=1.0)?,
            region: Region { around, radius_m },
        };
        let rule = Rule::parse(&spec.rule, usual).map_err(|cause| refusal("rule", cause))?;
        Ok(Self { usual, rule, alpha: within("alpha", spec.alpha, 0.0..=1000.0)? })
    }

    /// `None` for the methods that adapt.
    pub fn fixed(&self, method: Method) -> Option<Strategy> {
        let mode = match method {
            Method::Flooding => Mode::Flooding,
            Method::Location => Mode::Location(self.usual.region),
            Method::Probabilistic => Mode::Probabilistic(self.usual.probability),
            Method::Sampling => Mode::Sampling(self.usual.sample_share),
            Method::Rule | Method::Learned => return None,
        };
        Some(Strategy { mode, period_s: self.usual.period_s })
    }

    pub fn least_period_s(&self) -> f64 {
        self.rule.strategies().map(|strategy| strategy.period_s).fold(self.usual.period_s, f64::min)
    }
}
