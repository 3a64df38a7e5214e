//! The scenario's `[duty]`, and that lab's methods and metrics.

use serde::{Deserialize, Serialize};

use crate::kind::methods;
use crate::{Ink, Lab, Metric, Profile, Scenario};

methods! {
    Gm = "gm", "Grey model", Ink::Hue(0), "Sends a few readings, then sleeps while the sink forecasts them.";
    Arima = "arima", "ARIMA", Ink::Hue(5), "The same schedule, with ARIMA forecasts.";
    Hold = "hold", "Hold", Ink::Hue(6), "The same schedule, repeating the last value.";
    Deadband = "deadband", "Deadband", Ink::Hue(1), "Speaks when the reading has moved too far.";
    Lms = "lms", "LMS", Ink::Hue(2), "Speaks when a shared adaptive filter is too far off.";
    Dbp = "dbp", "DBP", Ink::Hue(3), "Speaks when a shared line is too far off.";
    Hush = "hush", "Hush", Ink::Plain, "Our own.";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DutySpec {
    pub methods: Vec<Method>,
}

impl Default for DutySpec {
    fn default() -> Self {
        Self { methods: Method::ALL.to_vec() }
    }
}

impl DutySpec {
    /// Drops the settings that belong to one trace's channels and rows.
    pub(crate) fn forget_trace(&mut self) {}
}

pub const PROFILE: Profile = Profile {
    id: "duty",
    name: "Duty cycle",
    tagline: "How seldom can a sensor speak, and how wrong will you be?",
    methods: Method::cards,
    metrics: &[Metric::cost("energy_mj", "Radio energy")],
    sweeps: &[("seed", "Seed, for confidence intervals", "1..5")],
    opening: || Scenario { lab: Lab::Duty, ..Scenario::default() },
};
