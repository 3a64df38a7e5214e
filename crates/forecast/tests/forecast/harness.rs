use proptest::test_runner::{Config, RngSeed};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub const TEXTBOOK: [f64; 5] = [2.874, 3.278, 3.337, 3.390, 3.679];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

/// An autoregression whose innovations have unit variance.
pub fn autoregression(ar: &[f64], length: usize, seed: u64) -> Vec<f64> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut series: Vec<f64> = Vec::new();
    for _ in 0..length {
        let uniforms = (0..12).map(|_| f64::from(random.next_u32()) / f64::from(u32::MAX) - 0.5);
        let carried: f64 = ar.iter().zip(series.iter().rev()).map(|(c, past)| c * past).sum();
        series.push(carried + uniforms.sum::<f64>());
    }
    series
}
