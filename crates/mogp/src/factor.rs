//! A Cholesky factor, whose every use is a forward substitution of four rows at once.

use std::ops::Range;

use quietmote_algebra::{Rows, add_rows, cross, dot, dots};

const GROUP: usize = 4;

/// Of a matrix that is padded with the identity to whole groups.
pub struct Factor {
    size: usize,
    lower: Rows,
}

/// Solves for `columns` of each row in `group`, taking those before to be zero.
fn substitute(lower: &[f64], group: &mut [f64], columns: Range<usize>) {
    let (width, first) = (group.len() / GROUP, columns.start);
    for column in columns.step_by(2) {
        let (this, next) = (&lower[column * width..], &lower[(column + 1) * width..]);
        let known = std::array::from_fn(|row| &group[row * width..][first..column]);
        let sums = dots::<GROUP, 2>(known, [&this[first..], &next[first..]]);
        let scales = [1.0 / this[column], 1.0 / next[column + 1]];
        for (row, sums) in sums.into_iter().enumerate() {
            let pair = &mut group[row * width + column..][..2];
            pair[0] = (pair[0] - sums[0]) * scales[0];
            pair[1] = (pair[1] - sums[1] - pair[0] * next[column]) * scales[1];
        }
    }
}

impl Factor {
    /// `fill` writes a row up to its diagonal. `None` unless the matrix is positive definite.
    pub fn new(size: usize, fill: impl Fn(usize, &mut [f64])) -> Option<Self> {
        let width = size.next_multiple_of(GROUP);
        let mut lower = Rows::zeros(width, width);
        (0..size).for_each(|row| fill(row, &mut lower.row_mut(row)[..=row]));
        (size..width).for_each(|row| lower.row_mut(row)[row] = 1.0);
        for first in (0..width).step_by(GROUP) {
            let (done, rest) = lower.cells.split_at_mut(first * width);
            substitute(done, &mut rest[..GROUP * width], 0..first);
            for row in first..first + GROUP {
                for column in first..=row {
                    let (own, above) = (lower.row(row), lower.row(column));
                    let rest = own[column] - dot(&own[..column], above);
                    let cell = if column < row { rest / above[column] } else { rest.sqrt() };
                    lower.row_mut(row)[column] = cell;
                }
                lower.row(row)[row].is_normal().then_some(())?;
            }
        }
        Some(Self { size, lower })
    }

    pub fn log_determinant(&self) -> f64 {
        2.0 * (0..self.size).map(|row| libm::log(self.lower.row(row)[row])).sum::<f64>()
    }

    /// Multiplies `vector` by the matrix's inverse.
    pub fn solve(&self, vector: &mut [f64]) {
        for index in 0..self.size {
            let row = self.lower.row(index);
            vector[index] = (vector[index] - dot(&row[..index], vector)) / row[index];
        }
        for index in (0..self.size).rev() {
            let row = self.lower.row(index);
            vector[index] /= row[index];
            let weight = -vector[index];
            add_rows(&mut vector[..index], 1, |_| (weight, row));
        }
    }

    /// bᵀ A⁻¹ b, for each of the `count` vectors b that `fill` writes.
    pub fn quadratic_forms(&self, count: usize, fill: impl Fn(usize, &mut [f64])) -> Vec<f64> {
        let mut forms = Vec::with_capacity(count);
        for first in (0..count).step_by(GROUP) {
            let mut group = Rows::zeros(GROUP, self.lower.width);
            let rows = 0..GROUP.min(count - first);
            rows.clone().for_each(|row| fill(first + row, &mut group.row_mut(row)[..self.size]));
            substitute(&self.lower.cells, &mut group.cells, 0..group.width);
            forms.extend(rows.map(|row| dot(group.row(row), group.row(row))));
        }
        forms
    }

    /// L⁻ᵀ, which is zero before its diagonal.
    fn inverse_root(&self) -> Rows {
        let width = self.lower.width;
        let mut root = Rows::zeros(width, width);
        (0..width).for_each(|row| root.row_mut(row)[row] = 1.0);
        for first in (0..width).step_by(GROUP) {
            let group = &mut root.cells[first * width..][..GROUP * width];
            substitute(&self.lower.cells, group, first..width);
        }
        root
    }

    pub fn inverse_diagonal(&self) -> Vec<f64> {
        let root = self.inverse_root();
        (0..self.size).map(|row| dot(&root.row(row)[row..], &root.row(row)[row..])).collect()
    }

    pub fn inverse(&self) -> Rows {
        let (root, size) = (self.inverse_root(), self.size);
        let mut inverse = Rows::zeros(size, size);
        for first in (0..size).step_by(GROUP) {
            let end = size.min(first + GROUP);
            let tail = |row: usize| &root.row(row)[first..];
            cross((end - first, |row| tail(first + row)), (end, tail), |row, column, sum| {
                inverse.cells[(first + row) * size + column] = sum;
                inverse.cells[column * size + first + row] = sum;
            });
        }
        inverse
    }
}
