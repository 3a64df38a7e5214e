//! What each radio has spent, and when its battery runs flat.

use quietmote_sim::Radio;

use super::Kind;
use crate::world::{Batteries, World};

/// What a node reports as its capacity when batteries never run flat: about two AA cells.
const NOMINAL_CAPACITY_MJ: f64 = 2e7;

/// For each kind of message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prices {
    pub bytes: [usize; 3],
    send_mj: [f64; 3],
    receive_mj: [f64; 3],
}

impl Prices {
    pub fn new(radio: &Radio, bytes: [usize; 3]) -> Self {
        let send_mj = bytes.map(|bytes| radio.sending_mj(bytes));
        Self { bytes, send_mj, receive_mj: bytes.map(|bytes| radio.receiving_mj(bytes)) }
    }
}

#[derive(Clone)]
pub struct Meter {
    prices: Prices,
    batteries: Batteries,
    /// By address: on its radio and its sensor.
    spent_mj: Vec<f64>,
    /// By address, as foreseen if it spends no more than its idle power.
    dies_s: Vec<f64>,
    first_death_s: f64,
    /// By kind: the nodes', and then the querier's.
    sent: [[u64; 2]; 3],
    heard: [[u64; 2]; 3],
    readings: u64,
    pub(super) beacon_rounds: usize,
}

impl Meter {
    pub fn new(world: &World) -> Self {
        let (addresses, mut dies_s) = (world.querier() + 1, world.story.dies_s.clone());
        dies_s.resize(addresses, f64::INFINITY);
        let mut meter = Self {
            prices: world.setting.prices,
            batteries: world.story.batteries,
            spent_mj: vec![0.0; addresses],
            first_death_s: dies_s.iter().copied().fold(f64::INFINITY, f64::min),
            dies_s,
            sent: Default::default(),
            heard: Default::default(),
            readings: 0,
            beacon_rounds: 0,
        };
        (0..addresses).for_each(|address| meter.charge(address, 0.0, 0.0));
        meter
    }

    #[inline]
    fn is_querier(&self, address: usize) -> bool {
        address + 1 == self.spent_mj.len()
    }

    #[inline]
    fn capacity_mj(&self, address: usize) -> Option<f64> {
        if self.is_querier(address) { self.batteries.querier_mj } else { self.batteries.node_mj }
    }

    /// A radio finishes the message that empties its battery.
    #[inline]
    fn charge(&mut self, address: usize, energy_mj: f64, time_s: f64) {
        self.spent_mj[address] += energy_mj;
        if let Some(capacity_mj) = self.capacity_mj(address) {
            let left_mj = capacity_mj - self.spent_mj[address];
            let flat_s = if left_mj > 0.0 { left_mj / self.batteries.idle_mw } else { 0.0 };
            self.dies_s[address] = self.dies_s[address].min(flat_s.max(time_s));
            self.first_death_s = self.first_death_s.min(self.dies_s[address]);
        }
    }

    #[inline]
    pub fn send(&mut self, kind: Kind, address: usize, time_s: f64) {
        self.sent[kind as usize][usize::from(self.is_querier(address))] += 1;
        self.charge(address, self.prices.send_mj[kind as usize], time_s);
    }

    #[inline]
    pub fn hear(&mut self, kind: Kind, address: usize, messages: usize, time_s: f64) {
        self.heard[kind as usize][usize::from(self.is_querier(address))] += messages as u64;
        self.charge(address, messages as f64 * self.prices.receive_mj[kind as usize], time_s);
    }

    pub fn sense(&mut self, node: usize, time_s: f64) {
        self.readings += 1;
        self.charge(node, self.batteries.sense_mj, time_s);
    }

    #[inline]
    pub fn is_alive(&self, address: usize, time_s: f64) -> bool {
        time_s < self.dies_s[address]
    }

    pub fn has_dead(&self, time_s: f64) -> bool {
        time_s >= self.first_death_s
    }

    /// If that is before `end_s`.
    pub fn died_s(&self, address: usize, end_s: f64) -> Option<f64> {
        Some(self.dies_s[address]).filter(|time_s| *time_s < end_s)
    }

    pub fn spent_mj(&self, address: usize) -> f64 {
        self.spent_mj[address]
    }

    pub fn left_j(&self, node: usize, time_s: f64) -> f64 {
        let capacity_mj = self.capacity_mj(node).unwrap_or(NOMINAL_CAPACITY_MJ);
        (capacity_mj - self.spent_mj[node] - self.batteries.idle_mw * time_s).max(0.0) / 1e3
    }

    /// The nodes', without the querier's.
    pub fn energy_mj(&self, kind: Kind) -> f64 {
        let kind = kind as usize;
        self.sent[kind][0] as f64 * self.prices.send_mj[kind]
            + self.heard[kind][0] as f64 * self.prices.receive_mj[kind]
    }

    pub fn asking_mj(&self) -> f64 {
        self.energy_mj(Kind::Query) + self.energy_mj(Kind::Reply)
    }

    /// The nodes' sleep, listening and sensing.
    pub fn idle_mj(&self, end_s: f64) -> f64 {
        let nodes = &self.dies_s[..self.dies_s.len() - 1];
        let lived_s: f64 = nodes.iter().map(|dies_s| dies_s.min(end_s)).sum();
        lived_s * self.batteries.idle_mw + self.readings as f64 * self.batteries.sense_mj
    }

    /// With the querier's.
    pub fn messages(&self, kind: Kind) -> u64 {
        self.sent[kind as usize].iter().sum()
    }
}
