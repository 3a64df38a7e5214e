//! A cautious kernel, for filling whole rows of rough readings.
//!
//! There no output is left to stand in for another, and the most likely kernel has fitted its
//! forty hyperparameters partly to the noise. Training is then repeated with a prior that expects
//! little sharing.

use crate::likelihood::Window;
use crate::start::is_rough;
use crate::{Kernel, Readings};

/// An outage is this many rows on end in which an output is missing though another is read.
const OUTAGE_ROWS: usize = 4;

/// For the square of a weight, and for any variance of the signal.
const WEIGHT_NATS: f64 = 20.0;
const SIGNAL_NATS: f64 = 3.0;
/// For each factor of e by which an own variance shrinks, down to this share of the noise. Real
/// signals wiggle a little at every scale, though the likelihood would choose one or two.
const OWN_NATS: f64 = 0.5;
const OWN_NOISE_SHARE: f64 = 0.02;
/// For each factor of e by which a noise variance grows.
const NOISE_NATS: f64 = 0.5;
/// For the square of the logarithm of a length scale over its start.
const LENGTH_NATS: f64 = 10.0;

fn has_outage(readings: Readings, output: usize) -> bool {
    let live =
        readings.cells.chunks(readings.outputs).filter(|row| row.iter().any(|cell| !cell.is_nan()));
    let mut silent_rows = 0;
    live.map(|row| row[output].is_nan()).any(|is_silent| {
        silent_rows = if is_silent { silent_rows + 1 } else { 0 };
        silent_rows >= OUTAGE_ROWS
    })
}

/// Whether the readings are rough, and no output has an outage.
pub(crate) fn is_called_for(readings: Readings, windows: &[Window]) -> bool {
    is_rough(windows) && !(0..readings.outputs).any(|output| has_outage(readings, output))
}

/// Returns the prior's penalty, and takes its derivatives from `slopes`.
pub(crate) fn penalize(kernel: &Kernel, start: &Kernel, slopes: &mut Kernel) -> f64 {
    let mut penalty = 0.0;
    let mut charge = |nats: f64, (cost, slope): (f64, f64), sum: &mut f64| {
        penalty += nats * cost;
        *sum -= nats * slope;
    };
    for (&noise, by) in kernel.noise_variances.iter().zip(&mut slopes.noise_variances) {
        charge(NOISE_NATS, (libm::log(noise), 1.0 / noise), by);
    }
    for ((latent, first), by) in kernel.latents.iter().zip(&start.latents).zip(&mut slopes.latents)
    {
        let stretch = libm::log(latent.length_rows / first.length_rows);
        charge(
            LENGTH_NATS,
            (stretch * stretch, 2.0 * stretch / latent.length_rows),
            &mut by.length_rows,
        );
        for (output, &noise) in start.noise_variances.iter().enumerate() {
            let (weight, own) = (latent.weights[output], latent.own_variances[output]);
            charge(
                WEIGHT_NATS + SIGNAL_NATS,
                (weight * weight, 2.0 * weight),
                &mut by.weights[output],
            );
            charge(SIGNAL_NATS, (own, 1.0), &mut by.own_variances[output]);
            // The start takes half of an output's quickest wiggles for noise.
            let (signal_share, own) = ((1.0 - 2.0 * noise).max(0.0), own + OWN_NOISE_SHARE * noise);
            charge(
                OWN_NATS * signal_share,
                (-libm::log(own), -1.0 / own),
                &mut by.own_variances[output],
            );
        }
    }
    penalty
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Latent;
    use crate::coordinates::Coordinates;

    #[test]
    fn the_penalty_has_its_gradient_in_the_optimizers_coordinates() {
        let latent =
            Latent { length_rows: 3.0, weights: vec![0.4, -0.7], own_variances: vec![0.2, 0.05] };
        let start = Kernel { latents: vec![latent], noise_variances: vec![0.1, 0.3] };
        let coordinates = Coordinates::around(&start);
        let point: Vec<f64> = coordinates.point(&start).iter().map(|at| at + 0.3).collect();
        let evaluate = |point: &[f64]| {
            let mut slopes = start.gradient(&crate::kernel::Lags::zeros(1, 2));
            let penalty = penalize(&coordinates.kernel(point), &start, &mut slopes);
            (penalty, coordinates.gradient(point, &slopes, -1.0))
        };
        for (index, slope) in evaluate(&point).1.into_iter().enumerate() {
            let [up, down] = [1e-6, -1e-6].map(|step| {
                let mut moved = point.clone();
                moved[index] += step;
                evaluate(&moved).0
            });
            assert!((slope - (up - down) / 2e-6).abs() < 1e-6, "coordinate {index}");
        }
    }
}
