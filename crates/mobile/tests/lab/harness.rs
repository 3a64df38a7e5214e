use std::sync::Arc;

use quietmote_lab::mobile::MobileSpec;
use quietmote_lab::{
    Lab, Look, Materials, Panel, Picture, Scenario, ScenarioError, Study, Terrain,
};
use quietmote_lab::{Words, scores_json};
use quietmote_mobile::Mobile;
use quietmote_trace::{Movements, Point, Trace};
use serde::Deserialize;
use serde_json::Value;

/// A MICA2's prices in mJ, from the FUGPR paper's table.
pub fn send_mj(bytes: usize) -> f64 {
    0.645 + 0.0144 * bytes as f64
}

pub fn receive_mj(bytes: usize) -> f64 {
    0.258 + 0.00576 * bytes as f64
}

#[derive(Clone)]
pub struct Case {
    pub scenario: Scenario,
    pub materials: Materials,
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Line {
    pub time_s: f64,
    pub kind: String,
    pub from: String,
    pub to: Vec<String>,
    pub bytes: usize,
    #[serde(default)]
    pub lost: Vec<String>,
    #[serde(default)]
    pub gone: Vec<String>,
}

impl Case {
    pub fn usual() -> Self {
        let scenario = Scenario { lab: Lab::Mobile, ..Scenario::default() };
        Self {
            scenario,
            materials: Materials { traces: Vec::new(), movements: None, seconds: || 0.0 },
        }
    }

    /// Quick even to train on.
    pub fn small() -> Self {
        Self::usual().with(|spec| (spec.nodes, spec.duration_s) = (12, Some(300.0)))
    }

    /// Nodes named from 0, with a range of 100 m and no loss, around a querier at the origin.
    pub fn moving(tracks: &[Vec<(f64, f64, f64)>]) -> Self {
        let waypoint = |&(time_s, x, y): &(f64, f64, f64)| (time_s, Point { x, y });
        let mut case = Self::usual().with(|spec| {
            (spec.querier, spec.range_m, spec.reply_loss) = (Some([0.0; 2]), 100.0, 0.0);
            spec.duration_s = Some(100.0);
        });
        case.materials.movements = Some(Arc::new(Movements {
            ids: (0..tracks.len()).map(|node| node.to_string()).collect(),
            waypoints: tracks.iter().map(|track| track.iter().map(waypoint).collect()).collect(),
            notes: Vec::new(),
        }));
        case
    }

    pub fn standing(places: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::moving(&places.into_iter().map(|(x, y)| vec![(0.0, x, y)]).collect::<Vec<_>>())
    }

    /// Each hears only the one before it and the one after.
    pub fn chain(nodes: u8) -> Self {
        Self::standing((1..=nodes).map(|node| (90.0 * f64::from(node), 0.0)))
    }

    pub fn with(mut self, edit: impl FnOnce(&mut MobileSpec)) -> Self {
        edit(&mut self.scenario.mobile);
        self
    }

    pub fn seeded(mut self, seed: u64) -> Self {
        self.scenario.seed = seed;
        self
    }

    /// A row a second for 150 s, of which the first 50 are for training.
    pub fn reading(mut self, nodes: usize, value: impl Fn(usize, f64) -> f64) -> Self {
        let cells = (0..150 * nodes).map(|cell| value(cell % nodes, (cell / nodes) as f64 - 50.0));
        let ids = (0..nodes).map(|node| node.to_string()).collect();
        self.materials.traces = vec![Arc::new(Trace::new(ids, cells.collect()))];
        self.scenario.battery.epoch_seconds = Some(1.0);
        self
    }

    pub fn prepare(&self, earlier: Option<&Mobile>) -> Result<Mobile, ScenarioError> {
        Mobile::prepare(&self.scenario, &self.materials, earlier)
    }

    #[track_caller]
    pub fn study(&self) -> Mobile {
        self.prepare(None).unwrap()
    }

    #[track_caller]
    pub fn run(&self, method: &str) -> Value {
        results(&self.study(), method)
    }

    #[track_caller]
    pub fn refusal(&self) -> String {
        self.prepare(None).map(|_| ()).unwrap_err().to_string()
    }
}

/// As `--json` prints them.
pub fn results(study: &Mobile, method: &str) -> Value {
    let json = scores_json(&Case::usual().scenario, &[], &[study.run(method, &mut |_, _| {})]);
    serde_json::from_str::<Value>(&json).unwrap()["runs"][0].take()
}

#[track_caller]
pub fn number(results: &Value, field: &str) -> f64 {
    results[field].as_f64().unwrap_or_else(|| panic!("no {field} in {results}"))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

pub fn log(study: &Mobile, method: &str) -> Vec<Line> {
    let mut bytes = Vec::new();
    study.write_events(method, &mut bytes).unwrap();
    serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
}

pub fn look(method: &str, cursor: f64) -> Look {
    Look { method: method.to_owned(), cursor, ..Look::default() }
}

pub fn panel(study: &Mobile, id: &str, method: &str, cursor: f64) -> Panel {
    study.panel(id, &look(method, cursor), &mut |_, _| {})
}

/// The truth, and the querier's picture.
pub fn maps(study: &Mobile, method: &str, cursor: f64) -> [Terrain; 2] {
    match &panel(study, Panel::PICTURE, method, cursor).pictures[..] {
        [Picture::Terrain(truth), Picture::Terrain(held)] => [truth.clone(), held.clone()],
        other => panic!("{other:?}"),
    }
}

/// The scenario after pressing a button under the timeline.
pub fn press(study: &Mobile, label: &str, cursor: f64) -> Option<Scenario> {
    panel(study, "timeline", "flooding", cursor).words.into_iter().find_map(|words| match words {
        Words::Button(name, change) if name == label => change.scenario.map(|scenario| *scenario),
        _ => None,
    })
}

/// The learner's mean of each field over some seeds, and flooding's.
pub fn against_flooding<const N: usize>(case: &Case, fields: [&str; N]) -> [[f64; N]; 2] {
    let (mut earlier, mut means) = (None, [[0.0; N]; 2]);
    for seed in 1..=20 {
        let study = case.clone().seeded(seed).prepare(earlier.as_ref()).unwrap();
        for (means, method) in means.iter_mut().zip(["learned", "flooding"]) {
            let run = results(&study, method);
            means
                .iter_mut()
                .zip(fields)
                .for_each(|(mean, field)| *mean += number(&run, field) / 20.0);
        }
        earlier = Some(study);
    }
    means
}
