//! A seeded river probe: four channels that follow the sun, and a spill now and then.

use std::f64::consts::TAU;

use crate::{EpochClock, Random, Timeline, Trace};

const READINGS_A_DAY: f64 = 96.0;
const CHANNELS: [(&str, &str, f64); 4] =
    [("temp", "°C", 100.0), ("cond", "µS/cm", 10.0), ("ph", "", 100.0), ("do", "mg/L", 100.0)];

impl Trace {
    /// A reading every 15 minutes. A longer trace begins with the shorter one.
    pub fn river(epochs: usize, seed: u64) -> Self {
        let mut random = Random::new(seed, 1);
        let (mut weather, mut front, mut sun, mut salts) = (0.0, 0.0, 0.0, 0.0);
        let (mut source, mut spill, mut next_spill) = (0.0, 0.0, 130 + (seed % 7) as usize * 10);
        let mut readings = Vec::with_capacity(CHANNELS.len() * epochs);
        for epoch in 0..epochs {
            let wave = |lag_days: f64| {
                let angle = TAU * (epoch as f64 / READINGS_A_DAY - lag_days);
                libm::cos(angle) + 0.25 * libm::cos(2.0 * angle)
            };
            front = 0.95 * front + 0.004 * random.normal();
            weather = 0.997 * weather + front;
            sun = 0.995 * sun + 0.012 * random.normal();
            salts = 0.998 * salts + 0.25 * random.normal();
            if epoch == next_spill {
                source = 0.7 + 0.6 * random.uniform();
                next_spill += 250 + (500.0 * random.uniform()) as usize;
            }
            (source, spill) = (0.5 * source, 0.6 * spill + source);
            let temperature = 11.0 + weather + 1.8 * (1.0 + sun) * wave(0.68);
            let growth = (1.0 + sun) * wave(0.58);
            let levels = [
                temperature + 0.01 * random.normal(),
                380.0 + salts - 3.0 * growth + 45.0 * spill + 0.2 * random.normal(),
                8.4 + 0.12 * growth - 0.35 * spill + 0.003 * random.normal(),
                12.2 - 0.24 * temperature + 0.9 * growth - 0.8 * spill + 0.01 * random.normal(),
            ];
            let rounded =
                |(level, (.., steps)): (f64, (&str, &str, f64))| (level * steps).round() / steps;
            readings.extend(levels.into_iter().zip(CHANNELS).map(rounded));
        }
        let mut trace = Self::new(CHANNELS.map(|(name, ..)| name.to_owned()).into(), readings);
        trace.units = CHANNELS.map(|(_, unit, _)| unit.to_owned()).into();
        trace.clock = Some(EpochClock { timeline: Timeline::Elapsed, start: 0.0, step: 900.0 });
        trace
    }
}
