//! The routing tree.

use quietmote_trace::Point;
use serde::{Deserialize, Serialize};

use crate::{Layout, Routing};

/// One end of a hop. A node is known by its column in the trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Address {
    Base,
    Node(usize),
}

/// Some nodes have no route to the base station.
#[derive(Clone, Debug, PartialEq)]
pub struct Disconnected {
    pub stranded: Vec<usize>,
    pub connecting_range_m: f64,
}

/// A layout with its routing tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    layout: Layout,
    parents: Vec<Address>,
    hops: Vec<usize>,
    is_routed: Vec<bool>,
    /// The routed nodes: parents before their children, and siblings side by side.
    outward: Vec<usize>,
}

impl Network {
    /// The tree of fewest hops. Among equal parents the nearest wins, then the earliest column.
    pub fn route(layout: Layout) -> Result<Self, Disconnected> {
        Routing::default().route(layout, |_| true).connected()
    }

    /// The same over any links, for the nodes that they reach. `length` is `None` where a node
    /// cannot reach a parent.
    pub(crate) fn by_fewest_hops(
        layout: Layout,
        length: impl Fn(&Layout, usize, Address) -> Option<f64>,
    ) -> Self {
        let mut parents = vec![None; layout.places.len()];
        let (mut waiting, mut frontier) = ((0..parents.len()).collect(), vec![Address::Base]);
        while !frontier.is_empty() {
            let ring = Self::next_ring(&mut waiting, &frontier, |node, other| {
                length(&layout, node, other)
            });
            ring.iter().for_each(|&(node, parent)| parents[node] = Some(parent));
            frontier = ring.into_iter().map(|(node, _)| Address::Node(node)).collect();
        }
        Self::from_parents(layout, &parents)
    }

    /// Takes from `waiting` each node that reaches the frontier, with its nearest parent there.
    pub(crate) fn next_ring(
        waiting: &mut Vec<usize>,
        frontier: &[Address],
        length: impl Fn(usize, Address) -> Option<f64>,
    ) -> Vec<(usize, Address)> {
        let mut ring = Vec::new();
        waiting.retain(|&node| {
            let reached = frontier.iter().filter_map(|&other| Some((length(node, other)?, other)));
            let nearest = reached.min_by(|a, b| a.0.total_cmp(&b.0));
            ring.extend(nearest.map(|(_, parent)| (node, parent)));
            nearest.is_none()
        });
        ring
    }

    /// A node without a parent is left out of the tree, as if one silent hop from the base station.
    pub(crate) fn from_parents(layout: Layout, parents: &[Option<Address>]) -> Self {
        let routed = (0..parents.len()).filter(|&node| parents[node].is_some());
        let mut network = Self {
            layout,
            parents: parents.iter().map(|parent| parent.unwrap_or(Address::Base)).collect(),
            hops: vec![1; parents.len()],
            is_routed: parents.iter().map(Option::is_some).collect(),
            outward: routed.collect(),
        };
        for &node in &network.outward {
            let mut above = network.parents[node];
            while let Address::Node(relay) = above {
                (network.hops[node], above) = (network.hops[node] + 1, network.parents[relay]);
            }
        }
        network
            .outward
            .sort_unstable_by_key(|&node| (network.hops[node], network.parents[node], node));
        network
    }

    pub fn connected(self) -> Result<Self, Disconnected> {
        let stranded: Vec<usize> =
            (0..self.nodes()).filter(|&node| !self.is_routed[node]).collect();
        if stranded.is_empty() {
            return Ok(self);
        }
        Err(Disconnected { stranded, connecting_range_m: self.layout.connecting_range_m() })
    }

    /// For a network without places: rings by hops, with each subtree in a wedge of its own.
    pub fn drawn_as_rings(mut self) -> Self {
        let mut leaves = vec![0.0_f64; self.nodes()];
        let mut all_leaves = 0.0;
        for &node in self.outward.iter().rev() {
            leaves[node] = leaves[node].max(1.0);
            match self.parents[node] {
                Address::Base => all_leaves += leaves[node],
                Address::Node(parent) => leaves[parent] += leaves[node],
            }
        }
        // Where each wedge's unclaimed part begins.
        let (mut free, mut free_at_base) = (vec![0.0; self.nodes()], 0.0);
        for &node in &self.outward {
            let claimed = match self.parents[node] {
                Address::Base => &mut free_at_base,
                Address::Node(parent) => &mut free[parent],
            };
            let start = std::mem::replace(claimed, *claimed + leaves[node]);
            free[node] = start;
            let angle = std::f64::consts::TAU * (start + leaves[node] / 2.0) / all_leaves;
            let radius = 10.0 * (self.hops[node] + 1) as f64;
            self.layout.places[node] =
                Point { x: radius * libm::sin(angle), y: radius * libm::cos(angle) };
        }
        self.layout.base = Point { x: 0.0, y: 0.0 };
        self
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn nodes(&self) -> usize {
        self.parents.len()
    }

    pub fn place(&self, address: Address) -> Point {
        self.layout.place(address)
    }

    pub fn parent(&self, node: usize) -> Address {
        self.parents[node]
    }

    /// Whether it is in the tree.
    pub fn is_routed(&self, node: usize) -> bool {
        self.is_routed[node]
    }

    /// Hops to the base station.
    pub fn hops(&self, address: Address) -> usize {
        match address {
            Address::Base => 0,
            Address::Node(node) => self.hops[node],
        }
    }

    /// The most hops of any node.
    pub fn depth(&self) -> usize {
        self.hops.iter().copied().max().unwrap_or(0)
    }

    /// Every routed node, parents before their children and siblings side by side.
    pub fn outward(&self) -> &[usize] {
        &self.outward
    }
}
