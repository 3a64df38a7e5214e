//! Each model's forecast, in one shape.

use anyhow::{Context, Result, ensure};
use quietmote_forecast::{Arima, FitError, Grey, Guarded, Order, guarded, rolling};
use quietmote_models::gp::Kernel;
use quietmote_models::{Forecaster, Normal, Predictor};
use serde_json::{Value, json};

use super::Series;

pub struct Fit {
    pub title: String,
    /// An object.
    pub parameters: Value,
    pub forecast: Vec<f64>,
    /// The 95% intervals, for a model that has them.
    pub bands: Option<Vec<(f64, f64)>>,
    pub notes: Vec<String>,
}

impl Fit {
    fn of_beliefs(
        title: String,
        parameters: Value,
        beliefs: &[Normal],
        notes: Vec<String>,
    ) -> Self {
        let forecast = beliefs.iter().map(|belief| belief.mean).collect();
        let bands = Some(beliefs.iter().map(|belief| belief.band()).collect());
        Self { title, parameters, forecast, bands, notes }
    }
}

pub fn grey(series: &Series, horizon: usize, is_rolling: bool, is_guarded: bool) -> Result<Fit> {
    quietmote_forecast::check(&series.values, Grey::MIN_VALUES)?;
    let values = series.bridged();
    let grey = Grey::fit(&values);
    let unguarded = |forecast| Guarded { forecast, intervention: None };
    let Guarded { forecast, intervention } = match (is_guarded, is_rolling) {
        (true, _) => guarded(&values, horizon, is_rolling),
        (false, true) => unguarded(
            rolling(&values, values.len(), horizon).context("the rolling fit broke down")?,
        ),
        (false, false) => unguarded(grey?.forecast(horizon)),
    };
    let is_finite = forecast.iter().all(|value| value.is_finite());
    ensure!(is_finite, "the forecast overflows; shorten --horizon or leave out --unguarded");

    let (a, b, shift) = match grey {
        Ok(Grey { a, b, shift, .. }) => (Some(a), Some(b), Some(shift)),
        Err(FitError::Invalid { a }) => (Some(a), None, None),
        Err(error) => return Err(error.into()),
    };
    let mut notes = gap_note(series, "The grey model cannot skip them, so straight lines fill in.");
    if shift.is_some_and(|shift| shift != 0.0) {
        notes.push(
            "The model needs positive values, so a and b describe the series plus its shift."
                .into(),
        );
    }
    notes.extend(intervention.map(|why| format!("The guard stepped in: {why}.")));
    Ok(Fit {
        title: if is_rolling { "Rolling GM(1,1)" } else { "GM(1,1)" }.to_owned(),
        parameters: json!({
            "a": a,
            "b": b,
            "shift": shift,
            "rolling": is_rolling,
            "intervention": intervention.map(|why| why.to_string()),
        }),
        forecast,
        bands: None,
        notes,
    })
}

pub fn arima(series: &Series, horizon: usize, order: Option<Order>) -> Result<Fit> {
    let values = &series.values;
    let model = order.map_or_else(|| Arima::select(values), |order| Arima::fit(values, order))?;
    let Order { p, d, q } = model.order();
    let parameters = json!({
        "order": [p, d, q],
        "coefficients": {
            "ar": model.ar(),
            "ma": model.ma(),
            "mean": model.mean(),
            "drift": model.drift(),
        },
        "variance": model.variance(),
        "log_likelihood": model.log_likelihood(),
        "aicc": Some(model.aicc()).filter(|aicc| aicc.is_finite()),
    });
    let notes = gap_note(series, "The likelihood skips them.");
    let title = format!("ARIMA{}", model.order());
    Ok(Fit::of_beliefs(title, parameters, &model.forecast(horizon), notes))
}

pub fn process(series: &Series, horizon: usize, lags: Option<usize>) -> Result<Fit> {
    let (values, predictor) = (&series.values, Predictor::GaussianProcess(Kernel::Isotropic));
    quietmote_forecast::check(values, Forecaster::MIN_EXAMPLES + lags.unwrap_or(1))?;
    let forecaster = match lags {
        Some(lags) => Forecaster::fit_with_lags(values, predictor, lags),
        None => Forecaster::fit(values, predictor),
    };
    let process = forecaster
        .process()
        .context("too few readings follow each other without a gap; --model arima can skip gaps")?;
    let fitted = process.hyperparameters();
    let parameters = json!({
        "lags": forecaster.lags(),
        "signal_variance": fitted.signal_variance,
        "length_scale": fitted.length_scales[0],
        "noise_variance": fitted.noise_variance,
        "log_likelihood": process.log_marginal_likelihood(),
    });
    let beliefs = forecaster.forecast(&series.bridged(), horizon);
    let notes = gap_note(series, "Training leaves out the examples that touch them.");
    Ok(Fit::of_beliefs("Gaussian process".to_owned(), parameters, &beliefs, notes))
}

fn gap_note(series: &Series, remedy: &str) -> Vec<String> {
    match series.missing_count() {
        0 => Vec::new(),
        missing => {
            vec![format!("Missing readings: {missing} of {}. {remedy}", series.values.len())]
        }
    }
}
