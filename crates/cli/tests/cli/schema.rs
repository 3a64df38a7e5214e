//! The JSON Schema, in the hands of an independent validator.

use std::path::Path;

use quietmote_lab::{Lab, ScenarioFile};
use serde_json::Value;

use crate::harness::{HEAD, ROOT, quietmote};

fn schema() -> Value {
    serde_json::from_str(&quietmote(Path::new("."), &["schema"]).unwrap()).unwrap()
}

/// Compiling also checks the schema against its draft's.
fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:scenario", schema()).unwrap();
    let index = compiler.compile("urn:scenario", &mut schemas).unwrap();
    move |scenario| schemas.validate(scenario, index).map_err(|error| format!("{error:#}"))
}

fn texts(folder: &str, extension: &str) -> Vec<String> {
    let paths = Path::new(ROOT).join(folder).read_dir().unwrap().map(|file| file.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_examples_and_the_lessons_are_valid() {
    let examples = texts("examples", "toml");
    let mut scenarios: Vec<Value> =
        examples.iter().map(|text| toml::from_str(text).unwrap()).collect();
    for text in texts("assets/lessons", "json") {
        let lesson: Value = serde_json::from_str(&text).unwrap();
        let steps = lesson["steps"].as_array().into_iter().flatten();
        scenarios.extend(steps.filter_map(|step| step.get("scenario")).cloned());
    }
    assert!(examples.len() >= 4 && scenarios.len() >= examples.len() + 20);
    let validate = validator();
    scenarios.iter().for_each(|scenario| validate(scenario).unwrap());
}

#[test]
fn it_agrees_with_the_reader_on_keys_types_and_choices() {
    let validate = validator();
    let good = [
        "data.'a.csv' = 'eJwDAAAAAAE'",
        "sweep.'topk.k' = [1, 2]",
        "sweep.topk.k = [1, 2]",
        "trace.align = { start = 5, end = '2020-01-01' }",
        "trace.read.columns.x = 'node'",
        "duty.max_errors.ph = 1",
        "edits = [{ move = { node = 'base', to = [0, 1.5] } }]",
    ];
    let bad = [
        "sede = 1",
        "seed = -1",
        "topk.kk = 1",
        "topk.k = 'three'",
        "topk.k = 2.5",
        "topk.methods = ['flia']",
        "topk.methods = ['gm']",
        "duty.methods = ['tag']",
        "network.base = [1]",
        "trace.read.columns.x = 'nod'",
        "mobile.leaks = [{ at_s = 1 }]",
        "edits = [{ shift = { node = 'a', epoch = 1 } }]",
        "edits = [{ crash = { node = 'a', epoch = 1, by = 2 } }]",
        "sweep.seed = 1",
        "data.'a.csv' = 1",
    ];
    let heads = ["", "version = 1", "version = 2\nlab = 'topk'", "version = 1\nlab = 'top'"];
    let cases = (good.map(|line| (format!("{HEAD}{line}"), true)).into_iter())
        .chain(bad.map(|line| (format!("{HEAD}{line}"), false)))
        .chain(heads.map(|head| (head.to_owned(), false)));
    for (text, is_good) in cases {
        assert_eq!(ScenarioFile::parse(&text, &[]).is_ok(), is_good, "the reader: {text}");
        assert_eq!(validate(&toml::from_str(&text).unwrap()).is_ok(), is_good, "{text}");
    }
}

#[test]
fn it_knows_some_limits_that_only_a_run_checks() {
    let validate = validator();
    for line in ["topk.k = 0", "faults.loss = 10", "topk.methods = ['tag', 'tag']"] {
        assert!(validate(&toml::from_str(&format!("{HEAD}{line}")).unwrap()).is_err(), "{line}");
    }
}

#[test]
fn every_key_is_described_and_every_method_is_offered() {
    fn check(schema: &Value) {
        for (key, schema) in schema["properties"].as_object().into_iter().flatten() {
            assert!(schema["description"].is_string(), "{key} needs a doc comment");
            check(schema);
        }
    }
    let schema = schema();
    check(&schema);
    assert_eq!(schema["properties"]["topk"]["properties"]["k"]["default"], 5);
    for profile in Lab::ALL.map(Lab::profile) {
        let choices = &schema["properties"][profile.id]["properties"]["methods"]["items"]["oneOf"];
        let offered = choices.as_array().unwrap().iter().map(|choice| &choice["const"]);
        assert!(offered.eq((profile.methods)().iter().map(|card| &card.id)), "{}", profile.id);
    }
}
