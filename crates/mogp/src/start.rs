//! Where training starts: mixing matrices read off the data, at a spread of length scales.

use quietmote_algebra::dot;

use crate::likelihood::Window;
use crate::{Effort, Kernel, Latent};

/// The share of a scale's variance that starts as shared, at most.
const SHARED: f64 = 0.8;
const LEAST_VARIANCE: f64 = 1e-5;
/// Several latents start spread over these length scales, in rows.
const SPREAD: [f64; 2] = [0.8, 30.0];
/// The likelihood of rough readings peaks at shorter ones.
const ROUGH_SPREAD: [f64; 2] = [0.8, 8.0];
/// Readings are rough if this share of each output's variance comes and goes from one row to the
/// next, and this share on average.
const ROUGH_SHARE: f64 = 0.01;
const MEAN_ROUGH_SHARE: f64 = 0.15;
/// A single latent has to choose among scales, so it starts from each of these in turn.
const SINGLE_LENGTHS: [f64; 4] = [1.0, 4.0, 16.0, 64.0];

/// The covariance of two outputs' second differences over `step` rows, which is mostly that of
/// their wiggles of about that length.
fn wiggle(windows: &[Window], step: usize, a: usize, b: usize) -> Option<f64> {
    let (mut sum, mut count) = (0.0, 0.0);
    for Window { readings, .. } in windows {
        for row in step..readings.rows().saturating_sub(step) {
            let bend = |output| {
                let at = |row| readings.at(row, output);
                at(row - step) - 2.0 * at(row) + at(row + step)
            };
            let product = bend(a) * bend(b);
            if !product.is_nan() {
                (sum, count) = (sum + product, count + 1.0);
            }
        }
    }
    (count >= 3.0).then(|| sum / (6.0 * count))
}

pub(crate) fn is_rough(windows: &[Window]) -> bool {
    let outputs = windows[0].readings.outputs;
    let shares = (0..outputs).map(|at| wiggle(windows, 1, at, at).unwrap_or(0.0));
    shares.clone().all(|share| share >= ROUGH_SHARE)
        && shares.sum::<f64>() >= MEAN_ROUGH_SHARE * outputs as f64
}

fn latent(windows: &[Window], length_rows: f64, share: f64) -> Latent {
    let (outputs, rows) = (windows[0].readings.outputs, windows[0].readings.rows());
    let step = ((1.5 * length_rows) as usize).min(rows / 4).max(1);
    let variance = |a| wiggle(windows, step, a, a).unwrap_or(1.0).max(LEAST_VARIANCE);
    let sizes: Vec<f64> = (0..outputs).map(|a| variance(a).sqrt()).collect();
    let correlation = |a: usize, b: usize| match wiggle(windows, step, a, b) {
        Some(covariance) => (covariance / (sizes[a] * sizes[b])).clamp(-1.0, 1.0),
        None => f64::from(a == b),
    };
    let correlations: Vec<Vec<f64>> =
        (0..outputs).map(|a| (0..outputs).map(|b| correlation(a, b)).collect()).collect();
    // Power iteration finds the first principal component.
    let mut loadings: Vec<f64> = (0..outputs).map(|a| 1.0 / (1 + a) as f64).collect();
    for _ in 0..30 {
        let next: Vec<f64> = correlations.iter().map(|row| dot(row, &loadings)).collect();
        let largest = next.iter().fold(f64::MIN_POSITIVE, |largest, each| each.abs().max(largest));
        loadings = next.iter().map(|each| each / largest).collect();
    }
    let parts = || sizes.iter().zip(&loadings);
    let weights = parts().map(|(size, loading)| size * loading * (share * SHARED).sqrt());
    let own =
        parts().map(|(size, loading)| share * size * size * (1.0 - SHARED * loading * loading));
    Latent { length_rows, weights: weights.collect(), own_variances: own.collect() }
}

/// With length scales in even steps of their logarithm between `shortest` and `longest`.
fn start(windows: &[Window], latents: usize, [shortest, longest]: [f64; 2]) -> Kernel {
    let length = |index: usize| match latents {
        1 => shortest,
        _ => shortest * libm::pow(longest / shortest, index as f64 / (latents - 1) as f64),
    };
    let share = 1.0 / (latents as f64).sqrt();
    let noise = |a| (0.5 * wiggle(windows, 1, a, a).unwrap_or(0.2)).max(LEAST_VARIANCE);
    Kernel {
        latents: (0..latents).map(|index| latent(windows, length(index), share)).collect(),
        noise_variances: (0..windows[0].readings.outputs).map(noise).collect(),
    }
}

/// A prior is centred on its start, so an `effort` that hedges keeps the wider spread.
pub(crate) fn starts(windows: &[Window], effort: Effort) -> Vec<Kernel> {
    let rows = windows[0].readings.rows() as f64;
    let from =
        |spread: [f64; 2]| start(windows, effort.latents, spread.map(|length| length.min(rows)));
    match effort.latents {
        1 => SINGLE_LENGTHS.map(|length| from([length; 2])).into(),
        _ if !effort.hedges && is_rough(windows) => vec![from(ROUGH_SPREAD)],
        _ => vec![from(SPREAD)],
    }
}
