//! What seldom changes: the routes.

use quietmote_sim::Network;

use super::{Carried, DETAILED_PX, RIM_PX};
use crate::pen::{Chart, Pen};
use crate::{Map, Table};

/// The layer under a [`NodesChart`](super::NodesChart).
pub struct TreeChart<'a> {
    pub map: &'a Map,
    pub network: &'a Network,
    pub carried: Option<Carried<'a>>,
}

impl Chart for TreeChart<'_> {
    fn draw(&self, pen: &mut Pen) {
        let map = self.map;
        let stranded = self.carried.map_or(&[][..], |carried| carried.stranded);
        if let Some(Carried { address, .. }) = self.carried {
            let colour = if stranded.is_empty() { pen.theme.hue(0) } else { pen.theme.alarm };
            let reach = self.network.layout().range_m * map.pixels_per_m;
            pen.disc(map.at(address), reach, colour.faded(0.1));
            pen.ring(map.at(address), reach, colour.faded(0.6), 1.0);
        }
        for (node, &place) in map.nodes.iter().enumerate() {
            if stranded.binary_search(&node).is_err() && self.network.is_routed(node) {
                pen.line([place, map.at(self.network.parent(node))], pen.theme.link, 1.0);
            }
            if map.radius < DETAILED_PX {
                pen.disc(place, map.radius + RIM_PX / 2.0, pen.theme.link);
            }
        }
    }

    /// The nodes' table has their parents.
    fn table(&self) -> Table {
        Table::default()
    }
}
