//! The log alone reproduces the results.

use std::collections::BTreeMap;

use proptest::prelude::*;
use quietmote_lab::mobile::Mobility;

use crate::harness::{Case, Line, assert_near, log, number, receive_mj, results, send_mj};

fn audit(case: &Case, method: &str) {
    let study = case.study();
    let (run, lines) = (results(&study, method), log(&study, method));
    let (mut by_node, mut by_kind) = (BTreeMap::new(), BTreeMap::new());
    for line in &lines {
        let receivers = line.to.iter().map(|node| (node, receive_mj(line.bytes)));
        for (node, energy_mj) in receivers.chain([(&line.from, send_mj(line.bytes))]) {
            *by_node.entry(&node[..]).or_insert(0.0) += energy_mj;
            *by_kind.entry((line.kind == "beacon", node == "base")).or_insert(0.0) += energy_mj;
            let died_s = run["node_died_s"][node].as_f64().unwrap_or(f64::INFINITY);
            assert!(line.time_s <= died_s + 1e-6, "{node} died at {died_s}: {line:?}");
        }
        assert!(line.lost.iter().all(|node| line.to.contains(node)));
    }
    assert!(lines.is_sorted_by(|a, b| a.time_s <= b.time_s));
    assert_eq!(lines.len() as f64, number(&run, "messages"));
    for (field, is_beacon) in [("energy_mj", false), ("discovery_mj", true)] {
        assert_near(number(&run, field), *by_kind.get(&(is_beacon, false)).unwrap_or(&0.0), 1e-6);
    }
    assert_near(number(&run, "querier_mj"), by_node["base"], 1e-6);
    for (node, spent_mj) in run["node_spent_mj"].as_object().unwrap() {
        assert_near(spent_mj.as_f64().unwrap(), by_node[&node[..]], 1e-6);
    }
    let is_home =
        |line: &&Line| line.kind == "reply" && line.to == ["base"] && line.lost.is_empty();
    assert_eq!(lines.iter().filter(is_home).count() as f64, number(&run, "replies"));
}

#[test]
fn the_learners_log_adds_up() {
    audit(&Case::small(), "learned");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn every_log_adds_up_and_the_dead_are_silent(
        seed: u64,
        method in prop::sample::select(vec!["flooding", "location", "probabilistic", "sampling", "rule"]),
        (speed, loss, hop_delay_s) in (0.0..30.0, 0.0..0.4, 0.01..4.0),
        capacity_j in prop::option::of(0.01..0.3),
        in_groups: bool,
    ) {
        let mut case = Case::small().seeded(seed).with(|spec| {
            (spec.speed, spec.hop_delay_s, spec.range_m) = (speed, hop_delay_s, 120.0);
            (spec.reply_loss, spec.query_loss) = (loss, loss);
            spec.mobility = if in_groups { Mobility::Group } else { Mobility::Waypoint };
        });
        case.scenario.battery.capacity_j = capacity_j;
        audit(&case, method);
    }
}
