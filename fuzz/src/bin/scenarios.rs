//! A scenario file through to its validation. What opens must survive being saved and shared.
//!
//! Each override follows a line break and `--set `.

#![no_main]

use std::collections::BTreeMap;
use std::sync::Arc;

use quietmote_duty::Duty;
use quietmote_fuzz::in_proportion;
use quietmote_lab::{Experiment, Lab, Link, Materials, Plan, Scenario, ScenarioError};
use quietmote_lab::{ScenarioFile, Sites, Study};
use quietmote_mobile::Mobile;
use quietmote_reconstruct::Reconstruct;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let parts: Vec<String> = text.split("\n--set ").map(str::to_owned).collect();
    in_proportion(input, || {
        let Ok(ScenarioFile { scenario, .. }) = ScenarioFile::parse(&parts[0], &parts[1..]) else {
            return;
        };
        check_round_trips(&scenario);
        let swept = Plan::new(&scenario).and_then(|plan| plan.scenario(plan.points() - 1));
        _ = validate(&shrunk(swept.unwrap_or(scenario)));
    });
});

fn check_round_trips(scenario: &Scenario) {
    let saved = ScenarioFile::write(scenario, BTreeMap::new()).expect("what opens can be saved");
    assert_eq!(ScenarioFile::parse(&saved, &[]).map(|file| file.scenario).as_ref(), Ok(scenario));
    let link = Link { scenario: scenario.clone(), ..Link::default() };
    assert_eq!(Link::parse(&link.fragment()).map(|link| link.scenario).as_ref(), Ok(scenario));
}

/// A few bytes may rightly ask for much work. Sizes past every limit stay, to be refused.
fn shrunk(mut scenario: Scenario) -> Scenario {
    let shrink = |size: &mut usize, most: usize| {
        if *size < 1 << 31 {
            *size = most.min(*size);
        }
    };
    shrink(&mut scenario.trace.nodes, 9);
    shrink(&mut scenario.trace.epochs, 130);
    shrink(&mut scenario.mobile.nodes, 6);
    let duration_s = scenario.mobile.duration_s.get_or_insert(60.0);
    if (60.0..1e9).contains(duration_s) {
        *duration_s = 60.0;
    }
    scenario
}

fn validate(scenario: &Scenario) -> Result<(), ScenarioError> {
    fn outline<S: Study>(scenario: &Scenario, materials: &Materials) -> Result<(), ScenarioError> {
        S::prepare(scenario, materials, None).map(|study| _ = study.outline())
    }
    scenario.check_methods()?;
    let traces = Vec::from_iter(Experiment::make_trace(scenario)?.map(Arc::new));
    let materials = Materials { traces, movements: None, seconds: || 0.0 };
    match (scenario.lab, materials.traces.first()) {
        (Lab::Mobile, None) if scenario.reading().is_none() => {
            outline::<Mobile>(scenario, &materials)
        }
        // Its readings are in a file.
        (_, None) => Ok(()),
        (Lab::Mobile, _) => outline::<Mobile>(scenario, &materials),
        (Lab::Duty, _) => outline::<Duty>(scenario, &materials),
        (Lab::Reconstruct, _) => outline::<Reconstruct>(scenario, &materials),
        (Lab::Topk, Some(trace)) => {
            Experiment::prepare(scenario, trace.clone(), &Sites::default(), None).map(drop)
        }
    }
}
