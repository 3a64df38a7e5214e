//! Choosing hyperparameters by maximum marginal likelihood (the paper's equation 13).

use quietmote_descent::Descent;

use super::covariance::Covariance;
use super::sites::Sites;
use super::{GaussianProcess, Hyperparameters, Kernel, low_rank};
use crate::Examples;

const MOST_STEPS: usize = 200;
const REMEMBERED_STEPS: usize = 10;
const GAIN_TOLERANCE: Option<f64> = Some(1e-10);
const DEFINITE: &str = "within the bounds, the noise keeps the kernel matrix definite";

impl GaussianProcess {
    /// Trains on examples whose inputs and targets are of about unit size, by L-BFGS-B from
    /// hyperparameters of 1.
    pub fn train(examples: &Examples, kernel: Kernel) -> Self {
        let lengths = match kernel {
            Kernel::Isotropic => 1,
            Kernel::Ard => examples.dimensions(),
        };
        let sites = Sites::group(examples);
        let covariance = |logs: &[f64]| Covariance::new(&sites, Hyperparameters::from_logs(logs));
        let cost = |logs: &[f64]| {
            let covariance = covariance(logs);
            let (likelihood, gradient) = low_rank::likelihood(&covariance)
                .or_else(|| Self::likelihood(covariance))
                .expect(DEFINITE);
            (-likelihood, gradient.into_iter().map(|slope| -slope).collect())
        };
        let bounds = Hyperparameters::bounds(lengths).map(|bound| bound.logs());
        let descent =
            Descent { bounds, remembered_steps: REMEMBERED_STEPS, gain_tolerance: GAIN_TOLERANCE };
        let logs = descent.run(vec![0.0; lengths + 2], MOST_STEPS, &cost, &mut || true);
        Self::of(covariance(&logs.expect("the start is within the bounds"))).expect(DEFINITE)
    }
}
