//! Counts over many seeds, against their expectations. Each bound is four standard errors.

use crate::harness::{Case, assert_near, number};

const SEEDS: u64 = 300;

#[track_caller]
fn assert_replies(case: &Case, method: &str, mean: f64, variance: f64) {
    let counts: Vec<f64> =
        (0..SEEDS).map(|seed| number(&case.clone().seeded(seed).run(method), "replies")).collect();
    let (runs, mean, variance) = (SEEDS as f64, 10.0 * mean, 10.0 * variance);
    assert_near(counts.iter().sum::<f64>() / runs, mean, 4.0 * (variance / runs).sqrt());
    // This holds only if a run's ten queries draw independently.
    let spread = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / runs;
    assert_near(spread, variance, 4.0 * variance * (2.0 / runs).sqrt());
}

#[test]
fn sampling_is_binomial_and_pays_for_a_whole_flood_of_queries() {
    let case = Case::chain(8).with(|spec| spec.sample_share = 0.3);
    assert_replies(&case, "sampling", 8.0 * 0.3, 8.0 * 0.3 * 0.7);
    let run = case.run("sampling");
    assert_eq!([number(&run["kind_messages"], "query"), number(&run, "quality")], [90.0, 1.0]);
}

#[test]
fn a_probabilistic_query_reaches_the_kth_of_a_chain_with_p_to_the_k() {
    let reach = |k: i32| 0.7_f64.powi(k);
    let mean: f64 = (1..=6).map(reach).sum();
    let square: f64 = (1..=6).map(|k| f64::from(2 * k - 1) * reach(k)).sum();
    let forwarded = Case::chain(6).with(|spec| spec.probability = 0.7);
    assert_replies(&forwarded, "probabilistic", mean, square - mean * mean);
    assert_replies(
        &Case::chain(6).with(|spec| spec.query_loss = 0.3),
        "flooding",
        mean,
        square - mean * mean,
    );
}

#[test]
fn a_reply_must_survive_every_hop() {
    let arrivals = (1..=6).map(|hops| 0.8_f64.powi(hops));
    let (mean, variance) = (arrivals.clone().sum(), arrivals.map(|p| p * (1.0 - p)).sum());
    assert_replies(&Case::chain(6).with(|spec| spec.reply_loss = 0.2), "flooding", mean, variance);
}

#[test]
fn a_probabilistic_querys_quality_is_the_papers_ratio_up_to_one() {
    let star = Case::standing([(90.0, 0.0), (0.0, 90.0), (-90.0, 0.0), (0.0, -90.0)]);
    let run = star.with(|spec| spec.duration_s = Some(20_000.0)).run("probabilistic");
    // Of four at a half, none replies in 1 of 16 queries, and one of the expected two in 4.
    assert_near(number(&run, "quality"), 13.0 / 16.0, 0.03);
}
