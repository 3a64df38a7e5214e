//! All that can cross the radio, and its size.

use serde::{Deserialize, Serialize};

use super::{Code, Interval, Round};

/// The price of an id, a reading or a bound.
pub const FIELD_BYTES: usize = 4;

/// The compact form of an uplink record, id included.
pub type UplinkCode = Code<14>;
/// The compact form of an order, id included.
pub type OrderCode = Code<24>;

/// One record on its way to the base station.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uplink {
    pub node: usize,
    pub content: Content,
}

/// What a node can tell the base station.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// This epoch's reading.
    Reading(f64),
    /// The reading one epoch before that of the record it follows, whose id it shares.
    Earlier(f64),
    /// The node has no readings until it next reports.
    Absent,
    /// This epoch's reading, from a node that has forgotten all that it said and was told.
    Arrival(f64),
    /// This epoch's reading, from a node that was absent and has kept its window.
    Return(f64),
    /// Any of the others in a protocol's own code. Events show what it stands for instead.
    Coded(UplinkCode),
}

impl Uplink {
    pub fn bits(&self) -> usize {
        match self.content {
            Content::Reading(_) | Content::Arrival(_) | Content::Return(_) => 8 * 2 * FIELD_BYTES,
            Content::Earlier(_) | Content::Absent => 8 * FIELD_BYTES,
            Content::Coded(code) => code.bits(),
        }
    }

    pub fn reading(&self) -> Option<f64> {
        match self.content {
            Content::Reading(value) | Content::Arrival(value) | Content::Return(value) => {
                Some(value)
            }
            Content::Earlier(_) | Content::Absent | Content::Coded(_) => None,
        }
    }
}

/// What the base station can tell a node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Reply with your reading.
    Probe,
    /// Reply if your reading is above this.
    Threshold(f64),
    /// Install this filter of your own.
    Filter(Interval),
    /// Install the common filter, which has only this upper bound.
    Ceiling(f64),
    /// Report up to this many of your last readings.
    Lags(usize),
    /// Install this window, and reply if your reading is outside it.
    Window(Interval),
    /// Drop your window, run TAG for this many epochs, and then start afresh.
    Tag(u32),
}

impl Order {
    /// Without the addressee's id.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Probe => 0,
            Self::Threshold(_) | Self::Ceiling(_) | Self::Lags(_) | Self::Tag(_) => FIELD_BYTES,
            Self::Filter(_) => 2 * FIELD_BYTES,
            Self::Window(window) => FIELD_BYTES * window.edges().into_iter().flatten().count(),
        }
    }

    pub fn asks_for_reply(&self) -> bool {
        matches!(self, Self::Probe | Self::Threshold(_) | Self::Window(_))
    }

    /// Where the reading lies if this order gets no reply.
    pub fn silence_proves(&self) -> Option<Interval> {
        match self {
            Self::Threshold(threshold) => Some(Interval::up_to(*threshold)),
            Self::Window(window) => Some(*window),
            Self::Probe | Self::Filter(_) | Self::Ceiling(_) | Self::Lags(_) | Self::Tag(_) => None,
        }
    }
}

/// One downward round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Downlink {
    /// Orders for one node each.
    pub direct: Vec<(usize, Order)>,
    pub shared: Option<Shared>,
    /// Orders for one node each, which it must decode.
    pub coded: Vec<(usize, OrderCode)>,
}

/// An order that is paid for once in each transmission, however many nodes it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub order: Order,
    pub named: Vec<usize>,
    /// Whether it also goes, without ids, to every node that has no filter of its own.
    pub broadcast: bool,
}

impl Downlink {
    pub fn is_empty(&self) -> bool {
        self.direct.is_empty() && self.shared.is_none() && self.coded.is_empty()
    }

    /// The nodes that its broadcast is for: those that listen and get no filter of their own in it.
    pub fn listeners(&self, nodes: usize, listens: impl Fn(usize) -> bool) -> Vec<usize> {
        if !self.shared.as_ref().is_some_and(|shared| shared.broadcast) {
            return Vec::new();
        }
        let mut promoted = vec![false; nodes];
        for (node, order) in &self.direct {
            promoted[*node] |= matches!(order, Order::Filter(_));
        }
        (0..nodes).filter(|&node| listens(node) && !promoted[node]).collect()
    }

    /// Each plain order with each of its addressees.
    pub fn orders(&self, listeners: &[usize]) -> Vec<(usize, Order)> {
        let mut orders = Vec::new();
        if let Some(shared) = &self.shared {
            orders.extend(shared.named.iter().chain(listeners).map(|&node| (node, shared.order)));
        }
        orders.extend(&self.direct);
        orders
    }

    /// A window may be answered, but it is there to stay, so it counts as an update.
    pub fn round(&self) -> Round {
        let shared = self.shared.iter().map(|shared| &shared.order);
        let mut orders = shared.chain(self.direct.iter().map(|(_, order)| order));
        if orders.any(|order| matches!(order, Order::Probe | Order::Threshold(_))) {
            Round::Probe
        } else {
            Round::Update
        }
    }
}
