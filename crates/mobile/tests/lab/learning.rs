//! What the learner achieves, and what it cannot know.

use quietmote_lab::mobile::{Leak, SpeedChange, Target};
use quietmote_lab::{Picture, Study};
use quietmote_mobile::Mobile;

use crate::harness::{Case, against_flooding, log, number, panel, results};

fn trains(study: &Mobile) -> bool {
    let mut is_training = false;
    study.run("learned", &mut |task, _| is_training |= task.starts_with("Training"));
    is_training
}

#[test]
fn it_keeps_floodings_freshness_on_a_fraction_of_its_energy() {
    let [learned, flooding] =
        against_flooding(&Case::usual(), ["freshness", "leak_freshness", "energy_mj"]);
    let [overall, in_leaks, energy] = [0, 1, 2].map(|at| learned[at] / flooding[at]);
    assert!(
        overall >= 0.95 && in_leaks >= 0.95 && energy <= 0.4,
        "{overall}, {in_leaks}, {energy}"
    );
}

#[test]
fn the_features_explain_most_of_held_out_seeds_and_constants_little() {
    let study = Case::usual().with(|spec| spec.nodes = 40).study();
    let Picture::Heat(heat) = &panel(&study, "estimate", "learned", 0.0).pictures[1] else {
        panic!()
    };
    let scores = heat.cells.iter().skip(1).step_by(3);
    let scores: Vec<f64> =
        scores.map(|(text, _)| text.replace('−', "-").parse().unwrap()).collect();
    assert!(scores[0] <= 0.0 && scores[1] < 0.3 && scores[2].min(scores[3]) > 0.75, "{scores:?}");
}

#[test]
fn training_is_kept_only_where_it_would_come_out_the_same() {
    let first = Case::small().study();
    assert!(trains(&first));
    let mut changed = Case::small().seeded(9).with(|spec| {
        (spec.alpha, spec.duration_s, spec.querier_dies_s) = (0.05, Some(500.0), Some(450.0));
        spec.leaks = vec![Leak { at_s: 20.0, x: 100.0, y: 100.0 }];
        spec.speed_changes = vec![SpeedChange { at_s: 100.0, speed: 3.0 }];
    });
    changed.scenario.battery.capacity_j = Some(0.5);
    let kept = changed.prepare(Some(&first)).unwrap();
    assert!(!trains(&kept));
    assert_eq!(results(&kept, "learned"), changed.run("learned"));
    assert!(trains(
        &Case::small().with(|spec| spec.tolerance = 2.0).prepare(Some(&first)).unwrap()
    ));
}

#[test]
fn nothing_before_a_leak_depends_on_it_and_both_policies_then_ask_more() {
    let calm =
        Case::small().with(|spec| (spec.seeded_leaks, spec.duration_s) = (false, Some(660.0)));
    let leaking =
        calm.clone().with(|spec| spec.leaks = vec![Leak { at_s: 300.0, x: 50.0, y: 50.0 }]);
    let calm = calm.study();
    let leaking = leaking.prepare(Some(&calm)).unwrap();
    for method in ["rule", "learned"] {
        let [(before, quiet), (same, busy)] = [&calm, &leaking].map(|study| {
            let queries = log(study, method).into_iter().filter(|line| line.kind != "beacon");
            queries.partition::<Vec<_>, _>(|line| line.time_s <= 300.0)
        });
        assert_eq!(before, same);
        assert!(busy.len() > 2 * quiet.len(), "{method}: {} and {}", busy.len(), quiet.len());
    }
}

#[test]
fn a_dearer_joule_is_spent_less() {
    let mut earlier = None;
    let costs = [0.02, 0.2, 2.0].map(|alpha| {
        let case = Case::small().with(|spec| (spec.alpha, spec.duration_s) = (alpha, None));
        let study = case.prepare(earlier.as_ref()).unwrap();
        number(&results(earlier.insert(study), "learned"), "cost")
    });
    assert!(costs[0] > 1.5 * costs[1] && costs[1] > 1.5 * costs[2], "{costs:?}");
}

#[test]
fn aiming_at_the_papers_quality_it_hardly_asks() {
    let run = Case::small()
        .with(|spec| (spec.target, spec.duration_s) = (Target::Quality, None))
        .run("learned");
    assert!(number(&run, "quality") > 0.9 && number(&run, "cost") < 0.05, "{run}");
    assert!(number(&run, "freshness") < 0.7);
}

#[test]
fn it_trains_on_none_of_the_readings_that_it_is_judged_by() {
    let scores = [1.0, 50.0].map(|slope| {
        let value =
            |_, time_s: f64| if time_s < 0.0 { (time_s / 9.0).sin() } else { slope * time_s };
        panel(&Case::chain(3).reading(3, value).study(), "estimate", "learned", 0.0)
    });
    assert_eq!(scores[0], scores[1]);
}
