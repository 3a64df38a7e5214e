//! The marks inside one lane of a graph.

use quietmote_lab::{Axis, Layer, Marks};

use super::graph::spell;
use crate::axis::Plot;
use crate::pen::{Pen, Text, Xy};
use crate::sweep::draw_marker;

const BAND_OPACITY: f64 = 0.2;
const SPAN_OPACITY: f64 = 0.13;

/// A coordinate that the marks do not have is NaN.
pub fn each_point(marks: &Marks, take: &mut dyn FnMut(f64, f64)) {
    match marks {
        Marks::Line(points) | Marks::Bold(points) | Marks::Dots(points) | Marks::Rings(points) => {
            points.iter().for_each(|&(x, y)| take(x, y))
        }
        Marks::Band(points) => points.iter().for_each(|&(x, low, high)| {
            take(x, low);
            take(x, high);
        }),
        Marks::Spans(spans) => {
            spans.iter().flat_map(|span| [span.start, span.end]).for_each(|x| take(x, f64::NAN))
        }
        Marks::Level(y) => take(f64::NAN, *y),
        Marks::Spots { spots, .. } => spots.iter().for_each(|(x, y, _)| take(*x, *y)),
        Marks::Pin(x, y) => take(*x, *y),
    }
}

pub fn draw_marks(pen: &mut Pen, plot: &Plot, layer: &Layer, shape: usize) {
    let (colour, surface) = (pen.theme.colour(layer.ink), pen.theme.surface);
    let at = |&(x, y): &(f64, f64)| (plot.x.pixel_within(x), plot.y.pixel_within(y));
    let is_shown = |&&(x, y): &&(f64, f64)| {
        !y.is_nan() && (plot.x.values.start..=plot.x.values.end).contains(&x)
    };
    let crowding = |count: usize| (plot.x.pixels.end - plot.x.pixels.start) / count as f64;
    match &layer.marks {
        Marks::Line(points) | Marks::Bold(points) => {
            let width = if matches!(layer.marks, Marks::Bold(_)) { 1.9 } else { 1.2 };
            for run in points.split(|point| point.1.is_nan()) {
                match run {
                    [] => {}
                    [only] => pen.disc(at(only), width, colour),
                    _ => pen.line(run.iter().map(at), colour, width),
                }
            }
        }
        Marks::Band(points) => {
            for run in points.split(|point| point.1.is_nan()).filter(|run| run.len() > 1) {
                let (under, over) =
                    (run.iter().map(|p| (p.0, p.1)), run.iter().map(|p| (p.0, p.2)));
                pen.polygon(
                    under.chain(over.rev()).map(|point| at(&point)),
                    colour.faded(BAND_OPACITY),
                );
            }
        }
        Marks::Dots(points) => {
            let radius = (0.45 * crowding(points.len())).clamp(1.4, 2.8);
            points.iter().filter(is_shown).for_each(|point| pen.disc(at(point), radius, colour));
        }
        Marks::Rings(points) => {
            let radius = (0.4 * crowding(points.len())).clamp(2.0, 3.2);
            points
                .iter()
                .filter(is_shown)
                .for_each(|point| pen.ring(at(point), radius, colour, 1.2));
        }
        Marks::Spans(spans) => {
            for span in spans {
                let [left, right] = [span.start, span.end].map(|x| plot.x.pixel_within(x));
                let (from, to) = ((left, plot.y.pixels.start), (right, plot.y.pixels.end));
                pen.rectangle(from, to, colour.faded(SPAN_OPACITY));
            }
        }
        Marks::Level(level) => {
            let y = plot.y.pixel_within(*level);
            pen.dashes((plot.x.pixels.start, y), (plot.x.pixels.end, y), colour, 1.0);
        }
        Marks::Spots { spots, is_joined } => {
            let places =
                spots.iter().filter(|spot| !spot.1.is_nan()).map(|spot| at(&(spot.0, spot.1)));
            if *is_joined {
                pen.line(places.clone(), colour.faded(0.75), 1.5);
            }
            places.for_each(|place| draw_marker(pen, place, shape, colour));
        }
        Marks::Pin(x, y) => {
            let (x, y) = at(&(*x, *y));
            pen.ring((x, y), 8.5, colour, 1.8);
            let width = Text::width(&layer.name) + 4.0;
            let left =
                if x + 12.0 + width > plot.x.pixels.end { x - 12.0 - width } else { x + 12.0 };
            pen.rectangle((left - 2.0, y - 7.0), (left + width, y + 7.0), surface.faded(0.92));
            pen.text(&layer.name, (left, y), Text::left(colour).bold(true));
        }
    }
}

pub fn draw_swatch(pen: &mut Pen, layer: &Layer, (x, y): Xy, shape: usize) {
    let colour = pen.theme.colour(layer.ink);
    let (left, right) = ((x - 6.0, y), (x + 6.0, y));
    match layer.marks {
        Marks::Line(_) => pen.line([left, right], colour, 1.2),
        Marks::Bold(_) => pen.line([left, right], colour, 2.2),
        Marks::Level(_) => pen.dashes(left, right, colour, 1.0),
        Marks::Band(_) | Marks::Spans(_) => {
            pen.rectangle((x - 6.0, y - 5.0), (x + 6.0, y + 5.0), colour.faded(BAND_OPACITY))
        }
        Marks::Dots(_) => pen.disc((x, y), 2.8, colour),
        Marks::Rings(_) | Marks::Pin(..) => pen.ring((x, y), 3.2, colour, 1.2),
        Marks::Spots { .. } => draw_marker(pen, (x, y), shape, colour),
    }
}

/// The marks' value nearest to a pixel across, and where that is.
pub fn describe(marks: &Marks, up: &Axis, plot: &Plot, x: f64) -> Option<(Option<f64>, String)> {
    fn nearest<'a, T>(points: &'a [T], gap_px: &dyn Fn(&T) -> f64) -> Option<&'a T> {
        points.iter().min_by(|a, b| gap_px(a).total_cmp(&gap_px(b)))
    }
    let gap_px = |across: f64| (plot.x.pixel(across) - x).abs();
    let (across, text) = match marks {
        Marks::Line(points) | Marks::Bold(points) => {
            nearest(points, &|point| gap_px(point.0)).map(|&(x, y)| (Some(x), spell(up, y)))?
        }
        Marks::Dots(points) | Marks::Rings(points) => {
            let &(x, y) =
                nearest(points, &|point| gap_px(point.0)).filter(|point| gap_px(point.0) < 3.0)?;
            (Some(x), spell(up, y))
        }
        Marks::Band(points) => {
            let &(x, low, high) =
                nearest(points, &|point| gap_px(point.0)).filter(|point| !point.1.is_nan())?;
            (Some(x), format!("{} to {}", spell(up, low), spell(up, high)))
        }
        Marks::Spans(spans) => spans
            .iter()
            .find(|span| span.contains(&plot.x.value(x)))
            .map(|_| (None, "yes".to_owned()))?,
        Marks::Level(level) => (None, spell(up, *level)),
        Marks::Spots { .. } | Marks::Pin(..) => return None,
    };
    (!text.is_empty()).then_some((across, text))
}
