//! An epoch's messages on their way, as a layer above the network.

use plotters::prelude::DrawingBackend;
use quietmote_lab::{Frame, Hop, Phase};
use quietmote_sim::Network;
use quietmote_sim::topk::Round;

use crate::network::distance;
use crate::pen::{Chart, Pen, Xy};
use crate::{Colour, Cursor, Map};

pub struct MessagesChart<'a> {
    pub network: &'a Network,
    pub map: &'a Map,
    pub frame: &'a Frame,
    pub cursor: Cursor,
}

/// How many hops of a round must follow one another.
pub fn hop_slots(network: &Network, phase: &Phase) -> usize {
    phase.hops.iter().map(|hop| level(network, hop)).max().unwrap_or(0)
}

/// 1 for a link to the base station.
fn level(network: &Network, hop: &Hop) -> usize {
    network.hops(hop.from).max(network.hops(hop.to))
}

impl Chart for MessagesChart<'_> {
    fn draw<B: DrawingBackend>(&self, pen: &mut Pen<B>) {
        let rounds = self.frame.phases.len();
        let is_over = self.cursor.played(rounds.saturating_sub(1)) == 1.0;
        for (index, phase) in self.frame.phases.iter().enumerate() {
            let is_past = !is_over && self.cursor.played(index + 1) > 0.0;
            let colour = pen.theme.round(phase.round).faded(if is_past { 0.4 } else { 1.0 });
            let slots = hop_slots(self.network, phase);
            let clock = self.cursor.played(index) * slots as f64;
            for hop in &phase.hops {
                let level = level(self.network, hop);
                let slot =
                    if self.network.hops(hop.from) == level { slots - level } else { level - 1 };
                let travelled = (clock - slot as f64).min(1.0);
                if travelled > 0.0 {
                    self.draw_hop(pen, hop, phase.round, travelled, colour);
                }
            }
        }
    }
}

impl MessagesChart<'_> {
    fn draw_hop<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        hop: &Hop,
        round: Round,
        travelled: f64,
        colour: Colour,
    ) {
        let (from, to, radius) = (self.map.at(hop.from), self.map.at(hop.to), self.map.radius);
        let length = distance(from, to).max(1e-6);
        let heading = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        // Traffic keeps to the right, with a lane for each kind of round.
        let lane = radius * if matches!(round, Round::Report | Round::Update) { 0.2 } else { 0.58 };
        let point = |along: f64, aside: f64| -> Xy {
            let across = lane + aside;
            (
                from.0 + heading.0 * along - heading.1 * across,
                from.1 + heading.1 * along + heading.0 * across,
            )
        };
        let gap = radius.min(0.35 * length);
        let width = (0.17 * radius).max(1.0);
        if travelled < 1.0 {
            let along = length * travelled;
            pen.line(
                [point(gap.min(along), 0.0), point(along.min(length - gap), 0.0)],
                colour,
                width,
            );
            let size = (0.3 * radius + 0.3 * (hop.bytes as f64).sqrt().min(radius / 1.5)).max(2.0);
            pen.disc(point(along, 0.0), size + 1.5, pen.theme.surface);
            pen.disc(point(along, 0.0), size, colour);
        } else {
            let (tip, head) = (length - gap, 2.8 * width);
            pen.line([point(gap, 0.0), point(tip - head / 2.0, 0.0)], colour, width);
            pen.polygon(
                [point(tip, 0.0), point(tip - head, head / 1.9), point(tip - head, -head / 1.9)],
                colour,
            );
        }
    }
}
