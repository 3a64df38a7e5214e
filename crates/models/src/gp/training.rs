//! Choosing hyperparameters by maximum marginal likelihood (the paper's equation 13).

use std::cell::RefCell;

use quietmote_descent::Descent;

use super::covariance::Covariance;
use super::sites::Sites;
use super::{GaussianProcess, Hyperparameters, Kernel, low_rank};
use crate::Examples;

const MOST_STEPS: usize = 200;
const REMEMBERED_STEPS: usize = 10;
const GAIN_TOLERANCE: Option<f64> = Some(1e-10);
/// Logarithms this close to those of a kernel with too many independent rows give another such.
const NEAR: f64 = 0.4;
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
        let last_full_rank = RefCell::new(None::<Vec<f64>>);
        let cost = |logs: &[f64]| {
            let (covariance, mut full) = (covariance(logs), last_full_rank.borrow_mut());
            let is_near =
                |full: &Vec<f64>| full.iter().zip(logs).all(|(a, b)| (a - b).abs() < NEAR);
            let is_hopeful = !full.as_ref().is_some_and(is_near);
            let found = is_hopeful.then(|| low_rank::likelihood(&covariance)).flatten();
            if is_hopeful && found.is_none() {
                *full = Some(logs.to_vec());
            }
            let (likelihood, gradient) =
                found.or_else(|| Self::likelihood(covariance)).expect(DEFINITE);
            (-likelihood, gradient.into_iter().map(|slope| -slope).collect())
        };
        let bounds = Hyperparameters::bounds(lengths).map(|bound| bound.logs());
        let descent =
            Descent { bounds, remembered_steps: REMEMBERED_STEPS, gain_tolerance: GAIN_TOLERANCE };
        let logs = descent.run(vec![0.0; lengths + 2], MOST_STEPS, &cost, &mut || true);
        Self::of(covariance(&logs.expect("the start is within the bounds"))).expect(DEFINITE)
    }
}
