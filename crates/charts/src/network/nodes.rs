//! What changes from epoch to epoch: the nodes' colours, batteries and ranks.

use std::f64::consts::TAU;

use quietmote_sim::Address;

use super::{DETAILED_PX, NetworkChart, RIM_PX, Tint};
use crate::map::LEGEND_PX;
use crate::pen::{Chart, Pen, Text, Xy};
use crate::{Table, format};

/// So few have room for their names in full.
const NAMED_NODES: usize = 9;

/// A network without its [`TreeChart`](super::TreeChart), to lay over one that is already drawn.
pub struct NodesChart<'a>(pub NetworkChart<'a>);

impl Chart for NodesChart<'_> {
    fn draw(&self, pen: &mut Pen) {
        self.0.draw_nodes(pen);
    }

    fn table(&self) -> Table {
        self.0.table()
    }
}

impl NetworkChart<'_> {
    pub(super) fn draw_nodes(&self, pen: &mut Pen) {
        let (map, scene) = (self.map, self.scene);
        let stranded = self.carried.map_or(&[][..], |carried| carried.stranded);
        for node in (0..map.nodes.len()).filter(|&node| scene.is_lit(node)) {
            pen.disc(map.nodes[node], map.radius + 7.0, scene.colour(pen.theme, node).faded(0.4));
        }
        let values = self.values();
        let (mut low, mut high) =
            values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), (value, _)| {
                (low.min(*value), high.max(*value))
            });
        if let Tint::Spent(spent_mj) = self.tint {
            (low, high) = (0.0, spent_mj);
        }
        for (node, &(value, is_fresh)) in values.iter().enumerate() {
            let share = if high > low { (value - low) / (high - low) } else { 0.5 };
            self.draw_node(pen, node, (!value.is_nan()).then_some(share), is_fresh);
        }
        for &node in scene.now().filled.iter().filter(|_| map.radius >= DETAILED_PX && !scene.knows)
        {
            let (x, y) = map.nodes[node];
            let corner = (x - 0.75 * map.radius, y + 0.75 * map.radius);
            pen.disc(corner, 2.8, pen.theme.ink);
            pen.disc(corner, 1.7, pen.theme.surface);
        }
        for &(node, _) in
            scene.now().dead.iter().filter(|_| !matches!(self.tint, Tint::Lifetimes(_)))
        {
            let ((x, y), arm) = (map.nodes[node], 0.8 * map.radius);
            pen.disc((x, y), map.radius + 1.0, pen.theme.surface);
            for slant in [-arm, arm] {
                pen.line([(x - arm, y - slant), (x + arm, y + slant)], pen.theme.muted, 1.6);
            }
        }
        self.draw_base(pen);
        let violators = scene.violations().iter().map(|violation| &violation.node);
        for &node in violators.filter(|_| self.carried.is_none()).chain(stranded) {
            pen.ring(map.nodes[node], map.radius + 2.5, pen.theme.alarm, 2.5);
        }
        if let Some(node) = scene.selected {
            pen.ring(map.nodes[node], map.radius + 6.0, pen.theme.ink, 1.5);
        }
        self.draw_ranks(pen);
        if !stranded.is_empty() {
            let warning = match stranded {
                [only] => format!(
                    "Node {} would be out of range",
                    format::tail(&scene.setup.nodes[*only], 12)
                ),
                several => format!("{} nodes would be out of range", several.len()),
            };
            let at = (pen.size.width / 2.0, pen.size.height - LEGEND_PX / 2.0);
            pen.text(&warning, at, Text::centred(pen.theme.alarm).bold(true));
        } else if low <= high {
            self.draw_legend(pen, low, high);
        }
    }

    /// `share` places the value between the lowest and the highest. An absent node is hollow, and
    /// an old value colours only the rim.
    fn draw_node(&self, pen: &mut Pen, node: usize, share: Option<f64>, is_fresh: bool) {
        let (centre, radius) = (self.map.nodes[node], self.map.radius);
        let mut fill = share.map_or(pen.theme.surface, |share| self.shade(pen, share));
        let is_detailed = radius >= DETAILED_PX;
        pen.disc(centre, if is_detailed { radius } else { radius - RIM_PX / 2.0 }, fill);
        if !is_fresh {
            fill = pen.theme.surface;
            pen.disc(centre, 0.66 * radius, fill);
        }
        if is_detailed && !self.scene.knows {
            let (setup, frame) = (self.scene.setup, self.scene.now());
            let idle_mj = setup
                .battery_mj
                .map_or(0.0, |_| setup.idle_mj * (frame.epoch + 1 - setup.epochs.start) as f64);
            let charge = 1.0 - (frame.node_energy_mj[node] + idle_mj) / self.battery_mj.max(1e-9);
            draw_battery(pen, centre, radius, charge);
        } else if is_detailed {
            pen.ring(centre, radius, pen.theme.link, RIM_PX);
        }
        if radius >= 7.0 {
            let id = &self.scene.setup.nodes[node];
            let digits = &id[id.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
            let label: String = if digits.is_empty() {
                id.chars().take(3).collect()
            } else {
                format::tail(digits, 3)
            };
            let px = (radius * if label.chars().count() > 2 { 0.9 } else { 1.05 }).min(12.0);
            let colour = match (share, self.tint) {
                (Some(_), _) => fill.legible(),
                (None, Tint::Lifetimes(_)) => pen.theme.muted,
                (None, _) => pen.theme.link,
            };
            pen.text(&label, centre, Text::centred(colour).sized(px));
            if digits.is_empty() && label != *id && self.map.nodes.len() <= NAMED_NODES {
                let name = format::tail(id, 12);
                let half = Text::width(&name) / 2.0;
                let at = (centre.0.max(half).min(pen.size.width - half), centre.1 + radius + 7.0);
                pen.text(&name, at, Text::centred(pen.theme.muted).sized(10.5));
            }
        }
    }

    fn draw_ranks(&self, pen: &mut Pen) {
        let (map, badge) = (self.map, (0.7 * self.map.radius + 1.0).clamp(5.5, 7.5));
        for (rank, &node) in self.scene.answer().iter().enumerate().take(99).rev() {
            let ((x, y), aside) = (map.nodes[node], 0.6 * map.radius + badge - 2.5);
            let (centre, colour) = ((x + aside, y - aside), self.scene.colour(pen.theme, node));
            pen.disc(centre, badge + 1.0, pen.theme.surface);
            pen.disc(centre, badge, colour);
            let style = Text::centred(colour.legible()).sized(badge + 2.5).bold(true);
            pen.text(&(rank + 1).to_string(), centre, style);
        }
    }

    fn draw_base(&self, pen: &mut Pen) {
        let ((x, y), half) = (self.map.at(Address::Base), (0.85 * self.map.radius).max(5.5));
        pen.polygon(
            [
                (x, y - half * 1.25),
                (x + half * 1.25, y),
                (x, y + half * 1.25),
                (x - half * 1.25, y),
            ],
            pen.theme.ink,
        );
        let style = Text::centred(pen.theme.surface).sized(half * 0.95).bold(true);
        pen.text("BS", (x, y), style);
    }
}

/// An arc, clockwise from the top, that shortens as the node spends energy.
pub(super) fn draw_battery(pen: &mut Pen, (x, y): Xy, radius: f64, charge: f64) {
    let width = if radius < 8.0 { 1.1 } else { 1.5 };
    if charge > 0.995 {
        return pen.ring((x, y), radius, pen.theme.muted, width);
    }
    pen.ring((x, y), radius, pen.theme.link, RIM_PX);
    let steps = (20.0 * charge).ceil() as usize;
    let point = |step| {
        let angle = TAU * charge * step as f64 / steps.max(1) as f64;
        (x + radius * angle.sin(), y - radius * angle.cos())
    };
    pen.line((0..=steps).map(point), pen.theme.muted, width);
}
