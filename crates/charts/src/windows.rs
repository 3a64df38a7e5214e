//! Readings inside their filters, up to the cursor.

mod bands;
mod beliefs;
mod readings;
mod violations;

use std::ops::Range;

use quietmote_lab::{Frame, NODE_COLOURS, ViolationKind};

use crate::axis::Plot;
use crate::map::distance;
use crate::pen::{Chart, Pen, Size, Xy};
use crate::{Scene, Table};

/// The share of the plot that lies past the cursor, for labels and the forecast.
const AHEAD: f64 = 0.15;
/// What a label needs of a narrow chart, so as not to cover its reading.
const LABEL_ROOM_PX: f64 = 80.0;
/// The share for the base station's intervals.
const AHEAD_FOR_BELIEFS: f64 = 0.34;
const MARGIN_PX: f64 = 8.0;

pub struct WindowsChart<'a> {
    pub scene: &'a Scene<'a>,
    /// How many epochs are in view.
    pub span: f64,
    /// Usually [`Self::value_range`].
    pub values: Range<f64>,
    /// Whether the newest readings are drawn as handles.
    pub is_touchable: bool,
}

impl WindowsChart<'_> {
    /// How many frames fill a view of `span` epochs.
    pub fn frames_needed(span: f64) -> usize {
        span as usize + 3
    }

    /// The top k and the selected node with some room around, in steps so that it seldom moves.
    pub fn value_range(scene: &Scene) -> Range<f64> {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        let few = 0..if is_small(scene) { scene.setup.nodes.len() } else { 0 };
        for frame in &scene.frames {
            let leavers =
                frame.violations.iter().filter(|violation| violation.kind == ViolationKind::Leave);
            let named = frame.answer.iter().chain(&scene.selected).copied();
            let nodes = named.chain(leavers.map(|violation| violation.node)).chain(few.clone());
            let bound = Some(frame.critical_bound).filter(|bound| bound.is_finite());
            for value in nodes.map(|node| frame.readings[node]).chain(bound) {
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
        let (step, below) =
            ((extent / 8.0).log2().round().exp2(), if few.is_empty() { 0.2 } else { 0.1 });
        ((low - below * extent) / step).floor() * step
            ..((high + 0.12 * extent) / step).ceil() * step
    }

    /// The frame and the node whose reading is drawn nearest to a point.
    pub fn reading_near(&self, size: Size, (x, y): Xy) -> Option<(&Frame, usize)> {
        let plot = self.plot(size);
        let epoch = plot.x.value(x).round();
        let frame = self.scene.frames.iter().find(|frame| frame.epoch as f64 == epoch)?;
        let drawn = |node: usize| match self.scene.knows {
            true => frame.heard[node].map_or(f64::NAN, |heard| heard.reading),
            false => frame.readings[node],
        };
        let gaps =
            (0..frame.readings.len()).map(|node| (node, (plot.y.pixel(drawn(node)) - y).abs()));
        let (node, _) = gaps.filter(|(_, gap)| *gap < 24.0).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((frame, node))
    }

    /// Each node whose newest reading can be dragged, and where it is.
    pub fn handles(&self, size: Size) -> Vec<(usize, Xy)> {
        let (plot, now) = (self.plot(size), self.scene.now());
        let shown =
            |(_, reading): &(usize, &f64)| !self.scene.knows && self.values.contains(*reading);
        let readings = now.readings.iter().enumerate().filter(shown);
        readings.map(|(node, &reading)| (node, plot.at(self.scene.time, reading))).collect()
    }

    /// Of handles that lie on one another, the selected node's wins.
    pub fn handle_near(&self, size: Size, point: Xy, reach: f64) -> Option<usize> {
        let head_start = |node| if self.scene.selected == Some(node) { 5.0 } else { 0.0 };
        let gaps = self
            .handles(size)
            .into_iter()
            .map(|(node, at)| (node, distance(at, point) - head_start(node)));
        let (node, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (gap <= reach).then_some(node)
    }

    /// The value at a height, kept inside the plot.
    pub fn value_at(&self, size: Size, y: f64) -> f64 {
        self.plot(size).y.value(y).clamp(self.values.start, self.values.end)
    }

    /// Whether a point is on the band of the nodes outside the top k.
    pub fn is_on_common_band(&self, size: Size, y: f64) -> bool {
        self.value_at(size, y) < self.scene.now().critical_bound
    }

    /// For a plot that ends this far from the left.
    fn ahead(&self, right_px: f64) -> f64 {
        match self.scene.knows {
            true => AHEAD_FOR_BELIEFS,
            false => (LABEL_ROOM_PX / right_px.max(1.0)).clamp(AHEAD, AHEAD_FOR_BELIEFS),
        }
    }

    fn plot(&self, size: Size) -> Plot {
        let ahead = self.ahead(size.width - MARGIN_PX);
        let epochs = &self.scene.setup.epochs;
        // A short table is shown whole, and stands still.
        let span = self.span.min((epochs.len() as f64 - 0.5) / (1.0 - ahead)).max(3.0);
        let start = (self.scene.time - (1.0 - ahead) * span).max(epochs.start as f64 - 0.5);
        Plot {
            is_negated: self.scene.setup.is_lowest,
            ..Plot::new(size, start..start + span, self.values.clone(), MARGIN_PX)
        }
    }

    /// Where the part past the cursor ends.
    fn horizon(&self, plot: &Plot) -> f64 {
        self.scene.time + self.ahead(plot.x.pixels.end) * (plot.x.values.end - plot.x.values.start)
    }

    /// For each node, whether it holds in any epoch. Going epoch by epoch reads memory in order.
    fn nodes_where<'e, E, I: Iterator<Item = bool>>(
        &self,
        epochs: &'e [E],
        holds: impl Fn(&'e E) -> I,
    ) -> Vec<bool> {
        let mut found = vec![false; self.scene.setup.nodes.len()];
        for epoch in epochs {
            found.iter_mut().zip(holds(epoch)).for_each(|(found, holds)| *found |= holds);
        }
        found
    }

    /// Whether each node is drawn in its own colour.
    fn featured(&self) -> Vec<bool> {
        let scene = self.scene;
        let mut featured = vec![is_small(scene); scene.setup.nodes.len()];
        let named = scene.frames.iter().flat_map(|frame| &frame.answer).chain(&scene.selected);
        named.for_each(|&node| featured[node] = true);
        featured
    }
}

/// With a colour for each node, all of them are shown.
fn is_small(scene: &Scene) -> bool {
    scene.setup.nodes.len() <= NODE_COLOURS
}

impl Chart for WindowsChart<'_> {
    fn draw(&self, pen: &mut Pen) {
        let (plot, scene) = (self.plot(pen.size), self.scene);
        plot.draw_grid(pen);
        self.draw_bands(pen, &plot);
        let x = plot.x.pixel(scene.time);
        pen.line(
            [(x, plot.y.pixels.start), (x, plot.y.pixels.end)],
            pen.theme.muted.faded(0.6),
            1.0,
        );
        if scene.knows {
            self.draw_heard(pen, &plot);
        } else {
            self.draw_forecast(pen, &plot);
            self.draw_readings(pen, &plot);
        }
        self.draw_violations(pen, &plot);
        plot.draw_frame(pen, &scene.setup.unit, &scene.setup.epochs);
        self.draw_legend(pen, &plot);
        if scene.knows { self.draw_beliefs(pen, &plot) } else { self.draw_labels(pen, &plot) }
    }

    fn table(&self) -> Table {
        const MAX_NODES: usize = 24;
        let (scene, featured) = (self.scene, self.featured());
        let nodes: Vec<usize> =
            (0..featured.len()).filter(|&node| featured[node]).take(MAX_NODES).collect();
        let row = |frame: &&Frame| {
            let known = scene.known_in(frame);
            let cell = |&node: &usize| {
                let reading = scene.spell_reading(frame, node, known[node]);
                let violation = frame.violations.iter().find(|violation| violation.node == node);
                match (frame.filters[node].map(|filter| scene.units().interval(filter)), violation)
                {
                    _ if scene.knows => reading,
                    (Some(filter), Some(violation)) => {
                        format!("{reading} out of {filter}: {}", violation.kind.name())
                    }
                    (Some(filter), None) => format!("{reading} in {filter}"),
                    (None, _) => reading,
                }
            };
            [frame.epoch.to_string()].into_iter().chain(nodes.iter().map(cell)).collect()
        };
        let names = nodes.iter().map(|&node| format!("Node {}", scene.setup.nodes[node]));
        let columns = ["Epoch".to_owned()].into_iter().chain(names).collect();
        Table { columns, rows: scene.frames.iter().rev().map(row).collect() }
    }
}
