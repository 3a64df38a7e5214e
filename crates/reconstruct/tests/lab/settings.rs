use quietmote_lab::Study;
use serde_json::json;

use crate::harness::{prepare, scenario, study, trace};

#[test]
fn a_setting_that_cannot_be_used_is_named() {
    let traces = [trace(20, 2, |row, _| row as f64)];
    for (settings, key) in [
        (json!({ "test_rows": [20] }), ".test_rows"),
        (json!({ "test_rows": Vec::from_iter(0..20) }), ""),
        (json!({ "test_share": 1.5 }), ".test_share"),
        (json!({ "outage_rows": [1, 2] }), ".outage_rows"),
        (json!({ "outage_channel": "a", "outage_rows": [5, 2] }), ".outage_rows"),
        (json!({ "outage_channel": "z" }), ".outage_channel"),
        (json!({ "gaps": [{ "channel": "a", "rows": [1, 99] }] }), ".gaps"),
        (json!({ "gaps": [{ "channel": "a", "rows": [1, 2], "frame": 1 }] }), ".gaps"),
        (json!({ "targets": { "a": 0 } }), ".targets.a"),
        (json!({ "frame": 1 }), ".frame"),
        (json!({ "repeats": 0 }), ".repeats"),
        (json!({ "latents": 0 }), ".latents"),
        (json!({ "window_rows": 100_000 }), ".window_rows"),
    ] {
        let error = prepare(&scenario(&settings), &traces, None).err().unwrap();
        assert_eq!(error.key, format!("reconstruct{key}"), "{settings}");
    }
    let too_long = [trace(250_001, 4, |_, _| 0.0)];
    assert_eq!(prepare(&scenario(&json!({})), &too_long, None).err().unwrap().key, "trace");
}

#[test]
fn every_control_has_a_key_of_the_scenario() {
    let settings = json!({ "outage_channel": "a", "targets": { "a": 1, "b": 1 } });
    let stored = serde_json::to_value(scenario(&settings)).unwrap();
    let outline = study(&settings, &trace(20, 2, |row, _| row as f64)).outline();
    for control in outline.sections.iter().flat_map(|section| &section.controls) {
        assert!(
            stored.pointer(&format!("/{}", control.key.replace('.', "/"))).is_some(),
            "{}",
            control.key
        );
    }
}
