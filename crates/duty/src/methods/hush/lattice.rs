//! A sensor's readings lie on a lattice. A band that is 2.1 steps wide holds three of them if it
//! is centred on one, and mostly two otherwise, so the sink moves its estimate to the best spot.

use super::bits::{Reader, Writer};

const PLACES_BITS: u32 = 4;
const PHASE_BITS: u32 = 5;
const PHASES: f64 = (1 << PHASE_BITS) as f64;
const MAX_DIGITS: f64 = 2000.0;
/// A band that holds more steps than this gains too little.
const MAX_STEPS_IN_BAND: f64 = 40.0;
/// A change this near to a whole number of steps agrees with the step.
const TOLERANCE_STEPS: f64 = 0.15;
/// Longer changes say nothing about a step that is known only roughly.
const MAX_TELLING_STEPS: f64 = 12.0;
const TRUSTED_VOTES: i32 = 4;
const MAX_VOTES: i32 = 60;
const VOTES_AGAINST: i32 = 4;

/// The best spots for an estimate: `(n + phase / 32) * digits / 10^places`. None if `digits` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lattice {
    digits: u32,
    places: u32,
    phase: u32,
}

impl Lattice {
    /// For readings a `step` apart, of which `reading` is one.
    fn through(reading: f64, step: f64, max_error: f64) -> Self {
        let fits = |&places: &u32| step * power_of_ten(places) < MAX_DIGITS;
        let Some(mut places) = (0..1 << PLACES_BITS).rfind(fits) else { return Self::default() };
        let mut digits = libm::round(step * power_of_ten(places)) as u32;
        while places > 0 && digits.is_multiple_of(10) {
            (digits, places) = (digits / 10, places - 1);
        }
        let unphased = Self { digits, places, phase: 0 };
        let gaps = unphased.gaps_in_band(max_error);
        if !(0.0..=MAX_STEPS_IN_BAND).contains(&gaps) {
            return Self::default();
        }
        let centre = reading / unphased.step() + gaps / 2.0;
        let phase = libm::round((centre - libm::floor(centre)) * PHASES) as u32 % (1 << PHASE_BITS);
        Self { phase, ..unphased }
    }

    fn step(self) -> f64 {
        f64::from(self.digits) / power_of_ten(self.places)
    }

    /// One less than the most readings that a band can hold.
    fn gaps_in_band(self, max_error: f64) -> f64 {
        libm::floor(2.0 * max_error / self.step() + 1e-9)
    }

    pub fn nearest(self, value: f64) -> f64 {
        if self.digits == 0 {
            return value;
        }
        let (digits, power) = (f64::from(self.digits), power_of_ten(self.places));
        let phase = f64::from(self.phase) / PHASES;
        (libm::floor(value * power / digits - phase + 0.5) + phase) * digits / power
    }

    /// Whether bands on this lattice hold as many readings near `reading` as on the `best` one.
    fn is_as_good_as(self, best: Self, reading: f64, max_error: f64) -> bool {
        if self.digits == 0 || best.digits == 0 {
            return self.digits == best.digits;
        }
        let (spot, gaps) = (best.nearest(reading), best.gaps_in_band(max_error));
        let slack = (max_error - gaps * best.step() / 2.0).max(best.step() / PHASES);
        (self.nearest(spot) - spot).abs() <= slack
            && (self.step() - best.step()).abs() <= best.step() * TOLERANCE_STEPS
    }

    pub fn write(self, writer: &mut impl Writer) {
        writer.put_count(self.digits, 1);
        if self.digits != 0 {
            writer.put(self.places.into(), PLACES_BITS);
            writer.put(self.phase.into(), PHASE_BITS);
        }
    }

    pub fn read(reader: &mut Reader) -> Self {
        match reader.take_count(1) {
            0 => Self::default(),
            digits => {
                let places = reader.take(PLACES_BITS) as u32;
                Self { digits, places, phase: reader.take(PHASE_BITS) as u32 }
            }
        }
    }
}

fn power_of_ten(places: u32) -> f64 {
    10_u64.pow(places) as f64
}

/// Finds the step by a running vote, which a few odd readings cannot overturn.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepFinder {
    last_reading: f64,
    step: f64,
    votes: i32,
}

impl StepFinder {
    pub fn observe(&mut self, reading: f64) {
        let change = (reading - self.last_reading).abs();
        self.last_reading = reading;
        if change == 0.0 {
            return;
        }
        let steps = change / self.step;
        self.votes += if steps > MAX_TELLING_STEPS {
            -1
        } else if (steps - libm::round(steps).max(1.0)).abs() <= TOLERANCE_STEPS {
            i32::from(self.votes < MAX_VOTES)
        } else {
            -VOTES_AGAINST
        };
        if self.votes < 0 {
            (self.step, self.votes) = (change, 0);
        }
    }

    /// A lattice that suits the last reading better than the `held` one, if there is one, and how
    /// many messages to put between two such changes: more, the finer they are.
    pub fn better_than(&self, held: Lattice, max_error: f64) -> Option<(Lattice, u32)> {
        let best = if self.votes >= TRUSTED_VOTES {
            Lattice::through(self.last_reading, self.step, max_error)
        } else {
            Lattice::default()
        };
        let gaps = best.gaps_in_band(max_error).min(held.gaps_in_band(max_error));
        let is_better = !held.is_as_good_as(best, self.last_reading, max_error);
        is_better.then_some((best, (gaps as u32).saturating_sub(2)))
    }
}
