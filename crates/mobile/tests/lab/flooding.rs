//! On a static, lossless network, everything has a closed form.

use proptest::prelude::*;

use crate::harness::{Case, assert_near, number, receive_mj, send_mj};

/// Ten queries in 100 s. Beacons go at 0 s, and then at 5, 15, … 95 s.
const QUERIES: f64 = 10.0;
const ROUNDS: f64 = 11.0;

#[test]
fn a_grid_is_flooded_whole_at_the_price_worked_out_by_hand() {
    let cells = (-2_i8..=2).flat_map(|x| (-2_i8..=2).map(move |y| (x, y)));
    let places = cells
        .filter(|&cell| cell != (0, 0))
        .map(|(x, y)| (90.0 * f64::from(x), 90.0 * f64::from(y)));
    let run = Case::standing(places).run("flooding");
    // The 40 links have 80 ends, 4 of them the querier's. The depths |x| + |y| add up to 60.
    let (nodes, ends, hops) = (24.0, 76.0, 60.0);
    let each_mj = nodes * send_mj(16)
        + ends * receive_mj(16)
        + hops * send_mj(28)
        + (hops - nodes) * receive_mj(28);
    assert_near(number(&run, "energy_mj"), QUERIES * each_mj, 1e-9);
    assert_near(
        number(&run, "discovery_mj"),
        ROUNDS * (nodes * send_mj(4) + ends * receive_mj(4)),
        1e-9,
    );
    assert_eq!(number(&run, "messages"), QUERIES * (nodes + 1.0 + hops) + ROUNDS * (nodes + 1.0));
    assert_eq!(
        ["quality", "cost", "replies"].map(|field| number(&run, field)),
        [1.0, 1.0, QUERIES * nodes]
    );
}

#[test]
fn only_a_region_replies_and_a_far_one_is_reached_through_the_nodes_on_the_way() {
    let near = Case::chain(6).with(|spec| spec.region_radius_m = 200.0);
    let far = near
        .clone()
        .with(|spec| (spec.region_centre, spec.region_radius_m) = (Some([405.0, 0.0]), 50.0));
    // Two nodes reply, from depths 1 and 2 or 4 and 5.
    for (case, broadcasts, hops) in [(near, 3, 3), (far, 6, 9)] {
        let run = case.run("location");
        assert_eq!([number(&run, "replies"), number(&run, "quality")], [2.0 * QUERIES, 1.0]);
        assert_eq!(run["kind_messages"]["query"], 10 * broadcasts);
        assert_eq!(run["kind_messages"]["reply"], 10 * hops);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn every_connected_node_replies_by_a_shortest_path(
        places in prop::collection::vec((-200.0..200.0_f64, -200.0..200.0_f64), 1..40),
    ) {
        let all: Vec<(f64, f64)> = [(0.0, 0.0)].into_iter().chain(places.clone()).collect();
        let mut depths = vec![f64::INFINITY; all.len()];
        depths[0] = 0.0;
        for _ in &all {
            for (one, a) in all.iter().enumerate() {
                for (other, b) in all.iter().enumerate() {
                    if (a.0 - b.0).hypot(a.1 - b.1) <= 100.0 {
                        depths[one] = depths[one].min(depths[other] + 1.0);
                    }
                }
            }
        }
        let reached: Vec<f64> = depths[1..].iter().copied().filter(|depth| depth.is_finite()).collect();
        let run = Case::standing(places).run("flooding");
        prop_assert_eq!(number(&run, "replies"), QUERIES * reached.len() as f64);
        prop_assert_eq!(number(&run["kind_messages"], "reply"), QUERIES * reached.iter().sum::<f64>());
        prop_assert_eq!(run["quality"].as_f64(), (!reached.is_empty()).then_some(1.0));
    }
}
