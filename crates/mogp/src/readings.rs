//! Several outputs on one grid of times.

use std::ops::Range;

/// Row by row, with NaN where an output was not read. A *cell* is an index into them.
#[derive(Clone, Copy, Debug)]
pub struct Readings<'a> {
    pub outputs: usize,
    pub cells: &'a [f64],
}

impl Readings<'_> {
    pub fn rows(self) -> usize {
        self.cells.len() / self.outputs
    }

    pub fn at(self, row: usize, output: usize) -> f64 {
        self.cells[row * self.outputs + output]
    }

    pub fn part(self, rows: Range<usize>) -> Self {
        Self { cells: &self.cells[rows.start * self.outputs..rows.end * self.outputs], ..self }
    }

    pub fn count(self) -> usize {
        self.cells.iter().filter(|value| !value.is_nan()).count()
    }

    /// The cells that were read, and those that were not.
    pub fn seen_and_missing(self) -> (Vec<usize>, Vec<usize>) {
        (0..self.cells.len()).partition(|&cell| !self.cells[cell].is_nan())
    }
}
