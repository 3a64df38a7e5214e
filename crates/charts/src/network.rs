//! The nodes and their routing tree at one epoch.

use std::f64::consts::TAU;

use plotters::prelude::DrawingBackend;
use quietmote_lab::{Frame, Setup};
use quietmote_sim::{Address, Network};

use crate::format;
use crate::pen::{Chart, Pen, Size, Text, Xy};

const LEGEND_PX: f64 = 22.0;

/// Where everything stands in a panel of some size.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    nodes: Vec<Xy>,
    base: Xy,
    pub radius: f64,
}

pub fn distance(a: Xy, b: Xy) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Map {
    pub fn new(network: &Network, size: Size) -> Self {
        const MARGIN: f64 = 22.0;
        let (low, high) = network.layout().corners();
        let room = (size.width - 2.0 * MARGIN, size.height - LEGEND_PX - 2.0 * MARGIN);
        let fit = |pixels: f64, metres: f64| pixels.max(1.0) / metres.max(1e-9);
        let scale = fit(room.0, high.x - low.x).min(fit(room.1, high.y - low.y));
        let place = |address| {
            let point = network.place(address);
            let x = size.width / 2.0 + (point.x - low.x.midpoint(high.x)) * scale;
            (x, (size.height - LEGEND_PX) / 2.0 - (point.y - low.y.midpoint(high.y)) * scale)
        };
        let nodes: Vec<Xy> = (0..network.nodes()).map(Address::Node).map(place).collect();
        let spacing = usual_spacing(&nodes);
        let radius = (0.29 * spacing).clamp(1.5, 14.0);
        let mut base = place(Address::Base);
        // At the centre of an odd grid, the base station shares its place with a node.
        if nodes.iter().any(|&node| distance(node, base) < radius) {
            let aside = (spacing / 2.0).min(2.0 * radius);
            base = (base.0 + aside, base.1 + aside);
        }
        Self { nodes, base, radius }
    }

    pub fn at(&self, address: Address) -> Xy {
        match address {
            Address::Base => self.base,
            Address::Node(node) => self.nodes[node],
        }
    }

    pub fn node_near(&self, point: Xy) -> Option<usize> {
        let gaps = self.nodes.iter().map(|&node| distance(node, point)).enumerate();
        let (node, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (gap <= self.radius + 6.0).then_some(node)
    }
}

/// The median distance to the nearest neighbour, over a sample of the nodes.
fn usual_spacing(nodes: &[Xy]) -> f64 {
    let nearest = |&node: &Xy| {
        nodes
            .iter()
            .map(|&other| distance(node, other))
            .filter(|&gap| gap > 0.0)
            .fold(100.0, f64::min)
    };
    let mut gaps: Vec<f64> = nodes.iter().step_by(nodes.len().div_ceil(64)).map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    gaps[gaps.len() / 2]
}

pub struct NetworkChart<'a> {
    pub setup: &'a Setup,
    pub map: &'a Map,
    pub frame: &'a Frame,
    /// The base station's answer at the cursor, which lags the frame's while messages travel.
    pub answer: &'a [usize],
    /// What a full ring stands for.
    pub battery_mj: f64,
    pub selected: Option<usize>,
}

impl Chart for NetworkChart<'_> {
    fn draw<B: DrawingBackend>(&self, pen: &mut Pen<B>) {
        let (map, network) = (self.map, &self.setup.network);
        for (node, &place) in map.nodes.iter().enumerate() {
            pen.line([place, map.at(network.parent(node))], pen.theme.link, 1.0);
        }
        let low = self.frame.readings.iter().copied().fold(f64::INFINITY, f64::min);
        let high = self.frame.readings.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        for (node, reading) in self.frame.readings.iter().enumerate() {
            let share = if high > low { (reading - low) / (high - low) } else { 0.5 };
            self.draw_node(pen, node, (!reading.is_nan()).then_some(share));
        }
        for &node in self.frame.filled.iter().filter(|_| map.radius >= 4.0) {
            let (x, y) = map.nodes[node];
            let corner = (x - 0.75 * map.radius, y + 0.75 * map.radius);
            pen.disc(corner, 2.8, pen.theme.ink);
            pen.disc(corner, 1.7, pen.theme.surface);
        }
        self.draw_base(pen);
        for violation in &self.frame.violations {
            pen.ring(map.nodes[violation.node], map.radius + 2.5, pen.theme.alarm, 2.5);
        }
        if let Some(node) = self.selected {
            pen.ring(map.nodes[node], map.radius + 6.0, pen.theme.ink, 1.5);
        }
        for (rank, &node) in self.answer.iter().enumerate().take(99).rev() {
            let (x, y) = map.nodes[node];
            let centre = (x + 0.6 * map.radius + 5.0, y - 0.6 * map.radius - 5.0);
            let colour = pen.theme.hue(self.setup.colours[node]);
            pen.disc(centre, 8.5, pen.theme.surface);
            pen.disc(centre, 7.5, colour);
            pen.text(
                &(rank + 1).to_string(),
                centre,
                Text::centred(colour.legible()).sized(10.0).bold(true),
            );
        }
        if low <= high {
            self.draw_legend(pen, low, high);
        }
    }
}

impl NetworkChart<'_> {
    /// `share` places the reading between the lowest and the highest. An absent node is hollow.
    fn draw_node<B: DrawingBackend>(&self, pen: &mut Pen<B>, node: usize, share: Option<f64>) {
        let (centre, radius) = (self.map.nodes[node], self.map.radius);
        let fill = share.map_or(pen.theme.surface, |share| pen.theme.reading(share));
        pen.disc(centre, radius, fill);
        if radius >= 4.0 {
            let charge = 1.0 - self.frame.node_energy_mj[node] / self.battery_mj.max(1e-9);
            draw_battery(pen, centre, radius, charge);
        } else {
            pen.ring(centre, radius, pen.theme.link, 0.6);
        }
        if radius >= 7.0 {
            let id = &self.setup.nodes[node];
            let digits = &id[id.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
            let label: String = if digits.is_empty() {
                id.chars().take(3).collect()
            } else {
                format::tail(digits, 3)
            };
            let px = (radius * if label.chars().count() > 2 { 0.9 } else { 1.05 }).min(10.5);
            let colour = if share.is_some() { fill.legible() } else { pen.theme.link };
            pen.text(&label, centre, Text::centred(colour).sized(px));
        }
    }

    fn draw_base<B: DrawingBackend>(&self, pen: &mut Pen<B>) {
        let ((x, y), half) = (self.map.base, (0.85 * self.map.radius).max(5.5));
        pen.polygon(
            [
                (x, y - half * 1.25),
                (x + half * 1.25, y),
                (x, y + half * 1.25),
                (x - half * 1.25, y),
            ],
            pen.theme.ink,
        );
        pen.text("B", (x, y), Text::centred(pen.theme.surface).sized(half * 1.15).bold(true));
    }

    fn draw_legend<B: DrawingBackend>(&self, pen: &mut Pen<B>, low: f64, high: f64) {
        const STEPS: usize = 16;
        let (y, muted) = (pen.size.height - LEGEND_PX / 2.0, pen.theme.muted);
        let lowest = format::number(low);
        let left = 8.0 + 6.6 * lowest.chars().count() as f64;
        pen.text(&lowest, (left - 5.0, y), Text::right(muted));
        for step in 0..STEPS {
            let x = left.round() + 3.0 * step as f64;
            pen.rectangle(
                (x, y - 4.0),
                (x + 3.0, y + 4.0),
                pen.theme.reading(step as f64 / (STEPS - 1) as f64),
            );
        }
        pen.text(
            &format::quantity(high, &self.setup.unit),
            (left + 3.0 * STEPS as f64 + 5.0, y),
            Text::left(muted),
        );
        let right = pen.size.width - 4.0;
        let battery = format!("battery of {}", format::energy(self.battery_mj));
        pen.text(&battery, (right - 17.0, y), Text::right(muted));
        draw_battery(pen, (right - 6.0, y), 5.5, 0.7);
    }
}

/// An arc, clockwise from the top, that shortens as the node spends energy.
fn draw_battery<B: DrawingBackend>(pen: &mut Pen<B>, (x, y): Xy, radius: f64, charge: f64) {
    let width = if radius < 8.0 { 1.1 } else { 1.5 };
    if charge > 0.995 {
        return pen.ring((x, y), radius, pen.theme.muted, width);
    }
    let steps = (20.0 * charge).ceil() as usize;
    let point = |step| {
        let angle = TAU * charge * step as f64 / steps.max(1) as f64;
        (x + radius * angle.sin(), y - radius * angle.cos())
    };
    pen.line((0..=steps).map(point), pen.theme.muted, width);
}
