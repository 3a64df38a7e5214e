//! The reconstruction lab on files.

use std::path::PathBuf;

use serde_json::Value;

use crate::harness::{folder, quietmote};

/// Of `mogp`, `gp` and `linear`.
fn runs(trace: &str, settings: &str, table: &str) -> [Value; 3] {
    let head = "version = 1\nlab = 'reconstruct'\nreconstruct.methods = ['mogp', 'gp', 'linear']";
    let scenario = format!("{head}\n{settings}\n[trace]\n{trace}");
    let scratch = folder(&[("s.toml", &scenario), ("table.csv", table)]);
    let printed = quietmote(scratch.path(), &["run", "s.toml", "--json"]).unwrap();
    serde_json::from_value(serde_json::from_str::<Value>(&printed).unwrap()["runs"].take()).unwrap()
}

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var("QUIETMOTE_DATA").unwrap()).join(path)
}

#[test]
fn empty_rows_of_a_wide_file_keep_their_places() {
    let table = "epoch,a,b\n0,,\n1,1,5\n2,,\n3,3,6\n4,14,\n5,5,9\n";
    let [.., linear] = runs("file = 'table.csv'", "reconstruct.test_rows = [4]", table);
    assert!((linear["rmse"]["a"].as_f64().unwrap() - 10.0).abs() < 1e-12);
    assert!(linear["rmse"].get("b").is_none());
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn on_the_papers_frames_mogp_leads_and_both_formats_agree() {
    let errors = |extension: &str, repeats: usize| {
        let files: Vec<_> = (1..=10)
            .map(|frame| data(&format!("quindio/datosprueba{frame}.{extension}")))
            .collect();
        let runs =
            runs(&format!("files = {files:?}"), &format!("reconstruct.repeats = {repeats}"), "");
        runs.map(|run| run["scaled_rmse"].as_f64().unwrap())
    };
    let [mogp, gp, linear] = errors("csv", 20);
    assert!(mogp < gp && gp < linear, "{mogp}, {gp}, {linear}");
    assert!((errors("csv", 1)[2] - errors("mat", 1)[2]).abs() < 1e-9);
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn mogp_halves_the_error_of_a_river_outage() {
    let text = std::fs::read_to_string(data("water/logan_river_MS2018.csv")).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let ratio = |first: usize| {
        let table = [&lines[..1], &lines[1 + first..][..288]].concat().join("\n");
        let settings = "reconstruct.outage_channel = 'do'\nreconstruct.outage_rows = [120, 167]";
        let runs = runs("file = 'table.csv'\nchannels = ['temp', 'ph', 'do']", settings, &table);
        let [mogp, gp, linear] = runs.map(|run| run["rmse"]["do"].as_f64().unwrap());
        mogp / gp.min(linear)
    };
    assert!(ratio(7400) <= 0.5);
    let mut ratios: Vec<f64> = (0..11).map(|window| ratio(1000 + 2900 * window)).collect();
    ratios.sort_by(f64::total_cmp);
    assert!(ratios[5] <= 0.5, "{ratios:?}");
}
