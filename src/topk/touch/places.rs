//! Moving a node or the base station.

use leptos::prelude::*;
use quietmote_lab::{Edit, LayoutKind, rounded};
use quietmote_sim::{Address, Disconnected, Layout, Network};
use quietmote_trace::Point;

use super::decimals;
use crate::topk::lab::Lab;

impl Lab {
    pub fn can_move(self) -> bool {
        self.can_touch() && self.setting(|scenario| scenario.network.kind() != LayoutKind::Links)
    }

    /// The place, rounded, and the routes with something there.
    pub fn try_place(
        self,
        address: Address,
        place: Point,
    ) -> Option<(Point, Result<Network, Disconnected>)> {
        let mut layout: Layout = self.shown.get()?.setup.network.layout().clone();
        let decimals = decimals(layout.range_m, 9.9);
        let place = Point { x: rounded(place.x, decimals), y: rounded(place.y, decimals) };
        match address {
            Address::Base => layout.base = place,
            Address::Node(node) => layout.places[node] = place,
        }
        Some((place, Network::route(layout)))
    }

    pub fn move_to(self, address: Address, Point { x, y }: Point) {
        self.add_edit(Edit::Move { node: self.id(address), to: [x, y] });
    }

    /// Moves the selected node, or else the base station, by half the radio range. It stays if
    /// that would cut a node off.
    pub fn push_place(self, east: f64, north: f64) {
        let Some(shown) = self.shown.get().filter(|_| self.can_move()) else { return };
        let address = self.player.node.get().map_or(Address::Base, Address::Node);
        let (from, step_m) =
            (shown.setup.network.place(address), shown.setup.network.layout().range_m / 2.0);
        match self
            .try_place(address, Point { x: from.x + east * step_m, y: from.y + north * step_m })
        {
            Some((place, Ok(_))) => self.move_to(address, place),
            _ => self.say("That would put a node out of radio range."),
        }
    }
}
