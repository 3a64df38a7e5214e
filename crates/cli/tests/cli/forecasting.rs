use serde_json::{Value, json};

use crate::harness::{folder, quietmote};

const TEXTBOOK: &str = "2.874\n3.278\n3.337\n3.390\n3.679\n";

/// `flags` start with the model's name.
fn forecast(file: &str, flags: &str) -> Result<String, String> {
    let arguments: Vec<&str> =
        ["forecast", "data.csv", "--model"].into_iter().chain(flags.split(' ')).collect();
    quietmote(folder(&[("data.csv", file)]).path(), &arguments)
}

fn printed(file: &str, flags: &str) -> Value {
    serde_json::from_str(&forecast(file, &format!("{flags} --json")).unwrap()).unwrap()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn wave(at: usize) -> f64 {
    10.0 + (at as f64 / 4.0).sin()
}

fn waves(length: usize) -> String {
    (0..length).map(|at| format!("{:.3}\n", wave(at))).collect()
}

/// Hourly, with the third pH missing.
const PROBE: &str = "time,temp,ph\n2024-05-01 00:00,11.0,8.1\n2024-05-01 01:00,11.5,8.2\n\
    2024-05-01 02:00,11.7,\n2024-05-01 03:00,12.4,8.4\n2024-05-01 04:00,12.6,8.5\n";

#[test]
fn a_bare_column_gives_the_textbook_grey_model() {
    let fit = printed(TEXTBOOK, "gm11 --horizon 2");
    assert_near(&fit["model"]["a"], -0.0372, 5e-5);
    assert_near(&fit["model"]["b"], 3.065, 5e-4);
    assert_near(&fit["forecast"][1], 3.893, 1e-3);
    assert_eq!(fit["model"]["training_points"], 5);
    assert_ne!(printed(TEXTBOOK, "gm11 --horizon 2 --rolling")["forecast"][1], fit["forecast"][1]);
    assert!(forecast(TEXTBOOK, "gm11 --horizon 2").unwrap().contains("a = -0.0372"));
}

#[test]
fn a_lone_column_that_looks_like_a_counter_can_be_named() {
    let fit = printed("count\n1\n2\n3\n5\n8\n", "arima --horizon 1 --order 0,1,0 --channel count");
    assert_eq!(fit["forecast"][0], 8.0);
}

#[test]
fn a_runaway_is_printed_only_on_request() {
    let spiked = "8.4\n8.4\n8.5\n25\n";
    let held = printed(spiked, "gm11 --horizon 10");
    assert_eq!(held["forecast"][9], 25.0);
    assert!(held["notes"].to_string().contains("The guard stepped in"));
    assert!(printed(spiked, "gm11 --horizon 10 --unguarded")["forecast"][9].as_f64() > Some(1e4));
    assert!(forecast(spiked, "gm11 --horizon 9000 --unguarded").unwrap_err().contains("overflows"));
}

#[test]
fn arima_and_the_process_continue_a_wave_inside_their_bands() {
    for model in ["arima", "arima --order 2,0,0", "gp", "gp --lags 3"] {
        let fit = printed(&waves(100), &format!("{model} --horizon 3"));
        assert_eq!(fit["model"]["training_points"], 100);
        assert_near(&fit["forecast"][2], wave(102), 0.03);
        let [lower, middle, upper] = ["lower", "forecast", "upper"].map(|key| fit[key][2].as_f64());
        assert!(lower.is_some() && lower < middle && middle < upper, "{model}");
    }
}

#[test]
fn an_order_or_lags_that_are_given_are_used() {
    assert_eq!(
        printed(&waves(50), "arima --horizon 1 --order 1,2,0")["model"]["order"],
        json!([1, 2, 0])
    );
    assert_eq!(printed(&waves(50), "gp --horizon 1 --lags 7")["model"]["lags"], 7);
}

#[test]
fn the_first_channel_is_named_and_another_can_be_chosen() {
    let first = printed(PROBE, "gm11 --horizon 1");
    assert!(
        first["notes"].to_string().contains("This is temp. Choose with --channel from temp, ph")
    );
    let ph = printed(PROBE, "gm11 --horizon 1 --channel PH");
    assert_near(&ph["forecast"][0], 8.6, 0.01);
    assert!(ph["notes"].to_string().contains("Missing readings: 1 of 5"));
    assert!(ph["times"][0].as_str().unwrap().contains("05:00"));
}

#[test]
fn a_node_can_be_chosen() {
    let rows = (0..6).map(|at| format!("{at},a,10,50\n{at},b,20,60\n"));
    let file = format!("epoch,node,temperature,humidity\n{}", rows.collect::<String>());
    assert_eq!(
        printed(&file, "arima --horizon 1 --node b --channel humidity")["forecast"][0],
        60.0
    );
}

#[test]
fn fitting_less_than_the_whole_series_is_asked_for_or_noted() {
    let latest = printed(&format!("70\n90\n{TEXTBOOK}"), "gm11 --horizon 1 --last 5");
    assert_near(&latest["model"]["a"], -0.0372, 5e-5);
    let capped = printed(&"1\n2\n4\n".repeat(400), "gp --horizon 1 --lags 1");
    assert_eq!(capped["model"]["training_points"], 1000);
    assert!(capped["notes"].to_string().contains("the latest 1000 of 1200 readings"));
}

#[test]
fn each_mistake_is_named() {
    for (flags, complaint) in [
        ("gm11 --horizon 0", "--horizon must be from 1 to 10000, not 0"),
        ("gm11 --horizon 99999999999", "--horizon must be from 1 to 10000"),
        ("gm11 --horizon 1 --last 3", "needs at least 4 values, and the series has 3"),
        ("gm11 --horizon 1 --channel salt", "no channel \"salt\", only temp, ph"),
        ("gm11 --horizon 1 --lags 2", "--lags is only for --model gp"),
        ("arima --horizon 1 --order 1,-1,0", "three whole numbers"),
        ("arima --horizon 1 --order 40,0,0", "at most 12"),
        ("arima --horizon 1 --order 2,1,2", "needs at least 7 values"),
        ("gp --horizon 1", "needs at least 17 values"),
        ("gp --horizon 1 --lags 0", "--lags must be from 1"),
    ] {
        let message = forecast(PROBE, flags).unwrap_err();
        assert!(message.contains(complaint), "{flags}: {message}");
    }
}
