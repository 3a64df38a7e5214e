//! Whatever goes wrong gives a result or a message with the cause.

use quietmote_lab::mobile::{Death, Leak, MobileSpec};
use quietmote_lab::{Panel, Picture, Study};
use serde_json::Value;

use crate::harness::{Case, assert_near, number, panel, results};

/// Every method and panel is finite, and flooding's results are returned.
#[track_caller]
fn endure(case: &Case) -> Value {
    let study = case.study();
    let outline = study.outline();
    for method in case.scenario.methods() {
        let score = format!("{:?}", study.run(method, &mut |_, _| {}));
        assert!(!score.contains("NaN") && !score.contains("inf"), "{score}");
    }
    for id in outline.tabs.iter().map(|tab| &tab.id[..]).chain([Panel::PICTURE]) {
        for cursor in
            if id == "frontier" || id == "estimate" { &[0.0][..] } else { &[0.0, 41.5, 1e9] }
        {
            let mut panel = panel(&study, id, "learned", *cursor);
            assert!(!(panel.pictures.is_empty() && panel.words.is_empty()), "{id}");
            // In tiles and in the timeline's curves, NaN is a gap.
            panel.pictures.retain(|_| id != "timeline");
            for picture in &mut panel.pictures {
                if let Picture::Terrain(terrain) = picture {
                    terrain.field = None;
                }
            }
            let text = format!("{panel:?}");
            assert!(!text.contains("NaN") && !text.contains("inf"), "{id}: {text}");
        }
    }
    results(&study, "flooding")
}

#[test]
fn a_querier_that_nobody_hears() {
    let run = endure(&Case::standing([(500.0, 0.0), (550.0, 0.0)]));
    assert!(["freshness", "quality", "cost"].iter().all(|field| run[field].is_null()));
    assert_eq!(run["remark"], "No node with a reading was ever within the querier's reach.");
}

#[test]
fn a_network_that_falls_apart() {
    let run = endure(
        &Case::chain(3).with(|spec| spec.deaths = vec![Death { node: "0".into(), at_s: 40.0 }]),
    );
    assert_eq!([number(&run, "replies"), number(&run, "freshness")], [12.0, 1.0]);
    assert_eq!(
        run["remark"],
        "Nobody was reachable in 12 of 20 moments, which freshness leaves out. 1\u{a0}node died, the first at 0:40."
    );
}

#[test]
fn a_dead_querier() {
    for (dies_s, queries) in [(0.0, 0), (35.0, 4)] {
        let run = endure(&Case::chain(3).with(|spec| spec.querier_dies_s = Some(dies_s)));
        assert_eq!(run["queries"], queries);
        assert!(run["remark"].as_str().unwrap().starts_with("The querier died at 0:"));
    }
    // A round of beacons costs it 0.98 mJ, and a query to one node 1.64.
    let run = Case::chain(1).with(|spec| spec.querier_capacity_j = Some(0.006)).run("flooding");
    assert_eq!([number(&run, "queries"), number(&run, "querier_died_s")], [2.0, 15.0]);
}

#[test]
fn no_replies_at_all() {
    let run = endure(&Case::chain(3).with(|spec| spec.reply_loss = 1.0));
    assert_eq!([number(&run, "freshness"), number(&run, "quality")], [0.0, 0.0]);
    assert_eq!(run["remark"], "No reply arrived: all 30 were lost.");
}

#[test]
fn one_node_with_no_readings_for_five_seconds() {
    endure(&Case::chain(1).reading(1, |_, _| f64::NAN).with(|spec| spec.duration_s = Some(5.0)));
}

#[test]
fn idle_power_alone_runs_a_battery_flat() {
    let mut case = Case::standing([(500.0, 0.0)]).with(|spec| spec.beacon_s = 1000.0);
    (case.scenario.battery.capacity_j, case.scenario.battery.sleep_mw) = (Some(0.1), 2.0);
    let run = case.run("flooding");
    assert_near(
        number(&run["node_died_s"], "0"),
        (100.0 - number(&run, "discovery_mj")) / 2.0,
        1e-9,
    );
    assert_near(number(&run, "idle_mj") + number(&run, "discovery_mj"), 100.0, 1e-9);
}

#[test]
fn what_is_past_a_limit_is_refused_by_its_key() {
    type Edit = fn(&mut MobileSpec);
    let cases: [(Edit, &str); 10] = [
        (|spec| spec.nodes = 0, "nodes: this must be from 1 to 5000"),
        (|spec| spec.range_m = f64::NAN, "range_m: this must be from"),
        (|spec| spec.reply_loss = 2.0, "reply_loss: this must be from 0 to 1"),
        (|spec| spec.slowest_mps = 3.0, "slowest_mps: this must be from 0 to 2"),
        (|spec| spec.period_s = 0.0, "period_s: this must be from 1"),
        (|spec| (spec.nodes, spec.range_m) = (1000, 1e5), "range_m: there would be 500500 links"),
        (
            |spec| (spec.nodes, spec.duration_s) = (5000, Some(86_400.0)),
            "duration_s: with this many",
        ),
        (|spec| (spec.side_m, spec.speed) = (Some(1.0), 100.0), "speed: the nodes would turn"),
        (
            |spec| spec.leaks = vec![Leak { at_s: 0.0, x: 0.0, y: 0.0 }; 101],
            "leaks: there can be 100",
        ),
        (
            |spec| spec.deaths = vec![Death { node: "x".into(), at_s: 0.0 }],
            "deaths: there is no node",
        ),
    ];
    for (edit, expected) in cases {
        let refusal = Case::usual().with(edit).refusal();
        assert!(refusal.starts_with(&format!("mobile.{expected}")), "{refusal}");
    }
    assert!(Case::chain(3).reading(2, |_, _| 0.0).refusal().contains("readings are of only 2"));
}
