//! The stream that every view and export is derived from.

use serde::{Deserialize, Serialize};

use super::{Death, Decision, Interval, Order, Uplink};
use crate::{Address, Delivery, Radio};

/// The kinds of round that make up an epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Round {
    /// Up: what nodes say unasked.
    Report,
    /// Down: questions.
    Probe,
    /// Up: answers to questions, and to windows that miss their readings.
    Reply,
    /// Down: new filters.
    Update,
    /// Both ways: a new tree after a death.
    Repair,
}

impl Round {
    pub const ALL: [Self; 5] = [Self::Report, Self::Probe, Self::Reply, Self::Update, Self::Repair];

    pub fn id(self) -> &'static str {
        match self {
            Self::Report => "report",
            Self::Probe => "probe",
            Self::Reply => "reply",
            Self::Update => "update",
            Self::Repair => "repair",
        }
    }
}

/// One use of one radio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transmission<'a> {
    pub from: Address,
    pub to: &'a [Address],
    pub bytes: usize,
}

impl Transmission<'_> {
    /// Who pays, and how many mJ. The base station runs on mains power.
    pub fn charges(&self, radio: &Radio) -> impl Iterator<Item = (usize, f64)> {
        let receiving_mj = radio.receiving_mj(self.bytes);
        let receivers = self.to.iter().map(move |&receiver| (receiver, receiving_mj));
        let ends = [(self.from, radio.sending_mj(self.bytes))].into_iter().chain(receivers);
        ends.filter_map(|(address, energy_mj)| match address {
            Address::Base => None,
            Address::Node(node) => Some((node, energy_mj)),
        })
    }

    pub fn energy_mj(&self, radio: &Radio) -> f64 {
        self.charges(radio).map(|(_, energy_mj)| energy_mj).sum()
    }
}

/// Something that happened in an epoch. Every view and log is derived from these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<'a> {
    /// A reading fell outside its node's filter.
    Violation {
        node: usize,
        reading: f64,
        filter: Interval,
    },
    /// A round begins. The events up to the next one belong to it.
    Round(Round),
    /// A node handed a record to its radio.
    Spoke(Uplink),
    Transmitted {
        round: Round,
        transmission: Transmission<'a>,
        delivery: &'a Delivery,
        is_ack: bool,
    },
    Died {
        node: usize,
        death: Death,
    },
    /// Every filter is dropped, and the protocol begins again.
    Restarted,
    /// An order reached its node.
    Ordered {
        node: usize,
        order: Order,
    },
    Decided(&'a Decision),
    /// The epoch ends.
    Answered {
        nodes: &'a [usize],
        correct: bool,
    },
}

/// Receives a simulation's events as they happen.
pub trait Sink {
    fn record(&mut self, epoch: usize, event: Event);
}

impl<F: FnMut(usize, Event)> Sink for F {
    fn record(&mut self, epoch: usize, event: Event) {
        self(epoch, event);
    }
}
