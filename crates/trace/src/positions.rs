//! Where the nodes stand.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ReadError;
use crate::limits::MAX_NODES;
use crate::number::is_number;
use crate::table::{Row, Table};
use crate::wide::names_time;

/// A place on the plane, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn squared_distance(self, other: Self) -> f64 {
        (self.x - other.x) * (self.x - other.x) + (self.y - other.y) * (self.y - other.y)
    }
}

/// Each node's place, by id.
pub type Positions = BTreeMap<String, Point>;

struct Columns {
    id: usize,
    x: usize,
    y: usize,
}

/// Whether a file lists positions rather than readings.
pub fn holds_positions(bytes: &[u8]) -> bool {
    let Ok(table) = Table::new(bytes) else { return false };
    let first = table.rows().find(|row| row.filled() >= 3);
    first.is_some_and(|row| {
        let listed = named_columns(&row).is_some() || row.filled() == 3 && is_entry(&row);
        listed && !names_time(row.cell(0))
    })
}

/// Reads rows of id, x and y. A header may name the columns in another order.
pub fn read_positions(bytes: &[u8]) -> Result<Positions, ReadError> {
    let table = Table::new(bytes)?;
    let mut rows =
        table.rows().skip_while(|row| named_columns(row).is_none() && !is_entry(row)).peekable();
    let first = rows.peek().ok_or(ReadError::NotPositions { line: 1 })?;
    let columns = match named_columns(first) {
        Some(columns) => {
            rows.next();
            columns
        }
        None if first.filled() == 3 => Columns { id: 0, x: 1, y: 2 },
        None => return Err(ReadError::NotPositions { line: table.line_of(first) }),
    };
    let mut positions = Positions::new();
    for row in rows {
        let x = table.number(&row, columns.x, "x")?;
        let y = table.number(&row, columns.y, "y")?;
        let id = row.cell(columns.id);
        if positions.insert(id.to_owned(), Point { x, y }).is_some() {
            return Err(ReadError::RepeatedNode { line: table.line_of(&row), id: id.to_owned() });
        }
        if positions.len() > MAX_NODES {
            return Err(ReadError::TooManyNodes);
        }
    }
    Ok(positions)
}

fn is_entry(row: &Row) -> bool {
    is_number(row.cell(1)) && is_number(row.cell(2))
}

fn named_columns(row: &Row) -> Option<Columns> {
    let axis = |name: &str| {
        row.cells().position(|cell| {
            cell.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(name))
        })
    };
    let (x, y) = (axis("x")?, axis("y")?);
    let id = (0..row.width()).find(|&column| column != x && column != y)?;
    (x != y).then_some(Columns { id, x, y })
}
