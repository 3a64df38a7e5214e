//! How the series usually changes at each hour of the day, and how it did lately.

use std::f64::consts::PI;

use super::clock::{Clock, MAX_KNOTS};
use super::daily::{HARMONICS, harmonics};
use super::least_squares::blend;

/// Per day.
const USUAL_GAIN: f32 = 0.17;
const LATELY_GAIN: f32 = 0.55;
/// The share of the late profile in what is expected, and in what the sink is told.
const EXPECTED_SHARE: f32 = 0.2;
const TOLD_SHARE: f32 = 0.3;
/// Per knot passed.
const TRUST_GAIN: f32 = 0.008;
/// A profile that is mostly right is taken whole.
const TRUST_BOOST: f32 = 1.6;
/// One change moves the profile by at most so many times the noise, plus so many of its own size.
const NOISE_LIMIT: f32 = 1.7;
const SIZE_LIMIT: f32 = 0.7;
/// More noise than this is a fault or a storm, and earns no more room.
const MAX_NOISE: f32 = 1.0;
/// What is added to that on the first day, when the profile has no size yet.
const FIRST_DAY_LIMIT: f32 = 0.5;

/// What the profile says of one epoch's change.
#[derive(Clone, Copy, Debug)]
pub struct Season {
    pub expected: f32,
    /// How the last day or two differed from the usual.
    pub novelty: f32,
    /// How fast the usual change is itself changing. Adding some shifts the day in time.
    pub bend: f32,
    /// The usual change's root mean square over the day.
    pub size: f32,
}

/// Changes per epoch: the usual one, and that of the last day or two.
type Pair = [f32; 2];

/// What today has shown near one knot.
#[derive(Clone, Copy, Debug, Default)]
struct Evidence {
    errors: Pair,
    weight: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    knots: [Pair; MAX_KNOTS],
    days_seen: [u8; MAX_KNOTS],
    mean: Pair,
    size: f32,
    /// For the knots on either side. A knot learns only once it is left behind, so that a forecast
    /// meets the profile as the regression did.
    pending: [Evidence; 2],
    pending_knot: usize,
    /// Running means of the usual change times the real one, and of its square, in squared sizes.
    agreement: f32,
    power: f32,
    trust: f32,
}

impl Profile {
    pub fn season(&self, clock: &Clock) -> Season {
        let (knot, share) = clock.place();
        let at = |knot| self.between(knot, share, clock);
        let (usual, lately) = (at(knot)[0] - self.mean[0], at(knot)[1] - self.mean[1]);
        Season {
            expected: self.trust * (usual + EXPECTED_SHARE * (lately - usual)),
            novelty: self.trust * (lately - usual),
            bend: self.trust * (at(clock.after(knot))[0] - at(clock.before(knot))[0]),
            size: self.size,
        }
    }

    /// The changes summed into a shape, as amplitudes for a day that starts now.
    pub fn harmonics(&self, clock: &Clock) -> [[f64; 2]; HARMONICS] {
        if self.trust == 0.0 {
            return [[0.0; 2]; HARMONICS];
        }
        let (mut sums, count) = ([[0.0; 2]; HARMONICS], usize::from(clock.knots));
        for (knot, [usual, lately]) in self.knots[..count].iter().enumerate() {
            let change = f64::from(self.trust * (usual + TOLD_SHARE * (lately - usual)));
            // An epoch's change is the slope half an epoch earlier.
            let days = (knot as f64 - clock.position - clock.knots_per_epoch / 2.0) / count as f64;
            for (sum, [cos, sin]) in sums.iter_mut().zip(harmonics(days)).take((count - 1) / 2) {
                *sum = [sum[0] - change * sin, sum[1] + change * cos];
            }
        }
        std::array::from_fn(|index| {
            let half_turn = PI * (index + 1) as f64;
            // Straight lines between the knots weaken the higher harmonics.
            let kept = 1.0 - half_turn * half_turn / (3 * count * count) as f64;
            sums[index].map(|sum| sum * kept / (half_turn * clock.knots_per_epoch))
        })
    }

    pub fn learn(&mut self, clock: &Clock, change: f32, noise: f32) {
        let (knot, share) = clock.place();
        while self.pending_knot != knot {
            self.settle(clock);
        }
        let first_day = if self.days_seen[knot] == 0 { FIRST_DAY_LIMIT } else { 0.0 };
        let limit = NOISE_LIMIT * noise.min(MAX_NOISE) + SIZE_LIMIT * self.size + first_day;
        let known = self.between(knot, share, clock);
        let errors = known.map(|known| {
            // A knot that a fault has made huge must be free to come down again.
            let limit = limit.max(known.abs() / 2.0);
            (change - known).clamp(-limit, limit)
        });
        for (evidence, weight) in self.pending.iter_mut().zip([1.0 - share, share]) {
            evidence.errors = [0, 1].map(|side| evidence.errors[side] + weight * errors[side]);
            evidence.weight += weight;
        }
    }

    fn between(&self, knot: usize, share: f32, clock: &Clock) -> Pair {
        let (from, to) = (self.knots[knot], self.knots[clock.after(knot)]);
        [0, 1].map(|side| from[side] + share * (to[side] - from[side]))
    }

    fn settle(&mut self, clock: &Clock) {
        let (knot, Evidence { errors, weight }) = (self.pending_knot, self.pending[0]);
        self.pending = [self.pending[1], Evidence::default()];
        self.pending_knot = clock.after(knot);
        if weight == 0.0 {
            return;
        }
        // A sliver of one reading is not an hour's worth.
        let errors = errors.map(|sum| sum / weight.max(0.5));
        if self.days_seen[knot] > 0 {
            let usual = self.knots[knot][0] - self.mean[0];
            let scaled = usual / (self.size * self.size + 1e-9);
            blend(&mut self.agreement, scaled * (usual + errors[0]), TRUST_GAIN);
            blend(&mut self.power, scaled * usual, TRUST_GAIN);
            self.trust = (TRUST_BOOST * self.agreement / (self.power + 1e-12)).clamp(0.0, 1.0);
        }
        self.days_seen[knot] = self.days_seen[knot].saturating_add(1);
        let (least_gain, count) = (1.0 / f32::from(self.days_seen[knot]), f32::from(clock.knots));
        for (side, gain) in [USUAL_GAIN, LATELY_GAIN].into_iter().enumerate() {
            let target = self.knots[knot][side] + errors[side];
            blend(&mut self.knots[knot][side], target, gain.max(least_gain));
            self.mean[side] = self.knots.iter().fold(0.0, |sum, pair| sum + pair[side]) / count;
        }
        let deviations = self.knots[..clock.knots.into()].iter().map(|pair| pair[0] - self.mean[0]);
        self.size = (deviations.fold(0.0, |sum, one| sum + one * one) / count).sqrt();
    }
}
