//! What every bounded method promises, whatever the readings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quietmote_duty::methods::{Training, protocol};
use quietmote_duty::{Briefing, Conditions, Exchange, transmit};
use quietmote_lab::duty::{DutySpec, Method};
use quietmote_sim::Radio;

use crate::harness::{Case, GAP, series, trace};

#[derive(Clone, Debug)]
struct Channel {
    readings: Vec<f64>,
    max_error: f64,
}

const EPOCHS: usize = 120;
const CLEAN: Conditions = Conditions { min_interval: 0, heartbeat: 0, loss: 0.0, seed: 0 };

/// A walk with gaps and leaps, at any scale, and rounded or not.
fn channel() -> impl Strategy<Value = Channel> {
    let step = prop_oneof![12 => -1.0..1.0, 3 => Just(0.0), 2 => Just(GAP), 1 => -1e4..1e4];
    let levels = prop::sample::select(&[0.0, -273.15, 1e9 + 0.123, 1e29][..]);
    let scales = prop::sample::select(&[1e-300, 1e-9, 0.1, 1.0, 1e20][..]);
    let bounds = prop::sample::select(&[0.0, 1e-12, 0.1, 0.5, 3.0, 1e6][..]);
    (prop::collection::vec(step, EPOCHS), levels, scales, bounds, any::<bool>()).prop_map(
        |(steps, level, scale, bound, is_rounded)| {
            let mut walk = 0.0_f64;
            let reading = |step: f64| {
                walk += if step.is_nan() { 0.0 } else { step };
                0.0 * step
                    + level
                    + scale * if is_rounded { (10.0 * walk).round() / 10.0 } else { walk }
            };
            Channel { readings: steps.into_iter().map(reading).collect(), max_error: bound * scale }
        },
    )
}

fn device() -> impl Strategy<Value = (Method, Vec<Channel>)> {
    let bounded: Vec<Method> = Method::ALL.iter().copied().filter(|one| !one.sleeps()).collect();
    (prop::sample::select(bounded), prop::collection::vec(channel(), 1..4))
}

/// Tuned on all the readings, and run on the first `epochs`.
fn run(method: Method, channels: &[Channel], epochs: usize, conditions: &Conditions) -> Exchange {
    let tuned = |Channel { readings, max_error }: &Channel| {
        let briefing =
            Briefing { max_error: *max_error, epoch_seconds: 3600.0, radio: Radio::MICA2 };
        let training = Training { readings, spec: &DutySpec::default(), progress: &mut |_| {} };
        protocol(method, briefing, training).unwrap()
    };
    let protocols: Vec<_> = channels.iter().map(tuned).collect();
    let pairs = channels.iter().zip(&protocols).map(|(one, own)| (&one.readings[..epochs], &**own));
    transmit(&pairs.collect::<Vec<_>>(), conditions)
}

/// The epochs in which some channel's estimate is out of bounds.
fn breaches(channels: &[Channel], exchange: &Exchange) -> Vec<usize> {
    let is_kept = |epoch: usize| {
        channels.iter().zip(&exchange.estimates).all(|(channel, estimates)| {
            let reading = channel.readings[epoch];
            reading.is_nan() || (reading - estimates[epoch]).abs() <= channel.max_error
        })
    };
    (0..EPOCHS).filter(|&epoch| !is_kept(epoch)).collect()
}

fn bits(estimates: &[f64]) -> Vec<u64> {
    estimates.iter().map(|estimate| estimate.to_bits()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_bound_holds_exactly((method, channels) in device(), heartbeat in 0..20_usize) {
        let conditions = Conditions { heartbeat, ..CLEAN };
        prop_assert_eq!(breaches(&channels, &run(method, &channels, EPOCHS, &conditions)), [0; 0]);
    }

    #[test]
    fn only_the_minimum_interval_breaks_it((method, channels) in device(), gap in 2..9_usize) {
        let exchange = run(method, &channels, EPOCHS, &Conditions { min_interval: gap, ..CLEAN });
        let sent: Vec<usize> = exchange.packets.iter().map(|packet| packet.epoch).collect();
        prop_assert!(sent.windows(2).all(|pair| pair[1] - pair[0] >= gap));
        for epoch in breaches(&channels, &exchange) {
            prop_assert!(sent.iter().any(|&last| last < epoch && epoch < last + gap));
        }
    }

    #[test]
    fn later_readings_change_nothing((method, channels) in device(), epochs in 1..EPOCHS) {
        let [whole, part] = [EPOCHS, epochs].map(|epochs| run(method, &channels, epochs, &CLEAN));
        for (whole, part) in whole.estimates.iter().zip(&part.estimates) {
            prop_assert_eq!(bits(&whole[..epochs]), bits(part));
        }
    }

    #[test]
    fn a_loss_goes_unnoticed_and_leaves_no_nan((method, channels) in device(), seed: u64) {
        let lossy = run(method, &channels, EPOCHS, &Conditions { loss: 0.3, seed, ..CLEAN });
        prop_assert_eq!(&lossy.bodies, &run(method, &channels, EPOCHS, &CLEAN).bodies);
        let first_loss = lossy.packets.iter().find(|one| one.is_lost).map_or(EPOCHS, |at| at.epoch);
        prop_assert!(breaches(&channels, &lossy).iter().all(|&epoch| epoch >= first_loss));
        for estimates in &lossy.estimates {
            let mut held = estimates.iter().skip_while(|one| one.is_nan());
            prop_assert!(held.all(|one| one.is_finite()));
        }
    }
}

#[test]
fn a_heartbeat_waits_for_a_reading() {
    let mut readings = [5.0; 14];
    readings[8..10].fill(GAP);
    let case = Case::of(&readings, "duty.heartbeat_epochs=4");
    assert_eq!(case.sent("deadband"), [0, 4, 10]);
    assert_eq!(
        case.events("deadband").iter().filter(|line| line["kind"] == "heartbeat").count(),
        2
    );
}

#[test]
fn channels_share_a_packet_and_the_busiest_is_named() {
    let (slow, fast) = (series(100, |t| t / 16.0), series(100, |t| t));
    let channels = trace(&[("slow", &slow), ("fast", &fast)]);
    let run = Case::new(channels, "duty.max_error=1 duty.max_errors.fast=4").run("deadband");
    assert_eq!(
        (&run["sent"], &run["readings"], &run["rows"]),
        (&20.into(), &200.into(), &100.into())
    );
    assert_eq!(run["busiest_channel"], "fast");
    // Riding along, the slow channel never drifts as far as its bound.
    assert_eq!(
        (&run["channels"]["slow"]["caused"], &run["channels"]["slow"]["max_abs_error"]),
        (&1.into(), &0.25.into())
    );
    crate::harness::assert_near(
        run["energy_mj"].as_f64().unwrap(),
        20.0 * (0.645 + 12.0 * 0.0144),
        1e-9,
    );
}
