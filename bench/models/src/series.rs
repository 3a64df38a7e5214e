//! The cases of `forecast.py`.

use std::hint::black_box;

use quietmote_forecast::{Arima, Order, guarded};
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

#[derive(Deserialize)]
pub struct Case {
    values: Vec<f64>,
    horizon: usize,
    /// Selected if absent.
    order: Option<Order>,
    /// A browser's clock is too coarse for one small fit, so a time is the mean of several.
    repeats: u32,
}

impl Case {
    pub fn arima(&self) -> Value {
        let fit = |_| {
            let values = black_box(&self.values);
            let model = self.order.map_or_else(|| Arima::select(values), |o| Arima::fit(values, o));
            let model = model.expect("the windows are long enough");
            black_box((model.forecast(self.horizon), model))
        };
        let began = Instant::now();
        let (forecast, model) = (1..self.repeats).fold(fit(0), |_, repeat| fit(repeat));
        json!({
            "ms": began.elapsed().as_secs_f64() * 1e3 / f64::from(self.repeats),
            "forecast": forecast.iter().map(|belief| belief.mean).collect::<Vec<_>>(),
            "deviations": forecast.iter().map(|belief| belief.variance.sqrt()).collect::<Vec<_>>(),
            "order": model.order(),
            "likelihood": model.log_likelihood(),
        })
    }

    pub fn grey(&self) -> Value {
        json!([false, true].map(|is_rolling| guarded(&self.values, self.horizon, is_rolling)))
    }
}
