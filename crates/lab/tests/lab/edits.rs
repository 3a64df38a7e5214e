use std::collections::BTreeMap;
use std::sync::Arc;

use quietmote_lab::{Edit, Experiment, Link, Scenario, ScenarioFile, Sites};
use quietmote_sim::Address;
use quietmote_sim::topk::Method;

use crate::harness::{blackboard, frames, prepare, scenario, trace, try_prepare};

const TABLE: &str = "A 20.1 20.1 - 20.1 20.1 20.1\nB 5 5 5 5 5 5";

fn series(edits: &str) -> String {
    let experiment = prepare(&blackboard(TABLE, 1, edits));
    assert!(experiment.trace.series(1).all(|reading| reading == 5.0));
    format!("{:?}", experiment.trace.series(0).collect::<Vec<_>>())
}

#[test]
fn each_edit_changes_one_node_as_named_and_keeps_its_decimals() {
    let shift = "{ shift = { node = 'A', epoch = 1, by = 0.2 } }";
    let spike = "{ spike = { node = 'A', epoch = 3, by = -3 } }";
    assert_eq!(series(shift), "[20.1, 20.3, NaN, 20.3, 20.3, 20.3]");
    assert_eq!(series(&format!("{shift}, {spike}")), "[20.1, 20.3, NaN, 17.3, 20.3, 20.3]");
    let drift = "{ drift = { node = 'A', epoch = 1, by = 2, over = 4 } }";
    assert_eq!(series(drift), "[20.1, 20.6, NaN, 21.6, 22.1, 22.1]");
}

#[test]
fn noise_has_its_size_and_its_end_and_follows_the_seed() {
    let mut noisy =
        scenario("edits = [{ noise = { node = '3', epoch = 100, by = 2, over = 900 } }]");
    let added = |noisy: &Scenario| -> Vec<f64> {
        let (edited, plain) = (prepare(noisy).trace, trace(noisy));
        edited.series(2).zip(plain.series(2)).map(|(edited, plain)| edited - plain).collect()
    };
    let first = added(&noisy);
    assert!(first[..100].iter().chain(&first[1000..]).all(|&added| added == 0.0));
    let deviation = (first.iter().map(|added| added * added).sum::<f64>() / 900.0).sqrt();
    assert!((deviation - 2.0).abs() < 0.15, "{deviation}");
    assert_eq!(added(&noisy), first);
    noisy.seed = 2;
    assert!(added(&noisy).iter().zip(&first).any(|(a, b)| (a - b).abs() > 1.0));
}

#[test]
fn an_edit_changes_the_future_of_every_method_and_not_its_past() {
    let mut edited = Scenario::opening();
    (edited.trace.epochs, edited.topk.range_width) = (260, Some(1.0));
    let plain = edited.clone();
    edited.edits.push(Edit::Shift { node: "40".into(), epoch: 200, by: 15.0 });
    for &method in Method::ALL {
        let (before, after) = (frames(&plain, method), frames(&edited, method));
        assert_eq!(before[..100], after[..100], "{method:?}");
        assert!(after[100..].iter().all(|frame| frame.correct && frame.answer[0] == 39));
    }
}

#[test]
fn fitted_models_are_kept_through_an_edit_unless_it_is_in_the_history() {
    let mut scenario = Scenario::opening();
    let source = trace(&scenario);
    let plain = Experiment::prepare(&scenario, source.clone(), &Sites::default(), None).unwrap();
    for (epoch, is_kept) in [(100, true), (99, false)] {
        scenario.edits = vec![Edit::Spike { node: "8".into(), epoch, by: 1.0 }];
        let edited =
            Experiment::prepare(&scenario, source.clone(), &Sites::default(), Some(&plain));
        assert_eq!(
            Arc::ptr_eq(&edited.unwrap().briefing.history, &plain.briefing.history),
            is_kept
        );
    }
}

#[test]
fn moving_the_base_station_reroutes_the_tree() {
    let network =
        prepare(&scenario("edits = [{ move = { node = 'base', to = [-5, 0] } }]")).setup.network;
    assert_eq!(network.parent(56), Address::Base);
    assert_eq!(network.hops(Address::Node(7)), 15);
}

#[test]
fn an_edit_that_cannot_apply_says_why() {
    for (edit, cause) in [
        ("shift = { node = 'Z', epoch = 1, by = 1 }", "node Z, which is not in this data"),
        ("spike = { node = 'A', epoch = 6, by = 1 }", "epoch 6, past the last one, 5"),
        ("spike = { node = 'A', epoch = 1, by = 1e300 }", "must be finite"),
        ("move = { node = 'B', to = [90, 0] }", "node B cannot reach the base station"),
    ] {
        let error = try_prepare(&blackboard(TABLE, 1, &format!("{{ {edit} }}"))).unwrap_err();
        assert!(error.key == "edits" && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_table_and_its_edits_survive_a_link_and_a_file() {
    let edits = "{ noise = { node = 'A', epoch = 1, by = 0.3, over = 2 } }, { move = { node = 'B', to = [1, 2] } }";
    let link = Link { scenario: blackboard(TABLE, 1, edits), ..Link::default() };
    assert_eq!(Link::parse(&link.fragment()).unwrap(), link);
    let file = ScenarioFile::write(&link.scenario, BTreeMap::new()).unwrap();
    assert_eq!(ScenarioFile::parse(&file, &[]).unwrap().scenario, link.scenario);
}
