//! Turns a forecast into the message that is cheapest in the long run. A curve that strays from
//! the forecast brings the next message forward, and a closer one takes more bytes.

use super::bits::thrifty_round;
use super::curve::{Curve, HALFWAY_EPOCHS, LEVEL_UNIT, TERMS, shapes};
use super::daily::Sway;
use super::least_squares::{Factors, Sums};
use super::message::Message;

/// With strides that grow by a sixth, these reach some 3,000 epochs.
const MAX_POINTS: usize = 44;
const STRIDE_GROWTH: u32 = 6;
/// In expected silences: how far to look, how weight falls off, and which paces to try.
const HORIZON_SILENCES: f32 = 3.7;
const FALLOFF_SILENCES: f32 = 2.5;
const PACE_SILENCES: f32 = 1.25;
const PACE_RANGE: f32 = 2.6;
/// The share of a message that it costs to be a whole bound off the forecast throughout.
const STRAY_COST: f32 = 1.5;
/// Precision is worth less when noise will soon force a message anyway.
const NOISE_DISCOUNT: f32 = 0.9;
/// The present epoch needs only to be within the bound.
const START_WEIGHT: f32 = 0.01;
/// A forecast that starts with a jump of so many bounds also tries the pace that is a step.
const JUMP: f32 = 0.8;
/// In bytes per squared unit. It keeps terms from growing large only to cancel each other.
const TERM_RIDGE: f32 = 0.006;
/// The level, then the terms.
const UNKNOWNS: usize = 1 + TERMS;

#[derive(Clone, Copy, Default)]
struct Point {
    age: u32,
    /// In bounds from the level nearest the reading.
    height: f32,
    /// The share of a message that a squared bound of error costs here.
    weight: f32,
}

/// A message, and what its bytes and its distance from the forecast cost, in messages.
#[derive(Clone, Copy)]
pub struct Plan {
    pub message: Message,
    pub cost: f32,
}

/// The forecast at ever longer strides, weighted by the chance that a curve lasts so long.
pub struct Planner {
    points: [Point; MAX_POINTS],
    count: usize,
    silence: f32,
    /// In messages.
    pub byte_cost: f32,
}

impl Planner {
    /// The reading is `start` bounds above its nearest level. The `forecast` is of changes from
    /// it, and should last for a `silence` of at least one epoch.
    pub fn new(
        start: f32,
        mut forecast: impl Iterator<Item = f32>,
        silence: f32,
        noise: f32,
        byte_cost: f32,
    ) -> Self {
        let mut points = [Point { age: 0, height: start, weight: START_WEIGHT }; MAX_POINTS];
        let (mut count, mut age, mut total) = (1, 0, 1.0);
        while count < MAX_POINTS && (age as f32) < HORIZON_SILENCES * silence {
            let stride = 1 + age / STRIDE_GROWTH;
            age += stride;
            let lateness = 1.0 + age as f32 / (FALLOFF_SILENCES * silence);
            let weight = stride as f32 / (lateness * lateness * lateness * lateness);
            let height = start + forecast.nth(stride as usize - 1).unwrap_or(0.0);
            points[count] = Point { age, height, weight };
            (count, total) = (count + 1, total + weight);
        }
        let spread = 1.0 + NOISE_DISCOUNT * noise;
        let scale = STRAY_COST / (total * spread * spread.sqrt());
        points[..count].iter_mut().for_each(|point| point.weight *= scale);
        Self { points, count, silence, byte_cost }
    }

    /// In messages, for a `course` that gives the height at each age.
    pub fn cost_of(&self, course: impl Fn(u32) -> f32) -> f32 {
        self.points[..self.count].iter().fold(0.0, |sum, point| {
            let error = course(point.age) - point.height;
            sum + point.weight * error * error
        })
    }

    /// `sway` gives the day's shape at each age, and `flat` a message without a curve, for a level
    /// that is so many above the nearest.
    pub fn plan(&self, sway: impl Fn(u32) -> Sway, flat: impl Fn(i64) -> Message) -> Plan {
        let (points, start) = (&self.points[..self.count], sway(0));
        let (mut sways, mut bare_cost) = ([Sway::default(); MAX_POINTS], 0.0);
        for (slot, point) in sways.iter_mut().zip(points) {
            *slot = sway(point.age).since(start);
            let error = point.height - slot.height as f32;
            bare_cost += point.weight * error * error;
        }
        let mut best = Plan { message: flat(0), cost: f32::INFINITY };
        for pace in (0..HALFWAY_EPOCHS.len()).filter(|&pace| self.suits(pace)) {
            let factors = self.fit(pace, &sways);
            let mut unexplained = bare_cost;
            for count in 1..=UNKNOWNS.min(self.count) {
                let last = factors.alone[count - 1];
                unexplained -= factors.pivots[count - 1] * last * last;
                if count > 1 && thrifty_round(last) == 0 {
                    continue;
                }
                let ([level, terms @ ..], rounding_cost) = self.round(&factors, count);
                let message = Message { curve: Curve { pace, terms }, ..flat(level.into()) };
                let bytes_cost = self.byte_cost * message.bytes() as f32;
                let cost = unexplained.max(0.0) + rounding_cost + bytes_cost;
                if cost < best.cost {
                    best = Plan { message, cost };
                }
            }
        }
        best
    }

    fn suits(&self, pace: usize) -> bool {
        let [_, fastest, .., slowest] = HALFWAY_EPOCHS.map(|epochs| epochs as f32);
        let wanted = (PACE_SILENCES * self.silence).clamp(fastest, slowest);
        let ratio = HALFWAY_EPOCHS[pace] as f32 / wanted;
        (1.0 / PACE_RANGE..=PACE_RANGE).contains(&ratio)
            || (pace == 0 && self.points[1].height.abs() > JUMP)
    }

    fn fit(&self, pace: usize, sways: &[Sway]) -> Factors<UNKNOWNS> {
        let mut sums = Sums::EMPTY;
        for (point, &sway) in self.points[..self.count].iter().zip(sways) {
            let mut features = [LEVEL_UNIT as f32; UNKNOWNS];
            features[1..].copy_from_slice(&shapes(pace, point.age, sway).map(|one| one as f32));
            sums.add(&features, point.height - sway.height as f32, point.weight);
        }
        sums.factor(self.byte_cost * TERM_RIDGE, &[0.0; UNKNOWNS])
    }

    /// Whole values for the first `count` unknowns, and what they cost over the ideal ones.
    fn round(&self, factors: &Factors<UNKNOWNS>, count: usize) -> ([i32; UNKNOWNS], f32) {
        let level_at = |bounds: f32| (self.points[0].height + bounds) / LEVEL_UNIT as f32;
        // Casts round towards zero, and so into the band.
        let (lowest, highest) = (level_at(-0.999) as i32, level_at(0.999) as i32);
        let mut cost = 0.0;
        let chosen = factors.solve(count, |unknown, ideal| {
            let whole = match unknown {
                0 => ((ideal + 0.5_f32.copysign(ideal)) as i32).clamp(lowest, highest),
                _ => thrifty_round(ideal),
            } as f32;
            cost += factors.pivots[unknown] * (whole - ideal) * (whole - ideal);
            whole
        });
        (chosen.map(|whole| whole as i32), cost)
    }
}
