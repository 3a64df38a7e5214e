//! Triangular algebra in a fixed order of operations.
//!
//! nalgebra's inverse ignores the zeros of the factor, and its products pick kernels by processor.
//! Here each step is a few dot products of contiguous rows, in four lanes and without fused
//! multiply-add, whatever the platform.

use wide::f64x4;

/// Rows are handled this many at a time, and padded with zeros to a multiple of it.
const BLOCK: usize = 4;

/// A lower-triangular matrix, or the lower half of a symmetric one, row after row.
#[derive(Clone, Debug)]
pub(super) struct Triangle {
    size: usize,
    cells: Vec<f64>,
}

const fn padded(length: usize) -> usize {
    length.next_multiple_of(BLOCK)
}

/// The rows of a block have one length, which is what the last of them needs.
const fn row_start(row: usize) -> usize {
    let block = row / BLOCK;
    BLOCK * BLOCK * block * (block + 1) / 2 + row % BLOCK * padded(row + 1)
}

/// One vector's dot product with each of several rows, over the vector's whole blocks.
#[inline(always)]
fn dots<const ROWS: usize>(vector: &[f64], rows: [&[f64]; ROWS]) -> [f64; ROWS] {
    let blocks = vector.as_chunks::<BLOCK>().0;
    let rows = rows.map(|row| &row.as_chunks::<BLOCK>().0[..blocks.len()]);
    let mut sums = [f64x4::ZERO; ROWS];
    for (index, block) in blocks.iter().enumerate() {
        for row in 0..ROWS {
            sums[row] += f64x4::from_array(*block) * f64x4::from_array(rows[row][index]);
        }
    }
    sums.map(f64x4::to_array).map(|lanes| (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]))
}

/// Over the length of `a`.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let [blocks] = dots(a, [b]);
    let rest = a.len() - a.len() % BLOCK;
    a[rest..].iter().zip(&b[rest..]).fold(blocks, |sum, (a, b)| sum + a * b)
}

impl Triangle {
    fn zeros(size: usize) -> Self {
        Self { size, cells: vec![0.0; row_start(padded(size))] }
    }

    pub fn from_fn(size: usize, mut cell: impl FnMut(usize, usize) -> f64) -> Self {
        let mut triangle = Self::zeros(size);
        for row in 0..size {
            for (column, entry) in triangle.cells[row_start(row)..][..=row].iter_mut().enumerate() {
                *entry = cell(row, column);
            }
        }
        triangle
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[row_start(row)..][..=row]
    }

    /// The Cholesky factor of this symmetric matrix plus a diagonal, if the sum is definite.
    pub fn cholesky(&self, diagonal: impl Fn(usize) -> f64) -> Option<Self> {
        let mut cells = Self::zeros(self.size).cells;
        let mut known = Vec::new();
        for column in 0..self.size {
            known.clear();
            known.extend(&cells[row_start(column)..][..padded(column)]);
            let remainder = self.row(column)[column] + diagonal(column) - dot(&known, &known);
            if remainder.is_nan() || remainder <= 0.0 {
                return None;
            }
            let pivot = remainder.sqrt();
            let reciprocal = 1.0 / pivot;
            for first in (column - column % BLOCK..self.size).step_by(BLOCK) {
                let starts: [usize; BLOCK] =
                    std::array::from_fn(|row| row_start(first) + row * (first + BLOCK));
                let products = dots(&known, starts.map(|start| &cells[start..]));
                // Rows above the diagonal hold zeros in both matrices, and must keep them.
                for (start, product) in
                    starts.into_iter().zip(products).skip(column.saturating_sub(first))
                {
                    cells[start + column] = (self.cells[start + column] - product) * reciprocal;
                }
            }
            cells[row_start(column) + column] = pivot;
        }
        Some(Self { size: self.size, cells })
    }

    /// Replaces `vector` with L⁻¹ `vector`.
    pub fn solve(&self, vector: &mut [f64]) {
        for index in 0..self.size {
            let row = self.row(index);
            vector[index] = (vector[index] - dot(&row[..index], vector)) / row[index];
        }
    }

    /// Replaces `vector` with L⁻ᵀ `vector`.
    pub fn solve_transposed(&self, vector: &mut [f64]) {
        for index in (0..self.size).rev() {
            let row = self.row(index);
            let solved = vector[index] / row[index];
            vector[index] = solved;
            for (entry, factor) in vector[..index].iter_mut().zip(row) {
                *entry -= solved * factor;
            }
        }
    }

    /// The logarithm of the determinant of L Lᵀ.
    pub fn log_determinant(&self) -> f64 {
        2.0 * (0..self.size).map(|index| libm::log(self.row(index)[index])).sum::<f64>()
    }

    /// The inverse of L Lᵀ. Its padding is not zero, so it is only for reading.
    pub fn inverse_of_square(&self) -> Self {
        let (size, stride) = (self.size, padded(self.size));
        let reciprocals: Vec<f64> = (0..size).map(|index| 1.0 / self.row(index)[index]).collect();
        // Row `c` of this is column `c` of L⁻¹, which is zero before its diagonal.
        let mut columns = vec![0.0; stride * stride];
        for (first, block) in (0..).step_by(BLOCK).zip(columns.chunks_exact_mut(BLOCK * stride)) {
            for (index, reciprocal) in reciprocals.iter().enumerate().skip(first) {
                let row = &self.cells[row_start(index)..][first..padded(index)];
                let products = dots::<BLOCK>(
                    row,
                    std::array::from_fn(|column| &block[column * stride + first..]),
                );
                for (column, product) in products.into_iter().enumerate() {
                    block[column * stride + index] =
                        (f64::from(first + column == index) - product) * reciprocal;
                }
            }
        }
        let mut inverse = Self::zeros(size);
        for first in (0..size).step_by(BLOCK) {
            for row in first..size {
                let tail = |column: usize| &columns[column * stride..][row - row % BLOCK..stride];
                let products =
                    dots::<BLOCK>(tail(row), std::array::from_fn(|column| tail(first + column)));
                inverse.cells[row_start(row) + first..][..BLOCK].copy_from_slice(&products);
            }
        }
        inverse
    }
}
