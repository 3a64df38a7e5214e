use proptest::collection::vec;
use proptest::prelude::*;
use quietmote_forecast::{Grey, Intervention, guarded};

use crate::harness::{TEXTBOOK, seeded};

#[test]
fn the_textbook_forecast_passes_untouched() {
    let passed = guarded(&TEXTBOOK, 20, false);
    assert_eq!(passed.forecast, Grey::fit(&TEXTBOOK).unwrap().forecast(20));
    assert_eq!(guarded(&TEXTBOOK, 20, true).intervention, None);
}

#[test]
fn an_outlier_that_would_run_away_is_held_and_explained() {
    let series = [8.4, 8.4, 8.5, 25.0];
    assert!(Grey::fit(&series).unwrap().forecast(10)[9] > 10_000.0);
    let held = guarded(&series, 10, false);
    assert_eq!(held.forecast, [25.0; 10]);
    assert!(held.intervention.unwrap().to_string().starts_with("the forecast ran away, to "));
}

#[test]
fn a_series_without_a_fit_is_held_at_its_last_reading() {
    let held = guarded(&[1.0, 2.0, f64::NAN], 2, true);
    assert_eq!(held.forecast, [2.0; 2]);
    assert!(matches!(held.intervention, Some(Intervention::Unfitted(_))));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_forecast_outruns_its_series(
        series in vec(prop_oneof![-1e3..1e3, 1e-9..1e-3, 1.0..9.0, Just(0.0)], 4..12),
        horizon in 1..200_usize,
        is_rolling: bool,
    ) {
        let size = series.iter().fold(0.0, |size, value: &f64| value.abs().max(size));
        for (step, value) in (1..).zip(guarded(&series, horizon, is_rolling).forecast) {
            prop_assert!(value.abs() <= 2.01 * size * f64::from(step + 1));
        }
    }

    #[test]
    fn an_outlier_is_never_much_exceeded(
        mut series in vec(8.0..8.5, 4..12),
        at: prop::sample::Index,
        outlier in prop_oneof![15.0..1e4, -1e4..-15.0],
        is_rolling: bool,
    ) {
        *at.get_mut(&mut series) = outlier;
        for value in guarded(&series, 30, is_rolling).forecast {
            prop_assert!(value.abs() <= 2.0 * f64::abs(outlier));
        }
    }

    #[test]
    fn a_quantized_sensor_is_left_alone(
        level in prop_oneof![5.0..1100.0, -40.0..-5.0],
        steps in vec(-2..=2, 4..12),
        is_rolling: bool,
    ) {
        let reading = |at| level + 0.01 * f64::from(steps[..=at].iter().sum::<i32>());
        let series: Vec<f64> = (0..steps.len()).map(reading).collect();
        prop_assert_eq!(guarded(&series, 10, is_rolling).intervention, None);
    }

    #[test]
    fn a_smooth_wave_is_left_alone(
        level in prop_oneof![Just(0.0), 10.0..30.0],
        phase in 0.0..6.3,
        length in 4..12,
        is_rolling: bool,
    ) {
        let wave = |at| level + 3.0 * f64::sin(phase + f64::from(at) / 15.0);
        let series: Vec<f64> = (0..length).map(wave).collect();
        // Just above zero the model takes a steady rise for a doubling, and does run away.
        prop_assume!(series.iter().any(|&value| value <= 0.0) || series[0] > 2.5);
        prop_assert_eq!(guarded(&series, 6, is_rolling).intervention, None);
    }
}
