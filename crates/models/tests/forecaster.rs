use quietmote_models::gp::Kernel;
use quietmote_models::{Examples, Forecaster, LinearRegression, Normal, Predictor};

const MODELS: [Predictor; 3] = [
    Predictor::Linear,
    Predictor::GaussianProcess(Kernel::Isotropic),
    Predictor::GaussianProcess(Kernel::Ard),
];

fn wave(epoch: usize) -> f64 {
    20.0 + 3.0 * (epoch as f64 * 0.6).sin()
}

#[test]
fn a_wave_needs_more_than_one_lag_and_is_forecast_several_steps_ahead() {
    let series: Vec<f64> = (0..100).map(wave).collect();
    for predictor in MODELS {
        let forecaster = Forecaster::fit(&series, predictor);
        assert!(forecaster.lags() > 1, "{predictor:?}");
        let steps = forecaster.forecast(&series, 4);
        for (ahead, step) in steps.iter().enumerate() {
            assert!((step.mean - wave(100 + ahead)).abs() < 0.1, "{predictor:?}: {steps:?}");
        }
        assert!(steps.windows(2).all(|pair| pair[0].variance < pair[1].variance));
    }
}

#[test]
fn a_process_still_forecasts_far_outside_its_training_range() {
    let series: Vec<f64> = (0..100).map(wave).collect();
    let shifted: Vec<f64> = series.iter().map(|reading| reading + 500.0).collect();
    let forecast = Forecaster::fit(&series, MODELS[1]).forecast(&shifted, 1)[0];
    assert!((forecast.mean - wave(100) - 500.0).abs() < 0.1);
}

#[test]
fn constant_short_and_gappy_series_repeat_the_last_value() {
    let gappy: Vec<f64> =
        (0..100).map(|epoch| if epoch % 2 == 0 { 7.0 } else { f64::NAN }).collect();
    for series in [&[7.0; 100][..], &[], &[1.0, 2.0, 7.0], &gappy] {
        for predictor in MODELS {
            let step = Forecaster::fit(series, predictor).forecast(&[7.0], 3)[2];
            assert!(step.mean == 7.0 && step.variance.is_finite(), "{predictor:?}: {step:?}");
        }
    }
}

#[test]
fn regression_matches_the_textbook_line() {
    let mut examples = Examples::new(1);
    [(1.0, 6.0), (2.0, 5.0), (3.0, 7.0), (4.0, 10.0)]
        .iter()
        .for_each(|&(x, y)| examples.push(&[x], y));
    let Normal { mean, variance } = LinearRegression::fit(&examples).predict(&[5.0]);
    assert!((mean - (3.5 + 1.4 * 5.0)).abs() < 1e-7 && (variance - 4.2 / 2.0).abs() < 1e-7);
}

#[test]
fn chances_match_the_normal_table() {
    let belief = Normal { mean: 10.0, variance: 4.0 };
    assert!((belief.chance_between(8.0, 12.0) - 0.682_689_492_137).abs() < 1e-10);
    assert!((belief.chance_between(f64::NEG_INFINITY, 13.0) - 0.933_192_798_731).abs() < 1e-10);
    assert_eq!(Normal { mean: 1.0, variance: 0.0 }.chance_between(1.0, 1.0), 1.0);
}
