//! Seeded traces that need no file.

use std::f64::consts::TAU;

use crate::{Point, Random, Trace};

/// A kind of seeded trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Synthetic {
    /// Warm patches wander over a square of noisy sensors, filled row by row.
    WarmPatches,
    /// Each node drifts on its own.
    RandomWalk,
    /// Every reading is a fresh draw, so that no filter can hold.
    WhiteNoise,
}

impl Synthetic {
    /// Temperatures to a hundredth of a degree. A longer trace begins with the shorter one.
    pub fn generate(self, nodes: usize, epochs: usize, seed: u64) -> Trace {
        let mut random = Random::new(seed, 1);
        let mut readings = match self {
            Self::WarmPatches => warm_patches(nodes, epochs, &mut random),
            Self::RandomWalk => random_walk(nodes, epochs, &mut random),
            Self::WhiteNoise => (0..nodes * epochs).map(|_| 20.0 + random.normal()).collect(),
        };
        for reading in &mut readings {
            *reading = (*reading * 100.0).round() / 100.0;
        }
        let mut trace = Trace::new((1..=nodes).map(|id| id.to_string()).collect(), readings);
        trace.unit = "°C".to_owned();
        trace
    }
}

fn random_walk(nodes: usize, epochs: usize, random: &mut Random) -> Vec<f64> {
    let mut readings: Vec<f64> = (0..nodes).map(|_| 20.0 + 3.0 * random.normal()).collect();
    for previous in 0..nodes * epochs.saturating_sub(1) {
        readings.push(readings[previous] + 0.08 * random.normal());
    }
    readings.truncate(nodes * epochs);
    readings
}

/// A slow oscillation between 0 and 1.
struct Swing {
    period: f64,
    phase: f64,
}

impl Swing {
    fn new(random: &mut Random) -> Self {
        Self { period: 1600.0 + 2000.0 * random.uniform(), phase: random.uniform() }
    }

    fn at(&self, epoch: usize) -> f64 {
        0.5 + 0.5 * libm::sin(TAU * (epoch as f64 / self.period + self.phase))
    }
}

fn warm_patches(nodes: usize, epochs: usize, random: &mut Random) -> Vec<f64> {
    const PATCH_RADIUS: f64 = 0.16;
    const SENSOR_NOISE: f64 = 0.11;
    let side = (nodes as f64).sqrt().ceil() as usize;
    let centre_of = |cell: usize| (cell as f64 + 0.5) / side as f64;
    let patches: Vec<_> =
        [7.0, 5.5].map(|warmth| (warmth, Swing::new(random), Swing::new(random))).into();
    let offsets: Vec<f64> = (0..nodes).map(|_| 19.0 + 0.5 * random.normal()).collect();
    let mut draughts = vec![0.0; nodes];
    let mut readings = Vec::with_capacity(nodes * epochs);
    for epoch in 0..epochs {
        let centres: Vec<(f64, Point)> = patches
            .iter()
            .map(|(warmth, x, y)| (*warmth, Point { x: x.at(epoch), y: y.at(epoch) }))
            .collect();
        for (node, (offset, draught)) in offsets.iter().zip(&mut draughts).enumerate() {
            let place = Point { x: centre_of(node % side), y: centre_of(node / side) };
            let warming = centres.iter().map(|(warmth, centre)| {
                let spread = 2.0 * PATCH_RADIUS * PATCH_RADIUS;
                warmth * libm::exp(-place.squared_distance(*centre) / spread)
            });
            *draught = 0.98 * *draught + 0.03 * random.normal();
            readings
                .push(offset + warming.sum::<f64>() + *draught + SENSOR_NOISE * random.normal());
        }
    }
    readings
}
