use proptest::prelude::*;
use quietmote_mogp::{Kernel, Readings, Windows};

use crate::harness::{random_kernel, waves};

fn each_number(kernel: &mut Kernel) -> impl Iterator<Item = &mut f64> {
    let latents = kernel.latents.iter_mut().flat_map(|latent| {
        latent.weights.iter_mut().chain(&mut latent.own_variances).chain([&mut latent.length_rows])
    });
    latents.chain(&mut kernel.noise_variances)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, failure_persistence: None, ..ProptestConfig::default() })]

    /// Near a half missing, some windows factor what was read and others what was not.
    #[test]
    fn gradients_agree_with_finite_differences(
        rows in 1..24_usize,
        outputs in 1..7_usize,
        count in 1..4_usize,
        missing_share in prop::sample::select(&[0.0, 0.2, 0.5, 0.8]),
        seed in 0..1000_u64,
    ) {
        let readings = Readings { outputs, cells: &waves(count * rows, outputs, missing_share, seed) };
        let windows = Windows { rows, starts: (0..count).map(|index| index * rows).collect() };
        let kernel = random_kernel(outputs, &[0.6, 3.0, 20.0], seed);
        let (_, mut slopes) = kernel.likelihood(readings, &windows).unwrap();
        for (index, &mut slope) in each_number(&mut slopes).enumerate() {
            let [up, down] = [1e-6, -1e-6].map(|step| {
                let mut moved = kernel.clone();
                *each_number(&mut moved).nth(index).unwrap() += step;
                moved.likelihood(readings, &windows).unwrap().0
            });
            let measured = (up - down) / 2e-6;
            prop_assert!((slope - measured).abs() < 1e-4 * (1.0 + slope.abs()), "{index}: {slope}, {measured}");
        }
    }
}
