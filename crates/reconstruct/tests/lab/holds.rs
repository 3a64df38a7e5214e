use quietmote_trace::{Random, Trace};
use serde_json::json;

use crate::harness::{figure, logged, study, trace};

const ROWS: usize = 120;

/// Two channels of noise, each holding a value for so many rows.
fn held(periods: [usize; 2], round: fn(f64) -> f64) -> Trace {
    let mut random = Random::new(5, 1);
    let values: Vec<f64> = (0..2 * ROWS).map(|_| round(random.normal())).collect();
    trace(ROWS, 2, |row, channel| values[2 * (row / periods[channel]) + channel])
}

#[test]
fn a_hidden_reading_takes_the_side_that_its_channels_rhythm_gives() {
    let study = study(&json!({ "test_rows": [0, 30, 59, 90, 119] }), &held([2, 3], |value| value));
    let [readings, estimates] = ["reading", "estimate"].map(|field| logged(&study, "mogp", field));
    for cell in [0, 30, 59, 90, 119].into_iter().flat_map(|row| [2 * row, 2 * row + 1]) {
        let error = estimates[cell].as_f64().unwrap() - readings[cell].as_f64().unwrap();
        assert!(error.abs() < 0.1, "cell {cell} is out by {error}");
    }
    assert!(figure(&study, "gp", "scaled_rmse") > 0.3);
}

#[test]
fn coarse_readings_that_repeat_by_chance_are_not_taken_for_held() {
    let study = study(&json!({ "repeats": 4 }), &held([1, 1], f64::round));
    let [mogp, gp] = ["mogp", "gp"].map(|method| figure(&study, method, "scaled_rmse"));
    assert!(mogp < 1.03 * gp, "{mogp} against {gp}");
    assert!(figure(&study, "mogp", "coverage") > 0.88);
}

#[test]
fn the_rhythm_is_learned_without_the_hidden_readings() {
    let (settings, mut trace) =
        (json!({ "test_rows": [7, 8, 40, 71] }), held([2, 3], |value| value));
    let honest = study(&settings, &trace);
    trace
        .series_mut(0)
        .enumerate()
        .filter(|(row, _)| [7, 8, 40, 71].contains(row))
        .for_each(|(_, reading)| *reading = 1e9);
    let spoiled = study(&settings, &trace);
    for field in ["estimate", "high"] {
        assert_eq!(logged(&honest, "mogp", field), logged(&spoiled, "mogp", field));
    }
}
