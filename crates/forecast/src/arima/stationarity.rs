//! How often a series must be differenced, by the test of Kwiatkowski, Phillips, Schmidt and Shin.

use super::likelihood::dot;
use super::{Arima, Order};

/// A stationary series exceeds this statistic one time in twenty.
const CRITICAL_VALUE: f64 = 0.463;
/// Variation below this share of the values' size is rounding, as in the steps of a straight line.
const ROUNDING: f64 = 1e-12;

pub fn differences_needed(series: &[f64]) -> usize {
    let noise = ROUNDING * series.iter().fold(0.0, |size, value| value.abs().max(size));
    let mut series = series.to_vec();
    for d in 0..Order::MAX_D {
        let present: Vec<f64> = series.iter().copied().filter(|value| !value.is_nan()).collect();
        if present.len() < Arima::MIN_VALUES || is_stationary(present, noise) {
            return d;
        }
        series = series.windows(2).map(|pair| pair[1] - pair[0]).collect();
    }
    Order::MAX_D
}

fn is_stationary(mut values: Vec<f64>, noise: f64) -> bool {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    values.iter_mut().for_each(|value| *value -= mean);
    if values.iter().all(|value| value.abs() <= noise) {
        return true;
    }
    let (mut total, mut wandering) = (0.0, 0.0);
    for value in &values {
        total += value;
        wandering += total * total;
    }
    // The long-run variance, under a Bartlett window as short as auto.arima's.
    let lags = (3.0 * count.sqrt() / 13.0) as usize;
    let weighted = |lag: usize| {
        let weight = 1.0 - lag as f64 / (lags + 1) as f64;
        2.0 * weight * dot(&values[lag..], &values[..values.len() - lag])
    };
    let long_run = dot(&values, &values) + (1..=lags).map(weighted).sum::<f64>();
    wandering <= CRITICAL_VALUE * count * long_run
}
