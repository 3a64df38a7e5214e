//! Movement breaks routes, and outdates what the beacons found.

use quietmote_lab::mobile::Mobility;

use crate::harness::{Case, log, number};

#[test]
fn a_reply_is_lost_when_its_relay_walks_away_in_the_meantime() {
    let relay = vec![(2.2, 90.0, 0.0), (2.4, 0.0, 90.0)];
    let case = Case::moving(&[relay, vec![(0.0, 180.0, 0.0)], vec![(0.0, 270.0, 0.0)]])
        .with(|spec| spec.duration_s = Some(10.0));
    assert_eq!(number(&case.run("flooding"), "replies"), 3.0);

    let slow = case.with(|spec| spec.hop_delay_s = 0.8);
    let run = slow.run("flooding");
    assert_eq!([number(&run, "replies"), number(&run, "stranded_replies")], [2.0, 1.0]);
    assert_eq!(number(&run, "quality"), 2.0 / 3.0);
    let lines = log(&slow.study(), "flooding");
    let broken = lines.iter().find(|line| !line.gone.is_empty()).unwrap();
    assert_eq!((broken.time_s, &broken.from[..], &broken.gone[0][..]), (3.2, "1", "0"));
    assert!(broken.to.is_empty());
}

#[test]
fn a_newcomer_is_asked_only_after_its_beacon() {
    let case = Case::moving(&[vec![(6.0, 500.0, 0.0), (7.0, 50.0, 0.0)]]);
    let first_reply_s = |beacon_s| {
        let lines = log(&case.clone().with(|spec| spec.beacon_s = beacon_s).study(), "flooding");
        lines.iter().find(|line| line.kind == "reply").unwrap().time_s
    };
    assert_eq!([1.0, 10.0, 90.0].map(first_reply_s), [10.1, 20.1, 50.1]);
}

#[test]
fn speed_strands_replies_and_standing_still_strands_none() {
    let stranded = |speed| {
        let case = Case::usual().with(|spec| (spec.speed, spec.duration_s) = (speed, Some(600.0)));
        number(&case.run("flooding"), "stranded_replies")
    };
    assert_eq!(stranded(0.0), 0.0);
    assert!(stranded(1.0) > 0.0 && stranded(16.0) > 5.0 * stranded(1.0));
}

#[test]
fn a_group_stays_within_its_radius() {
    let case = Case::small().with(|spec| {
        (spec.mobility, spec.groups, spec.group_radius_m) = (Mobility::Group, 3, 40.0);
        (spec.side_m, spec.range_m) = (Some(5000.0), 80.0);
    });
    let lines = log(&case.study(), "flooding");
    let beacons: Vec<_> =
        lines.iter().filter(|line| line.kind == "beacon" && line.from == "1").collect();
    assert_eq!(beacons.len(), 31);
    for beacon in beacons {
        assert!(["4", "7", "10"].iter().all(|mate| beacon.to.contains(&mate.to_string())));
        assert!(beacon.to.len() < 11);
    }
}
