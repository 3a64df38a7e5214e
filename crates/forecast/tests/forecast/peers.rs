//! Against the figures that `ask_peers.py` wrote down.

use std::path::{Path, PathBuf};

use quietmote_forecast::{Arima, Order};
use serde::Deserialize;

use crate::harness::assert_close;

const HORIZON: usize = 6;

#[derive(Deserialize)]
struct Fixed {
    file: String,
    column: usize,
    rows: (usize, usize),
    awake: usize,
    order: Order,
    likelihood: f64,
    coefficients: Vec<f64>,
    means: Vec<f64>,
    deviations: Vec<f64>,
}

#[derive(Deserialize)]
struct Automatic {
    file: String,
    column: usize,
    points: usize,
    stride: usize,
    rmse: f64,
}

fn read(path: &Path, column: usize) -> Vec<f64> {
    let cell = |line: &str| match line.split(',').nth(column).unwrap().parse().unwrap() {
        -99.0 | -9999.0 => f64::NAN,
        value => value,
    };
    std::fs::read_to_string(path).unwrap().lines().skip(1).map(cell).collect()
}

fn real_data() -> PathBuf {
    std::env::var("QUIETMOTE_DATA").unwrap().into()
}

/// statsmodels climbs from one start, and so ends on a lower peak in up to `lower_peaks` cases.
fn assert_agreement(folder: &Path, reference: &str, mut lower_peaks: usize) {
    for case in serde_json::from_str::<Vec<Fixed>>(reference).unwrap() {
        println!("{} on column {} of {}", case.order, case.column, case.file);
        let mut values =
            read(&folder.join(&case.file), case.column)[case.rows.0..case.rows.1].to_vec();
        values.chunks_mut(10).for_each(|ten| ten[case.awake..].fill(f64::NAN));
        let model = Arima::fit(&values, case.order).unwrap();
        if lower_peaks > 0 && model.log_likelihood() > case.likelihood + 0.1 {
            lower_peaks -= 1;
            continue;
        }
        assert_close(&[model.log_likelihood()], &[case.likelihood], 1e-3);
        assert_close(&[model.ar(), model.ma()].concat(), &case.coefficients, 1e-3);
        let (means, deviations): (Vec<f64>, Vec<f64>) = model
            .forecast(HORIZON)
            .iter()
            .map(|belief| (belief.mean, belief.variance.sqrt()))
            .unzip();
        assert_close(&means, &case.means, 2e-3 * case.deviations[0]);
        assert_close(&deviations, &case.deviations, 2e-3 * case.deviations[0]);
    }
}

#[test]
fn fixed_orders_agree_with_statsmodels_on_the_sample() {
    let samples = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/samples"));
    assert_agreement(samples, include_str!("../sample-reference.json"), 0);
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn fixed_orders_agree_with_statsmodels_on_the_river_and_the_weather() {
    assert_agreement(&real_data(), include_str!("../real-reference.json"), 2);
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn selection_forecasts_within_three_percent_of_auto_arima() {
    let cases: Vec<Automatic> =
        serde_json::from_str(include_str!("../selection-reference.json")).unwrap();
    let ratio = |case: &Automatic| {
        let series = read(&real_data().join(&case.file), case.column);
        let runs = series.windows(case.points + HORIZON).step_by(case.stride);
        let mut squares = Vec::new();
        for run in runs.filter(|run| run.iter().all(|value| value.is_finite())) {
            let (known, truth) = run.split_at(case.points);
            let forecast = Arima::select(known).unwrap().forecast(HORIZON);
            squares.extend(forecast.iter().zip(truth).map(|(belief, x)| (belief.mean - x).powi(2)));
        }
        (squares.iter().sum::<f64>() / squares.len() as f64).sqrt() / case.rmse
    };
    let ratios: Vec<f64> = cases.iter().map(ratio).collect();
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    assert!(mean < 1.03, "{ratios:?}");
}
