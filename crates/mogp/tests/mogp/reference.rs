//! Against GPy, whose answers `gpy_reference.py` recorded.

use quietmote_mogp::{Kernel, Latent, Readings, Windows};
use serde_json::Value;

use crate::harness::{largest_difference, posterior};

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|each| each.as_f64().unwrap_or(f64::NAN)).collect()
}

#[test]
fn the_likelihood_and_posterior_agree_with_gpy_to_a_millionth() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference.json")).unwrap();
    assert_eq!(cases.len(), 4);
    for case in cases {
        let latent = |latent: &Value| Latent {
            length_rows: latent["length_rows"].as_f64().unwrap(),
            weights: numbers(&latent["weights"]),
            own_variances: numbers(&latent["own_variances"]),
        };
        let latents = case["latents"].as_array().unwrap().iter().map(latent).collect();
        let kernel = Kernel { latents, noise_variances: numbers(&case["noise_variances"]) };
        let readings = Readings { outputs: kernel.outputs(), cells: &numbers(&case["cells"]) };
        let whole = Windows { rows: readings.rows(), starts: vec![0] };
        let ours = posterior(&kernel, readings, readings.rows());
        let differences = [
            (kernel.likelihood(readings, &whole).unwrap().0 - case["likelihood"].as_f64().unwrap())
                .abs(),
            largest_difference(&ours.means, &numbers(&case["means"])),
            largest_difference(&ours.variances, &numbers(&case["variances"])),
        ];
        assert!(differences.iter().all(|&each| each < 1e-6), "{differences:?}");
    }
}
