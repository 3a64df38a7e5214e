//! Small cases worked out from the rules. Start-up leaves node 0 with [35, ∞), node 1 with
//! [25, 35], and the others with the common bound 25.

use quietmote_sim::topk::{Method, Rule};
use quietmote_trace::Random;

use crate::harness::World;

const START: &[f64] = &[40.0, 30.0, 20.0, 10.0];

#[test]
fn readings_inside_their_filters_cost_nothing_even_on_a_bound() {
    let outcome = World::star(2, &[START, &[35.0, 35.0, 25.0, -90.0]]).run(Method::FilaLazy);
    assert_eq!(outcome.told(0).last().unwrap(), "update B>0,1,2,3 28");
    assert!(outcome.told(1).is_empty());
}

#[test]
fn an_internal_move_probes_only_the_node_whose_filter_it_entered() {
    let world = World::star(2, &[START, &[40.0, 38.0, 20.0, 10.0]]);
    let lazy = world.run(Method::FilaLazy).told(1);
    assert_eq!(lazy, ["report 1>B 8", "probe B>0 4", "reply 0>B 8", "update B>0,1 24"]);
    // The common bound rises from 25 to 29, which only eager FILA passes on.
    assert_eq!(world.run(Method::FilaEager).told(1)[3], "update B>0,1,2,3 28");
}

#[test]
fn a_join_is_settled_by_the_silence_of_the_node_it_displaces() {
    let outcome = World::star(2, &[START, &[40.0, 30.0, 20.0, 33.0]]).run(Method::FilaLazy);
    assert_eq!(outcome.told(1), ["report 3>B 8", "probe B>1 8", "update B>1,3 20"]);
    assert_eq!(outcome.answers[1], [0, 3]);
}

#[test]
fn a_leave_asks_every_outsider_and_only_those_above_reply() {
    let outcome = World::star(2, &[START, &[40.0, 15.0, 22.0, 10.0]]).run(Method::FilaLazy);
    assert_eq!(outcome.told(1)[..3], ["report 1>B 8", "probe B>2,3 4", "reply 2>B 8"]);
    assert_eq!(outcome.answers[1], [0, 2]);
}

#[test]
fn an_absent_node_still_relays_and_pays_to_leave_and_to_return() {
    let (present, absent): (&[f64], &[f64]) = (&[1.0, 9.0], &[f64::NAN, 9.0]);
    let world = World::chain(1, &[present, absent, absent, present]);
    let outcome = world.run(Method::FilaLazy);
    assert_eq!(outcome.told(1), ["report 0>B 4"]);
    assert!(outcome.told(2).is_empty());
    assert_eq!(outcome.told(3)[0], "report 0>B 8");
    assert_eq!(world.run(Method::Tag).told(2), ["report 1>0 8", "report 0>B 8"]);
}

#[test]
fn range_caching_recentres_without_a_downlink_and_probes_while_ranges_overlap() {
    let near: &[f64] = &[40.0, 37.0, 20.0, 10.0];
    let outcome =
        World::star(1, &[START, &[40.0, 30.0, 23.0, 10.0], near, near]).run(Method::RangeCaching);
    assert_eq!(outcome.told(1), ["report 2>B 8"]);
    assert_eq!(outcome.told(3)[0], "probe B>0,1 12");
}

/// Noise makes node 1 pass node 0 now and then, and never for long.
fn flapping() -> World {
    let mut random = Random::new(1, 0);
    let rows = (0..600).map(|_| vec![10.0, 9.0 + random.normal(), 0.0]).collect();
    World { rows, history: 100, ..World::star(1, &[&[0.0; 3]]) }
}

#[test]
fn fugpr_keeps_its_filters_through_noise_that_lazy_fila_chases() {
    let energy_mj = |method| flapping().run(method).ledger.energy_mj;
    assert!(energy_mj(Method::Fugpr) < 0.9 * energy_mj(Method::FilaLazy));
}

#[test]
fn the_literal_rule_locks_in_after_a_lasting_change_and_the_priced_one_does_not() {
    let mut world = flapping();
    // Node 1 violates straight after start-up, so its r is zero, and staying outside keeps it so.
    world.rows[101..].iter_mut().for_each(|row| row[1] += 40.0);
    let late_messages = |world: &World| world.run(Method::Fugpr).sent[400..].concat().len();
    assert_eq!(late_messages(&world), 0);
    world.settings.rule = Rule::Literal;
    assert!(late_messages(&world) >= 100);
}

#[test]
fn a_node_learns_its_p_with_a_filter_and_then_pays_for_earlier_readings() {
    let wave = |epoch: usize| vec![0.0, 5.0 * (epoch as f64 * 0.2).sin()];
    let mut world =
        World { rows: (0..200).map(wave).collect(), history: 100, ..World::star(1, &[&[0.0; 2]]) };
    world.settings.rule = Rule::Literal;
    let outcome = world.run(Method::Dafm);
    let told: Vec<String> = (0..100).flat_map(|epoch| outcome.told(epoch)).collect();
    let bytes = |line: &String| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap();
    let longer_report =
        told.iter().position(|line| line.starts_with("report 1") && bytes(line) > 8).unwrap();
    // A filter (12), the common bound by broadcast (4), and p for a named node (8).
    assert!(told[..longer_report].contains(&"update B>0,1 24".to_owned()), "{told:?}");
}
