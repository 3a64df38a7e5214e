//! The duty-cycle lab's figures, recomputed from its log with none of the product's code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::harness::{ROOT, folder, quietmote};

const BOUNDED: [&str; 4] = ["deadband", "lms", "dbp", "hush"];

#[derive(Deserialize)]
struct Line {
    method: String,
    epoch: usize,
    node: Option<String>,
    estimate: Option<f64>,
    bytes: Option<f64>,
}

fn runs(folder: &Path, arguments: &[&str]) -> BTreeMap<String, Value> {
    let printed = quietmote(folder, &[&["run", "--json"], arguments].concat()).unwrap();
    let runs: Vec<Value> =
        serde_json::from_value(printed.parse::<Value>().unwrap()["runs"].take()).unwrap();
    runs.into_iter().map(|run| (run["method"].as_str().unwrap().to_owned(), run)).collect()
}

#[test]
fn the_log_reproduces_every_methods_figures() {
    let reading = |channel: &str, epoch: usize| match channel {
        "a" => Some(20.0 + 3.0 * (epoch as f64 / 15.0).sin()),
        _ => (epoch % 17 != 16).then_some((epoch * epoch % 13) as f64 / 10.0),
    };
    let cell =
        |channel, epoch| reading(channel, epoch).map_or(String::new(), |one| one.to_string());
    let rows: String =
        (0..300).map(|at| format!("{at},{},{}\n", cell("a", at), cell("b", at))).collect();
    let scenario = "version = 1\nlab = 'duty'\ntrace.file = 't.csv'\nduty.max_error = 0.25";
    let scratch = folder(&[("t.csv", &format!("epoch,a,b\n{rows}")), ("s.toml", scenario)]);
    let runs = runs(scratch.path(), &["s.toml", "--events", "log"]);
    let log = std::fs::read_to_string(scratch.path().join("log")).unwrap();
    let lines: Vec<Line> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(runs.len(), 7);
    for (method, run) in &runs {
        let own = || lines.iter().filter(|line| line.method == *method);
        let costs: Vec<f64> = own().filter_map(|line| Some(0.645 + 0.0144 * line.bytes?)).collect();
        let error = |line: &Line| {
            Some((reading(line.node.as_ref()?, line.epoch).unwrap() - line.estimate?).abs())
        };
        let errors: Vec<f64> = own().filter_map(error).collect();
        let worst = errors.iter().copied().fold(0.0, f64::max);
        let squares: f64 = errors.iter().map(|error| error * error).sum();
        for (field, expected) in [
            ("energy_mj", costs.iter().sum()),
            ("sent", costs.len() as f64),
            ("readings", 583.0),
            ("rmse", (squares / errors.len() as f64).sqrt()),
            ("max_abs_error", worst),
        ] {
            assert!((run[field].as_f64().unwrap() - expected).abs() < 1e-9, "{method}'s {field}");
        }
        assert_eq!((errors.len(), worst <= 0.25), (583, BOUNDED.contains(&&method[..])));
    }
}

#[test]
fn the_example_keeps_each_channel_to_its_own_bound() {
    let runs = runs(Path::new(ROOT), &["examples/duty.toml"]);
    for (method, (channel, bound)) in
        BOUNDED.into_iter().zip([("temp", 0.25), ("cond", 5.0), ("ph", 0.05), ("do", 0.2)])
    {
        let worst = runs[method]["channels"][channel]["max_abs_error"].as_f64().unwrap();
        assert!(bound / 2.0 < worst && worst <= bound);
    }
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn on_real_series_bounds_hold_lms_leads_the_baselines_and_the_guard_is_needed() {
    let data = PathBuf::from(std::env::var("QUIETMOTE_DATA").unwrap());
    let river =
        ["temp", "cond", "ph", "do"].map(|channel| ("water/logan_river_MS2018.csv", channel));
    let weather =
        ["temperature_F", "pressure_hPa"].map(|channel| ("weather/uwa_2000_1min.csv", channel));
    let run = |(file, channel): (&str, &str), duty: &str| {
        let trace = format!("trace = {{ file = {:?}, channel = '{channel}' }}", data.join(file));
        let scenario = format!("version = 1\nlab = 'duty'\n{trace}\n[duty]\n{duty}");
        runs(folder(&[("s.toml", &scenario)]).path(), &["s.toml"])
    };
    let mut lms_wins = 0;
    for (series, steps) in
        river.into_iter().chain(weather).flat_map(|one| [2, 5, 10].map(|steps| (one, steps)))
    {
        let runs = run(series, &format!("methods = {BOUNDED:?}\nmean_steps = {steps}"));
        let figure =
            |method: &str, field: &str| runs[method]["channels"][series.1][field].as_f64().unwrap();
        assert!(
            BOUNDED
                .iter()
                .all(|method| figure(method, "max_abs_error") <= figure(method, "max_error"))
        );
        let [deadband, lms, dbp, _] =
            BOUNDED.map(|method| runs[method]["energy_mj"].as_f64().unwrap());
        lms_wins += usize::from(lms < deadband.min(dbp));
    }
    assert!(lms_wins >= 16, "{lms_wins}");
    let worst = |guard: bool| {
        run(river[1], &format!("methods = ['gm']\nguard = {guard}"))["gm"]["max_abs_error"].as_f64()
    };
    // The highest conductivity of the year is 2081.
    assert!(worst(true) < Some(2081.0) && worst(false) > Some(10_000.0));
}
