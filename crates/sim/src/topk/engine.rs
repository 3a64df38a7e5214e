//! The engine alone sees the trace. It carries messages, charges for them and checks each answer.

use std::sync::Arc;

use quietmote_models::Normal;
use quietmote_trace::Trace;
use serde::{Deserialize, Serialize};

use super::meter::Meter;
use super::traffic::{Queues, carry_down, carry_up};
use super::{Base, Briefing, Content, Downlink, Event, Interval, Node, Protocol, Round, Sink};
use super::{Ledger, Query, Uplink};
use crate::{Address, Channel, Lossless, Network};

/// The last of a node's readings that reached the base station.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    pub epoch: usize,
    pub reading: f64,
}

/// An engine with its protocol's types erased.
pub trait Simulation: Send + Sync {
    /// The epoch that [`Self::step`] will run.
    fn epoch(&self) -> usize;
    fn is_finished(&self) -> bool;
    fn step(&mut self, sink: &mut dyn Sink);
    fn ledger(&self) -> &Ledger;
    fn network(&self) -> &Arc<Network>;
    fn filters(&self) -> Vec<Option<Interval>>;
    fn heard(&self) -> &[Option<Heard>];
    fn forecast(&self, node: usize, steps: usize) -> Option<Vec<Normal>>;
    fn remark(&self) -> Option<&str>;
    /// A copy that continues exactly as this one would.
    fn checkpoint(&self) -> Box<dyn Simulation>;

    fn run(&mut self, sink: &mut dyn Sink) {
        while !self.is_finished() {
            self.step(sink);
        }
    }
}

/// Carries a protocol's messages, charges for them, and checks its answers.
#[derive(Clone)]
pub struct Engine<N, B, C = Lossless> {
    /// What the nodes sense.
    trace: Arc<Trace>,
    /// What the answers are checked against.
    pub(super) truth: Arc<Trace>,
    network: Arc<Network>,
    query: Query,
    nodes: Vec<N>,
    base: B,
    present: Vec<bool>,
    /// The reading that each node's protocol was last given.
    told: Vec<f64>,
    heard: Vec<Option<Heard>>,
    queues: Queues,
    pub(super) meter: Meter<C>,
    remark: Option<String>,
}

impl<N: Node, B: Base, C: Channel> Engine<N, B, C> {
    /// Meters `trace` from `first_epoch` on.
    pub fn new(
        protocol: Protocol<N, B>,
        briefing: &Briefing,
        channel: C,
        trace: Arc<Trace>,
        first_epoch: usize,
    ) -> Self {
        let count = trace.nodes().len();
        assert_eq!(count, briefing.network.nodes(), "the network has a node for each column");
        Self {
            truth: trace.clone(),
            trace,
            network: briefing.network.clone(),
            query: briefing.settings.query(),
            nodes: Self::motes(protocol.node, briefing),
            base: protocol.base,
            present: vec![false; count],
            told: vec![f64::NAN; count],
            heard: vec![None; count],
            queues: Queues::default(),
            meter: Meter::new(first_epoch, briefing.radio, channel, count),
            remark: protocol.remark,
        }
    }

    fn motes(node: N, briefing: &Briefing) -> Vec<N> {
        let mut nodes = vec![node; briefing.network.nodes()];
        for (node, mote) in nodes.iter_mut().enumerate() {
            mote.prepare(node, briefing.history.readings().series(node));
        }
        nodes
    }

    /// Both halves forget everything, as at the start.
    pub(super) fn restart(&mut self, protocol: Protocol<N, B>, briefing: &Briefing) {
        (self.nodes, self.base) = (Self::motes(protocol.node, briefing), protocol.base);
        self.network = briefing.network.clone();
        self.present.fill(false);
    }

    #[inline(never)]
    fn sense(&mut self, sink: &mut dyn Sink) -> Vec<Uplink> {
        let mut records = Vec::with_capacity(self.nodes.len());
        let readings = self.trace.row(self.meter.epoch);
        for (node, (mote, &reading)) in self.nodes.iter_mut().zip(readings).enumerate() {
            if !self.network.is_routed(node) || !self.meter.ledger.is_alive(Address::Node(node)) {
                continue;
            }
            let reading = forgiven(reading, self.query.tolerance, mote);
            self.told[node] = reading;
            let mut send = |content| records.push(Uplink { node, content });
            let was_present = std::mem::replace(&mut self.present[node], !reading.is_nan());
            if !reading.is_nan() {
                if let Some(filter) = mote.filter().filter(|filter| !filter.contains(reading)) {
                    sink.record(self.meter.epoch, Event::Violation { node, reading, filter });
                }
                mote.sense(reading, &mut send);
            } else if was_present {
                send(mote.leave());
            }
        }
        records
    }

    #[inline(never)]
    fn send_up(&mut self, round: Round, records: &[Uplink], sink: &mut dyn Sink) -> Vec<Uplink> {
        if records.is_empty() {
            return Vec::new();
        }
        sink.record(self.meter.epoch, Event::Round(round));
        for record in records {
            sink.record(self.meter.epoch, Event::Spoke(self.spelt_out(record)));
        }
        let relay = |node: usize, queue: &mut Vec<Uplink>| self.nodes[node].relay(queue);
        let arrived = carry_up(&self.network, &mut self.queues, records, N::MERGES, relay, |hop| {
            self.meter.transmit(round, hop, sink)
        });
        for record in &arrived {
            if let Some(reading) = self.spelt_out(record).reading() {
                self.heard[record.node] = Some(Heard { epoch: self.meter.epoch, reading });
            }
        }
        arrived
    }

    /// What a record says, for display. The base station gets only the code.
    fn spelt_out(&self, record: &Uplink) -> Uplink {
        let Content::Coded(_) = record.content else { return *record };
        let reading = self.told[record.node];
        let content = if reading.is_nan() { Content::Absent } else { Content::Reading(reading) };
        Uplink { content, ..*record }
    }

    /// Returns what the addressees say in reply.
    #[inline(never)]
    fn send_down(&mut self, downlink: &Downlink, sink: &mut dyn Sink) -> Vec<Uplink> {
        let round = downlink.round();
        sink.record(self.meter.epoch, Event::Round(round));
        let listens = |node: usize| self.present[node] && self.nodes[node].listens();
        let listeners = downlink.listeners(self.nodes.len(), listens);
        let reached = carry_down(&self.network, downlink, &listeners, |hop| {
            self.meter.transmit(round, hop, sink)
        });
        let mut replies = Vec::new();
        let mut orders = downlink.orders(&listeners);
        for (node, code) in &downlink.coded {
            orders.extend(self.nodes[*node].decode(code).map(|order| (*node, order)));
        }
        for (node, order) in orders {
            if reached[node] && self.present[node] {
                sink.record(self.meter.epoch, Event::Ordered { node, order });
                self.nodes[node].obey(order, &mut |content| replies.push(Uplink { node, content }));
            }
        }
        replies
    }
}

/// A node takes a reading that is less than half the tolerance outside its filter to be on its
/// edge. Every protocol is exact on what it is given, so no two nodes can be out of order by more
/// than twice that.
#[inline]
fn forgiven(reading: f64, tolerance: f64, mote: &impl Node) -> f64 {
    /// Keeps the rounding of two differences from adding up to more than the tolerance.
    const HALF: f64 = 0.5 - 1e-9;
    if tolerance == 0.0 {
        return reading;
    }
    let edge = mote.filter().map(|filter| filter.nearest(reading));
    edge.filter(|edge| (edge - reading).abs() < HALF * tolerance).unwrap_or(reading)
}

impl<N: Node, B: Base, C: Channel> Simulation for Engine<N, B, C> {
    fn epoch(&self) -> usize {
        self.meter.epoch
    }

    fn is_finished(&self) -> bool {
        self.meter.epoch >= self.trace.epochs()
    }

    fn step(&mut self, sink: &mut dyn Sink) {
        let reports = self.sense(sink);
        let heard = self.send_up(Round::Report, &reports, sink);
        self.base.hear_reports(&heard);
        // Each useful round settles some node, so only lost messages can use up this bound.
        for _ in 0..2 * self.nodes.len() + 2 {
            let downlink = self.base.next_downlink();
            if let Some(decision) = self.base.take_decision() {
                sink.record(self.meter.epoch, Event::Decided(&decision));
            }
            let Some(downlink) = downlink else { break };
            let replies = self.send_down(&downlink, sink);
            let heard = self.send_up(Round::Reply, &replies, sink);
            self.base.hear_replies(&heard);
        }
        let nodes = self.base.answer();
        let readings = self.meter.ledger.living(self.truth.row(self.meter.epoch));
        let (correct, error) = self.query.judge(&readings, nodes);
        self.meter.ledger.score(correct, error);
        sink.record(self.meter.epoch, Event::Answered { nodes, correct });
        self.meter.epoch += 1;
    }

    fn ledger(&self) -> &Ledger {
        &self.meter.ledger
    }

    fn network(&self) -> &Arc<Network> {
        &self.network
    }

    fn filters(&self) -> Vec<Option<Interval>> {
        let living = self.nodes.iter().zip(&self.meter.ledger.deaths);
        living.map(|(mote, death)| mote.filter().filter(|_| death.is_none())).collect()
    }

    fn heard(&self) -> &[Option<Heard>] {
        &self.heard
    }

    fn forecast(&self, node: usize, steps: usize) -> Option<Vec<Normal>> {
        self.base.forecast(node, steps)
    }

    fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    fn checkpoint(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }
}
