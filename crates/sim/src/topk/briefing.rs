//! All that a protocol knows before metering starts.

use std::sync::{Arc, OnceLock};

use quietmote_models::gp::Kernel;
use quietmote_models::{Forecaster, Predictor};
use quietmote_trace::Trace;
use serde::{Deserialize, Serialize};

use super::Query;
use crate::{Network, Radio};

/// All that a protocol knows before metering starts.
#[derive(Clone, Debug)]
pub struct Briefing {
    pub network: Arc<Network>,
    pub radio: Radio,
    pub history: Arc<History>,
    pub settings: Settings,
}

/// The query, and the methods' own settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub k: usize,
    /// The widths that range caching tries.
    pub range_widths: Vec<f64>,
    pub rule: Rule,
    /// FUGPR's forecaster.
    pub predictor: Predictor,
    /// Whether FUGPR's s follows its errors, or stays at one step.
    pub is_horizon_adaptive: bool,
    pub encoding: Encoding,
    pub is_ordered: bool,
    pub tolerance: f64,
    pub filters: Filters,
}

impl Settings {
    pub fn query(&self) -> Query {
        Query { k: self.k, is_ordered: self.is_ordered, tolerance: self.tolerance }
    }
}

/// Where FILA puts the bound between two ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Filters {
    /// Midway.
    Uniform,
    /// Further from the node that moved more in the history.
    Skewed,
}

/// How Hush writes its messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    Compact,
    /// Four bytes a field, as every other method pays.
    Plain,
}

/// A reading of the paper's equation 18.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// Both sides in mJ, with the probes and repeated reports that a stale filter causes.
    Priced,
    /// As printed.
    Literal,
}

/// The end of the unmetered epochs, and the models fitted to it. A model is fitted on first use
/// and then serves every run that shares this history.
#[derive(Debug)]
pub struct History {
    readings: Arc<Trace>,
    forecasters: Vec<[OnceLock<Forecaster>; 4]>,
}

impl History {
    /// A Gaussian process costs the cube of its training points, so older epochs are left out.
    pub const MAX_EPOCHS: usize = 200;

    pub fn new(trace: &Trace, epochs: usize) -> Self {
        Self {
            readings: Arc::new(trace.excerpt(epochs.saturating_sub(Self::MAX_EPOCHS)..epochs)),
            forecasters: trace.nodes().iter().map(|_| Default::default()).collect(),
        }
    }

    pub fn readings(&self) -> &Arc<Trace> {
        &self.readings
    }

    pub fn forecaster(&self, node: usize, predictor: Predictor) -> &Forecaster {
        let slot = match predictor {
            Predictor::LastValue => 0,
            Predictor::Linear => 1,
            Predictor::GaussianProcess(Kernel::Isotropic) => 2,
            Predictor::GaussianProcess(Kernel::Ard) => 3,
        };
        self.forecasters[node][slot].get_or_init(|| {
            Forecaster::fit(&self.readings.series(node).collect::<Vec<_>>(), predictor)
        })
    }
}
