//! Errors, battery life and airtime, against sums done by hand.

use crate::harness::{Case, GAP, assert_near, prose, series};

#[test]
fn gaps_are_left_out_of_every_error() {
    let case = Case::of(&[2.0, 4.0, GAP, 8.0, GAP], "duty.send=1 duty.predict=9 duty.max_error=3");
    for (field, expected) in [
        ("readings", 3.0),
        ("rmse", (40.0_f64 / 3.0).sqrt()),
        ("mad", 8.0 / 3.0),
        ("mape", (50.0 + 75.0) / 3.0),
        ("max_abs_error", 6.0),
        ("out_of_bounds", 1.0 / 3.0),
    ] {
        assert_near(case.figure("hold", field), expected, 1e-12);
    }
    assert_eq!(case.estimates("hold"), [2.0; 3]);
}

#[test]
fn mape_over_a_zero_is_explained() {
    let case = Case::of(&series(50, |t| t % 7.0), "");
    assert!(case.run("hold")["mape"].is_null());
    assert!(prose(&case.panel("errors", "hold")).contains("has zeros"));
}

#[test]
fn an_automatic_bound_steps_across_gaps() {
    let run = Case::of(&[1.0, 2.0, GAP, 5.0], "duty.mean_steps=2").run("deadband");
    assert_eq!(run["channels"]["x"]["max_error"], 4.0);
}

#[test]
fn a_sleeping_node_also_saves_its_sensing() {
    let settings = "battery.epoch_seconds=864 battery.sleep_mw=0.001 battery.sense_mj=2";
    let case = Case::of(&[1.0; 100], settings);
    for (method, messages, sensed) in [("hold", 40.0, 40.0), ("deadband", 1.0, 100.0)] {
        let idle_mj = 86.4 + 2.0 * sensed;
        assert_near(case.figure(method, "idle_energy_mj"), idle_mj, 1e-9);
        assert_near(case.figure(method, "life_days"), 21.6e6 / (idle_mj + 0.7602 * messages), 1e-6);
    }
}

#[test]
fn airtime_is_held_against_each_days_budget() {
    // A busy day, then a still one. At the slowest rate, 21 bytes are 45.25 symbols: 1.483 s.
    let link = r#"radio.model="lorawan" radio.spreading_factor=12 battery.epoch_seconds=3600"#;
    let run =
        Case::of(&series(48, |t| t.min(23.0)), &format!("{link} duty.max_error=0")).run("deadband");
    assert_near(run["busiest_day_airtime_seconds"].as_f64().unwrap(), 24.0 * 1.483, 0.01);
    assert_near(run["daily_airtime_seconds"].as_f64().unwrap(), 12.0 * 1.483, 0.01);
    assert_eq!(run["days_over_budget"], 1);
    assert!(run["remark"].as_str().unwrap().contains("over the budget of 30 s"));
}
