//! A map with the same scale both ways.

use quietmote_lab::{Field, Ink, Shape, Table, Terrain};

use super::legend::{legend_places, legend_text};
use super::{Drawing, Pointed};
use crate::axis::{Plot, Scale};
use crate::format::roughly;
use crate::map::distance;
use crate::pen::{Chart, Pen, Size, Text, Xy};

const TITLE_PX: f64 = 18.0;
/// Beside a square map, a legend this wide fits in place of one under it.
const SIDE_LEGEND_PX: f64 = 116.0;

/// The map, and where each entry of its legend goes.
fn lay_out(terrain: &Terrain, size: Size) -> (Plot, Vec<Xy>) {
    let (width_m, height_m) = (terrain.x.end - terrain.x.start, terrain.y.end - terrain.y.start);
    let names = terrain.legend.iter().map(|(name, _)| &name[..]);
    let (mut places, under_px) = legend_places(names, 6.0, size.width);
    let fit = |beside_px: f64, under_px: f64| {
        let (width, height) =
            (size.width - 12.0 - beside_px, size.height - TITLE_PX - 4.0 - under_px);
        f64::min(width / width_m, height / height_m).max(1e-12)
    };
    let is_beside = !places.is_empty() && fit(SIDE_LEGEND_PX, 0.0) >= fit(0.0, under_px);
    let (beside_px, under_px) = if is_beside { (SIDE_LEGEND_PX, 0.0) } else { (0.0, under_px) };
    let pixels_a_metre = fit(beside_px, under_px);
    let left = (size.width - beside_px - pixels_a_metre * width_m) / 2.0;
    let (right, bottom) = (left + pixels_a_metre * width_m, TITLE_PX + pixels_a_metre * height_m);
    for (index, place) in places.iter_mut().enumerate() {
        let beside = (right + 8.0, TITLE_PX + 8.0 + 18.0 * index as f64);
        *place = if is_beside { beside } else { (place.0, place.1 + bottom + 3.0) };
    }
    let (x, y) = (
        Scale::new(terrain.x.clone(), left..right),
        Scale::new(terrain.y.clone(), bottom..TITLE_PX),
    );
    (Plot { x, y, is_negated: false }, places)
}

fn draw_field(pen: &mut Pen, plot: &Plot, Field { columns, shares }: &Field) {
    let x = Scale::new(0.0..*columns as f64, plot.x.pixels.clone());
    let y = Scale::new(0.0..(shares.len() / columns) as f64, plot.y.pixels.clone());
    let corner =
        |column: usize, row: usize| (x.pixel(column as f64).round(), y.pixel(row as f64).round());
    for (row, shares) in shares.chunks(*columns).enumerate() {
        // Tiles that look alike are drawn as one.
        let shade = |share: &f64| (64.0 * share.clamp(0.0, 1.0)).round();
        let mut column = 0;
        for run in shares.chunk_by(|a, b| shade(a) == shade(b)) {
            if !run[0].is_nan() {
                let colour = pen.theme.reading(shade(&run[0]) / 64.0);
                // The next tiles cover this overlap, which hides the seams on a zoomed page.
                let (right, top) = corner(column + run.len(), row + 1);
                pen.rectangle(corner(column, row), (right + 0.5, top - 0.5), colour);
            }
            column += run.len();
        }
    }
}

fn draw_shape(pen: &mut Pen, plot: &Plot, shape: &Shape) {
    let (theme, place) = (pen.theme, |(x, y): Xy| plot.at(x, y));
    match shape {
        Shape::Segments { ends, ink, width, opacity } => {
            let colour = theme.colour(*ink).faded(*opacity);
            ends.iter().for_each(|ends| pen.line(ends.map(place), colour, *width));
        }
        Shape::Node { at, radius, fill, rim, .. } => {
            pen.disc(place(*at), *radius, fill.map_or(theme.surface, |ink| theme.colour(ink)));
            pen.ring(place(*at), *radius, theme.colour(*rim), 1.2);
        }
        Shape::Circle { at, radius_m, ink } => {
            let on_rim = |step: u8| {
                let (up, across) = (std::f64::consts::TAU * f64::from(step) / 64.0).sin_cos();
                (
                    plot.x.pixel_within(at.0 + radius_m * across),
                    plot.y.pixel_within(at.1 + radius_m * up),
                )
            };
            pen.line((0..=64).map(on_rim), theme.colour(*ink), 1.2);
        }
        Shape::Cross { at, ink } => {
            let (x, y) = place(*at);
            for slope in [-4.0, 4.0] {
                pen.line([(x - 4.0, y - slope), (x + 4.0, y + slope)], theme.colour(*ink), 1.8);
            }
        }
        Shape::Label { at, text, ink } => {
            pen.text(text, place(*at), Text::centred(theme.colour(*ink)).bold(true))
        }
    }
}

/// Those that have something to say, with their places.
fn nodes(terrain: &Terrain) -> impl Iterator<Item = (Xy, &str)> {
    terrain.shapes.iter().filter_map(|shape| match shape {
        Shape::Node { at, about, .. } if !about.is_empty() => Some((*at, &about[..])),
        _ => None,
    })
}

impl Chart for Terrain {
    fn draw(&self, pen: &mut Pen) {
        let ((plot, places), theme) = (lay_out(self, pen.size), pen.theme);
        let ((left, bottom), (right, top)) =
            (plot.at(self.x.start, self.y.start), plot.at(self.x.end, self.y.end));
        self.field.iter().for_each(|field| draw_field(pen, &plot, field));
        pen.line(
            [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)],
            theme.link,
            1.0,
        );
        self.shapes.iter().for_each(|shape| draw_shape(pen, &plot, shape));
        pen.text(&self.title, (left, 8.0), Text::left(theme.ink).bold(true));
        let width = format!("{}\u{a0}m across", roughly(self.x.end - self.x.start));
        if Text::width(&self.title) + Text::width(&width) + 12.0 < right - left {
            pen.text(&width, (right, 8.0), Text::right(theme.muted).sized(10.5));
        } else if right + Text::width(&width) < pen.size.width {
            pen.text(&width, (right + 8.0, bottom - 6.0), Text::left(theme.muted).sized(10.5));
        }
        for ((name, ink), (x, y)) in self.legend.iter().zip(places) {
            pen.disc((x + 6.0, y), 4.0, theme.colour(*ink));
            if matches!(ink, Ink::Ramp(_)) {
                pen.ring((x + 6.0, y), 4.0, theme.muted, 0.6);
            }
            pen.text(name, (x + 15.0, y), legend_text(pen, *ink));
        }
    }

    fn table(&self) -> Table {
        let row = |((x, y), about): (Xy, &str)| {
            let (name, facts) = about.split_once('\n').unwrap_or((about, ""));
            vec![name.to_owned(), format!("{x:.0}"), format!("{y:.0}"), facts.replace('\n', "; ")]
        };
        Table::new(&[&self.title, "x (m)", "y (m)", "State"], nodes(self).map(row))
    }
}

impl Drawing for Terrain {
    fn pointed(&self, size: Size, pointer: Xy) -> Pointed {
        let plot = lay_out(self, size).0;
        let gap_px = |(at, _): &(Xy, &str)| distance(plot.at(at.0, at.1), pointer);
        let near = nodes(self)
            .filter(|node| gap_px(node) < 10.0)
            .min_by(|a, b| gap_px(a).total_cmp(&gap_px(b)));
        let mut lines = near.map_or("", |(_, about)| about).lines();
        let row = |line: &str| {
            line.split_once(": ").map(|(name, value)| (name.to_owned(), value.to_owned()))
        };
        Pointed {
            at: (plot.x.value(pointer.0), plot.y.value(pointer.1)),
            title: lines.next().unwrap_or_default().to_owned(),
            rows: lines.filter_map(row).collect(),
            ..Pointed::default()
        }
    }
}
