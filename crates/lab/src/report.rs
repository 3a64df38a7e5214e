use quietmote_sim::topk::Method;
use serde::{Deserialize, Serialize};

/// The outcome of one method on one experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub method: Method,
    pub remark: Option<String>,
    pub energy_mj: f64,
    pub node_energy_mj: Vec<f64>,
    pub messages: u64,
    pub wrong_epochs: usize,
    pub violations: u64,
    pub skipped_updates: u64,
    /// The total at the end of each metered epoch.
    pub cumulative_mj: Vec<f64>,
    /// The epochs in which some filter was violated.
    pub violation_epochs: Vec<usize>,
}

impl Report {
    /// Whether a forecasting method fell back to lazy FILA, which is all that their remarks say.
    pub fn gave_up_skipping(&self) -> bool {
        matches!(self.method, Method::Dafm | Method::Fugpr) && self.remark.is_some()
    }

    /// What the first node to run flat has spent.
    pub fn busiest_node_mj(&self) -> f64 {
        self.node_energy_mj.iter().copied().fold(0.0, f64::max)
    }
}
