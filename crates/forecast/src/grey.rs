//! Deng's grey model GM(1,1): an exponential fitted to the running total of a series.

use serde::{Deserialize, Serialize};

use crate::error::{FitError, check};

/// A shifted series starts this many of its ranges above zero. Nearer to zero, the shift itself
/// would bend the forecast, since the model grows by a share of the level.
const CLEARANCE: f64 = 20.0;

/// The least-squares solution of x(k) + a z(k) = b, where z is the mean of neighbouring totals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grey {
    /// The development coefficient: negative for a rising series.
    pub a: f64,
    /// The grey action quantity.
    pub b: f64,
    /// What was added to make every value positive. Forecasts have it taken off again.
    pub shift: f64,
    /// The first value, shifted.
    first: f64,
    length: usize,
}

/// The steps of a fit, as a textbook lays them out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Working {
    /// The running totals of the shifted series.
    pub accumulated: Vec<f64>,
    /// The mean of each total and the next, so one fewer than the values.
    pub neighbour_means: Vec<f64>,
    /// The model's version of each value, in the series' own terms. The first is exact.
    pub fitted: Vec<f64>,
}

impl Grey {
    pub const MIN_VALUES: usize = 4;

    pub fn fit(series: &[f64]) -> Result<Self, FitError> {
        check(series, Self::MIN_VALUES)?;
        if series.iter().any(|value| value.is_nan()) {
            return Err(FitError::Gap);
        }
        let shift = shift_of(series);
        let means = neighbour_means(&accumulate(series, shift));
        let count = means.len() as f64;
        let centre = means.iter().sum::<f64>() / count;
        // Rises are measured from one of the values, so that a constant series gives exactly a = 0.
        let (mut rise, mut moment, mut spread) = (0.0, 0.0, 0.0);
        for (mean, value) in means.iter().zip(&series[1..]) {
            rise += value - series[1];
            moment += (centre - mean) * (value - series[1]);
            spread += (centre - mean) * (centre - mean);
        }
        let a = if spread > 0.0 { moment / spread } else { 0.0 };
        if a.abs() >= 2.0 {
            return Err(FitError::Invalid { a });
        }
        let b = series[1] + shift + rise / count + a * centre;
        Ok(Self { a, b, shift, first: series[0] + shift, length: series.len() })
    }

    /// The values after the series. Nothing bounds them: see [`guarded`](crate::guarded).
    pub fn forecast(&self, horizon: usize) -> Vec<f64> {
        (0..horizon).map(|step| self.value_at(self.length + step)).collect()
    }

    /// The steps that led from `series` to this fit.
    pub fn working(&self, series: &[f64]) -> Working {
        let accumulated = accumulate(series, self.shift);
        let fit = |index| if index == 0 { series[0] } else { self.value_at(index) };
        Working {
            neighbour_means: neighbour_means(&accumulated),
            accumulated,
            fitted: (0..series.len()).map(fit).collect(),
        }
    }

    /// (x(1) - b/a)(1 - e^a) e^(-ak), rearranged to hold as a nears zero.
    fn value_at(&self, index: usize) -> f64 {
        let Self { a, b, .. } = *self;
        let growth = if a == 0.0 { 1.0 } else { libm::expm1(a) / a };
        (b - a * self.first) * growth * libm::exp(-a * index as f64) - self.shift
    }
}

/// The rolling GM: fits the last `window` values, forecasts one, takes that as the newest value
/// and fits again.
pub fn rolling(series: &[f64], window: usize, horizon: usize) -> Result<Vec<f64>, FitError> {
    let known = &series[series.len().saturating_sub(window)..];
    // One shift serves every fit. Dropping it just above zero would turn a rise into a doubling.
    let shift = Grey::fit(known)?.shift;
    let mut values: Vec<f64> = known.iter().map(|value| value + shift).collect();
    for step in 0..horizon {
        values.push(Grey::fit(&values[step..])?.value_at(known.len()));
    }
    Ok(values[known.len()..].iter().map(|value| value - shift).collect())
}

/// The lowest and highest value.
pub(crate) fn extremes(series: &[f64]) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), &value| (low.min(value), high.max(value));
    series.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

fn shift_of(series: &[f64]) -> f64 {
    match extremes(series) {
        (low, _) if low > 0.0 => 0.0,
        (low, high) if high > low => CLEARANCE * (high - low) - low,
        (0.0, _) => 1.0,
        // Doubling is exact, so the constant comes back to the last bit.
        (constant, _) => -2.0 * constant,
    }
}

fn accumulate(series: &[f64], shift: f64) -> Vec<f64> {
    let add = |total: &mut f64, value| {
        *total += value + shift;
        Some(*total)
    };
    series.iter().scan(0.0, add).collect()
}

fn neighbour_means(totals: &[f64]) -> Vec<f64> {
    totals.windows(2).map(|pair| 0.5 * (pair[0] + pair[1])).collect()
}
