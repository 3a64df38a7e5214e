//! Keeps a grey forecast that has gone wrong from being believed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grey::extremes;
use crate::{FitError, Grey, rolling};

/// A forecast may move this many times as fast as a line across the series' whole range.
/// A least-squares line through a single step is half as steep as that allows.
const PACE: f64 = 3.0;
/// A jolt is one step that covers this share of the series' range...
const JOLT_OF_RANGE: f64 = 0.75;
/// ...and this share of its size, which the last digit of a quantized sensor does not.
const JOLT_OF_SIZE: f64 = 0.3;
/// Room for rounding, as a share of the series' size.
const ROUNDING: f64 = 1e-9;

/// A grey forecast, or the last value where that would have run away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guarded {
    pub forecast: Vec<f64>,
    /// Why the forecast only repeats the last value, if it does.
    pub intervention: Option<Intervention>,
}

/// Why the guard stepped in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intervention {
    Unfitted(FitError),
    /// The forecast left what the series makes plausible, first at `step`, counting from 1.
    Runaway {
        step: usize,
        value: f64,
    },
}

impl fmt::Display for Intervention {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unfitted(error) => write!(out, "{error}")?,
            Self::Runaway { step, value } if (0.01..1e9).contains(&value.abs()) => {
                write!(out, "the forecast ran away, to {value:.2} at step {step}")?;
            }
            Self::Runaway { step, value } => {
                write!(out, "the forecast ran away, to {value:.2e} at step {step}")?;
            }
        }
        write!(out, ", so the last value is repeated instead")
    }
}

/// The grey forecast of a series, or its last value if the fit is invalid or runs away.
/// Only a series with no finite value at all gives NaN.
pub fn guarded(series: &[f64], horizon: usize, is_rolling: bool) -> Guarded {
    let forecast = if is_rolling {
        rolling(series, series.len(), horizon)
    } else {
        Grey::fit(series).map(|grey| grey.forecast(horizon))
    };
    match forecast.map_err(Intervention::Unfitted).and_then(|values| plausible(series, values)) {
        Ok(forecast) => Guarded { forecast, intervention: None },
        Err(intervention) => {
            let last = series.iter().copied().rfind(|value| value.is_finite());
            let forecast = vec![last.unwrap_or(f64::NAN); horizon];
            Guarded { forecast, intervention: Some(intervention) }
        }
    }
}

/// Passes a forecast that stays in a funnel, which opens from the series' range.
fn plausible(series: &[f64], forecast: Vec<f64>) -> Result<Vec<f64>, Intervention> {
    let (low, high) = extremes(series);
    let (range, size) = (high - low, high.max(-low));
    let jolt = (JOLT_OF_RANGE * range).max(JOLT_OF_SIZE * size);
    // An outlier is no evidence of a trend, so after one the funnel does not open.
    let is_jolted = series.windows(2).any(|pair| (pair[1] - pair[0]).abs() > jolt);
    let pace = if is_jolted { 0.0 } else { PACE * range / (series.len() as f64 - 1.0) };
    // The model of a positive series changes sign only when the fit has broken down.
    let floor = if low > 0.0 { 0.0 } else { f64::NEG_INFINITY };
    for (step, &value) in (1..).zip(&forecast) {
        let reach = 0.5 * range + pace * step as f64 + ROUNDING * size;
        if !(floor.max(low - reach)..=high + reach).contains(&value) {
            return Err(Intervention::Runaway { step, value });
        }
    }
    Ok(forecast)
}
