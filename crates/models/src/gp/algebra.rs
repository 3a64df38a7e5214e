//! Triangular algebra on packed rows, in a fixed order of operations.
//!
//! nalgebra's inverse ignores the zeros of the factor and its products pick kernels by processor.
//! Here each step is one dot product of contiguous rows, which compilers vectorize without
//! changing its result.

/// A lower-triangular matrix, or the lower half of a symmetric one, row after row.
#[derive(Clone, Debug)]
pub(super) struct Triangle {
    size: usize,
    cells: Vec<f64>,
}

const fn row_start(row: usize) -> usize {
    row * (row + 1) / 2
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    const LANES: usize = 4;
    let length = a.len().min(b.len());
    let (a_blocks, a_rest) = a[..length].as_chunks::<LANES>();
    let (b_blocks, b_rest) = b[..length].as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let blocks = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    a_rest.iter().zip(b_rest).fold(blocks, |sum, (a, b)| sum + a * b)
}

impl Triangle {
    pub fn from_fn(size: usize, mut cell: impl FnMut(usize, usize) -> f64) -> Self {
        let mut cells = Vec::with_capacity(row_start(size));
        for row in 0..size {
            cells.extend((0..=row).map(|column| cell(row, column)));
        }
        Self { size, cells }
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[row_start(row)..][..=row]
    }

    /// The Cholesky factor of this symmetric matrix plus a diagonal, if the sum is definite.
    pub fn cholesky(&self, diagonal: impl Fn(usize) -> f64) -> Option<Self> {
        let mut cells = self.cells.clone();
        // Column by column, so that neighbouring dot products do not wait for each other.
        for column in 0..self.size {
            let (above, mut below) = cells.split_at_mut(row_start(column + 1));
            let (pivot, known) = above[row_start(column)..].split_last_mut()?;
            let remainder = *pivot + diagonal(column) - dot(known, known);
            if remainder.is_nan() || remainder <= 0.0 {
                return None;
            }
            *pivot = remainder.sqrt();
            let reciprocal = 1.0 / *pivot;
            for length in column + 2..=self.size {
                let row;
                (row, below) = below.split_at_mut(length);
                row[column] = (row[column] - dot(known, row)) * reciprocal;
            }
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

    /// The inverse of L Lᵀ.
    pub fn inverse_of_square(&self) -> Self {
        let size = self.size;
        // Row `c` of this is column `c` of L⁻¹, which is zero before its diagonal.
        let mut columns = vec![0.0; size * size];
        for index in 0..size {
            let row = self.row(index);
            let reciprocal = 1.0 / row[index];
            for (start, column) in columns.chunks_exact_mut(size).take(index).enumerate() {
                column[index] = -dot(&row[start..index], &column[start..]) * reciprocal;
            }
            columns[index * size + index] = reciprocal;
        }
        let tail = |column: usize, from: usize| &columns[column * size..][from..size];
        Self::from_fn(size, |row, column| dot(tail(row, row), tail(column, row)))
    }
}
