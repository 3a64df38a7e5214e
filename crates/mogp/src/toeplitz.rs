//! The inverse of a whole grid's covariance, in time that grows with the square of its rows.
//!
//! The covariance K is block Toeplitz, and each block is symmetric, so it looks the same when time
//! runs backwards. The Levinson-Whittle recursion then needs one predictor A in place of two, with
//! error covariance E. The Gohberg-Semencul formula builds P = K⁻¹ from them, block by block:
//!
//! P[i, j] = P[i − 1, j − 1] + A[i]ᵀ E⁻¹ A[j] − A[n − i]ᵀ E⁻¹ A[n − j]

use quietmote_algebra::{Rows, add_rows, cross, dot};

use crate::kernel::Lags;

/// Smaller corrections would only fill the predictor with subnormal numbers, which are slow.
const NEGLIGIBLE: f64 = 1e-40;

pub struct Precision {
    rows: usize,
    outputs: usize,
    pub log_determinant: f64,
    /// A, and E⁻¹ A, which is the first block row of P.
    predictor: Rows,
    first: Rows,
    /// P's rows as far as the middle. The others are their mirror images.
    upper: Rows,
    /// Each cell's place when time runs backwards.
    mirror: Vec<usize>,
}

/// A symmetric matrix that is zero but for some cells' rows and columns.
pub struct Sparse<'a> {
    /// In rising order.
    pub cells: &'a [usize],
    pub entries: Rows,
}

/// Inverts a small positive definite matrix in place, and returns its determinant.
fn invert(matrix: &mut Rows) -> Option<f64> {
    let (size, cells, mut determinant) = (matrix.count, &mut matrix.cells, 1.0);
    for step in 0..size {
        let pivot = std::mem::replace(&mut cells[step * size + step], 1.0);
        (pivot > 0.0).then_some(())?;
        determinant *= pivot;
        cells[step * size..][..size].iter_mut().for_each(|cell| *cell /= pivot);
        for row in (0..size).filter(|&row| row != step) {
            let weight = std::mem::take(&mut cells[row * size + step]);
            for column in 0..size {
                cells[row * size + column] -= weight * cells[step * size + column];
            }
        }
    }
    Some(determinant)
}

/// Writes `from` with its blocks in reverse, for as many as `to` holds. `mirror` is of a whole row.
fn reverse(to: &mut [f64], from: &[f64], mirror: &[usize]) {
    let places = &mirror[mirror.len() - to.len()..];
    to.iter_mut().zip(places).for_each(|(cell, &place)| *cell = from[place]);
}

/// A, E⁻¹, and the logarithm of K's determinant.
fn levinson(covariance: &Lags, mirror: &[usize]) -> Option<(Rows, Rows, f64)> {
    let outputs = covariance.outputs;
    let (mut predictor, mut error) = (Rows::zeros(outputs, mirror.len()), Rows::zeros(0, outputs));
    for output in 0..outputs {
        predictor.row_mut(output)[output] = 1.0;
        error.push(&covariance.row(output)[..outputs]);
    }
    let (mut backward, mut inverse) = (predictor.clone(), error.clone());
    let (mut mismatch, mut gain) = (error.clone(), error.clone());
    let mut log_determinant = libm::log(invert(&mut inverse)?);
    for known in (outputs..mirror.len()).step_by(outputs) {
        // Averaging with the transpose keeps rounding from breaking the symmetry in time.
        mismatch.cells.fill(0.0);
        let next = (outputs, |output| covariance.row(known + output));
        cross((outputs, |output| &predictor.row(output)[..known]), next, |a, b, sum| {
            let half = if sum.abs() < NEGLIGIBLE { 0.0 } else { 0.5 * sum };
            mismatch.cells[a * outputs + b] += half;
            mismatch.cells[b * outputs + a] += half;
        });
        let product = |left: &Rows, a, right: &Rows, b| -> f64 {
            left.row(a).iter().zip(right.row(b)).map(|(left, right)| left * right).sum()
        };
        for a in 0..outputs {
            reverse(&mut backward.row_mut(a)[..known], predictor.row(a), mirror);
            (0..outputs).for_each(|b| gain.row_mut(a)[b] = product(&mismatch, a, &inverse, b));
        }
        for a in 0..outputs {
            let later = &mut predictor.row_mut(a)[outputs..outputs + known];
            add_rows(later, outputs, |b| (-gain.row(a)[b], backward.row(b)));
            for b in 0..=a {
                error.row_mut(a)[b] -= product(&gain, a, &mismatch, b);
                error.row_mut(b)[a] = error.row(a)[b];
            }
        }
        inverse.cells.copy_from_slice(&error.cells);
        log_determinant += libm::log(invert(&mut inverse)?);
    }
    Some((predictor, inverse, log_determinant))
}

impl Precision {
    /// `None` if rounding leaves the covariance indefinite.
    pub fn new(covariance: &Lags) -> Option<Self> {
        let (rows, outputs) = (covariance.rows, covariance.outputs);
        let size = rows * outputs;
        let mirrored = |cell| (rows - 1 - cell / outputs) * outputs + cell % outputs;
        let mirror: Vec<usize> = (0..size).map(mirrored).collect();
        let (predictor, inverse, log_determinant) = levinson(covariance, &mirror)?;
        let (mut first, mut last) = (Rows::zeros(outputs, size), Rows::zeros(outputs, size));
        for a in 0..outputs {
            add_rows(first.row_mut(a), outputs, |b| (inverse.row(a)[b], predictor.row(b)));
            reverse(last.row_mut(a), first.row(a), &mirror);
        }
        let mut upper = first.clone();
        upper.cells.reserve(rows / 2 * outputs * size);
        for cell in outputs..rows.div_ceil(2) * outputs {
            let earlier = cell - outputs;
            upper.cells.extend((0..outputs).map(|output| first.row(output)[cell]));
            upper.cells.extend_from_within(earlier * size..(earlier + 1) * size - outputs);
            upper.count += 1;
            add_rows(&mut upper.row_mut(cell)[outputs..], 2 * outputs, |term| {
                match term.checked_sub(outputs) {
                    None => (predictor.row(term)[cell], &first.row(term)[outputs..]),
                    Some(term) => (-predictor.row(term)[mirror[earlier]], last.row(term)),
                }
            });
        }
        Some(Self { rows, outputs, log_determinant, predictor, first, upper, mirror })
    }

    /// Writes one row's entries in some columns.
    pub fn gather(&self, cell: usize, columns: &[usize], entries: &mut [f64]) {
        let pairs = entries.iter_mut().zip(columns);
        if cell < self.upper.count {
            let row = self.upper.row(cell);
            pairs.for_each(|(entry, &column)| *entry = row[column]);
        } else {
            let row = self.upper.row(self.mirror[cell]);
            pairs.for_each(|(entry, &column)| *entry = row[self.mirror[column]]);
        }
    }

    /// P times each vector.
    pub fn apply(&self, vectors: &Rows) -> Rows {
        let (count, mut reversed) = (vectors.count, vectors.clone());
        (0..count).for_each(|row| reverse(reversed.row_mut(row), vectors.row(row), &self.mirror));
        let either = |index: usize| [vectors, &reversed][index % 2].row(index / 2);
        let mut products = Rows::zeros(count, vectors.width);
        let upper = (self.upper.count, |cell| self.upper.row(cell));
        cross(upper, (2 * count, either), |cell, index, sum| {
            products.row_mut(index / 2)[[cell, self.mirror[cell]][index % 2]] = sum;
        });
        products
    }

    /// Adds `weight` times the derivatives of log |K|. The kernel is even in the lag, so a row
    /// counts for its mirror image too.
    pub fn add_determinant_slopes(&self, weight: f64, slopes: &mut Lags) {
        for cell in 0..self.upper.count {
            let copies = if self.mirror[cell] == cell { 1.0 } else { 2.0 };
            add_rows(slopes.row_mut(cell), 1, |_| (copies * weight, self.upper.row(cell)));
        }
    }

    /// Adds `weight` times the derivatives of tr(C P), where C is the sum of `parts`.
    ///
    /// Forming P C P would take cubic time. But by the formula above the trace is tr(E⁻¹ A F Aᵀ)
    /// for a matrix F of running sums along C's diagonals. So it depends on K only through P's
    /// first block column X, which changes by −P dK X.
    pub fn add_trace_slopes(&self, weight: f64, parts: &[Sparse], slopes: &mut Lags) {
        let outputs = self.outputs;
        let folded = self.predictor_times_running_sums(parts);
        let mut by_first = folded.clone();
        by_first.cells.iter_mut().for_each(|cell| *cell *= 2.0);
        for a in 0..outputs {
            for b in 0..outputs {
                by_first.row_mut(a)[b] -= dot(folded.row(a), self.predictor.row(b));
            }
        }
        slopes.add_products(-weight, &self.apply(&by_first), &self.first);
    }

    /// A F, where F starts from C's sums by lag and F[i + 1, j + 1] = F[i, j] − (C + C reversed)[i, j].
    fn predictor_times_running_sums(&self, parts: &[Sparse]) -> Rows {
        let (outputs, size) = (self.outputs, self.mirror.len());
        let mut sums = Lags::zeros(self.rows, outputs);
        parts.iter().for_each(|part| part.add_by_lag(1.0, &mut sums));
        let mut product = Rows::zeros(outputs, size);
        for start in (0..size).step_by(outputs) {
            let predictor = (outputs, |output| self.predictor.row(output));
            cross((outputs, |output| sums.row(start + output)), predictor, |a, b, sum| {
                product.row_mut(b)[start + a] = sum;
            });
            for (cell, part) in
                (start..start + outputs).flat_map(|cell| parts.iter().map(move |part| (cell, part)))
            {
                let row = sums.row_mut(cell);
                part.entries_of(cell).for_each(|(column, entry)| row[column] -= entry);
                let mirrored = part.entries_of(self.mirror[cell]);
                mirrored.for_each(|(column, entry)| row[self.mirror[column]] -= entry);
            }
        }
        product
    }
}

impl Sparse<'_> {
    fn entries_of(&self, cell: usize) -> impl Iterator<Item = (usize, f64)> {
        let entries = self.cells.binary_search(&cell).map_or(&[][..], |row| self.entries.row(row));
        self.cells.iter().copied().zip(entries.iter().copied())
    }

    pub fn add_by_lag(&self, weight: f64, sums: &mut Lags) {
        for &cell in self.cells {
            let row = sums.row_mut(cell);
            self.entries_of(cell).for_each(|(column, entry)| row[column] += weight * entry);
        }
    }
}
