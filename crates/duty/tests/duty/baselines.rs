//! The baselines against plain second implementations, and their tuning.

use quietmote_trace::Trace;

use crate::harness::{Case, GAP, series};

fn oxygen() -> Vec<f64> {
    let mut readings: Vec<f64> = Trace::river(1500, 3).series(3).collect();
    readings[700..720].fill(GAP);
    readings
}

/// Normalized LMS as the textbooks write it, with the newest input first.
fn lms_sends(readings: &[f64], bound: f64, taps: usize, step: f64, on_levels: bool) -> Vec<usize> {
    let (mut copy, mut weights, mut sent) = (vec![readings[0]; taps + 1], vec![0.0; taps], vec![0]);
    weights[0] = f64::from(on_levels);
    for (epoch, &reading) in readings.iter().enumerate().skip(1) {
        let back = |lag: usize| copy[copy.len() - 1 - lag];
        let inputs: Vec<f64> = (0..taps)
            .map(|lag| if on_levels { back(lag) } else { back(lag) - back(lag + 1) })
            .collect();
        let dot = |other: &[f64]| inputs.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let mut estimate = dot(&weights) + if on_levels { 0.0 } else { back(0) };
        if (reading - estimate).abs() > bound {
            let gain = step * (reading - estimate) / (0.5 * bound * bound + dot(&inputs));
            (0..taps).for_each(|lag| weights[lag] += gain * inputs[lag]);
            estimate = reading;
            sent.push(epoch);
        }
        copy.push(estimate);
    }
    sent
}

#[test]
fn lms_speaks_when_a_textbook_filter_would() {
    for (form, taps, step) in
        [("differences", 7, 0.03), ("levels", 3, 0.2), ("differences", 100, 0.1)]
    {
        let fixed = format!(r#"duty.lms_form="{form}" duty.lms_taps={taps} duty.lms_step={step}"#);
        let case = Case::of(&oxygen(), &format!("duty.max_error=0.123 {fixed}"));
        assert_eq!(case.sent("lms"), lms_sends(&oxygen(), 0.123, taps, step, form == "levels"));
    }
}

#[test]
fn tuning_finds_the_best_of_its_grid_and_longer_filters_never_do_worse() {
    let sent =
        |more: &str| Case::of(&oxygen(), &format!("duty.max_error=0.123 {more}")).sent("lms").len();
    let tuned = sent("");
    for (taps, on_levels) in
        [1, 4, 16, 32].into_iter().flat_map(|taps| [(taps, false), (taps, true)])
    {
        for step in [0.001, 0.01, 0.1, 1.0] {
            assert!(tuned <= lms_sends(&oxygen(), 0.123, taps, step, on_levels).len());
        }
    }
    assert!(sent("duty.lms_max_taps=128") < tuned);
}

#[test]
fn dbp_pays_for_its_slope_and_follows_a_line_through_a_gap() {
    let mut readings = series(60, |t| 0.25 * t);
    readings[2..5].fill(GAP);
    let case = Case::of(&readings, "duty.max_error=1 duty.dbp_window=4 duty.dbp_edge=2");
    assert_eq!(case.sent("dbp"), [0, 5]);
    assert_eq!(case.figure("dbp", "energy_mj"), 2.0 * (0.645 + 0.0144 * 12.0));
    assert_eq!(case.estimates("dbp").last(), readings.last());
}

#[test]
fn dbp_averages_its_edges() {
    let case =
        Case::of(&[0.0, 2.0, 1.0, 9.0, 11.0], "duty.max_error=5 duty.dbp_window=4 duty.dbp_edge=2");
    // From a mean of 1 to a mean of 5 in two epochs.
    assert_eq!(case.estimates("dbp"), [0.0, 0.0, 0.0, 9.0, 11.0]);
    assert_eq!(case.sent("dbp"), [0, 3]);
}

#[test]
fn no_fixed_window_beats_the_tuned_one() {
    let sent = |more: &str| Case::of(&oxygen(), more).sent("dbp").len();
    let fixed = [2, 4, 12, 96, 384].map(|window| sent(&format!("duty.dbp_window={window}")));
    assert!(fixed.iter().all(|&messages| sent("") <= messages) && sent("") < fixed[4]);
}
