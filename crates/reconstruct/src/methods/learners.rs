//! Support vector regression and random forests, from smartcore, with the row as the only input.
//!
//! Their time grows with the square of the readings, so a long series is fitted in pieces.

use smartcore::ensemble::random_forest_regressor::{
    RandomForestRegressor, RandomForestRegressorParameters,
};
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::svm::Kernels;
use smartcore::svm::svr::{SVR, SVRParameters};

use super::points;
use crate::statistics::square;

/// A series of up to this many readings is fitted whole.
const MOST_WHOLE_READINGS: usize = 400;
/// The readings that a piece answers for, and those it also sees on each side. A tree only ever
/// answers with a near neighbour, so it needs fewer.
const SVR_PIECE: [usize; 2] = [96, 16];
const FOREST_PIECE: [usize; 2] = [32, 6];
/// scikit-learn's default, in standard deviations.
const EPSILON: f64 = 0.1;
/// Of the solver. Its usual 0.001 leaves differences between libraries in the third digit.
const TOLERANCE: f64 = 1e-5;
const SEARCHED_CS: [f64; 3] = [1.0, 5.0, 20.0];
const SEARCHED_GAMMAS: [f64; 6] = [0.0005, 0.005, 0.02, 0.1, 0.5, 2.0];
const FOLDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Svr {
    pub c: f64,
    pub gamma: f64,
}

fn inputs(rows: impl Iterator<Item = usize>) -> Option<DenseMatrix<f64>> {
    let rows: Vec<f64> = rows.map(|row| row as f64).collect();
    DenseMatrix::new(rows.len(), 1, rows, true).ok()
}

fn examples(points: &[(usize, f64)]) -> Option<(DenseMatrix<f64>, Vec<f64>)> {
    Some((
        inputs(points.iter().map(|point| point.0))?,
        points.iter().map(|point| point.1).collect(),
    ))
}

/// `predict` learns from some points, and answers for some rows.
fn in_pieces(
    series: &[f64],
    [own, margin]: [usize; 2],
    progress: &mut dyn FnMut(f64),
    predict: impl Fn(&[(usize, f64)], &DenseMatrix<f64>) -> Option<Vec<f64>>,
) -> Option<Vec<f64>> {
    let (points, mut filled) = (points(series), Vec::new());
    let own = if points.len() <= MOST_WHOLE_READINGS { points.len() } else { own };
    for first in (0..points.len()).step_by(own) {
        progress(first as f64 / points.len() as f64);
        let known = &points[first.saturating_sub(margin)..points.len().min(first + own + margin)];
        let end = points.get(first + own).map_or(series.len(), |next| next.0);
        filled.extend(predict(known, &inputs(filled.len()..end)?)?);
    }
    Some(filled)
}

impl Svr {
    fn predict(self, points: &[(usize, f64)], wanted: &DenseMatrix<f64>) -> Option<Vec<f64>> {
        let ((rows, values), kernel) = (examples(points)?, Kernels::rbf().with_gamma(self.gamma));
        let settings = SVRParameters::default()
            .with_eps(EPSILON)
            .with_tol(TOLERANCE)
            .with_c(self.c)
            .with_kernel(kernel);
        SVR::fit(&rows, &values, &settings).ok()?.predict(wanted).ok()
    }

    pub(super) fn fill(self, series: &[f64], progress: &mut dyn FnMut(f64)) -> Option<Vec<f64>> {
        in_pieces(series, SVR_PIECE, progress, |points, wanted| self.predict(points, wanted))
    }

    /// The sum of squared errors, when every fifth reading is left out in turn.
    fn cross_validate(self, points: &[(usize, f64)]) -> Option<f64> {
        let of_fold = |fold: usize| {
            let part = |is_left_out: bool| -> Vec<(usize, f64)> {
                let chosen = (0..points.len()).filter(|at| (at % FOLDS == fold) == is_left_out);
                chosen.map(|at| points[at]).collect()
            };
            let (rows, values) = examples(&part(true))?;
            let guesses = self.predict(&part(false), &rows)?;
            Some(
                guesses.iter().zip(values).map(|(guess, value)| square(guess - value)).sum::<f64>(),
            )
        };
        (0..FOLDS.min(points.len())).map(of_fold).sum()
    }

    /// The best of a grid, on one piece from the middle of the series.
    pub(super) fn search(series: &[f64]) -> Option<Self> {
        let points = points(series);
        let length = points.len().min(SVR_PIECE[0] + 2 * SVR_PIECE[1]);
        let piece = &points[(points.len() - length) / 2..][..length];
        let grid =
            SEARCHED_CS.into_iter().flat_map(|c| SEARCHED_GAMMAS.map(|gamma| Self { c, gamma }));
        let scored = grid.filter_map(|svr| Some((svr, svr.cross_validate(piece)?)));
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(svr, _)| svr)
    }
}

pub fn forest(
    series: &[f64],
    trees: usize,
    seed: u64,
    progress: &mut dyn FnMut(f64),
) -> Option<Vec<f64>> {
    in_pieces(series, FOREST_PIECE, progress, |points, wanted| {
        let (rows, values) = examples(points)?;
        let settings =
            RandomForestRegressorParameters::default().with_n_trees(trees).with_seed(seed);
        RandomForestRegressor::fit(&rows, &values, settings).ok()?.predict(wanted).ok()
    })
}
