//! A protocol in the field, where batteries run flat, nodes crash and messages are lost.
//!
//! Whatever goes wrong, the cure is the same for every protocol: the tree is rebuilt if need be,
//! and both halves start afresh. No protocol has to know of any of it.

use std::sync::Arc;

use quietmote_models::Normal;
use quietmote_trace::Trace;

use super::message::FIELD_BYTES;
use super::{Base, Briefing, Death, Engine, Event, Heard, Interval, Ledger, Node, Protocol};
use super::{Round, Simulation, Sink, Transmission};
use crate::{Address, Delivery, Lossy, Network, Routing};

/// What the protocols are not told.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub truth: Arc<Trace>,
    /// The same, but for sensors that are stuck.
    pub sensed: Arc<Trace>,
    pub first_epoch: usize,
    pub routing: Arc<Routing>,
    /// There is one whenever anything can fail unannounced.
    pub channel: Option<Lossy>,
    /// Every node starts afresh this often, by its own clock.
    pub refresh_epochs: Option<usize>,
    /// Nodes and their epochs.
    pub crashes: Vec<(usize, usize)>,
    /// Nodes that have just died, so that the first epoch begins with a repair.
    pub dead: Vec<usize>,
    pub battery: Option<Battery>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battery {
    pub capacity_mj: f64,
    /// What a node spends in each epoch without its radio.
    pub idle_mj: f64,
}

impl Conditions {
    /// Nothing fails, as the paper assumes.
    pub fn ideal(trace: &Arc<Trace>, first_epoch: usize) -> Self {
        Self {
            truth: trace.clone(),
            sensed: trace.clone(),
            first_epoch,
            routing: Arc::default(),
            channel: None,
            refresh_epochs: None,
            crashes: Vec::new(),
            dead: Vec::new(),
            battery: None,
        }
    }
}

/// Makes a protocol's candidates for a network. See [`Method::deploy`](super::Method::deploy).
pub type Recipe<N, B> = Arc<dyn Fn(&Briefing) -> Vec<Protocol<N, B>> + Send + Sync>;

#[derive(Clone)]
struct Deployment<N, B> {
    engine: Engine<N, B, Option<Lossy>>,
    recipe: Recipe<N, B>,
    candidate: usize,
    briefing: Briefing,
    conditions: Arc<Conditions>,
    /// A node has said that its battery is flat.
    is_torn: bool,
}

/// A simulation of each of a recipe's candidates, ready for its first metered epoch.
pub fn deploy<N: Node, B: Base>(
    recipe: &Recipe<N, B>,
    briefing: &Briefing,
    conditions: &Arc<Conditions>,
) -> Vec<Box<dyn Simulation>> {
    let Conditions { truth, sensed, first_epoch, channel, dead, .. } = &**conditions;
    let deployment = |(candidate, protocol)| {
        let mut engine =
            Engine::new(protocol, briefing, channel.clone(), sensed.clone(), *first_epoch);
        engine.truth = truth.clone();
        let death = Some(Death { epoch: *first_epoch, is_crash: false });
        dead.iter().for_each(|&node| engine.meter.ledger.deaths[node] = death);
        let is_torn = !dead.is_empty();
        let (recipe, briefing, conditions) = (recipe.clone(), briefing.clone(), conditions.clone());
        Box::new(Deployment { engine, recipe, candidate, briefing, conditions, is_torn }) as _
    };
    recipe(briefing).into_iter().enumerate().map(deployment).collect()
}

impl<N: Node, B: Base> Deployment<N, B> {
    fn kill(&mut self, node: usize, death: Death, sink: &mut dyn Sink) {
        if self.engine.meter.ledger.deaths[node].is_none() {
            self.engine.meter.ledger.deaths[node] = Some(death);
            sink.record(self.engine.meter.epoch, Event::Died { node, death });
        }
    }

    /// Each node passes on a beacon of an id and a hop count, and then tells its parent that it
    /// has joined. Unlike the protocols' messages, these are taken to arrive.
    fn repair(&mut self, sink: &mut dyn Sink) {
        let meter = &mut self.engine.meter;
        let is_alive = |node: usize| meter.ledger.deaths[node].is_none();
        let network =
            self.conditions.routing.route(self.briefing.network.layout().clone(), is_alive);
        if network.outward().is_empty() {
            meter.ledger.contact_lost.get_or_insert(meter.epoch);
        }
        let mut children = vec![Vec::new(); network.nodes() + 1];
        let slot = |address| if let Address::Node(node) = address { node + 1 } else { 0 };
        for &node in network.outward() {
            children[slot(network.parent(node))].push(Address::Node(node));
        }
        sink.record(meter.epoch, Event::Round(Round::Repair));
        let mut send = |from, to: &[Address], bytes| {
            let (round, transmission) = (Round::Repair, Transmission { from, to, bytes });
            meter.ledger.charge(round, transmission, &meter.radio);
            let delivery = &Delivery::default();
            sink.record(
                meter.epoch,
                Event::Transmitted { round, transmission, delivery, is_ack: false },
            );
        };
        let nodes = network.outward().iter().copied();
        for from in [Address::Base].into_iter().chain(nodes.clone().map(Address::Node)) {
            send(from, &children[slot(from)], 2 * FIELD_BYTES);
        }
        nodes.for_each(|node| send(Address::Node(node), &[network.parent(node)], FIELD_BYTES));
        self.briefing.network = Arc::new(network);
    }

    fn drain(&mut self, Battery { capacity_mj, idle_mj }: Battery, sink: &mut dyn Sink) {
        let epoch = self.engine.meter.epoch;
        let left_mj = capacity_mj - idle_mj * (epoch - self.conditions.first_epoch) as f64;
        for node in 0..self.briefing.network.nodes() {
            let ledger = &self.engine.meter.ledger;
            if ledger.node_energy_mj[node] >= left_mj && ledger.deaths[node].is_none() {
                self.is_torn |= self.briefing.network.is_routed(node);
                self.kill(node, Death { epoch, is_crash: false }, sink);
            }
        }
    }
}

impl<N: Node, B: Base> Simulation for Deployment<N, B> {
    fn epoch(&self) -> usize {
        self.engine.epoch()
    }

    fn is_finished(&self) -> bool {
        self.engine.is_finished()
    }

    fn step(&mut self, sink: &mut dyn Sink) {
        let (conditions, epoch) = (self.conditions.clone(), self.epoch());
        let age = epoch - conditions.first_epoch;
        if let Some(battery) = conditions.battery.filter(|_| age > 0) {
            self.drain(battery, sink);
        }
        for &(node, _) in conditions.crashes.iter().filter(|(_, at)| *at <= epoch) {
            self.kill(node, Death { epoch, is_crash: true }, sink);
        }
        let is_refresh =
            conditions.refresh_epochs.is_some_and(|period| age > 0 && age.is_multiple_of(period));
        let has_missed_someone = std::mem::take(&mut self.engine.meter.has_missed_someone);
        let is_torn = std::mem::take(&mut self.is_torn) || has_missed_someone;
        if is_torn || is_refresh {
            sink.record(epoch, Event::Restarted);
            if is_torn {
                self.repair(sink);
            }
            let protocol = (self.recipe)(&self.briefing).swap_remove(self.candidate);
            self.engine.restart(protocol, &self.briefing);
        }
        self.engine.step(sink);
    }

    fn ledger(&self) -> &Ledger {
        self.engine.ledger()
    }

    fn network(&self) -> &Arc<Network> {
        self.engine.network()
    }

    fn filters(&self) -> Vec<Option<Interval>> {
        self.engine.filters()
    }

    fn heard(&self) -> &[Option<Heard>] {
        self.engine.heard()
    }

    fn forecast(&self, node: usize, steps: usize) -> Option<Vec<Normal>> {
        self.engine.forecast(node, steps)
    }

    fn remark(&self) -> Option<&str> {
        self.engine.remark()
    }

    fn checkpoint(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }
}
