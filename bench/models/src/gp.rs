//! The cases of `gp.py`.

use quietmote_models::Examples;
use quietmote_models::gp::{GaussianProcess, Kernel};
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

#[derive(Deserialize)]
pub struct Case {
    inputs: Vec<Vec<f64>>,
    targets: Vec<f64>,
    kernel: Kernel,
}

impl Case {
    pub fn train(&self) -> Value {
        let mut examples = Examples::new(self.inputs[0].len());
        for (input, &target) in self.inputs.iter().zip(&self.targets) {
            examples.push(input, target);
        }
        let began = Instant::now();
        let likelihood = GaussianProcess::train(&examples, self.kernel).log_marginal_likelihood();
        json!({ "ms": began.elapsed().as_secs_f64() * 1e3, "likelihood": likelihood })
    }
}
