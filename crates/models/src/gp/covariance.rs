//! The kernel between sites, and the likelihood that follows from it.
//!
//! Each site is measured in units of its own noise, so the targets' covariance is I + K.

use std::f64::consts::TAU;

use quietmote_algebra::{Matrix, exp, padded, vectorized};

use super::Hyperparameters;
use super::sites::Sites;

/// Past this squared distance the covariance is below 1e-26, and products of such numbers soon
/// turn subnormal, which processors handle very slowly.
const UNRELATED: f64 = 120.0;

#[derive(Clone, Debug)]
pub struct Covariance {
    pub parameters: Hyperparameters,
    pub sites: usize,
    /// The sites' inputs in length scales, with a row for each dimension.
    coordinates: Matrix,
    /// One over each site's noise deviation.
    sharpness: Vec<f64>,
    pub targets: Vec<f64>,
    /// The squared distances of targets from their sites' means.
    scatter: f64,
    examples: f64,
}

/// What a factorization finds of I + K.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// yᵀ(I + K)⁻¹y.
    pub misfit: f64,
    pub log_determinant: f64,
}

/// Sums of weighted cells of K and of its derivatives, kept apart by column so that they vectorize.
pub struct Slopes {
    by_signal: Vec<f64>,
    by_length: Matrix,
    terms: Vec<f64>,
}

impl Covariance {
    pub fn new(sites: &Sites, parameters: Hyperparameters) -> Self {
        let (count, lengths) = (sites.sizes.len(), &parameters.length_scales);
        let coordinates = Matrix::from_rows(sites.means.dimensions(), count, |dimension, cells| {
            let length = lengths[dimension % lengths.len()];
            for (cell, (input, _)) in cells.iter_mut().zip(sites.means.iter()) {
                *cell = input[dimension] / length;
            }
        });
        let (mut sharpness, mut targets) = (vec![0.0; padded(count)], vec![0.0; padded(count)]);
        for (site, (size, mean)) in sites.sizes.iter().zip(sites.means.targets()).enumerate() {
            sharpness[site] = (size / parameters.noise_variance).sqrt();
            targets[site] = mean * sharpness[site];
        }
        let (scatter, examples) =
            (sites.scatter / parameters.noise_variance, sites.examples as f64);
        Self { parameters, sites: count, coordinates, sharpness, targets, scatter, examples }
    }

    pub fn diagonal(&self) -> impl Iterator<Item = f64> {
        self.sharpness.iter().map(|sharp| self.parameters.signal_variance * sharp * sharp)
    }

    /// Writes a site's row of K over the zeros in `row`, from the column `start`.
    pub fn fill_row(&self, site: usize, start: usize, row: &mut [f64]) {
        let place = (0..self.coordinates.height()).map(|axis| self.coordinates.row(axis)[site]);
        self.fill(place, self.sharpness[site], start, row);
    }

    /// The row of a new input, which is left in its own units.
    pub fn row_at(&self, input: &[f64]) -> Vec<f64> {
        let (lengths, mut row) = (&self.parameters.length_scales, vec![0.0; self.targets.len()]);
        self.fill(input.iter().zip(lengths.iter().cycle()).map(|(x, l)| x / l), 1.0, 0, &mut row);
        row
    }

    /// Equation 10.
    fn fill(&self, place: impl Iterator<Item = f64>, sharp: f64, start: usize, row: &mut [f64]) {
        for (axis, own) in place.enumerate() {
            add_squares(&mut row[start..], own, &self.coordinates.row(axis)[start..]);
        }
        decay(&mut row[start..], self.parameters.signal_variance * sharp, &self.sharpness[start..]);
    }

    /// Equation 15.
    pub fn log_likelihood(&self, fit: Fit) -> f64 {
        let noise = self.examples * libm::log(TAU * self.parameters.noise_variance);
        -0.5 * (fit.misfit + self.scatter + fit.log_determinant + noise)
    }

    pub fn slopes(&self) -> Slopes {
        let zeros = vec![0.0; self.targets.len()];
        let by_length = Matrix::zeros(self.coordinates.height(), self.sites);
        Slopes { by_signal: zeros.clone(), by_length, terms: zeros }
    }

    /// Counts a site's `row` of K from the column `start`. `weights` are the likelihood's
    /// derivatives in those cells.
    pub fn count(
        &self,
        slopes: &mut Slopes,
        site: usize,
        start: usize,
        [row, weights]: [&[f64]; 2],
    ) {
        let terms = &mut slopes.terms[start..];
        weigh(terms, &mut slopes.by_signal[start..], &row[start..], &weights[start..]);
        for axis in 0..self.coordinates.height() {
            let (places, sums) = (self.coordinates.row(axis), slopes.by_length.row_mut(axis));
            add_weighted_squares(&mut sums[start..], places[site], &places[start..], terms);
        }
    }

    /// In the logarithms that [`Hyperparameters::from_logs`] takes.
    pub fn gradient(&self, slopes: &Slopes, fit: Fit) -> Vec<f64> {
        let lengths = self.parameters.length_scales.len();
        let mut gradient = vec![0.0; lengths + 2];
        gradient[0] = slopes.by_signal.iter().sum();
        for axis in 0..slopes.by_length.height() {
            gradient[1 + axis % lengths] += slopes.by_length.row(axis).iter().sum::<f64>();
        }
        // Raising signal and noise together only rescales the whole covariance.
        gradient[lengths + 1] = 0.5 * (fit.misfit + self.scatter - self.examples) - gradient[0];
        gradient
    }
}

#[inline(never)]
fn add_squares(sums: &mut [f64], own: f64, places: &[f64]) {
    vectorized!({
        for (sum, place) in sums.iter_mut().zip(places) {
            *sum += (place - own) * (place - own);
        }
    });
}

#[inline(never)]
fn add_weighted_squares(sums: &mut [f64], own: f64, places: &[f64], weights: &[f64]) {
    vectorized!({
        for ((sum, place), weight) in sums.iter_mut().zip(places).zip(weights) {
            *sum += weight * (place - own) * (place - own);
        }
    });
}

/// From squared distances to covariances.
#[inline(never)]
fn decay(row: &mut [f64], factor: f64, factors: &[f64]) {
    vectorized!({
        for (cell, other) in row.iter_mut().zip(factors) {
            let near = exp(-0.5 * *cell) * factor * other;
            *cell = if *cell > UNRELATED { 0.0 } else { near };
        }
    });
}

#[inline(never)]
fn weigh(terms: &mut [f64], sums: &mut [f64], row: &[f64], weights: &[f64]) {
    vectorized!({
        for (((term, sum), cell), weight) in terms.iter_mut().zip(sums).zip(row).zip(weights) {
            *term = cell * weight;
            *sum += *term;
        }
    });
}
