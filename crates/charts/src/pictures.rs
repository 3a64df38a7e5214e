//! A panel's pictures, side by side, and what the pointer is on.

mod graph;
mod heat;
mod lane;
mod terrain;

use quietmote_lab::{Ink, Picture, Table};

use crate::pen::{Chart, Pen, Size, Text, Xy};

/// Below this width for each, pictures stack instead.
const LEAST_WIDTH_PX: f64 = 230.0;
const LEGEND_ROW_PX: f64 = 17.0;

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

impl Pictures<'_> {
    fn places(&self, size: Size) -> impl Iterator<Item = (Xy, Size, &dyn Drawing)> {
        let count = self.0.len().max(1);
        let columns = ((size.width / LEAST_WIDTH_PX) as usize).clamp(1, count);
        let rows = count.div_ceil(columns);
        let each = Size { width: size.width / columns as f64, height: size.height / rows as f64 };
        self.0.iter().enumerate().map(move |(index, picture)| {
            let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            ((column * each.width, row * each.height), each, drawing(picture))
        })
    }

    pub fn pointed(&self, size: Size, (x, y): Xy) -> Option<Pointed> {
        let before = self
            .places(size)
            .enumerate()
            .filter(|(_, ((left, top), ..))| *left <= x.max(0.0) && *top <= y.max(0.0));
        let (picture, (origin, size, drawing)) = before.last()?;
        Some(Pointed { picture, ..drawing.pointed(size, (x - origin.0, y - origin.1)) })
    }
}

impl Chart for Pictures<'_> {
    fn draw(&self, pen: &mut Pen) {
        for (origin, size, drawing) in self.places(pen.size) {
            pen.within(origin, size, |pen| drawing.draw(pen));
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

/// Where each name's swatch goes, in rows that wrap, and the height of them all.
fn legend_places<'a>(
    names: impl Iterator<Item = &'a str>,
    left: f64,
    width: f64,
) -> (Vec<Xy>, f64) {
    let (mut x, mut y) = (left, LEGEND_ROW_PX / 2.0);
    let mut place = |name| {
        let length = Text::width(name) + 26.0;
        if x > left && x + length > width + 14.0 {
            (x, y) = (left, y + LEGEND_ROW_PX);
        }
        x += length;
        (x - length, y)
    };
    let places: Vec<Xy> = names.map(&mut place).collect();
    let height = places.last().map_or(0.0, |last| last.1 + LEGEND_ROW_PX / 2.0);
    (places, height)
}

/// Pale inks are for marks, and too faint for words.
fn legend_text(pen: &Pen, ink: Ink) -> Text {
    let is_legible = matches!(ink, Ink::Plain | Ink::Alarm | Ink::Hue(_));
    Text::left(if is_legible { pen.theme.colour(ink) } else { pen.theme.muted })
}
