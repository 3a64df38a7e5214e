//! AutoAdapt: rehearse with the oracle, fit an estimate of quality, then choose without the oracle.

mod learner;
mod regression;
mod rehearsal;

use std::sync::{Arc, OnceLock};

use quietmote_lab::Progress;
use quietmote_lab::mobile::{FeatureSet, Target};

pub use self::learner::{Estimator, Learner, Prospect};
pub use self::regression::Basis;
pub use self::rehearsal::{EPISODE_S, FASTEST_REHEARSED, Rehearsal};
use crate::querier::{Around, Mode, Region, Strategy};
use crate::seed::Seed;
use crate::setting::Setting;

pub const PERIODS_S: [f64; 10] = [5.0, 10.0, 15.0, 20.0, 30.0, 40.0, 60.0, 80.0, 160.0, 320.0];

/// The modes that the learner chooses among. Flooding is first.
pub fn modes(range_m: f64) -> Vec<Mode> {
    let region =
        |around, ranges: f64| Mode::Location(Region { around, radius_m: ranges * range_m });
    vec![
        Mode::Flooding,
        Mode::Probabilistic(0.7),
        Mode::Probabilistic(0.5),
        Mode::Probabilistic(0.35),
        Mode::Sampling(0.5),
        region(Around::Peak, 2.5),
    ]
}

/// Each mode at each period.
pub fn strategies(range_m: f64) -> Vec<Strategy> {
    let at_each_period = |mode| PERIODS_S.map(|period_s| Strategy { mode, period_s });
    modes(range_m).into_iter().flat_map(at_each_period).collect()
}

/// All that is learned about a setting. It is a function of the setting alone, so studies that
/// differ in anything else can share it.
pub struct School {
    pub setting: Arc<Setting>,
    training: OnceLock<Rehearsal>,
    held_out: OnceLock<Rehearsal>,
    /// By target and by set of features.
    estimators: [[OnceLock<Estimator>; 3]; 2],
}

impl School {
    pub fn new(setting: Arc<Setting>) -> Self {
        Self {
            setting,
            training: OnceLock::new(),
            held_out: OnceLock::new(),
            estimators: Default::default(),
        }
    }

    pub fn training(&self, progress: Progress) -> &Rehearsal {
        let report = &mut |share| progress("Training on other seeds", share);
        self.training.get_or_init(|| Rehearsal::new(&self.setting, Seed::Training, report))
    }

    pub fn held_out(&self, progress: Progress) -> &Rehearsal {
        let report = &mut |share| progress("Testing on held-out seeds", share);
        self.held_out.get_or_init(|| Rehearsal::new(&self.setting, Seed::HeldOut, report))
    }

    pub fn estimator(
        &self,
        target: Target,
        features: FeatureSet,
        progress: Progress,
    ) -> &Estimator {
        let fit = || Estimator::fit(self.training(progress), target, features, Basis::Radial);
        self.estimators[target as usize][features as usize].get_or_init(fit)
    }
}
