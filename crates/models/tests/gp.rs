//! The Gaussian process against scikit-learn, whose results `make_reference.py` recorded.

use quietmote_models::Examples;
use quietmote_models::gp::{GaussianProcess, Hyperparameters, Kernel};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    inputs: Vec<Vec<f64>>,
    targets: Vec<f64>,
    logs: Vec<f64>,
    queries: Vec<Vec<f64>>,
    means: Vec<f64>,
    variances: Vec<f64>,
    likelihood: f64,
    gradient: Vec<f64>,
    trained_likelihood: f64,
}

impl Case {
    fn all() -> Vec<Self> {
        serde_json::from_str(include_str!("reference.json")).unwrap()
    }

    fn examples(&self) -> Examples {
        let mut examples = Examples::new(self.inputs[0].len());
        self.inputs
            .iter()
            .zip(&self.targets)
            .for_each(|(input, &target)| examples.push(input, target));
        examples
    }

    fn process(&self, logs: &[f64]) -> GaussianProcess {
        GaussianProcess::new(&self.examples(), Hyperparameters::from_logs(logs)).unwrap()
    }

    #[track_caller]
    fn assert_close(&self, ours: f64, theirs: f64, tolerance: f64) {
        assert!((ours - theirs).abs() <= tolerance, "{}: {ours} is not {theirs}", self.name);
    }
}

#[test]
fn the_posterior_and_likelihood_agree_with_scikit_learn() {
    for case in Case::all() {
        let process = case.process(&case.logs);
        case.assert_close(process.log_marginal_likelihood(), case.likelihood, 1e-8);
        for (index, query) in case.queries.iter().enumerate() {
            case.assert_close(process.predict(query).mean, case.means[index], 1e-8);
            case.assert_close(process.predict(query).variance, case.variances[index], 1e-8);
        }
    }
}

#[test]
fn gradients_agree_with_finite_differences_and_with_scikit_learn() {
    for case in Case::all() {
        let gradient = case.process(&case.logs).likelihood_gradient();
        assert_eq!(gradient.len(), case.logs.len());
        for (index, &slope) in gradient.iter().enumerate() {
            let nudged = |by: f64| {
                let mut logs = case.logs.clone();
                logs[index] += by;
                case.process(&logs).log_marginal_likelihood()
            };
            case.assert_close(slope, (nudged(1e-5) - nudged(-1e-5)) / 2e-5, 1e-6);
            case.assert_close(slope, case.gradient[index], 1e-8);
        }
    }
}

#[test]
fn training_reaches_at_least_scikit_learns_likelihood() {
    for case in Case::all() {
        let kernel = if case.logs.len() > 3 { Kernel::Ard } else { Kernel::Isotropic };
        let ours = GaussianProcess::train(&case.examples(), kernel).log_marginal_likelihood();
        let theirs = case.trained_likelihood;
        assert!(ours >= theirs - 1e-5, "{}: {ours} is below {theirs}", case.name);
    }
}
