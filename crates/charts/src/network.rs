//! The nodes and their routing tree at one epoch.

mod legend;
mod nodes;
mod tree;

use quietmote_lab::Lifetime;
use quietmote_sim::{Address, Network};

pub use self::nodes::NodesChart;
pub use self::tree::TreeChart;
use crate::pen::{Chart, Pen};
use crate::{Colour, Map, Scene, Table, format};

pub struct NetworkChart<'a> {
    pub scene: &'a Scene<'a>,
    pub map: &'a Map,
    /// The scene's, but for while something is carried.
    pub network: &'a Network,
    pub carried: Option<Carried<'a>>,
    /// What a full ring stands for.
    pub battery_mj: f64,
    pub tint: Tint<'a>,
}

/// What colours the nodes.
#[derive(Clone, Copy, PartialEq)]
pub enum Tint<'a> {
    Readings,
    /// The energy that they have spent, up to this many mJ.
    Spent(f64),
    /// The day on which each dies, the first ones darkest.
    Lifetimes(&'a Lifetime),
}

/// A node or the base station that is being dragged.
#[derive(Clone, Copy)]
pub struct Carried<'a> {
    pub address: Address,
    /// The nodes that would have no route.
    pub stranded: &'a [usize],
}

/// A node of a smaller radius has only its colour, inside a rim that is part of the tree.
const DETAILED_PX: f64 = 4.0;
const RIM_PX: f64 = 0.6;

impl Chart for NetworkChart<'_> {
    fn draw(&self, pen: &mut Pen) {
        TreeChart { map: self.map, network: self.network, carried: self.carried }.draw(pen);
        self.draw_nodes(pen);
    }

    fn table(&self) -> Table {
        let (scene, frame, known) = (self.scene, self.scene.now(), self.scene.known());
        let name = |address| match address {
            Address::Base => "base station".to_owned(),
            Address::Node(node) => scene.setup.nodes[node].clone(),
        };
        let row = |node: usize| {
            let rank = scene.answer().iter().position(|&named| named == node);
            vec![
                name(Address::Node(node)),
                scene.spell_reading(frame, node, known[node]),
                scene.units().filter(frame.filters[node]),
                rank.map(|rank| (rank + 1).to_string()).unwrap_or_default(),
                if self.network.is_routed(node) {
                    name(self.network.parent(node))
                } else {
                    "none".to_owned()
                },
                self.network.hops(Address::Node(node)).to_string(),
                match self.tint {
                    Tint::Lifetimes(lifetime) => format::days(lifetime.node_days[node]),
                    _ => format::energy(frame.node_energy_mj[node]),
                },
            ]
        };
        let columns = [
            "Node",
            "Reading",
            "Filter",
            "Rank",
            "Parent",
            "Hops",
            if matches!(self.tint, Tint::Lifetimes(_)) { "Dies after" } else { "Spent" },
        ];
        Table::new(&columns, (0..known.len()).map(row))
    }
}

impl NetworkChart<'_> {
    /// What colours each node, NaN for nothing, and whether it is from this epoch.
    fn values(&self) -> Vec<(f64, bool)> {
        let (scene, frame) = (self.scene, self.scene.now());
        if let Tint::Lifetimes(lifetime) = self.tint {
            // Lifetimes differ by hundreds of times, so their logarithms colour the map.
            // A crash would leave no shades for the batteries.
            let first = lifetime.first_death_days.unwrap_or(1e-9);
            let shade = |days: &Option<f64>| days.map_or(f64::NAN, |days| days.max(first).ln());
            return lifetime.node_days.iter().map(|days| (shade(days), true)).collect();
        } else if self.tint == Tint::Readings && scene.knows {
            let heard = scene
                .known()
                .into_iter()
                .enumerate()
                .map(|(node, known)| scene.last_heard(node, known));
            return heard
                .map(|heard| {
                    heard.map_or((f64::NAN, true), |heard| {
                        (heard.reading, heard.epoch == frame.epoch)
                    })
                })
                .collect();
        }
        let values =
            if self.tint == Tint::Readings { &frame.readings } else { &frame.node_energy_mj };
        values.iter().map(|&value| (value, true)).collect()
    }

    fn shade(&self, pen: &Pen, share: f64) -> Colour {
        match self.tint {
            // The lowest are ranked as negated readings, but warm should still look warm.
            Tint::Readings if self.scene.setup.is_lowest => pen.theme.reading(1.0 - share),
            Tint::Readings => pen.theme.reading(share),
            Tint::Spent(_) => pen.theme.spending(share),
            Tint::Lifetimes(_) => pen.theme.spending((1.0 - share).powi(2)),
        }
    }
}
