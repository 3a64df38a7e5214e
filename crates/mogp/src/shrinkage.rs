//! A penalty of a few nats, which stops forty hyperparameters from fitting the noise of a short
//! frame. Real sharing is worth hundreds of nats, and hardly feels it.

use crate::Kernel;

/// The most that one weight can cost. It pays half of that when its square is this share of its
/// output's noise, so a weight is either well supported or near zero.
const WEIGHT_NATS: f64 = 4.0;
const WEIGHT_NOISE_SHARE: f64 = 0.2;
/// For each factor of e by which an own variance shrinks, down to this share of the noise. Real
/// signals wiggle a little at every scale, though the likelihood would choose one or two.
const OWN_NATS: f64 = 0.2;
const OWN_NOISE_SHARE: f64 = 0.02;
/// For the square of the logarithm of a length scale over its start.
const LENGTH_NATS: f64 = 3.0;

/// Returns `strength` times the penalty, and takes its derivatives from `slopes`.
pub(crate) fn penalize(kernel: &Kernel, start: &Kernel, strength: f64, slopes: &mut Kernel) -> f64 {
    let mut penalty = 0.0;
    let mut charge = |nats: f64, (cost, slope): (f64, f64), sum: &mut f64| {
        penalty += strength * nats * cost;
        *sum -= strength * nats * slope;
    };
    for ((latent, first), by) in kernel.latents.iter().zip(&start.latents).zip(&mut slopes.latents)
    {
        let stretch = libm::log(latent.length_rows / first.length_rows);
        charge(
            LENGTH_NATS,
            (stretch * stretch, 2.0 * stretch / latent.length_rows),
            &mut by.length_rows,
        );
        for (output, &noise) in start.noise_variances.iter().enumerate() {
            let (weight, half) = (latent.weights[output], WEIGHT_NOISE_SHARE * noise);
            let whole = weight * weight + half;
            let cost = (weight * weight / whole, 2.0 * weight * half / (whole * whole));
            charge(WEIGHT_NATS, cost, &mut by.weights[output]);

            // The start takes half of an output's quickest wiggles for noise.
            let signal_share = (1.0 - 2.0 * noise).max(0.0);
            let own = latent.own_variances[output] + OWN_NOISE_SHARE * noise;
            charge(
                OWN_NATS * signal_share,
                (-libm::log(own), -1.0 / own),
                &mut by.own_variances[output],
            );
        }
    }
    penalty
}
