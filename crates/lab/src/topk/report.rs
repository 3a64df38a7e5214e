//! The outcome of one method on one experiment.

use quietmote_sim::topk::{Event, Ledger, Method, Round};
use serde::{Deserialize, Serialize};

use crate::{Cell, Lifetime, Metric, Row, Setup};

/// One top-k method's totals over an experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub method: Method,
    /// The method's id, or an external one's own name.
    pub name: String,
    pub remark: Option<String>,
    /// The radios' alone.
    pub energy_mj: f64,
    /// Sleep, listening and sensing.
    pub idle_energy_mj: f64,
    pub node_energy_mj: Vec<f64>,
    /// In the order of [`Round::ALL`].
    pub round_energy_mj: [f64; Round::ALL.len()],
    pub messages: u64,
    pub retries: u64,
    pub lost_messages: u64,
    pub wrong_epochs: usize,
    pub longest_wrong_epochs: usize,
    /// In the readings' unit.
    pub mean_error: f64,
    pub max_error: f64,
    pub violations: u64,
    pub skipped_updates: u64,
    pub lifetime: Option<Lifetime>,
    /// The total at the end of each metered epoch.
    pub cumulative_mj: Vec<f64>,
    /// The epochs in which some filter was violated.
    pub violation_epochs: Vec<usize>,
    /// Those in which an update was weighed against a forecast.
    pub decision_epochs: Vec<usize>,
    /// Those whose answer was wrong.
    pub mistaken_epochs: Vec<usize>,
}

macro_rules! metrics {
    ($report:ident; $($kind:ident $id:literal, $name:literal, $value:expr;)*) => {
        pub(crate) const METRICS: &[Metric] = &[$(Metric::$kind($id, $name)),*];
        const READERS: &[fn(&Report) -> Option<f64>] = &[$(|$report| $value.into()),*];
    };
}

metrics! { report;
    cost "energy_mj", "Radio energy", report.energy_mj;
    cost "messages", "Messages", report.messages as f64;
    cost "wrong_epochs", "Wrong epochs", report.wrong_epochs as f64;
    cost "violations", "Violations", report.violations as f64;
    cost "skipped_updates", "Skipped updates", report.skipped_updates as f64;
    cost "busiest_node_mj", "Busiest node's energy", report.busiest_node_mj();
    cost "idle_energy_mj", "Sleep, listening and sensing", report.idle_energy_mj;
    cost "retries", "Retries", report.retries as f64;
    cost "lost_messages", "Lost messages", report.lost_messages as f64;
    cost "longest_wrong_epochs", "Longest wrong spell", report.longest_wrong_epochs as f64;
    cost "mean_error", "Mean error", report.mean_error;
    cost "max_error", "Largest error", report.max_error;
    merit "first_death_days", "First death", report.lifetime.as_ref()?.first_death_days;
    merit "half_dead_days", "Half dead", report.lifetime.as_ref()?.half_dead_days;
    merit "contact_lost_days", "Loss of contact", report.lifetime.as_ref()?.contact_lost_days;
    merit "radio_only_days", "First death by radio alone", report.lifetime.as_ref()?.radio_only_days;
}

impl Report {
    pub(crate) fn new(method: Method, name: &str, remark: Option<&str>) -> Self {
        Self {
            method,
            name: name.to_owned(),
            remark: remark.map(str::to_owned),
            energy_mj: 0.0,
            idle_energy_mj: 0.0,
            node_energy_mj: Vec::new(),
            round_energy_mj: Default::default(),
            messages: 0,
            retries: 0,
            lost_messages: 0,
            wrong_epochs: 0,
            longest_wrong_epochs: 0,
            mean_error: 0.0,
            max_error: 0.0,
            violations: 0,
            skipped_updates: 0,
            lifetime: None,
            cumulative_mj: Vec::new(),
            violation_epochs: Vec::new(),
            decision_epochs: Vec::new(),
            mistaken_epochs: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn note(&mut self, epoch: usize, event: &Event) {
        match event {
            Event::Violation { .. } => {
                self.violations += 1;
                if self.violation_epochs.last() != Some(&epoch) {
                    self.violation_epochs.push(epoch);
                }
            }
            Event::Decided(decision) => {
                self.skipped_updates += u64::from(!decision.verdict.updates());
                self.decision_epochs.push(epoch);
            }
            Event::Answered { correct: false, .. } => self.mistaken_epochs.push(epoch),
            _ => {}
        }
    }

    pub(crate) fn close(&mut self, ledger: &Ledger, setup: &Setup) {
        let lived = ledger
            .deaths
            .iter()
            .map(|death| death.map_or(setup.epochs.end, |death| death.epoch) - setup.epochs.start);
        self.idle_energy_mj = setup.idle_mj * lived.sum::<usize>() as f64;
        (self.energy_mj, self.round_energy_mj) = (ledger.energy_mj, ledger.round_energy_mj);
        self.node_energy_mj.clone_from(&ledger.node_energy_mj);
        (self.messages, self.retries, self.lost_messages) =
            (ledger.messages, ledger.retries, ledger.lost_messages);
        (self.wrong_epochs, self.longest_wrong_epochs) =
            (ledger.wrong_epochs, ledger.longest_wrong_epochs);
        (self.mean_error, self.max_error) =
            (ledger.error_sum / setup.epochs.len() as f64, ledger.max_error);
    }

    /// Its scalar fields: the metrics, then the remark.
    pub fn row(&self) -> Row {
        let metrics = READERS.iter().map(|read| read(self).map_or(Cell::Empty, Cell::Number));
        Row {
            method: self.name.clone(),
            cells: metrics.chain([self.remark.clone().map_or(Cell::Empty, Cell::Text)]).collect(),
        }
    }

    /// Whether a forecasting method fell back to lazy FILA, which is all that their remarks say.
    pub fn gave_up_skipping(&self) -> bool {
        matches!(self.method, Method::Dafm | Method::Fugpr) && self.remark.is_some()
    }

    /// What the metered epoch with this index cost.
    pub fn epoch_mj(&self, index: usize) -> f64 {
        self.cumulative_mj[index]
            - index.checked_sub(1).map_or(0.0, |before| self.cumulative_mj[before])
    }

    /// The indexes of the epochs that cost the two methods differently.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        // Less than any byte costs, and more than the rounding of the running totals.
        const SAME_MJ: f64 = 1e-4;
        let epochs = 0..self.cumulative_mj.len().min(other.cumulative_mj.len());
        epochs.filter(|&index| (self.epoch_mj(index) - other.epoch_mj(index)).abs() > SAME_MJ)
    }

    /// What the first node to run flat has spent.
    pub fn busiest_node_mj(&self) -> f64 {
        self.node_energy_mj.iter().copied().fold(0.0, f64::max)
    }
}
