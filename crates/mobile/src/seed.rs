//! Every random draw's origin. The three families use different streams of the generator, so no
//! seed that a user types can repeat a world that the learner was trained or tested on.

use quietmote_trace::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seed {
    Evaluation(u64),
    Training(u64),
    HeldOut(u64),
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Walk,
    Group,
    Background,
    Leaks,
    Sampling,
    Forwarding,
    Loss,
    Variation,
    Exploration,
    Centres,
}

impl Seed {
    /// `index` tells the nodes or the queries apart.
    pub fn random(self, purpose: Purpose, index: usize) -> Random {
        let (family, seed) = match self {
            Self::Evaluation(seed) => (1, seed),
            Self::Training(seed) => (2, seed),
            Self::HeldOut(seed) => (3, seed),
        };
        // Neighbouring streams of one state are alike, so each starts from a state of its own.
        let stream = family << 48 | (purpose as u64) << 40 | index as u64;
        let spread = (seed ^ stream.rotate_left(24)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Random::new(spread ^ spread >> 29, stream)
    }
}

pub fn between(random: &mut Random, low: f64, high: f64) -> f64 {
    low + (high - low) * random.uniform()
}

pub fn one_of<'a, T>(random: &mut Random, options: &'a [T]) -> &'a T {
    &options[(random.uniform() * options.len() as f64) as usize]
}

/// A step of this length in any direction.
pub fn heading(random: &mut Random, length: f64) -> [f64; 2] {
    let (north, east) = libm::sincos(std::f64::consts::TAU * random.uniform());
    [length * east, length * north]
}
