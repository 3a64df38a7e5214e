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
        Self::route_by(layout, |layout, node, other| {
            let (place, other) = (layout.places[node], layout.place(other));
            layout.in_range(place, other).then(|| place.squared_distance(other))
        })
    }

    /// The same over any links. `length` is `None` where a node cannot reach a parent.
    pub fn route_by(
        layout: Layout,
        length: impl Fn(&Layout, usize, Address) -> Option<f64>,
    ) -> Result<Self, Disconnected> {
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
                let reached =
                    |&other: &Address| Some((length(&network.layout, node, other)?, other));
                let nearest =
                    frontier.iter().filter_map(reached).min_by(|a, b| a.0.total_cmp(&b.0));
                let Some((_, parent)) = nearest else { return true };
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
