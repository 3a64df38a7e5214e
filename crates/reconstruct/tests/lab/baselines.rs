use serde_json::{Value, json};

use crate::harness::{figure, logged, run, study, trace};

/// `crates/mogp/tests/gpy_reference.py` recorded its answers.
#[test]
fn svr_agrees_with_scikit_learn() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference.json")).unwrap();
    assert_eq!(cases.len(), 2);
    for case in cases {
        let test_rows: Vec<usize> = (2..60).step_by(5).collect();
        let settings =
            json!({ "test_rows": test_rows, "svr_c": case["c"], "svr_gamma": case["gamma"] });
        let study = study(&settings, &trace(60, 1, |row, _| case["values"][row].as_f64().unwrap()));
        for (row, ours) in logged(&study, "svr", "estimate").iter().enumerate() {
            let difference = ours.as_f64().unwrap() - case["estimates"][row].as_f64().unwrap();
            assert!(difference.abs() < 1e-4, "row {row}: {difference}");
        }
    }
}

#[test]
fn the_grid_search_finds_a_smoother_svr_for_a_slow_wave() {
    let wave = trace(80, 1, |row, _| (row as f64 / 12.0).sin());
    let [given, searched] =
        [false, true].map(|search| study(&json!({ "svr_search": search }), &wave));
    assert!(run(&searched, "svr")["trials"][0]["searched"]["a"]["gamma"].as_f64().unwrap() < 0.5);
    assert!(figure(&searched, "svr", "rmse/a") < 0.6 * figure(&given, "svr", "rmse/a"));
}

#[test]
fn every_method_follows_a_trace_that_it_takes_in_pieces() {
    let study = study(
        &json!({ "iterations": 15 }),
        &trace(1500, 2, |row, channel| ((row + 9 * channel) as f64 / 20.0).sin()),
    );
    for (method, most) in
        [("mogp", 0.01), ("gp", 0.01), ("svr", 0.45), ("forest", 0.06), ("linear", 0.01)]
    {
        let error = figure(&study, method, "scaled_rmse");
        assert!(error < most, "{method}: {error}");
    }
}
