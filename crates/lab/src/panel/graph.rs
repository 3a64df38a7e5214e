//! Lanes of marks above one shared axis.

use std::ops::Range;

use quietmote_trace::EpochClock;
use serde::{Deserialize, Serialize};

use super::Ink;

/// About as many as a wide chart has pixels.
const BINS: f64 = 1200.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub across: Axis,
    /// From the top down.
    pub lanes: Vec<Lane>,
    /// Marked by a line through every lane.
    pub cursor: Option<f64>,
    /// If the axis counts epochs, the pointer also tells their times.
    pub clock: Option<EpochClock>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// With its unit.
    pub label: String,
    /// Without it, the axis fits the marks.
    pub range: Option<Range<f64>>,
    pub is_logarithmic: bool,
    /// Words in place of numbers, for 0, 1, 2 and so on.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub up: Axis,
    /// Its share of the height.
    pub weight: f64,
    pub is_selected: bool,
    /// From the back to the front.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// In the legend, once, and beside the pointer. A layer without one is in neither.
    pub name: String,
    pub ink: Ink,
    pub marks: Marks,
}

/// But for spots, marks run from left to right, and NaN makes a gap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Marks {
    Line(Vec<(f64, f64)>),
    /// A line that stands out.
    Bold(Vec<(f64, f64)>),
    /// A place, and the bottom and top of a shaded band there.
    Band(Vec<(f64, f64, f64)>),
    Dots(Vec<(f64, f64)>),
    Rings(Vec<(f64, f64)>),
    /// Shaded from the top of the lane to its bottom.
    Spans(Vec<Range<f64>>),
    /// A dashed line across the lane.
    Level(f64),
    /// Markers with a shape for each name, and what the pointer says of each.
    Spots {
        spots: Vec<(f64, f64, String)>,
        is_joined: bool,
    },
    /// A large ring with the layer's name beside it.
    Pin(f64, f64),
}

impl Axis {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn over(self, range: Range<f64>) -> Self {
        Self { range: Some(range), ..self }
    }

    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }
}

impl Lane {
    pub fn new(up: Axis) -> Self {
        Self { up, weight: 1.0, is_selected: false, layers: Vec::new() }
    }

    pub fn with(mut self, name: &str, ink: Ink, marks: Marks) -> Self {
        self.layers.push(Layer { name: name.to_owned(), ink, marks });
        self
    }
}

impl Graph {
    pub fn new(across: Axis, lanes: Vec<Lane>) -> Self {
        Self { across, lanes, ..Self::default() }
    }

    pub(super) fn thin(&mut self) {
        for layer in self.lanes.iter_mut().flat_map(|lane| &mut lane.layers) {
            match &mut layer.marks {
                Marks::Line(points) | Marks::Bold(points) => thin_points(points, BINS),
                Marks::Dots(points) | Marks::Rings(points) => thin_points(points, BINS / 4.0),
                Marks::Band(points) => thin_band(points),
                Marks::Spans(spans) => thin_spans(spans),
                Marks::Level(_) | Marks::Spots { .. } | Marks::Pin(..) => {}
            }
        }
    }
}

fn thin_points(points: &mut Vec<(f64, f64)>, bins: f64) {
    if points.len() as f64 <= 2.0 * bins {
        return;
    }
    let (start, width) = (points[0].0, (points[points.len() - 1].0 - points[0].0) / bins);
    let bin = |point: &(f64, f64)| ((point.0 - start) / width) as usize;
    let extremes = |run: &[(f64, f64)]| {
        let present = run.iter().filter(|point| !point.1.is_nan());
        let low = *present.clone().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(&run[0]);
        let high = *present.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(&run[0]);
        if low.0 <= high.0 { [low, high] } else { [high, low] }
    };
    *points = points.chunk_by(|a, b| bin(a) == bin(b)).flat_map(extremes).collect();
}

fn thin_band(points: &mut Vec<(f64, f64, f64)>) {
    let hull = |run: &[(f64, f64, f64)]| {
        run.iter().fold(run[0], |hull, point| (hull.0, hull.1.min(point.1), hull.2.max(point.2)))
    };
    *points = points.chunks(1 + points.len() / BINS as usize).map(hull).collect();
}

fn thin_spans(spans: &mut Vec<Range<f64>>) {
    if spans.len() as f64 <= BINS / 2.0 {
        return;
    }
    let least_gap = (spans[spans.len() - 1].end - spans[0].start) / BINS;
    spans.dedup_by(|next, kept| {
        let touches = next.start - kept.end < least_gap;
        kept.end = if touches { next.end } else { kept.end };
        touches
    });
}
