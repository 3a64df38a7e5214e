use quietmote_algebra::{Matrix, Part, aligned, padded_dot};

use super::Hyperparameters;
use super::covariance::{Covariance, Fit};
use super::sites::Sites;
use crate::{Examples, Normal};

/// A zero-mean Gaussian process, conditioned on examples.
#[derive(Clone, Debug)]
pub struct GaussianProcess {
    covariance: Covariance,
    /// The Cholesky factor of I + K.
    factor: Matrix,
    /// α = (I + K)⁻¹y.
    weights: Vec<f64>,
    fit: Fit,
}

/// The upper half of K.
fn kernel_matrix(covariance: &Covariance) -> Matrix {
    Matrix::from_rows(covariance.sites, covariance.sites, |site, row| {
        covariance.fill_row(site, aligned(site), row);
        row[aligned(site)..site].fill(0.0);
    })
}

impl GaussianProcess {
    /// `None` if the noise is too small for the kernel matrix to be factored.
    pub fn new(examples: &Examples, hyperparameters: Hyperparameters) -> Option<Self> {
        Self::of(Covariance::new(&Sites::group(examples), hyperparameters))
    }

    pub(super) fn of(covariance: Covariance) -> Option<Self> {
        let kernel = kernel_matrix(&covariance);
        Self::factored(covariance, kernel)
    }

    fn factored(covariance: Covariance, kernel: Matrix) -> Option<Self> {
        let (factor, mut weights) = (kernel.factor_with_identity()?, covariance.targets.clone());
        factor.solve_transposed(&mut weights);
        let fit = Fit {
            misfit: padded_dot(&weights, &weights),
            log_determinant: factor.log_determinant(),
        };
        factor.solve(&mut weights);
        fit.misfit.is_finite().then_some(Self { covariance, factor, weights, fit })
    }

    /// The log likelihood and its gradient, from one evaluation of the kernel.
    pub(super) fn likelihood(covariance: Covariance) -> Option<(f64, Vec<f64>)> {
        let kernel = kernel_matrix(&covariance);
        let process = Self::factored(covariance, kernel.clone())?;
        Some((process.log_marginal_likelihood(), process.gradient(&kernel)))
    }

    pub fn hyperparameters(&self) -> &Hyperparameters {
        &self.covariance.parameters
    }

    /// Equation 9: the distribution of a new observation at `input`, noise included.
    pub fn predict(&self, input: &[f64]) -> Normal {
        let (parameters, mut shared) = (self.hyperparameters(), self.covariance.row_at(input));
        let mean = padded_dot(&shared, &self.weights);
        self.factor.solve_transposed(&mut shared);
        let unexplained = (parameters.signal_variance - padded_dot(&shared, &shared)).max(0.0);
        Normal { mean, variance: unexplained + parameters.noise_variance }
    }

    /// Equation 15.
    pub fn log_marginal_likelihood(&self) -> f64 {
        self.covariance.log_likelihood(self.fit)
    }

    /// The gradient of equation 15 in the logarithms that [`Hyperparameters::from_logs`] takes.
    pub fn likelihood_gradient(&self) -> Vec<f64> {
        self.gradient(&kernel_matrix(&self.covariance))
    }

    /// Half the trace of (ααᵀ − (I + K)⁻¹) ∂K.
    fn gradient(&self, kernel: &Matrix) -> Vec<f64> {
        let (root, sites) = (self.factor.inverse_transposed(), self.covariance.sites);
        let mut surprise = Matrix::outer(sites, &self.weights, &self.weights).minus_product(
            &root,
            &root,
            Part::Upper,
        );
        let mut slopes = self.covariance.slopes();
        for site in 0..sites {
            // Each cell above the diagonal also stands for its mirror image.
            surprise.row_mut(site)[site] *= 0.5;
            let rows = [kernel.row(site), surprise.row(site)];
            self.covariance.count(&mut slopes, site, aligned(site), rows);
        }
        self.covariance.gradient(&slopes, self.fit)
    }
}
