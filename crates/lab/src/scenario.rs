//! The one type behind scenario files and links.
//!
//! Links leave out values that equal the defaults, so the defaults belong to the format version.

use quietmote_models::gp::Kernel;
use quietmote_sim::topk::{Method, Rule};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Sample;

/// A value that cannot be used, and the dotted key that holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{key}: {message}")]
pub struct ScenarioError {
    pub key: String,
    pub message: String,
}

impl ScenarioError {
    pub fn new(key: &str, message: impl Into<String>) -> Self {
        Self { key: key.to_owned(), message: message.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(deserialize_with = "known_version")]
    pub version: u32,
    pub lab: Lab,
    #[serde(default = "first_seed")]
    pub seed: u64,
    #[serde(default)]
    pub trace: TraceSpec,
    #[serde(default)]
    pub network: NetworkSpec,
    #[serde(default)]
    pub topk: TopkSpec,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lab {
    Topk,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TraceSpec {
    pub file: Option<String>,
    pub sample: Option<Sample>,
    pub channel: Option<String>,
    /// The size of a synthetic sample.
    pub nodes: usize,
    pub epochs: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkSpec {
    pub layout: Option<LayoutKind>,
    pub positions: Option<String>,
    pub base: Option<[f64; 2]>,
    pub range_m: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LayoutKind {
    Star,
    Grid,
    Random,
    Positions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TopkSpec {
    pub k: usize,
    pub history: usize,
    pub methods: Vec<Method>,
    pub rule: Rule,
    pub predictor: PredictorKind,
    pub kernel: Kernel,
    /// Without it, range caching gets its best width with hindsight.
    pub range_width: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PredictorKind {
    Gp,
    LastValue,
}

/// Where the readings come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source<'a> {
    File(&'a str),
    Sample(Sample),
}

impl Scenario {
    pub const VERSION: u32 = 1;
    pub const OPENING_EPOCH: usize = 199;

    /// What the page shows first: few enough filters to follow, and all three kinds of violation
    /// soon after [`Self::OPENING_EPOCH`].
    pub fn opening() -> Self {
        Self { seed: 294, topk: TopkSpec { k: 3, ..TopkSpec::default() }, ..Self::default() }
    }

    /// From any self-describing format, with the key of whatever is wrong.
    pub fn parse<'de>(source: impl Deserializer<'de>) -> Result<Self, ScenarioError> {
        serde_path_to_error::deserialize(source).map_err(|error| {
            let key = error.path().to_string();
            let message = error.inner().to_string();
            let cause = message.lines().next().unwrap_or_default();
            ScenarioError::new(if key == "." { "scenario" } else { &key }, cause)
        })
    }

    /// The users' files that it needs.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let positions = self.network.positions_file();
        self.trace.file.as_deref().into_iter().chain(positions)
    }
}

impl TraceSpec {
    pub fn source(&self) -> Result<Source<'_>, ScenarioError> {
        match (&self.file, self.sample) {
            (Some(_), Some(_)) => {
                Err(ScenarioError::new("trace", "give a file or a sample, not both"))
            }
            (Some(file), None) => Ok(Source::File(file)),
            (None, sample) => Ok(Source::Sample(sample.unwrap_or(Sample::WarmPatches))),
        }
    }
}

impl NetworkSpec {
    pub fn kind(&self) -> LayoutKind {
        let implied =
            if self.positions.is_some() { LayoutKind::Positions } else { LayoutKind::Grid };
        self.layout.unwrap_or(implied)
    }

    /// The positions file, if the layout uses it.
    pub fn positions_file(&self) -> Option<&str> {
        self.positions.as_deref().filter(|_| self.kind() == LayoutKind::Positions)
    }
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            lab: Lab::Topk,
            seed: first_seed(),
            trace: TraceSpec::default(),
            network: NetworkSpec::default(),
            topk: TopkSpec::default(),
        }
    }
}

impl Default for TraceSpec {
    fn default() -> Self {
        Self { file: None, sample: None, channel: None, nodes: 64, epochs: 1100 }
    }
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
            range_width: None,
        }
    }
}

fn first_seed() -> u64 {
    1
}

fn known_version<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
    match u32::deserialize(source)? {
        Scenario::VERSION => Ok(Scenario::VERSION),
        other => Err(serde::de::Error::custom(format_args!(
            "this release of Quietmote reads version {}, not {other}",
            Scenario::VERSION
        ))),
    }
}
