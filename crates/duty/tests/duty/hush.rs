//! Our own method: its bound, its size, what each of its parts is for, and how it meets loss.

mod real_data;
mod specified_sink;

use std::f64::consts::TAU;

use quietmote_duty::methods::deadband::Deadband;
use quietmote_duty::methods::hush::{Hush, HushNode, HushSink};
use quietmote_duty::{Briefing, Conditions, Exchange, Protocol, transmit};
use quietmote_sim::Radio;
use quietmote_trace::Random;

const DAY_EPOCHS: usize = 96;

fn briefing(max_error: f64) -> Briefing {
    Briefing { max_error, epoch_seconds: 900.0, radio: Radio::MICA2 }
}

fn alone(readings: &[f64], protocol: &dyn Protocol) -> Exchange {
    transmit(&[(readings, protocol)], &Conditions::default())
}

/// The deadband's energy over Hush's.
fn gain(readings: &[f64], max_error: f64) -> f64 {
    let energy_mj = |protocol: &dyn Protocol| alone(readings, protocol).energy_mj(&Radio::MICA2);
    energy_mj(&Deadband::new(briefing(max_error))) / energy_mj(&Hush::new(briefing(max_error)))
}

fn share_out_of_bounds(readings: &[f64], estimates: &[f64], briefing: Briefing) -> f64 {
    let is_out = |&(&reading, &estimate): &(&f64, &f64)| {
        !reading.is_nan() && !briefing.allows(reading, estimate)
    };
    readings.iter().zip(estimates).filter(is_out).count() as f64 / readings.len() as f64
}

/// A daytime hump on a slow wander, in hundredths.
fn river(seed: u64, days: usize) -> Vec<f64> {
    let (mut random, mut wander) = (Random::new(seed, 0), 8.0);
    let reading = |epoch: usize| {
        wander += 0.01 * random.normal();
        let sun = (TAU * epoch as f64 / DAY_EPOCHS as f64).sin().max(0.0);
        ((wander + 2.0 * sun * sun) * 100.0).round() / 100.0
    };
    (0..days * DAY_EPOCHS).map(reading).collect()
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[(random.uniform() * choices.len() as f64) as usize]
}

/// Spells of everything that could unsettle a model, each in its own manner and size.
fn awkward(random: &mut Random, scale: f64) -> Vec<f64> {
    let mut readings = Vec::new();
    while readings.len() < 1500 {
        let size = scale * pick(random, &[1.0, 1.0, 1.0, 1.0, 1e-6, 1e3, 1e17]);
        let (manner, mut level) =
            (pick(random, &[0, 1, 2, 3, 4, 5, 6, 7, 8]), size * random.normal());
        for epoch in 0..pick(random, &[1, 5, 40, 400]) {
            level += size * 0.1 * random.normal();
            let reading = match manner {
                0 => f64::NAN,
                1 => size,
                2 => level,
                3 => (level / size * 8.0).round() * size / 8.0,
                4 => size * f64::from(epoch),
                5 => size * (TAU * f64::from(epoch) / 24.0).sin(),
                6 => size * 1.5_f64.powi(epoch),
                7 => pick(random, &[level, level, f64::NAN]),
                _ => pick(random, &[f64::MAX, f64::MIN, 5e-324, 0.0, -size]),
            };
            readings.push(reading.clamp(f64::MIN, f64::MAX));
        }
    }
    readings
}

#[test]
fn the_bound_holds_on_awkward_series_alone_and_in_company() {
    for seed in 0..300 {
        let random = &mut Random::new(seed, 0);
        let scale = pick(random, &[1.0, 1.0, 0.01, 1e5, 1e-300, 1e280]);
        let bound = pick(random, &[0.0, 1e-12, 0.01, 0.0625, 0.125, 0.3, 1.0, 50.0, 1e20]);
        let epoch_seconds = pick(random, &[1e-3, 31.0, 60.0, 900.0, 3600.0, 25_000.0, 1e7]);
        let briefing = Briefing { epoch_seconds, ..briefing(scale * bound) };
        let (hush, series) = (Hush::new(briefing), [(); 2].map(|()| awkward(random, scale)));
        let channels = series.each_ref().map(|one| (&one[..1500], &hush as &dyn Protocol));
        let channels = &channels[..pick(random, &[1, 2])];
        let conditions = Conditions { heartbeat: pick(random, &[0, 0, 7]), ..Default::default() };
        for (channel, estimates) in channels.iter().zip(transmit(channels, &conditions).estimates) {
            assert_eq!(share_out_of_bounds(channel.0, &estimates, briefing), 0.0, "seed {seed}");
        }
    }
}

#[test]
fn it_learns_again_after_an_awkward_spell() {
    for seed in 0..8 {
        let (hush, calm) = (Hush::new(briefing(0.1)), river(seed, 80));
        let late_messages = |readings: &[f64]| {
            let from = readings.len() - 30 * DAY_EPOCHS;
            alone(readings, &hush).packets.iter().filter(|packet| packet.epoch >= from).count()
        };
        let shaken = [awkward(&mut Random::new(seed, 1), 1.0), calm.clone()].concat();
        let (shaken, calm) = (late_messages(&shaken), late_messages(&calm));
        assert!(shaken < 2 * calm, "seed {seed}: {shaken} messages against {calm}");
    }
}

#[test]
fn each_half_fits_in_two_kilobytes_and_owns_no_heap() {
    assert!(size_of::<HushNode>() <= 2000, "{}", size_of::<HushNode>());
    assert!(size_of::<HushSink>() <= 256, "{}", size_of::<HushSink>());
    assert!(!std::mem::needs_drop::<HushNode>() && !std::mem::needs_drop::<HushSink>());
}

#[test]
fn a_daily_rhythm_is_learned() {
    let gain = gain(&river(1, 60), 0.1);
    assert!(gain > 6.0, "{gain}");
}

#[test]
fn the_length_of_the_day_is_found_without_a_clock() {
    let readings = river(6, 60);
    let [told, untold] = [900.0, 31.0].map(|epoch_seconds| {
        alone(&readings, &Hush::new(Briefing { epoch_seconds, ..briefing(0.1) })).packets.len()
    });
    assert!(untold < 2 * told, "{untold} messages against {told}");
}

#[test]
fn a_band_is_placed_to_hold_the_most_readings() {
    // No band around one of these readings holds the other.
    let random = &mut Random::new(2, 0);
    let flicker: Vec<f64> = (0..2000).map(|_| pick(random, &[20.0625, 20.125])).collect();
    let messages = alone(&flicker, &Hush::new(briefing(0.0315))).packets.len();
    assert!(messages < 50, "{messages}");
}

#[test]
fn a_spike_costs_one_message_and_not_two() {
    let random = &mut Random::new(3, 0);
    let spike =
        |random: &mut Random| if random.uniform() < 0.02 { 30.0 * random.uniform() } else { 0.0 };
    let spiky: Vec<f64> = (0..10_000).map(|_| 0.1 * random.normal() + spike(random)).collect();
    let gain = gain(&spiky, 1.0);
    assert!(gain > 1.7, "{gain}");
}

#[test]
fn what_cannot_be_forecast_costs_about_what_a_deadband_does() {
    let (random, mut level) = (&mut Random::new(4, 0), 100.0);
    let walk = std::iter::repeat_with(|| {
        level += random.normal();
        level
    });
    let walk: Vec<f64> = walk.take(20_000).collect();
    for max_error in [0.0, 1e-9, 1e-4, 0.01, 0.3, 1.0, 4.0] {
        let gain = gain(&walk, max_error);
        assert!(gain > 0.95, "{gain} at {max_error}");
    }
}

#[test]
fn losses_do_not_pile_up() {
    let (readings, hush) = (river(5, 200), Hush::new(briefing(0.05)));
    let out_of_bounds = |seed| {
        let conditions = Conditions { loss: 0.1, seed, ..Conditions::default() };
        let exchange = transmit(&[(&readings, &hush)], &conditions);
        share_out_of_bounds(&readings, &exchange.estimates[0], briefing(0.05))
    };
    let mean = (0..5).map(out_of_bounds).sum::<f64>() / 5.0;
    assert!((0.03..0.15).contains(&mean), "{mean}");
}
