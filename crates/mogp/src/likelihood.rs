//! Exact inference in windows of one length, which share their covariance K and its inverse P.
//!
//! A window factors the smaller of two matrices: K over the cells that were read, or P over those
//! that were not. In the second case |K seen| = |K| |P missing|, and the missing readings'
//! covariance is the inverse of P missing.

use std::f64::consts::TAU;

use quietmote_algebra::{Rows, dot};

use crate::factor::Factor;
use crate::kernel::Lags;
use crate::toeplitz::{Precision, Sparse};
use crate::{Kernel, Readings, Windows};

pub(crate) struct Window<'a> {
    pub readings: Readings<'a>,
    pub seen: Vec<usize>,
    pub missing: Vec<usize>,
}

pub(crate) struct Prior {
    pub covariance: Lags,
    /// Only if some window is mostly full.
    precision: Option<Precision>,
}

/// A window's readings, under a prior.
pub(crate) struct Solution {
    factor: Factor,
    /// The readings, with the posterior mean in place of the missing ones.
    pub filled: Vec<f64>,
    /// α: the inverse covariance of the readings times the readings, and zero where none is.
    pub weights: Vec<f64>,
    log_likelihood: f64,
}

impl<'a> Window<'a> {
    pub fn all(whole: Readings<'a>, windows: &Windows) -> Vec<Self> {
        let window = |rows| {
            let readings = whole.part(rows);
            let (seen, missing) = readings.seen_and_missing();
            Self { readings, seen, missing }
        };
        windows.ranges().map(window).collect()
    }

    fn is_mostly_full(&self) -> bool {
        self.missing.len() < self.seen.len()
    }

    /// The cells whose matrix is factored, and the others.
    fn sides(&self) -> [&[usize]; 2] {
        if self.is_mostly_full() {
            [&self.missing, &self.seen]
        } else {
            [&self.seen, &self.missing]
        }
    }
}

impl Prior {
    pub fn new(kernel: &Kernel, rows: usize, windows: &[Window]) -> Option<Self> {
        let covariance = kernel.lags(rows);
        let is_needed = windows.iter().any(Window::is_mostly_full);
        let precision = if is_needed { Some(Precision::new(&covariance)?) } else { None };
        Some(Self { covariance, precision })
    }

    fn precision_for(&self, window: &Window) -> Option<&Precision> {
        self.precision.as_ref().filter(|_| window.is_mostly_full())
    }

    /// From whichever matrix the window factors.
    fn gather(&self, window: &Window, cell: usize, columns: &[usize], entries: &mut [f64]) {
        match self.precision_for(window) {
            Some(precision) => precision.gather(cell, columns, entries),
            None => {
                let row = self.covariance.row(cell);
                entries.iter_mut().zip(columns).for_each(|(entry, &column)| *entry = row[column]);
            }
        }
    }

    pub fn solve(&self, window: &Window) -> Option<Solution> {
        let ([inner, _], cells) = (window.sides(), window.readings.cells);
        let factor =
            Factor::new(inner.len(), |row, to| self.gather(window, inner[row], inner, to))?;
        let solved = |vector: &[f64]| {
            let mut part: Vec<f64> = inner.iter().map(|&cell| vector[cell]).collect();
            factor.solve(&mut part);
            inner.iter().copied().zip(part)
        };
        let mut filled = Rows { count: 1, width: cells.len(), cells: cells.to_vec() };
        window.missing.iter().for_each(|&cell| filled.cells[cell] = 0.0);
        let (mut weights, mut log_determinant) = (vec![0.0; cells.len()], factor.log_determinant());
        if let Some(precision) = self.precision_for(window) {
            let pull = precision.apply(&filled);
            solved(&pull.cells).for_each(|(cell, value)| filled.cells[cell] = -value);
            weights = precision.apply(&filled).cells;
            log_determinant += precision.log_determinant;
        } else {
            solved(cells).for_each(|(cell, value)| weights[cell] = value);
            for &cell in &window.missing {
                filled.cells[cell] = dot(&weights, self.covariance.row(cell));
            }
        }
        let misfit = dot(&filled.cells, &weights);
        let log_likelihood =
            -0.5 * (misfit + log_determinant + window.seen.len() as f64 * libm::log(TAU));
        let solution = Solution { factor, filled: filled.cells, weights, log_likelihood };
        log_likelihood.is_finite().then_some(solution)
    }

    /// For a missing cell, its posterior variance. For one that was read, the reciprocal of its
    /// variance given all the others.
    pub fn diagonal(&self, window: &Window, solution: &Solution) -> Vec<f64> {
        let ([inner, outer], factor) = (window.sides(), &solution.factor);
        let mut diagonal = vec![0.0; window.readings.cells.len()];
        for (&cell, entry) in inner.iter().zip(factor.inverse_diagonal()) {
            diagonal[cell] = entry;
        }
        let column = |index: usize, to: &mut [f64]| self.gather(window, outer[index], inner, to);
        for (&cell, explained) in outer.iter().zip(factor.quadratic_forms(outer.len(), column)) {
            self.gather(window, cell, &[cell], &mut diagonal[cell..]);
            diagonal[cell] -= explained;
        }
        diagonal
    }
}

/// The sum of the windows' log likelihoods, and its gradient.
pub(crate) fn likelihood(kernel: &Kernel, windows: &[Window]) -> Option<(f64, Kernel)> {
    let (rows, outputs) = (windows.first()?.readings.rows(), kernel.outputs());
    let prior = Prior::new(kernel, rows, windows)?;
    let (mut sum, mut slopes) = (0.0, Lags::zeros(rows, outputs));
    let (mut weights, mut gaps) = (Rows::zeros(0, rows * outputs), Vec::new());
    for window in windows {
        let solution = prior.solve(window)?;
        sum += solution.log_likelihood;
        weights.push(&solution.weights);
        let inverse = Sparse { cells: window.sides()[0], entries: solution.factor.inverse() };
        if window.is_mostly_full() {
            gaps.push(inverse)
        } else {
            inverse.add_by_lag(-0.5, &mut slopes)
        }
    }
    slopes.add_products(0.5, &weights, &weights);
    if let Some(precision) = &prior.precision {
        precision.add_determinant_slopes(-0.5 * gaps.len() as f64, &mut slopes);
        if gaps.iter().any(|gap| !gap.cells.is_empty()) {
            precision.add_trace_slopes(-0.5, &gaps, &mut slopes);
        }
    }
    Some((sum, kernel.gradient(&slopes)))
}

impl Kernel {
    /// The windows' log marginal likelihood and its gradient. `None` if the covariance is singular.
    pub fn likelihood(&self, readings: Readings, windows: &Windows) -> Option<(f64, Self)> {
        likelihood(self, &Window::all(readings, windows))
    }
}
