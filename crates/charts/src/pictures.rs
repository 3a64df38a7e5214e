//! A panel's pictures, side by side, and what the pointer is on.

mod graph;
mod heat;
mod lane;
mod legend;
mod terrain;

use quietmote_lab::{Picture, Table};

use self::legend::Legend;
pub(crate) use self::legend::legend_places;
use crate::pen::{Chart, Pen, Size, Xy};

/// Below this width for each, pictures stack instead.
const LEAST_WIDTH_PX: f64 = 230.0;

/// The pictures of a study's panel, side by side.
pub struct Pictures<'a>(pub &'a [Picture]);

/// What is under the pointer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pointed {
    pub picture: usize,
    pub lane: usize,
    /// In the picture's own values.
    pub at: Xy,
    /// Empty if there is nothing to say.
    pub title: String,
    pub rows: Vec<(String, String)>,
}

trait Drawing: Chart {
    fn pointed(&self, size: Size, at: Xy) -> Pointed;
}

fn drawing(picture: &Picture) -> &dyn Drawing {
    match picture {
        Picture::Graph(graph) => graph,
        Picture::Heat(heat) => heat,
        Picture::Terrain(terrain) => terrain,
    }
}

/// Where a picture is drawn, under its legend if it has one of its own.
struct Place<'a> {
    origin: Xy,
    size: Size,
    legend: Option<(Legend<'a>, f64)>,
    drawing: &'a dyn Drawing,
}

fn legend_of(picture: &Picture) -> Option<Legend<'_>> {
    if let Picture::Graph(graph) = picture { Some(Legend::of(graph)) } else { None }
}

impl Pictures<'_> {
    /// Graphs with the same names have one legend above them all.
    fn shared_legend(&self) -> Option<Legend<'_>> {
        let first = legend_of(self.0.first()?)?;
        let is_same = |other| legend_of(other).is_some_and(|own| own.names().eq(first.names()));
        self.0.iter().all(is_same).then_some(first)
    }

    fn places(&self, size: Size) -> impl Iterator<Item = Place<'_>> {
        let shared_px = self.shared_legend().map(|legend| legend.height(size.width));
        let (count, top) = (self.0.len().max(1), shared_px.unwrap_or(0.0));
        let columns = ((size.width / LEAST_WIDTH_PX) as usize).clamp(1, count);
        let (width, height) =
            (size.width / columns as f64, (size.height - top) / count.div_ceil(columns) as f64);
        self.0.iter().enumerate().map(move |(index, picture)| {
            let legend = legend_of(picture).filter(|_| shared_px.is_none());
            let legend_px = legend.as_ref().map_or(0.0, |legend| legend.height(width));
            let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            Place {
                origin: (column * width, top + row * height + legend_px),
                size: Size { width, height: height - legend_px },
                legend: legend.map(|legend| (legend, legend_px)),
                drawing: drawing(picture),
            }
        })
    }

    pub fn pointed(&self, size: Size, (x, y): Xy) -> Option<Pointed> {
        let gap_px = |Place { origin: (left, top), size, .. }: &Place| {
            (x - x.min(left + size.width).max(*left)).hypot(y - y.min(top + size.height).max(*top))
        };
        let places = self.places(size).enumerate();
        let (picture, Place { origin, size, drawing, .. }) =
            places.min_by(|a, b| gap_px(&a.1).total_cmp(&gap_px(&b.1)))?;
        Some(Pointed { picture, ..drawing.pointed(size, (x - origin.0, y - origin.1)) })
    }
}

impl Chart for Pictures<'_> {
    fn draw(&self, pen: &mut Pen) {
        self.shared_legend().inspect(|legend| legend.draw(pen));
        for Place { origin, size, legend, drawing } in self.places(pen.size) {
            pen.within(origin, size, |pen| drawing.draw(pen));
            if let Some((legend, height)) = legend {
                pen.within((origin.0, origin.1 - height), size, |pen| legend.draw(pen));
            }
        }
    }

    /// The first picture's heads the table, and the others' follow with their own headings.
    fn table(&self) -> Table {
        let mut tables = self.0.iter().map(|picture| drawing(picture).table());
        let mut whole = tables.next().unwrap_or_default();
        for Table { columns, rows } in tables {
            whole.rows.extend([columns].into_iter().chain(rows));
        }
        whole
    }
}
