//! A scenario that has been checked against its data and is ready to run.

use std::sync::Arc;

use quietmote_models::gp::Kernel;
use quietmote_models::{Portrait, Predictor};
use quietmote_sim::Network;
use quietmote_sim::topk::{Briefing, Conditions, History, Method, Settings};
use quietmote_trace::limits::MAX_MAGNITUDE;
use quietmote_trace::{EpochClock, Trace};
use serde::{Deserialize, Serialize};

use super::colouring::colour_nodes;
use super::edit::edit_readings;
use super::field;
use super::wiring::{Wired, wire};
use crate::{BASE_ID, battery, not_negative};
use crate::{Edit, Origin, PredictorKind, Sample, Scenario, ScenarioError, Sites, TopkSpec};

/// A top-k scenario that has been checked against its data, and is ready to run.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub setup: Setup,
    /// Negated if the lowest readings are asked for, like every reading and bound from here on.
    pub trace: Arc<Trace>,
    pub briefing: Briefing,
    pub conditions: Arc<Conditions>,
    /// The trace before any edit, unless an edit changed its history.
    history_source: Arc<Trace>,
}

const FAULTS_NOTE: &str =
    "With faults, acknowledgements and refreshes are paid for from the first epoch.";

/// What all the runs of an experiment have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub nodes: Vec<String>,
    /// For each node, one of [`NODE_COLOURS`](crate::NODE_COLOURS) colours.
    pub colours: Vec<usize>,
    pub unit: String,
    /// The choices made in reading the trace, and in laying out the network.
    pub notes: Vec<String>,
    pub network_notes: Vec<String>,
    pub clock: Option<EpochClock>,
    pub network: Arc<Network>,
    pub k: usize,
    pub is_lowest: bool,
    pub is_ordered: bool,
    pub tolerance: f64,
    /// Messages are acknowledged, and nodes refresh, throughout the run.
    pub expects_faults: bool,
    pub epoch_seconds: f64,
    pub battery_mj: Option<f64>,
    /// What a node spends in each epoch without its radio.
    pub idle_mj: f64,
    pub scenario: Arc<Scenario>,
    pub methods: Vec<Method>,
    /// The metered epochs.
    pub epochs: std::ops::Range<usize>,
}

impl Setup {
    pub fn all_notes(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().chain(&self.network_notes)
    }
}

impl Experiment {
    /// Models that `earlier` has fitted are reused if it has the same trace and history.
    pub fn prepare(
        scenario: &Scenario,
        trace: Arc<Trace>,
        sites: &Sites,
        earlier: Option<&Self>,
    ) -> Result<Self, ScenarioError> {
        let topk = &scenario.topk;
        let Wired { trace: source, network, routing, mut notes } = wire(scenario, trace, sites)?;
        check_query(topk, &source)?;
        scenario.check_methods()?;
        let mut trace = edit_readings(&scenario.edits, &source, scenario.seed)?;
        if topk.lowest {
            Arc::make_mut(&mut trace).negate();
        }
        let radio = scenario.radio.radio()?;
        if radio.lora.is_some() && network.depth() > 1 {
            notes
                .push("LoRaWAN has no relays, so each hop here is priced as if it had.".to_owned());
        }
        let epoch_seconds = battery::epoch_seconds(&scenario.battery, &trace)?;
        let idle_mj = battery::idle_mj(&scenario.battery, epoch_seconds)?;
        let conditions = Arc::new(field::conditions(scenario, &trace, &network, routing, idle_mj)?);
        if conditions.channel.is_some() {
            notes.push(FAULTS_NOTE.to_owned());
        }
        let mut onsets = scenario.edits.iter().filter_map(Edit::onset);
        let is_history_edited = onsets.any(|(epoch, _)| epoch < topk.history);
        let history_source = if is_history_edited { trace.clone() } else { source.clone() };
        let network = Arc::new(network);
        let same_history = |earlier: &&Self| {
            Arc::ptr_eq(&earlier.history_source, &history_source)
                && (earlier.setup.epochs.start, earlier.setup.is_lowest)
                    == (topk.history, topk.lowest)
        };
        let history = match earlier.filter(same_history) {
            Some(earlier) => earlier.briefing.history.clone(),
            None => Arc::new(History::new(&trace, topk.history)),
        };
        let setup = Setup {
            nodes: trace.nodes().to_vec(),
            colours: colour_nodes(&source, topk, &scenario.edits),
            unit: unit(scenario, &trace).to_owned(),
            notes: trace.notes.clone(),
            network_notes: notes,
            clock: trace.clock,
            network: network.clone(),
            k: topk.k,
            is_lowest: topk.lowest,
            is_ordered: topk.ordered,
            tolerance: not_negative("topk.tolerance", topk.tolerance)?,
            expects_faults: conditions.channel.is_some(),
            epoch_seconds,
            battery_mj: conditions.battery.map(|battery| battery.capacity_mj),
            idle_mj,
            scenario: Arc::new(scenario.clone()),
            methods: topk
                .methods
                .iter()
                .copied()
                .chain(topk.events.as_ref().map(|_| Method::External))
                .collect(),
            epochs: topk.history..trace.epochs(),
        };
        // Range caching's widths come from the unedited trace, or an edit would change the past.
        let settings = settings(topk, &source);
        let briefing = Briefing { network, radio, history, settings };
        Ok(Self { setup, trace, briefing, conditions, history_source })
    }

    /// The trace of a scenario that needs no file for it.
    pub fn make_trace(scenario: &Scenario) -> Result<Option<Trace>, ScenarioError> {
        scenario.reading().map_or(Ok(None), |reading| reading.make(scenario.seed))
    }

    /// The Gaussian process that FUGPR fits to a node's history.
    pub fn portrait(&self, node: usize, kernel: Kernel, dials: &[f64]) -> Option<Portrait> {
        let history = &self.briefing.history;
        let series: Vec<f64> = history.readings().series(node).collect();
        let portrait =
            history.forecaster(node, Predictor::GaussianProcess(kernel)).portrait(&series, dials);
        if self.setup.is_lowest { portrait.map(Portrait::negated) } else { portrait }
    }
}

fn unit<'a>(scenario: &Scenario, trace: &'a Trace) -> &'a str {
    match scenario.trace.sample.map(Sample::origin) {
        Some(Origin::Bundled { unit, .. }) => unit,
        _ => &trace.unit,
    }
}

fn check_query(topk: &TopkSpec, trace: &Trace) -> Result<(), ScenarioError> {
    let (nodes, epochs) = (trace.nodes().len(), trace.epochs());
    let (key, message) = if !(1..=nodes).contains(&topk.k) {
        ("topk.k", format!("k must be from 1 to {nodes}, the number of nodes, not {}", topk.k))
    } else if epochs <= topk.history {
        let history = topk.history;
        (
            "topk.history",
            format!(
                "the trace has only {epochs} epochs, so a history of {history} leaves none to \
                 measure; shorten the history"
            ),
        )
    } else if topk.methods.contains(&Method::External) {
        ("topk.methods", "an external method comes from --external or from topk.events".to_owned())
    } else if topk.range_width.is_some_and(|width| !(0.0..=MAX_MAGNITUDE).contains(&width)) {
        ("topk.range_width", "the width must be a number, zero or more".to_owned())
    } else if trace.nodes().iter().any(|id| id == BASE_ID) {
        ("trace.file", format!("{BASE_ID:?} names the base station; give that column another name"))
    } else {
        return Ok(());
    };
    let remedy = match key {
        "topk.k" => Some(topk.k.clamp(1, nodes.div_ceil(2))),
        "topk.history" => Some(epochs / 4),
        _ => None,
    };
    Err(ScenarioError { remedy, ..ScenarioError::new(key, message) })
}

fn settings(topk: &TopkSpec, trace: &Trace) -> Settings {
    let with_hindsight = || {
        let step = trace.mean_step();
        [2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0].map(|steps| steps * step).into()
    };
    Settings {
        k: topk.k,
        range_widths: topk.range_width.map_or_else(with_hindsight, |width| vec![width]),
        rule: topk.rule,
        is_horizon_adaptive: topk.adaptive_horizon,
        encoding: topk.encoding,
        is_ordered: topk.ordered,
        tolerance: topk.tolerance,
        filters: topk.filters,
        predictor: match topk.predictor {
            PredictorKind::Gp => Predictor::GaussianProcess(topk.kernel),
            PredictorKind::LastValue => Predictor::LastValue,
        },
    }
}
