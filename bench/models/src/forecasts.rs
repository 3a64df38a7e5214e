//! Scores the forecasters that DAFM and FUGPR use, on series that `paper.py` sends as JSON.

use quietmote_models::gp::Kernel;
use quietmote_models::{Forecaster, Predictor};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Request {
    history: usize,
    steps: usize,
    series: Vec<Vec<f64>>,
}

impl Request {
    /// For each series, over the epochs after the history. Forecasts start from true readings.
    fn mean_squared_errors(&self, predictor: Predictor) -> Vec<f64> {
        let score = |series: &Vec<f64>| {
            let forecaster = Forecaster::fit(&series[..self.history], predictor);
            let miss = |known: usize| {
                let forecast = forecaster.forecast(&series[..known], self.steps);
                forecast[self.steps - 1].mean - series[known + self.steps - 1]
            };
            let starts = self.history..series.len() + 1 - self.steps;
            starts.clone().map(|known| miss(known).powi(2)).sum::<f64>() / starts.len() as f64
        };
        self.series.iter().map(score).collect()
    }
}

fn main() -> std::io::Result<()> {
    let request: Request = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let errors = json!({
        "gp": request.mean_squared_errors(Predictor::GaussianProcess(Kernel::Isotropic)),
        "line": request.mean_squared_errors(Predictor::Linear),
        "last": request.mean_squared_errors(Predictor::LastValue),
    });
    println!("{errors}");
    Ok(())
}
