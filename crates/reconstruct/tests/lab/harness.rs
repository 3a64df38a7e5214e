use std::sync::Arc;

use quietmote_lab::{Lab, Look, Materials, Panel, Scenario, ScenarioError, Study, scores_json};
use quietmote_reconstruct::Reconstruct;
use quietmote_trace::Trace;
use serde_json::{Value, json};

pub const METHODS: [&str; 5] = ["mogp", "gp", "svr", "forest", "linear"];

/// With these settings under `[reconstruct]`.
pub fn scenario(settings: &Value) -> Scenario {
    Scenario::parse(json!({ "version": 1, "lab": "reconstruct", "reconstruct": settings })).unwrap()
}

/// Its channels are a, b, c and so on.
pub fn trace(rows: usize, channels: usize, reading: impl Fn(usize, usize) -> f64) -> Trace {
    let readings = (0..rows * channels).map(|cell| reading(cell / channels, cell % channels));
    Trace::new(('a'..).take(channels).map(String::from).collect(), readings.collect())
}

pub fn prepare(
    scenario: &Scenario,
    traces: &[Trace],
    earlier: Option<&Reconstruct>,
) -> Result<Reconstruct, ScenarioError> {
    let traces = traces.iter().cloned().map(Arc::new).collect();
    Reconstruct::prepare(scenario, &Materials { traces, movements: None, seconds: || 0.0 }, earlier)
}

pub fn study(settings: &Value, trace: &Trace) -> Reconstruct {
    prepare(&scenario(settings), std::slice::from_ref(trace), None).unwrap()
}

/// Of a scenario on a synthetic sample.
pub fn open(scenario: &Scenario, earlier: Option<&Reconstruct>) -> Reconstruct {
    let trace = scenario.reading().unwrap().make(scenario.seed).unwrap().unwrap();
    prepare(scenario, &[trace], earlier).unwrap()
}

/// A method's entry in `--json`.
pub fn run(study: &Reconstruct, method: &str) -> Value {
    let scenario = Scenario { lab: Lab::Reconstruct, ..Scenario::default() };
    let printed = scores_json(&scenario, &[], &[study.run(method, &mut |_, _| {})]);
    serde_json::from_str::<Value>(&printed).unwrap()["runs"][0].take()
}

pub fn figure(study: &Reconstruct, method: &str, field: &str) -> f64 {
    run(study, method).pointer(&format!("/{field}")).and_then(Value::as_f64).expect(field)
}

/// One field of each line in a method's log.
pub fn logged(study: &Reconstruct, method: &str, field: &str) -> Vec<Value> {
    let mut log = Vec::new();
    study.write_events(method, &mut log).unwrap();
    let lines = serde_json::Deserializer::from_slice(&log).into_iter::<Value>();
    lines.map(|line| line.unwrap()[field].take()).collect()
}

pub fn panel(study: &Reconstruct, id: &str, method: &str) -> Panel {
    let look = Look { method: method.to_owned(), ..Look::opening(&study.outline()) };
    study.panel(id, &look, &mut |_, _| {})
}
