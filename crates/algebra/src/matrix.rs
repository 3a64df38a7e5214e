//! Products, Cholesky factors and triangular solves.

use crate::lanes::{BLOCK, PADDING, Slab, padded_dot, subtract_products, subtract_rows};

pub fn padded(length: usize) -> usize {
    length.max(1).next_multiple_of(PADDING)
}

/// Where work on a row of an upper triangle begins.
pub fn aligned(column: usize) -> usize {
    column - column % PADDING
}

/// Row after row, padded with zeros both ways.
#[derive(Clone, Debug)]
pub struct Matrix {
    height: usize,
    stride: usize,
    is_lower: bool,
    cells: Vec<f64>,
}

/// Which part of a product is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    Upper,
}

impl Matrix {
    pub fn zeros(height: usize, width: usize) -> Self {
        let stride = padded(width);
        let cells = vec![0.0; height.next_multiple_of(BLOCK) * stride];
        Self { height, stride, is_lower: false, cells }
    }

    /// `fill` gets each row's index and its padded cells.
    pub fn from_rows(height: usize, width: usize, mut fill: impl FnMut(usize, &mut [f64])) -> Self {
        let mut matrix = Self::zeros(height, width);
        (0..height).for_each(|row| fill(row, matrix.row_mut(row)));
        matrix
    }

    /// The product of a column of this height and a row.
    pub fn outer(height: usize, column: &[f64], row: &[f64]) -> Self {
        Self::from_rows(height, row.len(), |index, cells| {
            cells.iter_mut().zip(row).for_each(|(cell, factor)| *cell = column[index] * factor)
        })
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.cells[index * self.stride..][..self.stride]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.cells[index * self.stride..][..self.stride]
    }

    /// Without rows, but with room for these many.
    pub fn with_room(height: usize, width: usize) -> Self {
        let mut empty = Self::zeros(0, width);
        empty.cells.reserve((height + BLOCK) * empty.stride);
        empty
    }

    pub fn push(&mut self, row: &[f64]) {
        self.height += 1;
        self.cells.resize(self.height.next_multiple_of(BLOCK) * self.stride, 0.0);
        self.row_mut(self.height - 1).copy_from_slice(row);
    }

    fn rows(&self) -> Slab<'_> {
        let Self { stride, is_lower, .. } = *self;
        Slab { cells: &self.cells[..self.height * stride], stride, is_lower }
    }

    /// The rows before one, and the cells from there on.
    fn split(&mut self, row: usize) -> (Slab<'_>, &mut [f64]) {
        let (cells, rest) = self.cells.split_at_mut(row * self.stride);
        (Slab { cells, stride: self.stride, is_lower: self.is_lower }, rest)
    }

    pub fn transposed(&self) -> Self {
        Self::from_rows(self.stride, self.height, |column, cells| {
            let rows = self.cells.chunks_exact(self.stride);
            cells.iter_mut().zip(rows).for_each(|(cell, row)| *cell = row[column]);
        })
    }

    /// Itself times a vector.
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; padded(self.height)];
        (0..self.height).for_each(|row| product[row] = padded_dot(self.row(row), vector));
        product
    }

    /// Takes its rows from `vector`, each times its weight.
    pub fn subtract_from(&self, vector: &mut [f64], weight: impl Fn(usize) -> f64) {
        subtract_rows(vector, 0..self.height, |row| (weight(row), self.row(row)));
    }

    /// Itself less `leftᵀ right`.
    pub fn minus_product(mut self, left: &Self, right: &Self, part: Part) -> Self {
        let stride = self.stride;
        for (first, block) in (0..).step_by(BLOCK).zip(self.cells.chunks_mut(BLOCK * stride)) {
            let start = if part == Part::Upper { aligned(first) } else { 0 };
            subtract_products(block, first, [left.rows(), right.rows()], start..stride);
        }
        self
    }

    /// The upper Cholesky factor U of the identity plus this symmetric matrix, of which only the
    /// upper half is read. `None` if the sum is not definite.
    pub fn factor_with_identity(mut self) -> Option<Self> {
        let stride = self.stride;
        for row in 0..self.height {
            let (first, start) = (row - row % BLOCK, aligned(row));
            let (done, rest) = self.split(row);
            if row == first {
                subtract_products(rest, first, [done, done], start..stride);
            }
            let line = &mut rest[..stride];
            subtract_rows(&mut line[start..], first..row, |above| {
                (done.row(above)[row], &done.row(above)[start..])
            });
            let pivot = Some(1.0 + line[row]).filter(|square| *square > 0.0)?.sqrt();
            line[start..row].fill(0.0);
            scale(&mut line[start..], 1.0 / pivot);
            line[row] = pivot;
        }
        Some(self)
    }

    /// For an upper triangle U: U⁻ᵀ.
    pub fn inverse_transposed(&self) -> Self {
        let mut inverse = Self { is_lower: true, ..Self::zeros(self.height, self.height) };
        for row in 0..self.height {
            let (first, end) = (row - row % BLOCK, padded(row + 1));
            let (done, rest) = inverse.split(row);
            if row == first {
                subtract_products(rest, first, [self.rows(), done], 0..end);
            }
            let line = &mut rest[..end];
            subtract_rows(line, first..row, |above| (self.row(above)[row], done.row(above)));
            line[row] = 1.0;
            scale(line, 1.0 / self.row(row)[row]);
        }
        inverse
    }

    /// For an upper triangle U: replaces `vector` with U⁻ᵀ `vector`.
    pub fn solve_transposed(&self, vector: &mut [f64]) {
        for index in 0..self.height {
            let (row, start) = (self.row(index), aligned(index));
            let solved = vector[index] / row[index];
            subtract_rows(&mut vector[start..], 0..1, |_| (solved, &row[start..]));
            vector[index] = solved;
        }
    }

    /// For an upper triangle U: replaces `vector` with U⁻¹ `vector`.
    pub fn solve(&self, vector: &mut [f64]) {
        for index in (0..self.height).rev() {
            let (row, start) = (self.row(index), aligned(index));
            let known = std::mem::take(&mut vector[index]);
            vector[index] = (known - padded_dot(&row[start..], &vector[start..])) / row[index];
        }
    }

    /// For an upper triangle U: the logarithm of the determinant of UᵀU.
    pub fn log_determinant(&self) -> f64 {
        2.0 * (0..self.height).map(|index| libm::log(self.row(index)[index])).sum::<f64>()
    }
}

pub fn scale(vector: &mut [f64], factor: f64) {
    vector.iter_mut().for_each(|cell| *cell *= factor);
}
