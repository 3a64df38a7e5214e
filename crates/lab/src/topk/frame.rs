//! One epoch as the views need it, folded from its events.

use std::sync::Arc;

use quietmote_models::Normal;
use quietmote_sim::topk::{
    Content, Death, Event, Heard, Interval, Order, Round, Simulation, Sink, Verdict,
};
use quietmote_sim::{Address, Network, Radio};
use serde::{Deserialize, Serialize};

use crate::{Experiment, Setup};

const FORECAST_STEPS: usize = 6;

/// All that happened in one epoch of a run, for display.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub epoch: usize,
    /// The truth: NaN where a node is absent or dead.
    pub readings: Vec<f64>,
    /// The nodes whose readings were filled in rather than measured, in order.
    pub filled: Vec<usize>,
    /// The filters that these readings met.
    pub filters: Vec<Option<Interval>>,
    /// The filters that the epoch leaves behind.
    pub next_filters: Vec<Option<Interval>>,
    /// That of `filters`.
    pub critical_bound: f64,
    /// As the epoch ends.
    pub heard: Vec<Option<Heard>>,
    /// Every node that has died so far.
    pub dead: Vec<(usize, Death)>,
    /// The tree, once a death has changed it.
    pub repaired: Option<Arc<Network>>,
    /// Whether the protocol began afresh.
    pub is_restart: bool,
    pub violations: Vec<Violation>,
    pub phases: Vec<Phase>,
    pub decision: Option<Verdict>,
    pub answer: Vec<usize>,
    pub correct: bool,
    /// Spent since metering began, this epoch included.
    pub node_energy_mj: Vec<f64>,
    /// A node, and what the base station expects it to read next.
    pub forecast: Option<(usize, Vec<Normal>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Violation {
    pub node: usize,
    pub reading: f64,
    pub filter: Interval,
    pub kind: ViolationKind,
}

/// Named by where the reading went relative to the critical bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ViolationKind {
    /// From above the bound to elsewhere above it.
    Internal,
    /// From below it to above it.
    Join,
    /// From above it to below it.
    Leave,
    /// From below it to elsewhere below it, out of a filter narrower than it need be.
    Outside,
}

impl ViolationKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Internal => "internal",
            Self::Join => "join",
            Self::Leave => "leave",
            Self::Outside => "outside",
        }
    }
}

/// One round of messages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    pub round: Round,
    /// Each link that was used, once.
    pub hops: Vec<Hop>,
    /// With retries and acknowledgements.
    pub messages: usize,
    pub energy_mj: f64,
    /// The nodes that spoke, with `None` for a notice of absence.
    pub speakers: Vec<(usize, Option<f64>)>,
    pub orders: Vec<(usize, Order)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hop {
    pub from: Address,
    pub to: Address,
    pub bytes: usize,
    /// No copy of it arrived.
    pub is_lost: bool,
    /// How often a copy or its acknowledgement went missing.
    pub misses: usize,
}

impl Phase {
    /// Copies of one message follow one another, with only their acknowledgements between.
    fn note_hop(&mut self, from: Address, to: Address, bytes: usize, arrived: bool, is_ack: bool) {
        let ends = if is_ack { (to, from) } else { (from, to) };
        // A round's first transmission repeats nothing, and on a star it has thousands of hops.
        let reach = if self.messages > 1 { usize::MAX } else { 0 };
        let mut latest =
            self.hops.iter_mut().rev().take(reach).take_while(|hop| hop.from == ends.0);
        match latest.find(|hop| hop.to == ends.1) {
            Some(hop) => {
                hop.bytes += if hop.misses == 0 { bytes } else { 0 };
                hop.is_lost &= !arrived;
                hop.misses += usize::from(!arrived);
            }
            None => self.hops.push(Hop {
                from,
                to,
                bytes,
                is_lost: !arrived,
                misses: usize::from(!arrived),
            }),
        }
    }
}

impl Frame {
    pub fn network<'a>(&'a self, setup: &'a Setup) -> &'a Network {
        self.repaired.as_ref().unwrap_or(&setup.network)
    }

    /// The k-th highest lower bound, which parts the top k filters from the rest.
    pub fn critical_bound(filters: &[Option<Interval>], k: usize) -> f64 {
        let mut lows: Vec<f64> = filters.iter().flatten().map(|filter| filter.low).collect();
        if lows.len() < k {
            return f64::NEG_INFINITY;
        }
        *lows.select_nth_unstable_by(k - 1, |a, b| b.total_cmp(a)).1
    }

    /// What it would be for a node to read this, if its filter does not hold it.
    pub fn violation(&self, node: usize, reading: f64) -> Option<Violation> {
        let filter = self.filters[node].filter(|filter| !filter.contains(reading))?;
        let kind = match filter.low >= self.critical_bound {
            true if reading < self.critical_bound => ViolationKind::Leave,
            true => ViolationKind::Internal,
            false if reading > self.critical_bound => ViolationKind::Join,
            false => ViolationKind::Outside,
        };
        Some(Violation { node, reading, filter, kind })
    }

    /// The readings and violations with one reading changed. The messages stay as they were.
    pub fn with_reading(&self, node: usize, reading: f64) -> Self {
        let mut frame = self.clone();
        frame.readings[node] = reading;
        frame.violations.retain(|violation| violation.node != node);
        frame.violations.extend(self.violation(node, reading));
        frame.violations.sort_by_key(|violation| violation.node);
        frame
    }

    pub fn uses_filters(&self) -> bool {
        self.filters.iter().chain(&self.next_filters).any(Option::is_some)
    }

    pub fn energy_mj(&self) -> f64 {
        self.phases.iter().fold(0.0, |sum, phase| sum + phase.energy_mj)
    }

    pub fn messages(&self) -> usize {
        self.phases.iter().map(|phase| phase.messages).sum()
    }

    /// Counted from 0 for the highest reading.
    pub fn rank(&self, node: usize) -> Option<usize> {
        self.answer.iter().position(|&named| named == node)
    }
}

pub struct FrameBuilder {
    frame: Frame,
    radio: Radio,
    network: Arc<Network>,
}

impl FrameBuilder {
    pub fn new(experiment: &Experiment, before: &dyn Simulation) -> Self {
        let filters = before.filters();
        let critical_bound = Frame::critical_bound(&filters, experiment.setup.k);
        let frame = Frame {
            epoch: before.epoch(),
            readings: experiment.trace.row(before.epoch()).to_vec(),
            filled: experiment.trace.filled(before.epoch()),
            filters,
            next_filters: Vec::new(),
            critical_bound,
            heard: Vec::new(),
            dead: Vec::new(),
            repaired: None,
            is_restart: false,
            violations: Vec::new(),
            phases: Vec::new(),
            decision: None,
            answer: Vec::new(),
            correct: false,
            node_energy_mj: Vec::new(),
            forecast: None,
        };
        Self {
            frame,
            radio: experiment.briefing.radio,
            network: experiment.briefing.network.clone(),
        }
    }

    pub fn finish(self, after: &dyn Simulation, watched: Option<usize>) -> Frame {
        let node = watched.or(self.frame.violations.first().map(|violation| violation.node));
        Frame {
            next_filters: after.filters(),
            heard: after.heard().to_vec(),
            readings: after.ledger().living(&self.frame.readings).into_owned(),
            dead: after
                .ledger()
                .deaths
                .iter()
                .enumerate()
                .filter_map(|(node, death)| Some((node, (*death)?)))
                .collect(),
            repaired: Some(after.network().clone())
                .filter(|network| !Arc::ptr_eq(network, &self.network)),
            node_energy_mj: after.ledger().node_energy_mj.clone(),
            forecast: node.and_then(|node| Some((node, after.forecast(node, FORECAST_STEPS)?))),
            ..self.frame
        }
    }

    fn phase(&mut self) -> &mut Phase {
        self.frame.phases.last_mut().expect("a round opens before its messages")
    }
}

impl Sink for FrameBuilder {
    fn record(&mut self, _epoch: usize, event: Event) {
        match event {
            Event::Violation { node, reading, .. } => {
                self.frame.violations.extend(self.frame.violation(node, reading));
            }
            Event::Died { node, .. } => self.frame.filters[node] = None,
            Event::Restarted => {
                self.frame.filters.fill(None);
                (self.frame.is_restart, self.frame.critical_bound) = (true, f64::NEG_INFINITY);
            }
            Event::Round(round) => self.frame.phases.push(Phase {
                round,
                hops: Vec::new(),
                messages: 0,
                energy_mj: 0.0,
                speakers: Vec::new(),
                orders: Vec::new(),
            }),
            Event::Spoke(record) if matches!(record.content, Content::Earlier(_)) => {}
            Event::Spoke(record) => self.phase().speakers.push((record.node, record.reading())),
            Event::Transmitted { transmission, delivery, is_ack, .. } => {
                let energy_mj = transmission.energy_mj(&self.radio);
                let phase = self.phase();
                phase.messages += 1;
                phase.energy_mj += energy_mj;
                for &to in transmission.to {
                    phase.note_hop(
                        transmission.from,
                        to,
                        transmission.bytes,
                        delivery.reached(to),
                        is_ack,
                    );
                }
            }
            Event::Ordered { node, order } => self.phase().orders.push((node, order)),
            Event::Decided(decision) => self.frame.decision = Some(decision.verdict),
            Event::Answered { nodes, correct } => {
                (self.frame.answer, self.frame.correct) = (nodes.to_vec(), correct);
            }
        }
    }
}
