//! What the sink follows between messages: the day's shape, and seven terms that correct it.

use super::daily::Sway;

pub const TERMS: usize = 7;
pub const PACE_BITS: u32 = 3;
/// For each pace, the epochs in which a bend runs half its course. The first is a step.
pub const HALFWAY_EPOCHS: [f64; 1 << PACE_BITS] =
    [0.01, 3.0, 8.0, 20.0, 50.0, 128.0, 400.0, 2000.0];
/// In bounds.
pub const LEVEL_UNIT: f64 = 0.22;
const BEND_UNIT: f64 = 0.4;
const LINE_UNIT: f64 = 0.25;
/// As a share of the day's shape.
const STRETCH_UNIT: f64 = 0.11;
/// In radians of the day.
const SHIFT_UNIT: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Curve {
    pub pace: usize,
    pub terms: [i32; TERMS],
}

impl Curve {
    /// The change since the message in bounds, given how the day's shape has changed since then.
    pub fn at(&self, age: u32, sway: Sway) -> f64 {
        let terms = self.terms.iter().zip(shapes(self.pace, age, sway));
        terms.fold(sway.height, |sum, (&term, shape)| sum + f64::from(term) * shape)
    }
}

/// What one unit of each term adds, the most used first. The bends are Chebyshev polynomials in a
/// time that slows down, so that the near future gets the detail and the far future levels off.
pub fn shapes(pace: usize, age: u32, sway: Sway) -> [f64; TERMS] {
    let (age, halfway) = (f64::from(age), HALFWAY_EPOCHS[pace]);
    let first = (age - halfway) / (age + halfway);
    let second = 2.0 * first * first - 1.0;
    let third = 2.0 * first * second - first;
    let fourth = 2.0 * first * third - second;
    [
        BEND_UNIT * (first + 1.0),
        STRETCH_UNIT * sway.height,
        SHIFT_UNIT * sway.slope,
        LINE_UNIT * age / halfway.max(1.0),
        BEND_UNIT * (second - 1.0),
        BEND_UNIT * (third + 1.0),
        BEND_UNIT * (fourth - 1.0),
    ]
}
