//! Choosing hyperparameters by maximum marginal likelihood (the paper's equation 13).

use std::convert::Infallible;

use basin::{BoxBounds, ConstraintDescription, ConstraintSet, Constraints, CostFunction};
use basin::{Executor, FirstOrderState, Gradient, Lbfgsb};

use super::sites::Sites;
use super::{GaussianProcess, Hyperparameters, Kernel};
use crate::Examples;

/// The bounds suit standardized data. The noise floor keeps constant series well-posed.
pub const SIGNAL_BOUNDS: [f64; 2] = [1e-4, 1e3];
pub const LENGTH_BOUNDS: [f64; 2] = [1e-1, 1e3];
pub const NOISE_BOUNDS: [f64; 2] = [1e-3, 1e2];

/// Pairs of a length scale and the noise's ratio to the signal, from which the search starts.
const STARTS: [(f64, f64); 5] = [(0.3, 1.0), (1.0, 0.1), (1.0, 3.0), (4.0, 1.0), (16.0, 0.1)];
const MAX_ITERATIONS: u64 = 60;
/// In nats for each unit of a log-hyperparameter.
const GRADIENT_TOLERANCE: f64 = 1e-3;

impl GaussianProcess {
    /// Trains on examples whose inputs and targets are of about unit size.
    pub fn train(examples: &Examples, kernel: Kernel) -> Self {
        let lengths = match kernel {
            Kernel::Isotropic => 1,
            Kernel::Ard => examples.dimensions(),
        };
        let bound = |side: usize| {
            logs(SIGNAL_BOUNDS[side], LENGTH_BOUNDS[side], NOISE_BOUNDS[side], lengths)
        };
        let search = Search { sites: Sites::group(examples), lower: bound(0), upper: bound(1) };
        let start = search.best_start(lengths);
        let solver = Lbfgsb::new().with_absolute_projected_gradient_tolerance(GRADIENT_TOLERANCE);
        let outcome = Executor::new(&search, solver, FirstOrderState::new(start.clone()))
            .max_iter(MAX_ITERATIONS)
            .run();
        search.process(outcome.as_ref().map_or(&start, |outcome| outcome.param()))
    }
}

fn logs(signal: f64, length: f64, noise: f64, lengths: usize) -> Vec<f64> {
    let values = [vec![signal], vec![length; lengths], vec![noise]].concat();
    values.into_iter().map(libm::log).collect()
}

struct Search {
    sites: Sites,
    lower: Vec<f64>,
    upper: Vec<f64>,
}

impl Search {
    fn process(&self, logs: &[f64]) -> GaussianProcess {
        GaussianProcess::at_sites(self.sites.clone(), Hyperparameters::from_logs(logs))
            .expect("within the bounds, the noise keeps the kernel matrix definite")
    }

    /// The likelihood has several peaks, so the climb begins at the highest of a few points.
    /// Each is first scaled to the data, for which there is a closed form.
    fn best_start(&self, lengths: usize) -> Vec<f64> {
        let count = self.sites.examples as f64;
        let scaled = STARTS.map(|(length, noise_ratio)| {
            let unit = self.process(&logs(1.0, length, noise_ratio, lengths));
            let scale = (unit.misfit() / count).max(SIGNAL_BOUNDS[0]);
            let gain = unit.misfit() * (1.0 - 1.0 / scale) - count * libm::log(scale);
            let likelihood = unit.log_marginal_likelihood() + 0.5 * gain;
            (likelihood, logs(scale, length, scale * noise_ratio, lengths))
        });
        let (_, start) =
            scaled.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are starts");
        let bounds = self.lower.iter().zip(&self.upper);
        start.iter().zip(bounds).map(|(log, (&low, &high))| log.clamp(low, high)).collect()
    }
}

impl CostFunction for &Search {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, logs: &Vec<f64>) -> Result<f64, Infallible> {
        Ok(-self.process(logs).log_marginal_likelihood())
    }
}

impl Gradient for &Search {
    type Gradient = Vec<f64>;

    fn gradient(&self, logs: &Vec<f64>) -> Result<Vec<f64>, Infallible> {
        self.cost_and_gradient(logs).map(|(_, gradient)| gradient)
    }

    fn cost_and_gradient(&self, logs: &Vec<f64>) -> Result<(f64, Vec<f64>), Infallible> {
        let process = self.process(logs);
        let descent = process.likelihood_gradient().into_iter().map(|slope| -slope).collect();
        Ok((-process.log_marginal_likelihood(), descent))
    }
}

impl Constraints for &Search {
    type Set = ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        ConstraintSet::new().with_bounds(BoxBounds::new(Some(&self.lower), Some(&self.upper)))
    }
}
