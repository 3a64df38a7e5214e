//! Freshness, against readings simple enough to follow by hand.

use quietmote_lab::mobile::Leak;

use crate::harness::{Case, assert_near, number};

#[test]
fn a_ramp_is_fresh_until_it_has_risen_by_the_tolerance() {
    // Node 0 is constant. Node 1 is off by 1 after 8 s, and samples fall 2.5, 7.5, … s after a query.
    let case = Case::chain(2).reading(2, |node, time_s| node as f64 * time_s / 8.0);
    for (period_s, fresh) in [(10.0, 1.0), (20.0, 0.5), (50.0, 0.2)] {
        let run = case.clone().with(|spec| spec.period_s = period_s).run("flooding");
        assert_near(number(&run, "freshness"), (1.0 + fresh) / 2.0, 1e-12);
        assert_eq!(number(&run, "quality"), 1.0);
    }
}

#[test]
fn a_value_counts_only_once_it_has_arrived() {
    // The replies take 2, 4 and 6 s, so two are missing at 2.5 s and none later.
    let case = Case::chain(3).reading(3, |_, _| 7.0).with(|spec| spec.hop_delay_s = 1.0);
    assert_near(number(&case.run("flooding"), "freshness"), (19.0 + 1.0 / 3.0) / 20.0, 1e-12);
}

#[test]
fn the_unheard_are_stale_and_the_cut_off_or_unreading_do_not_count() {
    let case = Case::standing([(90.0, 0.0), (180.0, 0.0), (900.0, 0.0), (0.0, 50.0)])
        .reading(4, |node, _| if node == 3 { f64::NAN } else { 7.0 })
        .with(|spec| spec.region_radius_m = 100.0);
    let [flooding, location] = ["flooding", "location"].map(|method| case.run(method));
    assert_eq!([number(&flooding, "freshness"), number(&flooding, "quality")], [1.0, 1.0]);
    assert_eq!([number(&location, "freshness"), number(&location, "quality")], [0.5, 1.0]);
}

#[test]
fn freshness_in_leaks_covers_only_their_time() {
    let case = Case::chain(1).reading(1, |_, _| 0.0).with(|spec| spec.leak_speed_mps = 0.0);
    assert!(case.run("flooding")["leak_freshness"].is_null());
    // The plume rises by a half each second, so it is off by 1.2 at the first sample after a query.
    let run =
        case.with(|spec| spec.leaks = vec![Leak { at_s: 60.0, x: 90.0, y: 0.0 }]).run("flooding");
    assert_eq!([number(&run, "freshness"), number(&run, "leak_freshness")], [0.6, 0.0]);
}
