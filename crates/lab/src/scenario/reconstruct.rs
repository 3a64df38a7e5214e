//! The scenario's `[reconstruct]`, and that lab's methods and metrics.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::kind::methods;
use crate::{Ink, Lab, Metric, Profile, Scenario, TraceSpec};

methods! {
    Mogp = "mogp", "MOGP", Ink::Hue(0), "One Gaussian process for all the channels.";
    Gp = "gp", "GP", Ink::Hue(2), "A Gaussian process for each channel.";
    Svr = "svr", "SVR", Ink::Hue(3), "Support vector regression for each channel.";
    Forest = "forest", "Forest", Ink::Hue(5), "A random forest for each channel.";
    Linear = "linear", "Linear", Ink::Hue(1), "A straight line between the kept readings.";
}

/// The reconstruction lab's hidden readings and methods. Rows count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ReconstructSpec {
    /// The methods to compare.
    #[cfg_attr(feature = "schema", schemars(length(min = 1), extend("uniqueItems" = true)))]
    pub methods: Vec<Method>,
    /// Rows that are hidden in every channel.
    pub test_rows: Option<Vec<usize>>,
    /// The share of rows hidden at random. Without it a fifth, unless there are test rows or an
    /// outage.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub test_share: Option<f64>,
    /// Random splits of each frame, from consecutive seeds.
    pub repeats: usize,
    /// The channel that falls silent.
    pub outage_channel: Option<String>,
    /// Its first and last silent rows.
    pub outage_rows: Option<[usize; 2]>,
    /// More stretches to hide.
    pub gaps: Vec<Gap>,
    /// Which of several files is pictured, from 0.
    pub frame: usize,
    /// Which estimate is pictured.
    pub picture: Showing,
    /// The RMSE allowed in dropped readings, as a share of each channel's standard deviation.
    pub target: f64,
    /// The same by channel, each in its own unit.
    pub targets: BTreeMap<String, f64>,
    /// What one message carries.
    pub message_per: MessagePer,
    /// MOGP's latent functions.
    pub latents: usize,
    /// The most steps of MOGP's training.
    pub iterations: usize,
    /// Whether MOGP fills whole rows of rough readings more cautiously than its most likely fit
    /// would.
    pub hedge: bool,
    /// The longest stretch that is solved exactly. Without it, as long as is quick.
    pub window_rows: Option<usize>,
    /// The support vector regression's penalty on errors.
    pub svr_c: f64,
    /// The narrowness of its kernel.
    pub svr_gamma: f64,
    /// Chooses C and gamma by cross-validation instead.
    pub svr_search: bool,
    /// In the random forest.
    pub trees: usize,
}

/// A hidden stretch of one channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Gap {
    /// By its name.
    pub channel: String,
    /// The first and the last.
    pub rows: [usize; 2],
    /// Which of several files, from 0.
    #[serde(default)]
    pub frame: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Showing {
    /// The estimate from every reading that is not hidden.
    Filled,
    /// The estimate from the fewest that meet the target.
    Reduced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MessagePer {
    /// The channels are one node's, and travel together.
    Row,
    /// They are different nodes.
    Reading,
}

impl Default for ReconstructSpec {
    fn default() -> Self {
        Self {
            methods: Method::ALL.to_vec(),
            test_rows: None,
            test_share: None,
            repeats: 1,
            outage_channel: None,
            outage_rows: None,
            gaps: Vec::new(),
            frame: 0,
            picture: Showing::Filled,
            target: 0.25,
            targets: BTreeMap::new(),
            message_per: MessagePer::Row,
            latents: 4,
            iterations: 150,
            hedge: true,
            window_rows: None,
            svr_c: 20.0,
            svr_gamma: 0.5,
            svr_search: false,
            trees: 100,
        }
    }
}

impl ReconstructSpec {
    /// Drops the settings that belong to one trace's channels and rows.
    pub(crate) fn forget_trace(&mut self) {
        (self.test_rows, self.outage_channel, self.outage_rows) = (None, None, None);
        (self.gaps, self.targets, self.frame) = Default::default();
    }
}

pub const PROFILE: Profile = Profile {
    id: "reconstruct",
    name: "Reconstruct",
    tagline: "Can the other sensors stand in for a silent one?",
    methods: Method::cards,
    metrics: &[
        Metric::cost("scaled_rmse", "RMSE over standard deviation"),
        Metric::merit("coverage", "Share of the truth inside the 95% band"),
        Metric::merit("dropped_share", "Share of readings dropped"),
        Metric::cost("reduced_rmse", "Scaled RMSE of the dropped readings"),
        Metric::cost("energy_mj", "Radio energy of the kept readings"),
        Metric::merit("saved_mj", "Radio energy saved"),
        Metric::merit("log_likelihood", "Log likelihood"),
        Metric::cost("fit_seconds", "Time to fit"),
    ],
    sweeps: &[
        ("reconstruct.test_share", "Share of rows hidden", "0.1, 0.3, 0.5, 0.7, 0.9"),
        ("reconstruct.target", "Error target", "0.05, 0.1, 0.25, 0.5"),
        ("reconstruct.latents", "Latent functions", "1..6"),
        ("seed", "Seed, for confidence intervals", "1..5"),
    ],
    opening: || Scenario {
        lab: Lab::Reconstruct,
        seed: 2,
        trace: TraceSpec { epochs: 136, ..TraceSpec::default() },
        reconstruct: ReconstructSpec {
            outage_channel: Some("do".to_owned()),
            outage_rows: Some([28, 75]),
            ..ReconstructSpec::default()
        },
        ..Scenario::default()
    },
};
