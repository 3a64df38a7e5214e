//! Choosing few readings from which the rest follow.
//!
//! The reading that the model is least sure of is kept, again and again. That is a pivoted
//! Cholesky factorization, which updates every mean and variance as it goes.

use quietmote_algebra::{Rows, cross};

use crate::kernel::Lags;
use crate::{Kernel, Readings};

/// A longer trace is reduced in blocks, since time grows with the cube of the cells.
const MOST_WHOLE_CELLS: usize = 1200;
const BLOCK_CELLS: usize = 600;

/// For each cell.
#[derive(Clone, Debug, Default)]
pub struct Reduction {
    pub is_kept: Vec<bool>,
    /// Given the kept readings. The variances include the noise.
    pub means: Vec<f64>,
    pub variances: Vec<f64>,
}

/// The mean squared error of the readings not yet kept.
#[derive(Clone, Copy, Debug)]
pub struct Remainder {
    pub kept_share: f64,
    pub real: f64,
    pub expected: f64,
}

struct Selection<'a> {
    readings: Readings<'a>,
    covariance: &'a Lags,
    targets: &'a [f64],
    beliefs: Reduction,
    /// The cells not yet kept, and each cell's row of the factor.
    open: Vec<usize>,
    factor: Rows,
}

impl<'a> Selection<'a> {
    fn new(readings: Readings<'a>, covariance: &'a Lags, targets: &'a [f64]) -> Self {
        let cells = readings.cells.len();
        let variances = (0..cells).map(|cell| covariance.row(cell)[cell]).collect();
        let beliefs = Reduction { is_kept: vec![false; cells], means: vec![0.0; cells], variances };
        let factor = Rows::zeros(cells, readings.count());
        Self { readings, covariance, targets, beliefs, open: (0..cells).collect(), factor }
    }

    /// Each reading not yet kept, with its squared error.
    fn dropped(&self) -> impl Iterator<Item = (usize, f64)> {
        let miss = |&cell: &usize| (cell, self.readings.cells[cell] - self.beliefs.means[cell]);
        let misses = self.open.iter().map(miss).filter(|(_, miss)| !miss.is_nan());
        misses.map(|(cell, miss)| (cell, miss * miss))
    }

    /// The most doubtful reading, for its target, of the outputs that `is_wanted`.
    fn most_doubtful(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let outputs = self.readings.outputs;
        let doubt = |cell: usize| {
            let target = self.targets[cell % outputs];
            (cell, self.beliefs.variances[cell] / (target * target))
        };
        let wanted = self.dropped().map(|(cell, _)| cell).filter(|cell| is_wanted(cell % outputs));
        wanted.map(doubt).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// `None` once every output's dropped readings are really within its target.
    fn next_needed(&self) -> Option<usize> {
        let mut excess = vec![0.0; self.readings.outputs];
        for (cell, square) in self.dropped() {
            let output = cell % excess.len();
            excess[output] += square - self.targets[output] * self.targets[output];
        }
        self.most_doubtful(|output| excess[output] > 0.0)
    }

    fn keep(&mut self, kept: usize) {
        let step = self.readings.cells.len() - self.open.len();
        self.open.retain(|&cell| cell != kept);
        let (factor, open, beliefs) = (&self.factor, &self.open, &mut self.beliefs);
        let (spread, prior) = (beliefs.variances[kept].sqrt(), self.covariance.row(kept));
        let surprise = (self.readings.cells[kept] - beliefs.means[kept]) / spread;
        let mut column = vec![0.0; open.len()];
        let rows = (open.len(), |index: usize| &factor.row(open[index])[..step]);
        cross(rows, (1, |_| factor.row(kept)), |index, _, explained| {
            column[index] = (prior[open[index]] - explained) / spread;
        });
        for (&cell, loading) in open.iter().zip(column) {
            self.factor.row_mut(cell)[step] = loading;
            beliefs.means[cell] += loading * surprise;
            beliefs.variances[cell] -= loading * loading;
        }
        (beliefs.is_kept[kept], beliefs.variances[kept]) = (true, 0.0);
        beliefs.means[kept] = self.readings.cells[kept];
    }

    fn remainder(&self) -> Option<Remainder> {
        let (mut count, mut real, mut expected) = (0.0, 0.0, 0.0);
        for (cell, square) in self.dropped() {
            (count, real) = (count + 1.0, real + square);
            expected += self.beliefs.variances[cell];
        }
        let kept_share = 1.0 - count / self.factor.width as f64;
        (count > 0.0).then(|| Remainder {
            kept_share,
            real: real / count,
            expected: expected / count,
        })
    }
}

/// The rows that are reduced together.
pub fn block_rows(readings: Readings) -> usize {
    let cells = readings.cells.len();
    let blocks = if cells <= MOST_WHOLE_CELLS { 1 } else { cells.div_ceil(BLOCK_CELLS) };
    readings.rows().div_ceil(blocks)
}

impl Kernel {
    /// Keeps readings until the RMSE of each output's others is within its target.
    pub fn reduce(
        &self,
        readings: Readings,
        targets: &[f64],
        progress: &mut dyn FnMut(f64),
    ) -> Reduction {
        let (rows, mut whole) = (block_rows(readings), Reduction::default());
        let covariance = self.lags(rows);
        for cells in readings.cells.chunks(rows * readings.outputs) {
            progress(whole.means.len() as f64 / readings.cells.len() as f64);
            let mut selection =
                Selection::new(Readings { cells, ..readings }, &covariance, targets);
            while let Some(cell) = selection.next_needed() {
                selection.keep(cell);
            }
            whole.is_kept.extend(selection.beliefs.is_kept);
            whole.means.extend(selection.beliefs.means);
            whole.variances.extend(selection.beliefs.variances);
        }
        whole
    }

    /// The error in one block as [`Self::reduce`] keeps each reading, and if it went on to the last.
    pub fn error_curve(&self, block: Readings, targets: &[f64]) -> Vec<Remainder> {
        let covariance = self.lags(block.rows());
        let (mut selection, mut curve) = (Selection::new(block, &covariance, targets), Vec::new());
        while let Some(cell) = selection.next_needed().or_else(|| selection.most_doubtful(|_| true))
        {
            curve.extend(selection.remainder());
            selection.keep(cell);
        }
        curve
    }
}
