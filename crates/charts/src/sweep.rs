//! A sweep's means with their confidence intervals, in a panel for each facet.

use quietmote_lab::{Cell, Estimate, Facet, Summary};

use crate::axis::Plot;
use crate::map::distance;
use crate::pen::{Chart, Pen, Size, Text, Xy};
use crate::pictures::legend_places;
use crate::{Colour, Table, Theme, format};

/// More panels could not be read. The table has them all.
const MAX_FACETS: usize = 9;
const CAPTION_PX: f64 = 16.0;

pub struct SweepChart<'a> {
    pub summary: &'a Summary,
    /// Methods differ by hundreds of times, so the scale is logarithmic unless this is set.
    pub is_linear: bool,
}

/// One drawn mean.
pub struct Spot<'a> {
    pub method: &'a str,
    pub value: &'a Cell,
    pub estimate: Estimate,
}

impl SweepChart<'_> {
    fn estimates(&self) -> impl Iterator<Item = &Estimate> {
        self.summary.facets.iter().flat_map(|facet| facet.estimates.values())
    }

    /// A zero has no place on a logarithmic scale.
    pub fn is_logarithmic(&self) -> bool {
        !self.is_linear && self.estimates().all(|estimate| estimate.mean > 0.0)
    }

    /// The unit of the axis, and how many of the metric's make one.
    fn unit(&self) -> (&'static str, f64) {
        match self.summary.metric.0 {
            id if id.ends_with("_mj") => (" (J)", 1000.0),
            id if id.ends_with("_days") => (" (days)", 1.0),
            _ => ("", 1.0),
        }
    }

    /// Numbers stand at their values, and anything else in turn.
    fn places(&self) -> Vec<f64> {
        let numbers: Option<Vec<f64>> = self.summary.values.iter().map(Cell::number).collect();
        numbers
            .unwrap_or_else(|| (0..self.summary.values.len()).map(|index| index as f64).collect())
    }

    /// Where each method's marker goes, and where the panels begin.
    fn legend(&self, width: f64) -> (Vec<Xy>, f64) {
        let names = self.summary.methods.iter().map(|id| self.style(&Theme::LIGHT, id).0);
        let (places, height) = legend_places(names, 10.0, width);
        (places, height + 5.0)
    }

    fn panels(&self, size: Size) -> Vec<(Xy, Size, &Facet)> {
        let top = self.legend(size.width).1;
        let facets = &self.summary.facets[..self.summary.facets.len().min(MAX_FACETS)];
        let columns = if facets.len() == 4 { 2 } else { facets.len().clamp(1, 3) }
            .min((size.width / 260.0).max(1.0) as usize);
        let rows = facets.len().div_ceil(columns).max(1);
        let each =
            Size { width: size.width / columns as f64, height: (size.height - top) / rows as f64 };
        let origin = |at: usize| {
            ((at % columns) as f64 * each.width, top + (at / columns) as f64 * each.height)
        };
        facets.iter().enumerate().map(|(at, facet)| (origin(at), each, facet)).collect()
    }

    /// Every panel has the same scales.
    fn plot(&self, size: Size) -> Plot {
        let extent = |values: &mut dyn Iterator<Item = f64>| {
            values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
                (low.min(value), high.max(value))
            })
        };
        let (left, right) = extent(&mut self.places().into_iter());
        let pad = if right > left {
            0.5 * (right - left) / self.summary.values.len().max(2) as f64
        } else {
            1.0
        };
        let low = extent(&mut self.estimates().map(|each| each.mean / self.unit().1)).0;
        let high = extent(
            &mut self
                .estimates()
                .map(|each| (each.mean + each.margin.unwrap_or(0.0)) / self.unit().1),
        )
        .1;
        let size = Size { height: size.height - CAPTION_PX, ..size };
        if self.is_logarithmic() && low <= high {
            return Plot::logarithmic(size, left - pad..right + pad, low / 1.4..high * 1.4, 12.0);
        }
        Plot::new(
            size,
            left - pad..right + pad,
            0.0..if high > 0.0 { 1.08 * high } else { 1.0 },
            12.0,
        )
    }

    /// The mean that is drawn nearest to a point.
    pub fn spot_near(&self, size: Size, (x, y): Xy) -> Option<Spot<'_>> {
        let places = self.places();
        let mut nearest = (16.0, None);
        for (origin, size, facet) in self.panels(size) {
            let plot = self.plot(size);
            for (&(method, value), &estimate) in &facet.estimates {
                let gap = distance(
                    plot.at(places[value], estimate.mean / self.unit().1),
                    (x - origin.0, y - origin.1),
                );
                if gap < nearest.0 {
                    nearest = (
                        gap,
                        Some(Spot {
                            method: &self.summary.methods[method],
                            value: &self.summary.values[value],
                            estimate,
                        }),
                    );
                }
            }
        }
        nearest.1
    }

    fn style<'a>(&self, theme: &Theme, id: &'a str) -> (&'a str, Colour) {
        let card = self.summary.lab.method(id);
        card.map_or((id, theme.ink), |card| (card.name, theme.colour(card.ink)))
    }

    fn draw_facet(&self, pen: &mut Pen, facet: &Facet) {
        let (summary, plot, places, (unit, per_unit)) =
            (self.summary, self.plot(pen.size), self.places(), self.unit());
        let is_numeric = summary.values.iter().all(|value| value.number().is_some());
        let step_px = if self.estimates().any(|each| each.margin.is_some()) { 2.0 } else { 0.0 };
        plot.draw_grid(pen);
        for (method, id) in summary.methods.iter().enumerate() {
            let colour = self.style(pen.theme, id).1;
            let own = facet.estimates.range((method, 0)..(method + 1, 0));
            let mut points: Vec<(f64, &Estimate)> =
                own.map(|(&(_, value), estimate)| (places[value], estimate)).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Side by side, so that one interval does not hide another.
            let aside = step_px * (method as f64 - 0.5 * (summary.methods.len() - 1) as f64);
            let at = |x: f64, value: f64| {
                (plot.x.pixel(x) + aside, plot.y.pixel_within(value / per_unit))
            };
            pen.line(
                points.iter().map(|(x, each)| at(*x, each.mean)),
                colour.faded(if is_numeric { 1.0 } else { 0.3 }),
                1.8,
            );
            for &(x, &Estimate { mean, margin, .. }) in
                points.iter().step_by(points.len().div_ceil(60).max(1))
            {
                if let Some((low, high)) =
                    margin.map(|margin| (at(x, mean - margin), at(x, mean + margin)))
                {
                    pen.line([low, high], colour.faded(0.55), 1.2);
                    for (x, y) in [low, high] {
                        pen.line([(x - 3.0, y), (x + 3.0, y)], colour.faded(0.55), 1.2);
                    }
                }
                draw_marker(pen, at(x, mean), method, colour);
            }
        }
        let are_whole = places.iter().all(|place| place.fract() == 0.0);
        plot.draw_axes(pen, "", "", &|tick| {
            is_numeric && (!are_whole || (tick - tick.round()).abs() < 1e-6)
        });
        let room = (plot.x.pixels.end - plot.x.pixels.start) / places.len() as f64 / 6.6;
        for (value, &place) in summary.values.iter().zip(&places).filter(|_| !is_numeric) {
            let label = format::tail(&value.text(), (room as usize).max(3));
            pen.text(
                &label,
                (plot.x.pixel(place), plot.y.pixels.start + 13.0),
                Text::centred(pen.theme.muted),
            );
        }
        let heading = if facet.name.is_empty() || pen.size.width > 520.0 {
            format!("{}{unit}", summary.metric.1)
        } else {
            unit.trim_matches([' ', '(', ')']).to_owned()
        };
        pen.text(&heading, (4.0, 9.0), Text::left(pen.theme.muted));
        pen.text(&facet.name, (plot.x.pixels.end, 9.0), Text::right(pen.theme.ink).bold(true));
        let caption = (plot.x.pixels.start.midpoint(plot.x.pixels.end), pen.size.height - 9.0);
        pen.text(&summary.label(), caption, Text::centred(pen.theme.muted));
    }
}

/// A shape for each method, for print and for readers who cannot tell the colours apart.
pub(crate) fn draw_marker(pen: &mut Pen, (x, y): Xy, shape: usize, colour: Colour) {
    let (corners, turn) = [(12, 0.0), (4, 0.125), (3, 0.0), (4, 0.0)][shape % 4];
    let outline = |radius: f64| {
        (0..corners).map(move |corner| {
            let angle = std::f64::consts::TAU * (turn + f64::from(corner) / f64::from(corners));
            (x + radius * angle.sin(), y - radius * angle.cos())
        })
    };
    let radius = if corners == 12 { 3.8 } else { 5.0 };
    pen.polygon(outline(radius), colour);
    if shape % 8 >= 4 {
        pen.polygon(outline(radius - if corners == 3 { 2.6 } else { 1.8 }), pen.theme.surface);
    }
}

impl Chart for SweepChart<'_> {
    fn draw(&self, pen: &mut Pen) {
        for (origin, size, facet) in self.panels(pen.size) {
            pen.within(origin, size, |pen| self.draw_facet(pen, facet));
        }
        let (places, mut right) = (self.legend(pen.size.width).0, 0.0_f64);
        for (method, (id, (x, y))) in self.summary.methods.iter().zip(places).enumerate() {
            let (name, colour) = self.style(pen.theme, id);
            draw_marker(pen, (x, y), method, colour);
            pen.text(name, (x + 9.0, y), Text::left(colour));
            right = right.max(x + Text::width(name) + 6.0);
        }
        let runs = self.estimates().map(|estimate| estimate.runs).max().unwrap_or(0);
        let note = match self.summary.facets.len() {
            facets if facets > MAX_FACETS => format!("The first {MAX_FACETS} of {facets} panels"),
            _ if runs > 1 => format!("Means of {runs} seeds, 95% intervals"),
            _ => String::new(),
        };
        if right + Text::width(&note) < pen.size.width {
            pen.text(&note, (pen.size.width - 12.0, 9.0), Text::right(pen.theme.muted));
        }
    }

    fn table(&self) -> Table {
        let (summary, (unit, per_unit)) = (self.summary, self.unit());
        let spell = |estimate: &Estimate| {
            let margin =
                estimate.margin.map(|margin| format!(" ± {}", format::roughly(margin / per_unit)));
            format::roughly(estimate.mean / per_unit) + &margin.unwrap_or_default()
        };
        let rows = summary.facets.iter().flat_map(|facet| {
            summary.values.iter().enumerate().map(move |(value, cell)| {
                let name = if facet.name.is_empty() {
                    cell.text()
                } else {
                    format!("{} ({})", cell.text(), facet.name)
                };
                let means = (0..summary.methods.len()).map(|method| {
                    facet.estimates.get(&(method, value)).map(spell).unwrap_or_default()
                });
                [name].into_iter().chain(means).collect()
            })
        });
        let names =
            summary.methods.iter().map(|id| format!("{}{unit}", self.style(&Theme::LIGHT, id).0));
        Table {
            columns: [summary.key.clone()].into_iter().chain(names).collect(),
            rows: rows.collect(),
        }
    }
}
