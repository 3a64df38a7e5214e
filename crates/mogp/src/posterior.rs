//! What the model believes about every cell.

use quietmote_algebra::dot;

use crate::likelihood::{Prior, Window};
use crate::{Kernel, Latent, Readings, Windows};

/// What a trained process believes about every cell, read or not.
#[derive(Clone, Debug)]
pub struct Posterior {
    /// For each cell.
    pub means: Vec<f64>,
    /// Of a new reading there, so with the noise.
    pub variances: Vec<f64>,
    /// The mean of each latent's shared function, for each row.
    pub latents: Vec<Vec<f64>>,
}

fn shared_function(latent: &Latent, weights: &[f64]) -> Vec<f64> {
    let by_row = weights.chunks(latent.weights.len());
    let pulls: Vec<f64> = by_row.map(|weights| dot(weights, &latent.weights)).collect();
    let (rows, mut decay) = (pulls.len(), latent.decay(pulls.len()));
    decay.resize(rows, 0.0);
    let both_ways: Vec<f64> = decay.iter().rev().chain(&decay[1..]).copied().collect();
    (0..rows).map(|row| dot(&pulls, &both_ways[rows - 1 - row..])).collect()
}

impl Kernel {
    /// Exact if there is one window. Otherwise each fades into the next, since a window knows
    /// least at its ends. `None` if the covariance is singular.
    pub fn posterior(
        &self,
        readings: Readings,
        windows: &Windows,
        progress: &mut dyn FnMut(f64),
    ) -> Option<Posterior> {
        let (outputs, zeros) = (readings.outputs, vec![0.0; readings.cells.len()]);
        let latents = vec![vec![0.0; readings.rows()]; self.latents.len()];
        let mut whole = Posterior { means: zeros.clone(), variances: zeros, latents };
        let parts = Window::all(readings, windows);
        let prior = Prior::new(self, windows.rows, &parts)?;
        let mut totals = vec![0.0; readings.rows()];
        for (window, &start) in parts.iter().zip(&windows.starts) {
            progress(start as f64 / readings.rows() as f64);
            let solution = prior.solve(window)?;
            let diagonal = prior.diagonal(window, &solution);
            let shared = |latent| shared_function(latent, &solution.weights);
            let latents: Vec<Vec<f64>> = self.latents.iter().map(shared).collect();
            for row in 0..windows.rows {
                let depth = (row + 1).min(windows.rows - row) as f64;
                let weight = (depth * depth) * (depth * depth);
                totals[start + row] += weight;
                let share = weight / totals[start + row];
                let blend = |held: &mut f64, new: f64| *held += share * (new - *held);
                for (output, &noise) in self.noise_variances.iter().enumerate() {
                    let cell = row * outputs + output;
                    let (mean, variance) = if window.readings.cells[cell].is_nan() {
                        (solution.filled[cell], diagonal[cell])
                    } else {
                        let mean = solution.filled[cell] - noise * solution.weights[cell];
                        (mean, noise * (2.0 - noise * diagonal[cell]))
                    };
                    blend(&mut whole.means[start * outputs + cell], mean);
                    blend(&mut whole.variances[start * outputs + cell], variance.max(noise));
                }
                for (held, new) in whole.latents.iter_mut().zip(&latents) {
                    blend(&mut held[start + row], new[row]);
                }
            }
        }
        Some(whole)
    }
}
