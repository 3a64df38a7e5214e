//! A sweep's results as tidy rows: one for each point and method.

use serde_json::{Map, Value};

use super::Plan;
use crate::export::PROVENANCE;
use crate::{Cell, RELEASE, Row, csv_line};

pub struct SweepTable<'a> {
    pub plan: &'a Plan,
}

impl SweepTable<'_> {
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        let keys = self.plan.axes.iter().map(|(key, _)| &key[..]);
        keys.chain(["method"])
            .chain(self.plan.lab().columns().map(|column| -> &str { column }))
            .chain(PROVENANCE)
    }

    /// Each row ends with the link that opens its own run.
    pub fn cells(&self, point: usize, rows: &[Row]) -> Vec<Vec<Cell>> {
        let link = self.plan.scenario(point).map(|scenario| scenario.link()).unwrap_or_default();
        let cells = |row: &Row| {
            let settings = self.plan.settings(point).map(|(_, value)| Cell::from(value));
            let own = [row.method[..].into()].into_iter().chain(row.cells.iter().cloned());
            settings.chain(own).chain([RELEASE, &link].map(Cell::from)).collect()
        };
        rows.iter().map(cells).collect()
    }

    pub fn csv<'a>(&self, points: impl Iterator<Item = (usize, &'a [Row])>) -> String {
        let rows = points.flat_map(|(point, rows)| self.cells(point, rows)).map(csv_line);
        [csv_line(self.columns().map(Cell::from))].into_iter().chain(rows).collect()
    }

    pub fn json_line(columns: &[&str], cells: &[Cell]) -> String {
        let fields =
            columns.iter().zip(cells).map(|(&column, cell)| (column.to_owned(), cell.json(column)));
        format!("{}\n", Value::Object(fields.collect::<Map<_, _>>()))
    }
}
