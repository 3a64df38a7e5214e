//! The routing tree.

use quietmote_trace::Point;
use serde::{Deserialize, Serialize};

use crate::Layout;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    layout: Layout,
    parents: Vec<Address>,
    hops: Vec<usize>,
    /// Parents before their children, and siblings side by side.
    outward: Vec<usize>,
}

impl Network {
    /// The tree of fewest hops. Among equal parents the nearest wins, then the earliest column.
    pub fn route(layout: Layout) -> Result<Self, Disconnected> {
        let nodes = layout.places.len();
        let mut network = Self {
            layout,
            parents: vec![Address::Base; nodes],
            hops: vec![0; nodes],
            outward: Vec::with_capacity(nodes),
        };
        let mut stranded: Vec<usize> = (0..nodes).collect();
        let (mut frontier, mut hops) = (vec![Address::Base], 0);
        while !stranded.is_empty() {
            hops += 1;
            let mut ring = Vec::new();
            stranded.retain(|&node| {
                let Some(parent) = network.nearest_in_range(node, &frontier) else { return true };
                (network.parents[node], network.hops[node]) = (parent, hops);
                ring.push(node);
                false
            });
            if ring.is_empty() {
                let connecting_range_m = network.layout.connecting_range_m();
                return Err(Disconnected { stranded, connecting_range_m });
            }
            frontier = ring.iter().copied().map(Address::Node).collect();
            ring.sort_by_key(|&node| network.parents[node]);
            network.outward.extend(ring);
        }
        Ok(network)
    }

    fn nearest_in_range(&self, node: usize, candidates: &[Address]) -> Option<Address> {
        let place = self.layout.places[node];
        let distance = |other: &Address| place.squared_distance(self.place(*other));
        let reachable = |other: &Address| self.layout.in_range(place, self.place(*other));
        candidates
            .iter()
            .copied()
            .filter(reachable)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn nodes(&self) -> usize {
        self.parents.len()
    }

    pub fn place(&self, address: Address) -> Point {
        match address {
            Address::Base => self.layout.base,
            Address::Node(node) => self.layout.places[node],
        }
    }

    pub fn parent(&self, node: usize) -> Address {
        self.parents[node]
    }

    /// Hops to the base station.
    pub fn hops(&self, address: Address) -> usize {
        match address {
            Address::Base => 0,
            Address::Node(node) => self.hops[node],
        }
    }

    /// Every node, parents before their children and siblings side by side.
    pub fn outward(&self) -> &[usize] {
        &self.outward
    }
}
