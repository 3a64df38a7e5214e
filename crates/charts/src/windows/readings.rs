//! The true readings, their labels, and the forecast past the cursor.

use quietmote_lab::Frame;

use super::{WindowsChart, is_small};
use crate::axis::Plot;
use crate::pen::{Pen, Text, Xy};
use crate::{Mark, format};

const LABEL_PX: f64 = 13.0;
/// With this much room for an epoch and for a node, each reading is written beside its point.
const NUMBERED_PX: f64 = 33.0;

impl WindowsChart<'_> {
    /// A node's line, which grows to its newest reading as the cursor reaches it.
    fn trail(&self, plot: &Plot, node: usize) -> Vec<Xy> {
        let at = |frame: &&Frame| plot.at(frame.epoch as f64, frame.readings[node]);
        let mut points: Vec<Xy> = self.scene.frames.iter().map(at).collect();
        let short = self.scene.now().epoch as f64 - self.scene.time;
        if let ([.., before, last], true) = (&mut points[..], short > 0.0) {
            *last = (last.0 + (before.0 - last.0) * short, last.1 + (before.1 - last.1) * short);
        }
        points
    }

    pub(super) fn draw_readings(&self, pen: &mut Pen, plot: &Plot) {
        let (scene, mut featured) = (self.scene, self.featured());
        if let Some(Mark::Node(node)) = scene.lit {
            featured[node] = true;
        }
        let in_view = self.nodes_where(&scene.frames, |frame| {
            frame.readings.iter().map(|&reading| reading >= self.values.start)
        });
        let nodes = 0..featured.len();
        let others = nodes.clone().filter(|&node| !featured[node] && in_view[node]);
        for node in others.chain(nodes.filter(|&node| featured[node])) {
            let own = scene.colour(pen.theme, node);
            let (colour, width) = match featured[node] {
                true if scene.selected == Some(node) || scene.is_lit(node) => (own, 2.75),
                true => (own, 1.6),
                false => (pen.theme.muted.faded(0.4), 0.9),
            };
            let trail = self.trail(plot, node);
            for piece in trail.split(|point| point.1.is_nan()) {
                pen.line(piece.iter().copied(), colour, width);
            }
            if featured[node] {
                self.draw_points(pen, plot, node, &trail);
            }
            let Some(&head) = trail.last().filter(|head| !head.1.is_nan()) else { continue };
            if self.is_touchable {
                let radius = if featured[node] { 6.5 } else { 3.5 };
                pen.disc(head, radius, pen.theme.surface);
                pen.ring(head, radius, colour.faded(1.0), if featured[node] { 2.0 } else { 1.0 });
            }
            pen.disc(head, width + 1.0, colour);
        }
    }

    fn draw_points(&self, pen: &mut Pen, plot: &Plot, node: usize, trail: &[Xy]) {
        let (scene, epoch_px) = (self.scene, plot.x.pixel(1.0) - plot.x.pixel(0.0));
        let colour = scene.colour(pen.theme, node);
        let node_px = (plot.y.pixels.start - plot.y.pixels.end) / scene.setup.nodes.len() as f64;
        let is_numbered = is_small(scene) && epoch_px.min(node_px) >= NUMBERED_PX;
        for (frame, &(x, y)) in scene.frames.iter().zip(trail).filter(|(_, at)| !at.1.is_nan()) {
            if self.span <= 160.0 && frame.filled.binary_search(&node).is_ok() {
                pen.disc((x, y), 2.6, colour);
                pen.disc((x, y), 1.5, pen.theme.surface);
            } else if is_numbered && frame.epoch < scene.now().epoch {
                pen.disc((x, y), 2.4, colour);
                let reading = scene.units().number(frame.readings[node]);
                pen.text(&reading, (x, y - 10.0), Text::centred(colour).sized(10.5));
            }
        }
    }

    pub(super) fn draw_forecast(&self, pen: &mut Pen, plot: &Plot) {
        let scene = self.scene;
        let made = scene.frames.iter().rev().find(|frame| frame.epoch as f64 <= scene.time);
        let Some(Frame { epoch, forecast: Some((node, steps)), .. }) = made else { return };
        let ahead = (epoch + 1..).map(|epoch| epoch as f64).zip(steps);
        let upper = ahead.clone().map(|(epoch, step)| plot.at(epoch, step.band().1));
        let lower = ahead.clone().map(|(epoch, step)| plot.at(epoch, step.band().0));
        let lower: Vec<Xy> = lower.collect();
        let origin = plot.at(*epoch as f64, steps[0].mean);
        let colour = scene.colour(pen.theme, *node);
        pen.polygon(
            [origin].into_iter().chain(upper).chain(lower.into_iter().rev()),
            colour.faded(0.22),
        );
        ahead.for_each(|(epoch, step)| pen.disc(plot.at(epoch, step.mean), 1.2, colour));
    }

    /// Ids beside the newest readings, with the readings themselves once the cursor rests.
    pub(super) fn draw_labels(&self, pen: &mut Pen, plot: &Plot) {
        let (scene, now) = (self.scene, self.scene.now());
        let room = ((plot.y.pixels.start - plot.y.pixels.end) / LABEL_PX) as usize;
        let lit = if let Some(Mark::Node(node)) = scene.lit { Some(node) } else { None };
        let violators = now.violations.iter().map(|violation| violation.node).take(3);
        let few = (0..now.readings.len()).filter(|_| is_small(scene));
        let wanted = scene
            .selected
            .into_iter()
            .chain(lit)
            .chain(violators)
            .chain(now.answer.iter().copied());
        let mut nodes: Vec<usize> = Vec::new();
        for node in wanted.chain(few) {
            if nodes.len() < room
                && !nodes.contains(&node)
                && now.readings[node] >= self.values.start
            {
                nodes.push(node);
            }
        }
        let height = |node: usize| self.trail(plot, node).last().map_or(0.0, |head| head.1);
        nodes.sort_by(|&a, &b| height(a).total_cmp(&height(b)));
        let heights = plot.spread(nodes.iter().map(|&node| height(node)), LABEL_PX);
        let cursor = plot.x.pixel(scene.time);
        for (node, y) in nodes.into_iter().zip(heights) {
            let id = format::tail(&scene.setup.nodes[node], 11);
            let id_px = 1.15 * Text::width(&id) + 4.0;
            // A label without room for it would be pushed over the handles.
            let fits =
                |reading: &String| cursor + 10.0 + id_px + Text::width(reading) < pen.size.width;
            let reading = self.is_touchable.then(|| scene.units().number(now.readings[node]));
            let reading = reading.filter(fits).unwrap_or_default();
            let width = id_px + Text::width(&reading);
            let left = (cursor + 13.0).min(pen.size.width - width - 2.0);
            let colour = scene.colour(pen.theme, node);
            pen.rectangle(
                (left - 3.0, y - 6.5),
                (left + width + 1.0, y + 6.5),
                pen.theme.surface.faded(0.85),
            );
            pen.text(&id, (left, y), Text::left(colour).bold(true));
            pen.text(&reading, (left + id_px, y), Text::left(pen.theme.ink));
        }
    }
}
