//! Readings inside their filters, up to the cursor.

use std::ops::Range;

use plotters::prelude::DrawingBackend;
use quietmote_lab::{Frame, Setup, Violation, ViolationKind};
use quietmote_sim::topk::Interval;

use crate::axis::Plot;
use crate::pen::{Chart, Pen, Size, Text, Xy};
use crate::{Colour, format};

/// The share of the plot that lies past the cursor, for labels and the forecast.
const AHEAD: f64 = 0.15;
const LABEL_PX: f64 = 13.0;

pub struct WindowsChart<'a> {
    pub setup: &'a Setup,
    /// Consecutive frames, ending with the cursor's. There is at least one.
    pub frames: Vec<&'a Frame>,
    /// The cursor's place on the time axis.
    pub time: f64,
    /// Whether the last frame's messages have all been delivered.
    pub settled: bool,
    /// How many epochs are in view.
    pub span: f64,
    pub selected: Option<usize>,
}

impl WindowsChart<'_> {
    /// How many frames fill a view of `span` epochs.
    pub fn frames_needed(span: f64) -> usize {
        ((1.0 - AHEAD) * span) as usize + 3
    }

    /// The frame and the node whose reading is drawn nearest to a point.
    pub fn reading_near(&self, size: Size, (x, y): Xy) -> Option<(&Frame, usize)> {
        let plot = self.plot(size);
        let epoch = plot.x.value(x).round();
        let frame = self.frames.iter().find(|frame| frame.epoch as f64 == epoch)?;
        let gaps = frame.readings.iter().map(|&reading| (plot.y.pixel(reading) - y).abs());
        let (node, _) =
            gaps.enumerate().filter(|(_, gap)| *gap < 24.0).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((frame, node))
    }

    fn now(&self) -> &Frame {
        self.frames[self.frames.len() - 1]
    }

    fn plot(&self, size: Size) -> Plot {
        let start =
            (self.time - (1.0 - AHEAD) * self.span).max(self.setup.epochs.start as f64 - 0.5);
        Plot::new(size, start..start + self.span, self.value_range(), 8.0)
    }

    /// The top k and the selected node with some room below, in steps so that it seldom moves.
    fn value_range(&self) -> Range<f64> {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for frame in &self.frames {
            let violators =
                frame.violations.iter().filter(|violation| violation.kind == ViolationKind::Leave);
            let nodes = frame
                .answer
                .iter()
                .chain(&self.selected)
                .chain(violators.map(|violation| &violation.node));
            let bound = Some(frame.critical_bound).filter(|bound| bound.is_finite());
            for value in nodes.map(|&node| frame.readings[node]).chain(bound) {
                (low, high) = (low.min(value), high.max(value));
            }
        }
        if low > high {
            return 0.0..1.0;
        }
        let extent = if high > low {
            (high - low).max(high.abs() * 1e-6).max(1e-100)
        } else {
            1.0_f64.max(high.abs() * 1e-3)
        };
        let step = (extent / 5.0).log2().round().exp2();
        ((low - 0.2 * extent) / step).floor() * step..((high + 0.05 * extent) / step).ceil() * step
    }

    fn colour<B: DrawingBackend>(&self, pen: &Pen<B>, node: usize) -> Colour {
        pen.theme.hue(self.setup.colours[node])
    }

    /// The filters in force at each epoch, then those left for the next once they are known.
    fn filters(&self) -> Vec<(f64, &[Option<Interval>], f64)> {
        let held = self
            .frames
            .iter()
            .map(|frame| (frame.epoch as f64, &frame.filters[..], frame.critical_bound));
        let now = self.now();
        let next = (
            now.epoch as f64 + 1.0,
            &now.next_filters[..],
            Frame::critical_bound(&now.next_filters, self.setup.k),
        );
        held.chain(self.settled.then_some(next)).collect()
    }

    fn draw_bands<B: DrawingBackend>(&self, pen: &mut Pen<B>, plot: &Plot) {
        let filters = self.filters();
        let draw =
            |pen: &mut Pen<B>, colour: Colour, alpha, bands: Vec<(f64, Option<Interval>)>| {
                let last = bands[bands.len() - 1].0;
                for run in bands.chunk_by(|a, b| a.1 == b.1) {
                    let ((first, band), (until, _)) = (run[0], run[run.len() - 1]);
                    let Some(band) = band else { continue };
                    let end =
                        if until == last { self.time + AHEAD * self.span } else { until + 0.5 };
                    let ((left, top), (right, bottom)) =
                        (plot.at(first - 0.5, band.high), plot.at(end, band.low));
                    pen.rectangle((left, top), (right, bottom), colour.faded(alpha));
                    for y in [top, bottom] {
                        pen.line([(left, y), (right, y)], colour.faded(0.45), 0.75);
                    }
                }
            };
        let common = filters.iter().map(|&(epoch, filters, _)| {
            let open_below =
                filters.iter().flatten().filter(|filter| filter.low == f64::NEG_INFINITY);
            (epoch, open_below.map(|filter| filter.high).reduce(f64::max).map(Interval::up_to))
        });
        draw(pen, pen.theme.muted, 0.09, common.collect());
        for node in 0..self.setup.nodes.len() {
            let is_selected = self.selected == Some(node);
            let bands = filters.iter().map(|&(epoch, filters, critical)| {
                let leads = |filter: &Interval| filter.low.is_finite() && filter.low >= critical;
                (epoch, filters[node].filter(|filter| is_selected || leads(filter)))
            });
            if bands.clone().any(|(_, band)| band.is_some()) {
                draw(
                    pen,
                    self.colour(pen, node),
                    if is_selected { 0.24 } else { 0.15 },
                    bands.collect(),
                );
            }
        }
    }

    /// A node's line, which grows to its newest reading as the cursor reaches it.
    fn trail(&self, plot: &Plot, node: usize) -> Vec<Xy> {
        let mut points: Vec<Xy> = self
            .frames
            .iter()
            .map(|frame| plot.at(frame.epoch as f64, frame.readings[node]))
            .collect();
        let short = self.now().epoch as f64 - self.time;
        if let ([.., before, last], true) = (&mut points[..], short > 0.0) {
            *last = (last.0 + (before.0 - last.0) * short, last.1 + (before.1 - last.1) * short);
        }
        points
    }

    fn draw_readings<B: DrawingBackend>(&self, pen: &mut Pen<B>, plot: &Plot) {
        let mut leads = vec![false; self.setup.nodes.len()];
        let named = self.frames.iter().flat_map(|frame| &frame.answer).chain(&self.selected);
        named.for_each(|&node| leads[node] = true);
        let in_view = |node: usize| {
            self.frames.iter().any(|frame| frame.readings[node] >= plot.y.values.start)
        };
        let nodes = 0..leads.len();
        let others = nodes.clone().filter(|&node| !leads[node] && in_view(node));
        for node in others.chain(nodes.filter(|&node| leads[node])) {
            let (colour, width) = match leads[node] {
                _ if self.selected == Some(node) => (self.colour(pen, node), 2.75),
                true => (self.colour(pen, node), 1.6),
                false => (pen.theme.muted.faded(0.4), 0.9),
            };
            let trail = self.trail(plot, node);
            for piece in trail.split(|point| point.1.is_nan()) {
                pen.line(piece.iter().copied(), colour, width);
            }
            let points =
                self.frames.iter().zip(&trail).filter(|_| leads[node] && self.span <= 160.0);
            for (_, &point) in points.filter(|(frame, _)| frame.filled.binary_search(&node).is_ok())
            {
                pen.disc(point, 2.6, colour);
                pen.disc(point, 1.5, pen.theme.surface);
            }
            if let Some(&head) = trail.last().filter(|head| !head.1.is_nan()) {
                pen.disc(head, width + 1.0, colour);
            }
        }
    }

    fn draw_violation<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        plot: &Plot,
        epoch: usize,
        violation: &Violation,
    ) {
        let (x, y) = plot.at(epoch as f64, violation.reading);
        let bound = plot.y.pixel(violation.filter.nearest(violation.reading));
        let size = (plot.x.pixel(1.0) - plot.x.pixel(0.0)).clamp(2.0, 4.5);
        pen.line([(x, bound), (x, y)], pen.theme.alarm, 1.0);
        if epoch == self.now().epoch {
            pen.disc((x, y), 10.0, pen.theme.alarm.faded(0.22));
        }
        for (size, colour) in [(size * 1.4, pen.theme.surface), (size, pen.theme.alarm)] {
            let corners: &[Xy] = match violation.kind {
                ViolationKind::Internal => &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)],
                ViolationKind::Join => &[(0.0, -1.1), (1.0, 0.75), (-1.0, 0.75)],
                ViolationKind::Leave => &[(0.0, 1.1), (1.0, -0.75), (-1.0, -0.75)],
                ViolationKind::Outside => &[(-0.6, -0.6), (0.6, -0.6), (0.6, 0.6), (-0.6, 0.6)],
            };
            pen.polygon(corners.iter().map(|(dx, dy)| (x + dx * size, y + dy * size)), colour);
        }
    }

    fn draw_forecast<B: DrawingBackend>(&self, pen: &mut Pen<B>, plot: &Plot) {
        let made = self.frames.iter().rev().find(|frame| frame.epoch as f64 <= self.time);
        let Some(Frame { epoch, forecast: Some((node, steps)), .. }) = made else { return };
        let ahead = (epoch + 1..).map(|epoch| epoch as f64).zip(steps);
        let upper = ahead.clone().map(|(epoch, step)| plot.at(epoch, step.band().1));
        let lower: Vec<Xy> =
            ahead.clone().map(|(epoch, step)| plot.at(epoch, step.band().0)).collect();
        let origin = plot.at(*epoch as f64, steps[0].mean);
        let colour = self.colour(pen, *node);
        pen.polygon(
            [origin].into_iter().chain(upper).chain(lower.into_iter().rev()),
            colour.faded(0.22),
        );
        ahead.for_each(|(epoch, step)| pen.disc(plot.at(epoch, step.mean), 1.2, colour));
    }

    fn draw_labels<B: DrawingBackend>(&self, pen: &mut Pen<B>, plot: &Plot) {
        let now = self.now();
        let room = ((plot.y.pixels.start - plot.y.pixels.end) / LABEL_PX) as usize;
        let violators = now.violations.iter().map(|violation| &violation.node).take(3);
        let mut nodes: Vec<usize> = Vec::new();
        for &node in self.selected.iter().chain(violators).chain(&now.answer).take(room) {
            if !nodes.contains(&node) && now.readings[node] >= plot.y.values.start {
                nodes.push(node);
            }
        }
        nodes.sort_by(|&a, &b| now.readings[b].total_cmp(&now.readings[a]));
        let heights =
            plot.spread(nodes.iter().map(|&node| plot.y.pixel(now.readings[node])), LABEL_PX);
        let right = plot.x.pixel(self.time + AHEAD * self.span).min(plot.x.pixels.end) - 4.0;
        for (node, y) in nodes.into_iter().zip(heights) {
            let label = format::tail(&self.setup.nodes[node], 11);
            let left = right - 7.2 * label.chars().count() as f64;
            pen.rectangle(
                (left - 3.0, y - 6.5),
                (right + 3.0, y + 6.5),
                pen.theme.surface.faded(0.85),
            );
            pen.text(
                &label,
                (left.midpoint(right), y),
                Text::centred(self.colour(pen, node)).bold(true),
            );
        }
    }
}

impl Chart for WindowsChart<'_> {
    fn draw<B: DrawingBackend>(&self, pen: &mut Pen<B>) {
        let plot = self.plot(pen.size);
        plot.draw_grid(pen);
        self.draw_bands(pen, &plot);
        let x = plot.x.pixel(self.time);
        pen.line(
            [(x, plot.y.pixels.start), (x, plot.y.pixels.end)],
            pen.theme.muted.faded(0.6),
            1.0,
        );
        self.draw_readings(pen, &plot);
        self.draw_forecast(pen, &plot);
        for frame in self.frames.iter().filter(|frame| frame.epoch as f64 <= self.time) {
            for violation in
                frame.violations.iter().filter(|violation| violation.reading >= plot.y.values.start)
            {
                self.draw_violation(pen, &plot, frame.epoch, violation);
            }
        }
        plot.draw_frame(pen, &self.setup.unit, &self.setup.epochs);
        self.draw_labels(pen, &plot);
    }
}
