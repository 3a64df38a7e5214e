use quietmote_mogp::{Kernel, Latent, Posterior, Readings, Windows};
use quietmote_trace::Random;

/// Outputs that mix two waves, with some noise and some cells missing.
pub fn waves(rows: usize, outputs: usize, missing_share: f64, seed: u64) -> Vec<f64> {
    let mut random = Random::new(seed, 0);
    let cell = |cell: usize| {
        let (row, angle) = ((cell / outputs) as f64, (cell % outputs) as f64);
        let value = angle.cos() * (row / 7.0).sin()
            + angle.sin() * (row / 17.0).cos()
            + 0.05 * random.normal();
        if random.uniform() < missing_share { f64::NAN } else { value }
    };
    (0..rows * outputs).map(cell).collect()
}

pub fn random_kernel(outputs: usize, lengths_rows: &[f64], seed: u64) -> Kernel {
    let mut random = Random::new(seed, 1);
    let latent = |&length_rows: &f64| Latent {
        length_rows,
        weights: (0..outputs).map(|_| 0.6 * random.normal()).collect(),
        own_variances: (0..outputs).map(|_| 0.01 + 0.1 * random.uniform()).collect(),
    };
    let latents = lengths_rows.iter().map(latent).collect();
    Kernel {
        latents,
        noise_variances: (0..outputs).map(|_| 0.003 + 0.05 * random.uniform()).collect(),
    }
}

/// In windows of so many rows.
pub fn posterior(kernel: &Kernel, readings: Readings, rows: usize) -> Posterior {
    kernel.posterior(readings, &Windows::for_posterior(readings, Some(rows)), &mut |_| {}).unwrap()
}

pub fn largest_difference(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f64::total_cmp).unwrap()
}
