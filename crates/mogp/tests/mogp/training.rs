use quietmote_mogp::{Effort, Readings, Trainings, Windows, train};
use quietmote_trace::Random;

use crate::harness::waves;

fn trained(readings: Readings) -> Trainings {
    let effort = Effort { latents: 4, iterations: 150, hedges: true };
    train(readings, &Windows::for_training(readings, None), effort, &mut |_| {}).unwrap()
}

#[test]
fn training_finds_the_noise_and_the_sharing_that_made_the_readings() {
    let trainings = trained(Readings { outputs: 4, cells: &waves(120, 4, 0.2, 3) });
    let (best, kernel) = (trainings.best(), &trainings.best().kernel);
    assert!(best.climb.is_sorted() && best.log_likelihood > best.climb[0] + 10.0);
    assert!(
        kernel.noise_variances.iter().all(|noise| (0.03..0.07).contains(&noise.sqrt())),
        "{kernel:?}"
    );
    // The last output is nearly the first upside down.
    assert!(kernel.correlation(0, 3) < -0.9, "{kernel:?}");
}

#[test]
fn only_rough_readings_without_an_outage_get_a_cautious_fit() {
    let (smooth, mut random) = (waves(60, 2, 0.0, 4), Random::new(4, 2));
    let rough: Vec<f64> = smooth.iter().map(|cell| cell + 0.6 * random.normal()).collect();
    let without = |step: usize| {
        let mut cells = rough.clone();
        cells[40..52].iter_mut().step_by(step).for_each(|cell| *cell = f64::NAN);
        cells
    };
    let is_hedged = |cells: &[f64]| trained(Readings { outputs: 2, cells }).shrunk.is_some();
    assert_eq!(
        [&smooth, &without(1), &without(2)].map(|cells| is_hedged(cells)),
        [false, true, false]
    );
}
