//! A graph's layout and axes.

use std::ops::Range;

use quietmote_lab::{Axis, Graph, Marks, Table};

use super::lane::{describe, draw_marks, each_point};
use super::legend::Legend;
use super::{Drawing, Pointed};
use crate::axis::{Plot, Scale};
use crate::format::{moment, number, tail};
use crate::map::distance;
use crate::pen::{Chart, Pen, Size, Text, Xy};

const LABEL_PX: f64 = 15.0;
const FOOT_PX: f64 = 32.0;
const TICKS_APART_PX: f64 = 24.0;

/// The axis's own range, or one that leaves a margin around the values.
fn fitted(axis: &Axis, visit: impl FnOnce(&mut dyn FnMut(f64)), margin: f64) -> Range<f64> {
    if let Some(range) = axis.range.clone().filter(|range| range.start < range.end) {
        return range;
    } else if !axis.names.is_empty() {
        return -0.5..axis.names.len() as f64 - 0.5;
    }
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    visit(&mut |value| {
        if value.is_finite() && (value > 0.0 || !axis.is_logarithmic) {
            (low, high) = (low.min(value), high.max(value));
        }
    });
    if low > high {
        (low, high) = (1.0, 1.0);
    }
    if axis.is_logarithmic {
        let factor = (high / low).powf(margin).max(1.1);
        return low / factor..high * factor;
    }
    let is_flat = high - low <= 1e-9 * high.abs();
    let room = if is_flat {
        f64::max(0.01 * high.abs(), 1e-9).max(f64::from(high == 0.0))
    } else {
        margin * (high - low)
    };
    (if low == 0.0 && !is_flat { 0.0 } else { low - room })..high + room
}

fn scale(axis: &Axis, values: Range<f64>, pixels: Range<f64>) -> Scale {
    if axis.is_logarithmic {
        Scale::logarithmic(values, pixels)
    } else {
        Scale::new(values, pixels)
    }
}

fn ticks(axis: &Axis, scale: &Scale, apart_px: f64) -> Vec<(f64, String)> {
    if axis.names.is_empty() {
        // One tick alone gives no scale, so a low lane has them closer.
        let mut tries = [1.0, 0.7, 0.45].into_iter().map(|share| scale.ticks(share * apart_px));
        let ticks = tries.find(|ticks| ticks.len() > 1).unwrap_or_else(|| scale.ticks(apart_px));
        return ticks.into_iter().map(|tick| (tick, number(tick))).collect();
    }
    axis.names.iter().enumerate().map(|(index, name)| (index as f64, tail(name, 14))).collect()
}

fn lay_out(graph: &Graph, size: Size) -> Vec<Plot> {
    let layers = || graph.lanes.iter().flat_map(|lane| &lane.layers);
    let labels = graph.lanes.iter().filter(|lane| !lane.up.label.is_empty()).count();
    let gaps_px = LABEL_PX * labels as f64 + 4.0 * graph.lanes.len() as f64;
    let room = (size.height - FOOT_PX - gaps_px).max(graph.lanes.len() as f64);
    let weights: f64 = graph.lanes.iter().map(|lane| lane.weight).sum();
    let (mut bottom, mut heights, mut longest) = (0.0, Vec::new(), 24.0);
    for lane in &graph.lanes {
        let top = bottom + 4.0 + if lane.up.label.is_empty() { 0.0 } else { LABEL_PX };
        bottom = top + room * lane.weight / weights;
        let visit = |take: &mut dyn FnMut(f64)| {
            lane.layers.iter().for_each(|layer| each_point(&layer.marks, &mut |_, y| take(y)))
        };
        let up = scale(&lane.up, fitted(&lane.up, visit, 0.08), bottom..top);
        let widths =
            ticks(&lane.up, &up, TICKS_APART_PX).into_iter().map(|(_, text)| Text::width(&text));
        longest = widths.fold(longest, f64::max);
        heights.push(up);
    }
    let visit = |take: &mut dyn FnMut(f64)| {
        layers().for_each(|layer| each_point(&layer.marks, &mut |x, _| take(x)))
    };
    // A margin that followed every tick's width would make a moving picture shake.
    let left = if graph.cursor.is_some() { longest.max(42.0) } else { longest } + 12.0;
    let pixels = left..(size.width - 12.0).max(left + 1.0);
    let x = scale(&graph.across, fitted(&graph.across, visit, 0.04), pixels);
    heights.into_iter().map(|y| Plot { x: x.clone(), y, is_negated: false }).collect()
}

impl Chart for Graph {
    fn draw(&self, pen: &mut Pen) {
        let (plots, legend, theme) = (lay_out(self, pen.size), Legend::of(self), pen.theme);
        let Some(last) = plots.last() else { return };
        let (Range { start: left, end: right }, bottom) =
            (last.x.pixels.clone(), last.y.pixels.start);
        for (lane, plot) in self.lanes.iter().zip(&plots) {
            let (ticks, top) = (ticks(&lane.up, &plot.y, TICKS_APART_PX), plot.y.pixels.end);
            let heights = ticks.iter().map(|(tick, _)| plot.y.pixel(*tick).round() + 0.5);
            heights.clone().for_each(|y| pen.line([(left, y), (right, y)], theme.grid, 1.0));
            lane.layers
                .iter()
                .for_each(|layer| draw_marks(pen, plot, layer, legend.shape(&layer.name)));
            for (y, (_, text)) in heights.zip(&ticks) {
                pen.text(text, (left - 6.0, y), Text::right(theme.muted).sized(10.5));
            }
            let style = Text::left(if lane.is_selected { theme.ink } else { theme.muted });
            pen.text(&lane.up.label, (left, top - 8.0), style.bold(lane.is_selected));
            let floor = plot.y.pixels.start.round() + 0.5;
            pen.line([(left, floor), (right, floor)], theme.link, 1.0);
            if let Some(x) = self.cursor.map(|cursor| plot.x.pixel_within(cursor)) {
                pen.line([(x, top), (x, floor)], theme.ink.faded(0.5), 1.0);
            }
        }
        for (tick, text) in ticks(&self.across, &last.x, 56.0) {
            let x = last.x.pixel(tick);
            pen.line([(x, bottom), (x, bottom + 4.0)], theme.link, 1.0);
            if x + Text::width(&text) / 2.0 < pen.size.width {
                pen.text(&text, (x, bottom + 11.0), Text::centred(theme.muted).sized(10.5));
            }
        }
        pen.text(
            &self.across.label,
            (left.midpoint(right), bottom + 24.0),
            Text::centred(theme.muted),
        );
    }

    fn table(&self) -> Table {
        let mut rows = Vec::new();
        for lane in &self.lanes {
            for layer in lane.layers.iter().filter(|layer| !layer.name.is_empty()) {
                each_point(&layer.marks, &mut |x, y| {
                    let [x, y] =
                        [(&self.across, x), (&lane.up, y)].map(|(axis, value)| spell(axis, value));
                    if !y.is_empty() {
                        rows.push(vec![layer.name.clone(), x, lane.up.label.clone(), y]);
                    }
                });
            }
        }
        Table::new(&["Series", &self.across.label, "Quantity", "Value"], rows)
    }
}

pub(super) fn spell(axis: &Axis, value: f64) -> String {
    let name = axis.names.get(value.round() as usize).cloned();
    if value.is_nan() { String::new() } else { name.unwrap_or_else(|| number(value)) }
}

impl Drawing for Graph {
    fn pointed(&self, size: Size, (x, y): Xy) -> Pointed {
        let plots = lay_out(self, size);
        let above = plots.iter().take_while(|plot| plot.y.pixels.start + 2.0 < y).count();
        let index = above.min(plots.len().saturating_sub(1));
        let (Some(plot), Some(lane)) = (plots.get(index), self.lanes.get(index)) else {
            return Pointed::default();
        };
        let across = plot.x.value(x.clamp(plot.x.pixels.start, plot.x.pixels.end));
        let mut pointed =
            Pointed { lane: index, at: (across, plot.y.value(y)), ..Pointed::default() };
        let mut nearest_px = 18.0;
        for layer in &lane.layers {
            let Marks::Spots { spots, .. } = &layer.marks else { continue };
            for (across, up, about) in spots {
                let gap_px = distance(plot.at(*across, *up), (x, y));
                if gap_px < nearest_px {
                    (nearest_px, pointed.at) = (gap_px, (*across, *up));
                    pointed.title = format!("{} {about}", layer.name);
                    let row =
                        |(axis, value): (&Axis, f64)| (axis.label.clone(), spell(axis, value));
                    pointed.rows = [(&self.across, *across), (&lane.up, *up)].map(row).into();
                }
            }
        }
        if pointed.title.is_empty() {
            let mut place = None;
            for layer in lane.layers.iter().filter(|layer| !layer.name.is_empty()) {
                if let Some((at, text)) = describe(&layer.marks, &lane.up, plot, x) {
                    place = place.or(at);
                    pointed.rows.push((layer.name.clone(), text));
                }
            }
            pointed.title = match (place, self.clock) {
                (Some(at), clock @ Some(_)) => {
                    format!("{}: {}", number(at), moment(clock, at as usize))
                }
                (Some(at), None) => format!("{}: {}", self.across.label, spell(&self.across, at)),
                (None, _) => String::new(),
            };
        }
        pointed
    }
}
