//! The scenario's `[reconstruct]`, and that lab's methods and metrics.

use serde::{Deserialize, Serialize};

use crate::kind::methods;
use crate::{Ink, Lab, Metric, Profile, Scenario};

methods! {
    Mogp = "mogp", "MOGP", Ink::Hue(0), "One Gaussian process for all the channels.";
    Gp = "gp", "GP", Ink::Hue(2), "A Gaussian process for each channel.";
    Svr = "svr", "SVR", Ink::Hue(3), "Support vector regression.";
    Forest = "forest", "Forest", Ink::Hue(6), "A random forest.";
    Linear = "linear", "Linear", Ink::Hue(1), "A straight line between the kept readings.";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReconstructSpec {
    pub methods: Vec<Method>,
}

impl Default for ReconstructSpec {
    fn default() -> Self {
        Self { methods: Method::ALL.to_vec() }
    }
}

impl ReconstructSpec {
    /// Drops the settings that belong to one trace's channels and rows.
    pub(crate) fn forget_trace(&mut self) {}
}

pub const PROFILE: Profile = Profile {
    id: "reconstruct",
    name: "Reconstruct",
    tagline: "Can the other sensors stand in for a silent one?",
    methods: Method::cards,
    metrics: &[Metric::cost("fit_seconds", "Time to fit")],
    sweeps: &[("seed", "Seed, for confidence intervals", "1..5")],
    opening: || Scenario { lab: Lab::Reconstruct, ..Scenario::default() },
};
