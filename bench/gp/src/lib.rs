//! Trains the Gaussian process for the benchmark, natively and in a browser.

use quietmote_models::Examples;
use quietmote_models::gp::{GaussianProcess, Kernel};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

#[derive(Deserialize)]
struct Case {
    inputs: Vec<Vec<f64>>,
    targets: Vec<f64>,
    kernel: Kernel,
}

/// From a JSON list of cases to one of each fit's milliseconds and likelihood.
#[wasm_bindgen]
pub fn train(cases: &str) -> String {
    let cases: Vec<Case> = serde_json::from_str(cases).expect("gp.py writes the cases");
    let fit = |case: &Case| {
        let mut examples = Examples::new(case.inputs[0].len());
        case.inputs
            .iter()
            .zip(&case.targets)
            .for_each(|(input, &target)| examples.push(input, target));
        let began = Instant::now();
        let likelihood = GaussianProcess::train(&examples, case.kernel).log_marginal_likelihood();
        json!({ "ms": began.elapsed().as_secs_f64() * 1e3, "likelihood": likelihood })
    };
    cases.iter().map(fit).collect::<serde_json::Value>().to_string()
}
