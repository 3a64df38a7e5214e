//! Fits the models for the benchmarks, natively and in a browser.

mod gp;
mod series;

use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Deserialize)]
#[serde(tag = "model", rename_all = "lowercase")]
enum Case {
    Gp(gp::Case),
    Arima(series::Case),
    Grey(series::Case),
}

/// From a JSON list of cases to one of each fit's results.
#[wasm_bindgen]
pub fn fit(cases: &str) -> String {
    let cases: Vec<Case> = serde_json::from_str(cases).expect("a script writes the cases");
    let fit = |case: &Case| match case {
        Case::Gp(case) => case.train(),
        Case::Arima(case) => case.arima(),
        Case::Grey(case) => case.grey(),
    };
    cases.iter().map(fit).collect::<Value>().to_string()
}
