//! A table of coloured cells.

use quietmote_lab::{Heat, Table};

use super::{Drawing, Pointed};
use crate::axis::Scale;
use crate::format::tail;
use crate::pen::{Chart, Pen, Size, Text, Xy};

const LONGEST_NAME: usize = 14;

fn scales(heat: &Heat, size: Size) -> (Scale, Scale) {
    let names = heat.rows.iter().map(|name| Text::width(&tail(name, LONGEST_NAME)));
    let left = names.fold(Text::width(&heat.down), f64::max) + 12.0;
    let top = if heat.title.is_empty() { 20.0 } else { 36.0 };
    let bottom = size.height - if heat.across.is_empty() { 4.0 } else { 18.0 };
    let (columns, rows) = (heat.columns.len() as f64, heat.rows.len() as f64);
    let right = (size.width - 8.0).min(left + 96.0 * columns);
    (
        Scale::new(0.0..columns, left..right),
        Scale::new(0.0..rows, top..bottom.min(top + 56.0 * rows)),
    )
}

impl Chart for Heat {
    fn draw(&self, pen: &mut Pen) {
        let ((x, y), muted) = (scales(self, pen.size), pen.theme.muted);
        let at = |column: usize, row: usize, share: f64| {
            (x.pixel(column as f64 + share), y.pixel(row as f64 + share))
        };
        let (width, head) = (x.pixel(1.0) - x.pixel(0.0), y.pixels.start - 9.0);
        for (index, (text, ink)) in self.cells.iter().enumerate() {
            let (column, row) = (index % self.columns.len(), index / self.columns.len());
            let (colour, (right, bottom)) = (pen.theme.colour(*ink), at(column, row, 1.0));
            pen.rectangle(at(column, row, 0.0), (right - 1.0, bottom - 1.0), colour);
            if Text::width(text) < 1.15 * width {
                pen.text(text, at(column, row, 0.5), Text::centred(colour.legible()).sized(10.5));
            }
        }
        if let Some((column, row)) = self.marked {
            let ((left, top), (right, bottom)) = (at(column, row, 0.0), at(column, row, 1.0));
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
            pen.line(corners.map(|(x, y)| (x - 0.5, y - 0.5)), pen.theme.ink, 2.0);
        }
        for (column, name) in self.columns.iter().enumerate() {
            let name: String = name.chars().take((width / 6.2).max(2.0) as usize).collect();
            pen.text(&name, (at(column, 0, 0.5).0, head), Text::centred(muted));
        }
        for (row, name) in self.rows.iter().enumerate() {
            let place = (x.pixels.start - 6.0, at(0, row, 0.5).1);
            pen.text(&tail(name, LONGEST_NAME), place, Text::right(muted));
        }
        let middle = x.pixels.start.midpoint(x.pixels.end);
        pen.text(&self.down, (x.pixels.start - 6.0, head), Text::right(muted));
        pen.text(&self.across, (middle, y.pixels.end + 9.0), Text::centred(muted));
        let rightmost = pen.size.width - 0.55 * Text::width(&self.title);
        pen.text(
            &self.title,
            (middle.min(rightmost), 9.0),
            Text::centred(pen.theme.ink).bold(true),
        );
    }

    fn table(&self) -> Table {
        let corner =
            [&self.title, &self.down, &self.across].into_iter().filter(|name| !name.is_empty());
        let corner = corner.cloned().collect::<Vec<_>>().join(" / ");
        let row = |(name, cells): (&String, &[(String, _)])| {
            [name].into_iter().chain(cells.iter().map(|(text, _)| text)).cloned().collect()
        };
        Table {
            columns: [corner].into_iter().chain(self.columns.iter().cloned()).collect(),
            rows: self
                .rows
                .iter()
                .zip(self.cells.chunks(self.columns.len().max(1)))
                .map(row)
                .collect(),
        }
    }
}

impl Drawing for Heat {
    fn pointed(&self, size: Size, pointer: Xy) -> Pointed {
        let (x, y) = scales(self, size);
        let at = (x.value(pointer.0).floor(), y.value(pointer.1).floor());
        if !x.values.contains(&at.0) || !y.values.contains(&at.1) {
            return Pointed { at: (f64::NAN, f64::NAN), ..Pointed::default() };
        }
        let (column, row) = (at.0 as usize, at.1 as usize);
        let title = self.cells[row * self.columns.len() + column].0.clone();
        let rows = [(&self.down, &self.rows[row]), (&self.across, &self.columns[column])];
        Pointed {
            at,
            title,
            rows: rows.map(|(a, b)| (a.clone(), b.clone())).into(),
            ..Pointed::default()
        }
    }
}
