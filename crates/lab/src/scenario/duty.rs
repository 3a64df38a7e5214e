//! The scenario's `[duty]`, and that lab's methods and metrics.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::kind::methods;
use crate::{BatterySpec, Ink, Lab, Metric, Profile, RadioModel, RadioSpec, Scenario, TraceSpec};

methods! {
    Gm = "gm", "Grey model", Ink::Hue(0), "Sends a few readings, then sleeps while the sink forecasts them.";
    Arima = "arima", "ARIMA", Ink::Hue(5), "The same schedule, with ARIMA forecasts.";
    Hold = "hold", "Hold", Ink::Muted, "The same schedule, repeating the last value.";
    Deadband = "deadband", "Deadband", Ink::Hue(1), "Speaks when the reading has moved too far.";
    Lms = "lms", "LMS", Ink::Hue(2), "Speaks when a shared adaptive filter is too far off.";
    Dbp = "dbp", "DBP", Ink::Hue(3), "Speaks when a shared line is too far off.";
    Hush = "hush", "Hush", Ink::Plain, "Our own: learns the series, and sends a short curve for the sink to follow.";
}

impl Method {
    /// Whether it follows a schedule. The others keep sensing, and keep to a bound.
    pub fn sleeps(self) -> bool {
        matches!(self, Self::Gm | Self::Arima | Self::Hold)
    }
}

/// The duty-cycle lab's bounds, schedules and methods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct DutySpec {
    /// The methods to compare.
    #[cfg_attr(feature = "schema", schemars(length(min = 1), extend("uniqueItems" = true)))]
    pub methods: Vec<Method>,
    /// The bound of a channel that has no other, in mean changes between its readings.
    pub mean_steps: f64,
    /// The bound of each channel that is not in `max_errors`.
    pub max_error: Option<f64>,
    /// Bounds by channel, each in its own unit.
    pub max_errors: BTreeMap<String, Option<f64>>,
    /// The epochs that a schedule is awake for.
    pub send: usize,
    /// The epochs that it then sleeps for.
    pub predict: usize,
    /// The rolling form of the grey model is fitted again after each forecast.
    pub gm_form: GreyForm,
    /// Whether a grey forecast that runs away is replaced by the last value.
    pub guard: bool,
    /// The fewest epochs from one packet of a bounded method to the next.
    pub min_interval_epochs: usize,
    /// The most epochs between its packets. Zero for no limit.
    pub heartbeat_epochs: usize,
    /// LoRaWAN's airtime a day.
    pub airtime_budget_s: f64,
    /// The share of readings that the advice may leave out of bounds.
    pub allowed_share: f64,
    /// The leading share of the trace on which settings that are left out are tuned.
    pub tune_on: f64,
    /// What the LMS filter predicts from. Without it, tuned.
    pub lms_form: Option<LmsForm>,
    /// The LMS filter's length. Without it, tuned.
    pub lms_taps: Option<usize>,
    /// The longest LMS filter that tuning tries.
    pub lms_max_taps: usize,
    /// The LMS filter's step size, up to 2. Without it, tuned.
    pub lms_step: Option<f64>,
    /// The readings that DBP takes its slope from. Without it, tuned.
    pub dbp_window: Option<usize>,
    /// Those that are averaged at each end of that window. Without it, tuned.
    pub dbp_edge: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum GreyForm {
    Plain,
    Rolling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LmsForm {
    Differences,
    Levels,
}

impl Default for DutySpec {
    fn default() -> Self {
        Self {
            methods: Method::ALL.to_vec(),
            mean_steps: 5.0,
            max_error: None,
            max_errors: BTreeMap::new(),
            send: 4,
            predict: 6,
            gm_form: GreyForm::Plain,
            guard: true,
            min_interval_epochs: 0,
            heartbeat_epochs: 0,
            airtime_budget_s: 30.0,
            allowed_share: 0.0,
            tune_on: 1.0,
            lms_form: None,
            lms_taps: None,
            lms_max_taps: 32,
            lms_step: None,
            dbp_window: None,
            dbp_edge: None,
        }
    }
}

impl DutySpec {
    /// A key and values around a bound that is set, which the automatic one would not move.
    pub fn bound_sweep(&self) -> Option<(String, Vec<f64>)> {
        let own = self
            .max_errors
            .iter()
            .find_map(|(name, bound)| Some((format!("duty.max_errors.{name}"), (*bound)?)));
        let (key, bound) =
            own.or(self.max_error.map(|bound| ("duty.max_error".to_owned(), bound)))?;
        Some((key, [0.25, 0.5, 1.0, 2.0, 4.0].map(|factor| factor * bound).into()))
    }

    /// Drops the settings that belong to one trace's channels and rows.
    pub(crate) fn forget_trace(&mut self) {
        (self.max_error, self.max_errors) = (None, BTreeMap::new());
    }
}

/// One channel of a river probe on a long LoRaWAN link, where the radio decides the battery's life.
/// With this seed a spill comes and goes within one sleep.
fn opening() -> Scenario {
    Scenario {
        lab: Lab::Duty,
        seed: 5,
        trace: TraceSpec { channels: vec!["ph".to_owned()], ..TraceSpec::default() },
        radio: RadioSpec { model: RadioModel::Lorawan, spreading_factor: 10, ..Default::default() },
        battery: BatterySpec { sleep_mw: 0.039, ..BatterySpec::default() },
        ..Scenario::default()
    }
}

pub const PROFILE: Profile = Profile {
    id: "duty",
    name: "Duty cycle",
    tagline: "How seldom can a sensor speak, and how wrong will you be?",
    methods: Method::cards,
    metrics: &[
        Metric::cost("energy_mj", "Radio energy"),
        Metric::merit("readings", "Readings"),
        Metric::cost("sent", "Messages"),
        Metric::cost("rmse", "RMSE"),
        Metric::cost("max_abs_error", "Worst error"),
        Metric::cost("mad", "Mean absolute error"),
        Metric::cost("mape", "Mean absolute percentage error"),
        Metric::cost("out_of_bounds", "Share of readings out of bounds"),
        Metric::cost("missed_events", "Events slept through"),
        Metric::cost("idle_energy_mj", "Sleep and sensing energy"),
        Metric::merit("life_days", "Battery life"),
        Metric::cost("daily_airtime_seconds", "LoRaWAN airtime a day"),
    ],
    sweeps: &[
        ("duty.mean_steps", "Bound, in mean steps", "1, 2, 5, 10, 20"),
        ("duty.max_error", "Bound", "0.05, 0.1, 0.2, 0.5, 1"),
        ("duty.predict", "Readings slept through", "2, 4, 6, 8, 10"),
        ("duty.send", "Readings sent in a row", "4, 6, 8, 10"),
        ("faults.loss", "Loss", "0, 0.05, 0.1, 0.2, 0.3"),
        ("duty.heartbeat_epochs", "Heartbeat", "4, 8, 16, 32, 64"),
        ("duty.min_interval_epochs", "Minimum interval", "1, 2, 4, 8, 16"),
        ("radio.model", "Radio", "mica2, cc2420, nrf52, lorawan"),
        ("radio.spreading_factor", "LoRaWAN's spreading factor", "7..12"),
        ("seed", "Seed, for confidence intervals", "1..5"),
    ],
    opening,
};
