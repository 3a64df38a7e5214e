//! Who can hear whom, and the tree that is built from that.

use std::collections::BTreeMap;

use crate::regions::through_regions;
use crate::{Address, Layout, Network};

/// The share of messages that arrive, from one address to another.
pub type Deliveries = BTreeMap<(Address, Address), f64>;

/// How a layout's tree is built.
#[derive(Clone, Debug, Default)]
pub struct Routing {
    /// Links that were measured, and the least share that one must deliver both ways to be used.
    /// Without them, the radio range decides.
    pub measured: Option<(Deliveries, f64)>,
    /// How many k-means regions gather their readings at a head, and the seed that places them.
    pub regions: Option<(usize, u64)>,
}

impl Routing {
    /// A link that was measured only one way is taken to be as good the other.
    pub fn delivery(deliveries: &Deliveries, from: Address, to: Address) -> Option<f64> {
        deliveries.get(&(from, to)).or_else(|| deliveries.get(&(to, from))).copied()
    }

    /// Among equal parents the shortest link wins. A measured one is as good as its worse direction.
    fn length(&self, layout: &Layout, node: usize, other: Address) -> Option<f64> {
        let own = Address::Node(node);
        let Some((deliveries, least)) = &self.measured else {
            let (place, other) = (layout.place(own), layout.place(other));
            return layout.in_range(place, other).then(|| place.squared_distance(other));
        };
        let [out, back] =
            [(own, other), (other, own)].map(|(from, to)| Self::delivery(deliveries, from, to));
        Some(out?.min(back?)).filter(|worse| worse >= least).map(|worse| 1.0 - worse)
    }

    /// The tree over those living nodes that can reach the base station.
    pub fn route(&self, layout: Layout, is_alive: impl Fn(usize) -> bool) -> Network {
        let length = |layout: &Layout, node, other| {
            self.length(layout, node, other).filter(|_| is_alive(node))
        };
        let network = Network::by_fewest_hops(layout, length);
        match self.regions {
            Some((regions, seed)) => through_regions(&network, regions, seed, length),
            None => network,
        }
    }
}
