use std::sync::Arc;

use quietmote_duty::Duty;
use quietmote_lab::{
    Lab, Look, Materials, Panel, Scenario, ScenarioError, Study, Words, scores_json,
};
use quietmote_trace::Trace;
use serde_json::Value;

pub const GAP: f64 = f64::NAN;

/// A study, with the scenario that made it.
pub struct Case {
    pub scenario: Scenario,
    pub trace: Arc<Trace>,
    pub duty: Duty,
}

pub fn trace(channels: &[(&str, &[f64])]) -> Trace {
    let rows =
        (0..channels[0].1.len()).flat_map(|epoch| channels.iter().map(move |one| one.1[epoch]));
    Trace::new(channels.iter().map(|one| one.0.to_owned()).collect(), rows.collect())
}

pub fn series(epochs: usize, reading: impl Fn(f64) -> f64) -> Vec<f64> {
    (0..epochs).map(|epoch| reading(epoch as f64)).collect()
}

/// `settings` is words such as `duty.send=4`, each with a value in JSON.
pub fn scenario(settings: &str) -> Result<Scenario, ScenarioError> {
    let pairs = settings.split_whitespace().map(|setting| setting.split_once('=').unwrap());
    let values: Vec<(&str, Value)> =
        pairs.map(|(key, value)| (key, value.parse().unwrap())).collect();
    Scenario { lab: Lab::Duty, ..Scenario::default() }
        .with(values.iter().map(|(key, value)| (*key, value)))
}

impl Case {
    pub fn prepare(scenario: Scenario, trace: Arc<Trace>) -> Result<Self, ScenarioError> {
        let materials = Materials { traces: vec![trace.clone()], movements: None, seconds: || 0.0 };
        Ok(Self { duty: Duty::prepare(&scenario, &materials, None)?, scenario, trace })
    }

    pub fn new(trace: Trace, settings: &str) -> Self {
        Self::prepare(scenario(settings).unwrap(), trace.into()).unwrap()
    }

    /// Of one channel, called `x`.
    pub fn of(readings: &[f64], settings: &str) -> Self {
        Self::new(trace(&[("x", readings)]), settings)
    }

    /// On the scenario's synthetic sample.
    pub fn sampled(scenario: Scenario) -> Self {
        let trace = scenario.reading().unwrap().make(scenario.seed).unwrap().unwrap();
        Self::prepare(scenario, trace.into()).unwrap()
    }

    pub fn river(settings: &str) -> Self {
        Self::sampled(scenario(settings).unwrap())
    }

    /// As `--json` prints it.
    pub fn run(&self, method: &str) -> Value {
        let printed = scores_json(&self.scenario, &[], &[self.duty.run(method, &mut |_, _| {})]);
        printed.parse::<Value>().unwrap()["runs"][0].take()
    }

    pub fn figure(&self, method: &str, field: &str) -> f64 {
        self.run(method)[field].as_f64().unwrap()
    }

    pub fn events(&self, method: &str) -> Vec<Value> {
        let mut log = Vec::new();
        self.duty.write_events(method, &mut log).unwrap();
        String::from_utf8(log).unwrap().lines().map(|line| line.parse().unwrap()).collect()
    }

    /// In the log's order.
    pub fn estimates(&self, method: &str) -> Vec<f64> {
        let number = |line: &Value| Some(line.get("estimate")?.as_f64().unwrap_or(GAP));
        self.events(method).iter().filter_map(number).collect()
    }

    /// The epoch of each transmission.
    pub fn sent(&self, method: &str) -> Vec<usize> {
        let epoch =
            |line: &Value| line.get("bytes").map(|_| line["epoch"].as_u64().unwrap() as usize);
        self.events(method).iter().filter_map(epoch).collect()
    }

    pub fn look(&self, method: &str) -> Look {
        Look { method: method.to_owned(), ..Look::opening(&self.duty.outline()) }
    }

    pub fn panel(&self, id: &str, method: &str) -> Panel {
        self.duty.panel(id, &self.look(method), &mut |_, _| {})
    }
}

/// Its caption, paragraphs and warnings.
pub fn prose(panel: &Panel) -> String {
    let texts = panel.words.iter().filter_map(|words| match words {
        Words::Text(text) | Words::Warning(text) => Some(&text[..]),
        _ => None,
    });
    [&panel.caption[..]]
        .into_iter()
        .chain(texts)
        .collect::<Vec<_>>()
        .join("\n")
        .replace('\u{a0}', " ")
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}
