//! The linear model of coregionalization: k((t, a), (u, b)) = Σ B[a, b] exp(−(t − u)² / 2ℓ²).

use quietmote_algebra::{Rows, add_rows};

/// Past this many length scales the kernel is below 1e-21, and is taken as zero.
const REACH: f64 = 10.0;

/// One squared-exponential process and its mixing matrix, B = w wᵀ + diag(κ).
#[derive(Clone, Debug, PartialEq)]
pub struct Latent {
    pub length_rows: f64,
    /// w: how much of the shared function each output takes.
    pub weights: Vec<f64>,
    /// κ: each output's variance at this length scale that it shares with no other.
    pub own_variances: Vec<f64>,
}

/// A model's hyperparameters, or the derivatives of something by each of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Kernel {
    pub latents: Vec<Latent>,
    pub noise_variances: Vec<f64>,
}

/// A matrix over cells that depends only on the two outputs and the lag between their rows.
/// It keeps one long row for each output, of which every row of the matrix is a slice.
#[derive(Clone)]
pub(crate) struct Lags {
    pub rows: usize,
    pub outputs: usize,
    table: Rows,
}

impl Lags {
    pub fn zeros(rows: usize, outputs: usize) -> Self {
        Self { rows, outputs, table: Rows::zeros(outputs, (2 * rows - 1) * outputs) }
    }

    fn span(&self, cell: usize) -> std::ops::Range<usize> {
        let (row, output) = (cell / self.outputs, cell % self.outputs);
        let start = output * self.table.width + (self.rows - 1 - row) * self.outputs;
        start..start + self.rows * self.outputs
    }

    pub fn row(&self, cell: usize) -> &[f64] {
        &self.table.cells[self.span(cell)]
    }

    /// Adding each row of any matrix here sums that matrix by lag.
    pub fn row_mut(&mut self, cell: usize) -> &mut [f64] {
        let span = self.span(cell);
        &mut self.table.cells[span]
    }

    /// Sums `weight` uᵀv by lag.
    pub fn add_products(&mut self, weight: f64, u: &Rows, v: &Rows) {
        for cell in 0..u.width {
            add_rows(self.row_mut(cell), u.count, |term| (weight * u.row(term)[cell], v.row(term)));
        }
    }

    fn index(&self, lag: isize, a: usize, b: usize) -> usize {
        a * self.table.width + (self.rows - 1).wrapping_add_signed(lag) * self.outputs + b
    }
}

impl Latent {
    pub fn mixing(&self, a: usize, b: usize) -> f64 {
        self.weights[a] * self.weights[b] + if a == b { self.own_variances[a] } else { 0.0 }
    }

    /// The correlation at each lag from zero, as far as it reaches within `rows`.
    pub(crate) fn decay(&self, rows: usize) -> Vec<f64> {
        let lags = (0..rows).map(|lag| lag as f64 / self.length_rows);
        lags.take_while(|&lag| lag < REACH).map(|lag| libm::exp(-0.5 * lag * lag)).collect()
    }
}

impl Kernel {
    pub fn outputs(&self) -> usize {
        self.noise_variances.len()
    }

    /// Between two outputs' readings in one row.
    pub fn covariance(&self, a: usize, b: usize) -> f64 {
        let noise = if a == b { self.noise_variances[a] } else { 0.0 };
        self.latents.iter().fold(noise, |sum, latent| sum + latent.mixing(a, b))
    }

    pub fn correlation(&self, a: usize, b: usize) -> f64 {
        self.covariance(a, b) / (self.covariance(a, a) * self.covariance(b, b)).sqrt()
    }

    /// One model of outputs that share nothing, from a model of each.
    pub fn independent(parts: &[&Self]) -> Self {
        let mut latents = Vec::new();
        for (output, part) in parts.iter().enumerate() {
            for latent in &part.latents {
                let (weights, mut own_variances) = (vec![0.0; parts.len()], vec![0.0; parts.len()]);
                own_variances[output] = latent.mixing(0, 0);
                latents.push(Latent { length_rows: latent.length_rows, weights, own_variances });
            }
        }
        Self {
            latents,
            noise_variances: parts.iter().map(|part| part.noise_variances[0]).collect(),
        }
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let outputs = self.outputs();
        (0..outputs * outputs).map(move |pair| (pair / outputs, pair % outputs))
    }

    /// The covariance of readings, noise included.
    pub(crate) fn lags(&self, rows: usize) -> Lags {
        let mut lags = Lags::zeros(rows, self.outputs());
        for latent in &self.latents {
            let decay = latent.decay(rows);
            for (a, b) in self.pairs() {
                let mixing = latent.mixing(a, b);
                for (lag, correlation) in (0..).zip(&decay) {
                    let (after, before) = (lags.index(lag, a, b), lags.index(-lag, a, b));
                    lags.table.cells[after] += mixing * correlation;
                    lags.table.cells[before] = lags.table.cells[after];
                }
            }
        }
        for (output, noise) in self.noise_variances.iter().enumerate() {
            let index = lags.index(0, output, output);
            lags.table.cells[index] += noise;
        }
        lags
    }

    /// The chain rule, from derivatives by the entries of [`Self::lags`].
    pub(crate) fn gradient(&self, slopes: &Lags) -> Self {
        let slope = |lag, a, b| slopes.table.cells[slopes.index(lag, a, b)];
        let of_latent = |latent: &Latent| {
            let (decay, zeros) = (latent.decay(slopes.rows), vec![0.0; self.outputs()]);
            let mut by = Latent { length_rows: 0.0, weights: zeros.clone(), own_variances: zeros };
            for (a, b) in self.pairs() {
                let (mut by_mixing, mut moment) = (slope(0, a, b), 0.0);
                for (lag, correlation) in (0..).zip(&decay).skip(1) {
                    let term = (slope(lag, a, b) + slope(-lag, a, b)) * correlation;
                    by_mixing += term;
                    moment += term * (lag * lag) as f64;
                }
                by.length_rows += latent.mixing(a, b) * moment;
                by.weights[a] += by_mixing * latent.weights[b];
                by.weights[b] += by_mixing * latent.weights[a];
                by.own_variances[a] += if a == b { by_mixing } else { 0.0 };
            }
            by.length_rows /= latent.length_rows * latent.length_rows * latent.length_rows;
            by
        };
        Self {
            latents: self.latents.iter().map(of_latent).collect(),
            noise_variances: (0..self.outputs()).map(|output| slope(0, output, output)).collect(),
        }
    }
}
