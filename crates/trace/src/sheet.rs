//! A table of typed columns, whatever format it came from.

mod column;

use std::collections::HashMap;

pub use self::column::Column;
use crate::limits::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_SPARSENESS};
use crate::{DecimalMark, ReadError};

pub struct Sheet {
    /// The file or archive member.
    pub name: String,
    pub format: String,
    pub columns: Vec<Column>,
    /// The line that each row came from.
    pub lines: Vec<u32>,
    pub has_header: bool,
    pub notes: Vec<String>,
    /// The first row of the wrong length, which only a table of epochs refuses.
    pub ragged: Option<ReadError>,
    pub decimal: DecimalMark,
    by_name: HashMap<String, usize>,
    cells_set: usize,
}

impl Sheet {
    pub fn new(format: &str) -> Self {
        Self {
            name: String::new(),
            format: format.to_owned(),
            columns: Vec::new(),
            lines: Vec::new(),
            has_header: true,
            notes: Vec::new(),
            ragged: None,
            decimal: DecimalMark::Point,
            by_name: HashMap::new(),
            cells_set: 0,
        }
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    pub fn line(&self, row: usize) -> usize {
        self.lines[row] as usize
    }

    pub fn add_column(&mut self, name: &str) -> Result<usize, ReadError> {
        if self.columns.len() == MAX_COLUMNS {
            return Err(ReadError::TooManyColumns);
        }
        let mut column = Column::default();
        column.rename(name);
        self.columns.push(column);
        Ok(self.columns.len() - 1)
    }

    /// Finds or adds a column.
    pub fn column_named(&mut self, name: &str) -> Result<usize, ReadError> {
        if let Some(&index) = self.by_name.get(name) {
            return Ok(index);
        }
        let index = self.add_column(name)?;
        self.by_name.insert(name.to_owned(), index);
        Ok(index)
    }

    pub fn add_row(&mut self, line: usize) -> Result<(), ReadError> {
        if self.rows() == MAX_ROWS || self.rows().saturating_mul(self.columns.len()) > MAX_CELLS {
            return Err(ReadError::TooManyCells);
        }
        // Columns are stored whole, so a small file whose every record has new keys would balloon.
        if self.rows() * self.columns.len() > MAX_SPARSENESS * self.cells_set.max(MAX_COLUMNS * 8) {
            return Err(ReadError::TooSparse);
        }
        self.lines.push(line as u32);
        Ok(())
    }

    /// Makes room for the rest of a file of which `share` has been read. Growing by doubling
    /// would copy every column and leave its old halves behind.
    pub fn reserve(&mut self, share: f64) {
        fn extend<T>(list: &mut Vec<T>, share: f64, most: usize) {
            if list.len() + list.len().min(1 << 15) > list.capacity() || list.len() <= 1 << 15 {
                list.reserve_exact(
                    ((list.len() as f64 * 1.08 / share) as usize)
                        .min(most)
                        .saturating_sub(list.len()),
                );
            }
        }
        let most = MAX_ROWS.min(MAX_CELLS / self.columns.len());
        extend(&mut self.lines, share, most);
        for column in &mut self.columns {
            extend(&mut column.numbers, share, most);
            extend(&mut column.stamps.clocks, share, most);
        }
    }

    /// Fills a cell of the newest row.
    #[inline]
    pub fn set(&mut self, column: usize, cell: &str) {
        let row = self.lines.len() - 1;
        self.cells_set += 1;
        let column = &mut self.columns[column];
        column.set(row, cell, column.decimal.unwrap_or(self.decimal));
    }

    /// Says that some lines were left out, if there were any.
    pub fn note_lines(&mut self, lines: &[usize], why: &str) {
        match lines {
            [] => {}
            [line] => self.notes.push(format!("Line {line} was left out: {why}.")),
            [first, ..] => self.notes.push(format!(
                "{} lines were left out, the first being line {first}: {why}.",
                lines.len()
            )),
        }
    }
}
