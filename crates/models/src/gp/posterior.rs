use std::f64::consts::TAU;

use super::Hyperparameters;
use super::algebra::{Triangle, dot};
use super::kernel::squared_distance;
use super::sites::Sites;
use crate::{Examples, Normal};

/// A zero-mean Gaussian process, conditioned on examples.
#[derive(Clone, Debug)]
pub struct GaussianProcess {
    hyperparameters: Hyperparameters,
    sites: Sites,
    /// The sites' inputs, in length scales.
    scaled: Vec<f64>,
    /// The kernel matrix without noise.
    covariance: Triangle,
    /// The Cholesky factor of the kernel matrix with noise.
    factor: Triangle,
    /// K⁻¹y.
    weights: Vec<f64>,
}

impl GaussianProcess {
    /// `None` if the noise is too small for the kernel matrix to be factored.
    pub fn new(examples: &Examples, hyperparameters: Hyperparameters) -> Option<Self> {
        Self::at_sites(Sites::group(examples), hyperparameters)
    }

    pub(super) fn at_sites(sites: Sites, hyperparameters: Hyperparameters) -> Option<Self> {
        let width = sites.means.dimensions();
        let scaled: Vec<f64> =
            sites.means.iter().flat_map(|(input, _)| hyperparameters.scaled(input)).collect();
        let site = |index: usize| &scaled[index * width..][..width];
        let covariance = Triangle::from_fn(sites.sizes.len(), |row, column| {
            hyperparameters.covariance(site(row), site(column))
        });
        let factor =
            covariance.cholesky(|site| hyperparameters.noise_variance / sites.sizes[site])?;
        let mut weights = sites.means.targets().to_vec();
        factor.solve(&mut weights);
        factor.solve_transposed(&mut weights);
        Some(Self { hyperparameters, sites, scaled, covariance, factor, weights })
    }

    pub fn hyperparameters(&self) -> &Hyperparameters {
        &self.hyperparameters
    }

    fn scaled_sites(&self) -> impl Iterator<Item = &[f64]> {
        self.scaled.chunks_exact(self.sites.means.dimensions())
    }

    /// Equation 9: the distribution of a new observation at `input`, noise included.
    pub fn predict(&self, input: &[f64]) -> Normal {
        let parameters = &self.hyperparameters;
        let input: Vec<f64> = parameters.scaled(input).collect();
        let mut shared: Vec<f64> =
            self.scaled_sites().map(|site| parameters.covariance(site, &input)).collect();
        let mean = dot(&shared, &self.weights);
        self.factor.solve(&mut shared);
        let unexplained = (parameters.signal_variance - dot(&shared, &shared)).max(0.0);
        Normal { mean, variance: unexplained + parameters.noise_variance }
    }

    /// yᵀK⁻¹y over all the examples.
    fn misfit(&self) -> f64 {
        dot(self.sites.means.targets(), &self.weights)
            + self.sites.scatter / self.hyperparameters.noise_variance
    }

    /// Equation 15.
    pub fn log_marginal_likelihood(&self) -> f64 {
        let log_determinant = self.factor.log_determinant()
            + self.sites.repeats() * libm::log(self.hyperparameters.noise_variance)
            + self.sites.sizes.iter().copied().map(libm::log).sum::<f64>();
        -0.5 * (self.misfit() + log_determinant + self.sites.examples as f64 * libm::log(TAU))
    }

    /// The gradient of equation 15 in the logarithms that [`Hyperparameters::from_logs`] takes:
    /// half the trace of (ααᵀ − K⁻¹) ∂K, where α is K⁻¹y.
    pub fn likelihood_gradient(&self) -> Vec<f64> {
        let noise = self.hyperparameters.noise_variance;
        let inverse = self.factor.inverse_of_square();
        let mut by_signal = 0.0;
        let mut by_length = vec![0.0; self.hyperparameters.length_scales.len()];
        let mut by_noise = 0.5 * (self.sites.scatter / noise - self.sites.repeats());
        for (row, site) in self.scaled_sites().enumerate() {
            let (inverse, covariance) = (inverse.row(row), self.covariance.row(row));
            let surprise =
                |column: usize| self.weights[row] * self.weights[column] - inverse[column];
            by_signal += 0.5 * surprise(row) * covariance[row];
            by_noise += 0.5 * surprise(row) * noise / self.sites.sizes[row];
            // Each cell below the diagonal also stands for its mirror image.
            for (column, other) in self.scaled_sites().take(row).enumerate() {
                let term = surprise(column) * covariance[column];
                by_signal += term;
                if let [shared] = &mut by_length[..] {
                    *shared += term * squared_distance(site, other);
                } else {
                    for (sum, (a, b)) in by_length.iter_mut().zip(site.iter().zip(other)) {
                        *sum += term * (a - b) * (a - b);
                    }
                }
            }
        }
        [&[by_signal], &by_length[..], &[by_noise]].concat()
    }
}
