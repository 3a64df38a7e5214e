//! The scenario's `[topk]`, and that lab's methods and metrics.

use quietmote_models::gp::Kernel;
use quietmote_sim::topk::{Encoding, Filters, Method, Rule};
use serde::{Deserialize, Serialize};

use crate::{Ink, MethodCard, Profile, Scenario};

/// The top-k lab's query and methods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TopkSpec {
    /// How many nodes the base station must name.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub k: usize,
    /// Leading epochs, which the base station knows and which are not metered.
    pub history: usize,
    /// The methods to compare.
    #[cfg_attr(feature = "schema", schemars(length(min = 1), extend("uniqueItems" = true)))]
    pub methods: Vec<Method>,
    /// How DAFM and FUGPR weigh an update of the filters.
    pub rule: Rule,
    /// FUGPR's forecast.
    pub predictor: PredictorKind,
    /// Of FUGPR's Gaussian process.
    pub kernel: Kernel,
    /// Whether FUGPR's horizon follows its errors, or stays at one step.
    pub adaptive_horizon: bool,
    /// Range caching's width, in the readings' unit. Without it, the best with hindsight.
    pub range_width: Option<f64>,
    pub encoding: Encoding,
    /// Asks for the lowest readings instead.
    pub lowest: bool,
    /// Whether the answer's order counts, or only its set.
    pub ordered: bool,
    /// A node may be named before one that beats it by this much.
    pub tolerance: f64,
    pub filters: Filters,
    /// An external method's event log, to replay beside the others.
    pub events: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum PredictorKind {
    Gp,
    LastValue,
}

impl Default for TopkSpec {
    fn default() -> Self {
        Self {
            k: 5,
            history: 100,
            methods: Method::ALL.to_vec(),
            rule: Rule::Priced,
            predictor: PredictorKind::Gp,
            kernel: Kernel::Isotropic,
            adaptive_horizon: true,
            range_width: None,
            encoding: Encoding::Compact,
            lowest: false,
            ordered: true,
            tolerance: 0.0,
            filters: Filters::Uniform,
            events: None,
        }
    }
}

impl From<Method> for MethodCard {
    fn from(method: Method) -> Self {
        let ink = match method {
            Method::Naive => Ink::Muted,
            Method::Tag => Ink::Hue(6),
            Method::RangeCaching => Ink::Hue(3),
            Method::FilaEager => Ink::Hue(1),
            Method::FilaLazy => Ink::Hue(2),
            Method::Dafm => Ink::Hue(5),
            Method::Fugpr => Ink::Hue(0),
            Method::Hush => Ink::Plain,
            Method::External => Ink::Hue(4),
        };
        Self { id: method.id(), name: method.name(), ink, summary: method.summary() }
    }
}

pub const PROFILE: Profile = Profile {
    id: "topk",
    name: "Top-k",
    tagline: "Know the highest readings while most sensors stay silent",
    methods: || Method::ALL.iter().copied().chain([Method::External]).map(Into::into).collect(),
    metrics: crate::topk::report::METRICS,
    sweeps: &[
        ("topk.k", "k", "1..10"),
        ("seed", "Seed, for confidence intervals", "1..5"),
        ("trace.nodes", "Nodes", "16, 36, 64, 100"),
        ("trace.sample", "Sample", "warm-patches, random-walk, vlinder-temperature"),
        ("network.layout", "Layout", "star, grid, random"),
        ("topk.tolerance", "Tolerance", "0, 0.1, 0.2, 0.5, 1"),
        ("radio.model", "Radio", "mica2, cc2420, nrf52, lorawan"),
        ("radio.spreading_factor", "LoRaWAN's spreading factor", "7..12"),
        ("faults.loss", "Loss", "0, 0.05, 0.1, 0.2, 0.3"),
        ("faults.refresh_epochs", "Refresh period", "10, 25, 50, 100, 200"),
        ("battery.sleep_mw", "Sleep power", "0, 0.01, 0.04, 0.1, 0.3"),
    ],
    opening: Scenario::opening,
};
