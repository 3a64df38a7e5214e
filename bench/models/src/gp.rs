//! The cases of `gp.py`.

use quietmote_models::gp::Kernel;
use quietmote_models::{Forecaster, Predictor};
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

#[derive(Deserialize)]
pub struct Case {
    values: Vec<f64>,
    lags: usize,
}

impl Case {
    pub fn train(&self) -> Value {
        let (predictor, began) = (Predictor::GaussianProcess(Kernel::Isotropic), Instant::now());
        let forecaster = Forecaster::fit_with_lags(&self.values, predictor, self.lags);
        let likelihood = forecaster.process().map(|process| process.log_marginal_likelihood());
        json!({ "ms": began.elapsed().as_secs_f64() * 1e3, "likelihood": likelihood })
    }
}
