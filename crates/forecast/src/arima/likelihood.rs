//! What running the filter over a sample says about one choice of parameters.

use std::f64::consts::TAU;

use quietmote_models::Normal;

use super::Order;
use super::candidate::Candidate;
use super::sample::{Pair, Sample};

const MAX_STATE: usize = Order::MAX_TERMS + Order::MAX_D;
/// From a larger starting variance, rounding can leave the filter's later variances negative.
const MAX_STATIONARY_VARIANCE: f64 = 1e9;

/// Calls a function with the smallest of the compiled filters that holds an order's state.
macro_rules! sized {
    ($order:expr, $function:ident $arguments:tt) => {
        match $order.state_size() {
            ..=2 => $function::<2> $arguments,
            3 => $function::<3> $arguments,
            4 => $function::<4> $arguments,
            5 => $function::<5> $arguments,
            6..=7 => $function::<7> $arguments,
            _ => $function::<MAX_STATE> $arguments,
        }
    };
}

pub struct Likelihood {
    /// The negative log likelihood at the best variance. Infinite if the filter is unsound.
    pub cost: f64,
    pub constant: f64,
    pub variance: f64,
    /// The standardized misses, whose squares the variance averages.
    pub residuals: Vec<f64>,
    log_determinant: f64,
}

impl Likelihood {
    /// With the given constant, or else the best one, by generalized least squares.
    pub fn of(sample: &Sample, candidate: &Candidate, constant: Option<f64>) -> Self {
        let (misses, log_determinant) = sized!(candidate.order, misses(sample, candidate));
        let offset = match constant {
            Some(constant) => constant - sample.constant_in_baseline(),
            None if candidate.has_constant => {
                let add =
                    |[cross, own]: Pair, [x, unit]: &Pair| [cross + x * unit, own + unit * unit];
                let [cross, own] = misses.iter().fold([0.0; 2], add);
                cross / own
            }
            None => 0.0,
        };
        let residuals: Vec<f64> = misses.iter().map(|[x, unit]| x - offset * unit).collect();
        let count = sample.count as f64;
        let variance = dot(&residuals, &residuals) / count.max(1.0) + sample.least_variance;
        let cost = 0.5 * (count * (libm::log(TAU * variance) + 1.0) + log_determinant);
        Self {
            cost: if cost.is_finite() { cost } else { f64::INFINITY },
            constant: offset + sample.constant_in_baseline(),
            variance,
            residuals,
            log_determinant,
        }
    }

    /// The log likelihood with another variance than the best.
    pub fn at_variance(&self, variance: f64) -> f64 {
        let each = libm::log(TAU * variance) + self.variance / variance;
        -0.5 * (self.residuals.len() as f64 * each + self.log_determinant)
    }
}

/// Four running sums in a fixed order, since one would wait on itself at every term.
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<4>(), right.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let rest: f64 = left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum();
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

/// The standardized misses, and the sum of the logarithms of their variances.
fn misses<const M: usize>(sample: &Sample, candidate: &Candidate) -> (Vec<Pair>, f64) {
    let mut filter = candidate.filter::<M>();
    let mut misses = Vec::with_capacity(sample.count);
    let is_sound = filter.prediction().1 < MAX_STATIONARY_VARIANCE;
    // A logarithm costs more than a step, so variances are multiplied for as long as that is safe.
    let (mut product, mut logarithm) = (1.0, if is_sound { 0.0 } else { f64::INFINITY });
    for &pair in &sample.pairs {
        if pair[0].is_nan() {
            filter.skip();
            continue;
        }
        product *= filter.prediction().1;
        if product > 1e150 {
            logarithm += libm::log(std::mem::replace(&mut product, 1.0));
        }
        misses.push(filter.observe(pair));
    }
    (misses, logarithm + libm::log(product))
}

/// The values after the sample, for innovations of unit variance.
pub fn forecast(
    sample: &Sample,
    candidate: &Candidate,
    constant: f64,
    horizon: usize,
) -> Vec<Normal> {
    let offset = constant - sample.constant_in_baseline();
    sized!(candidate.order, run_on(sample, candidate, offset, horizon))
}

fn run_on<const M: usize>(
    sample: &Sample,
    candidate: &Candidate,
    offset: f64,
    horizon: usize,
) -> Vec<Normal> {
    let mut filter = candidate.filter::<M>();
    for &pair in &sample.pairs {
        if pair[0].is_nan() {
            filter.skip();
        } else {
            filter.observe(pair);
        }
    }
    let advance = |index| {
        let ([deviation, unit], variance) = filter.prediction();
        filter.skip();
        let mean = sample.baseline(index) + deviation + offset * (sample.regressor(index) - unit);
        Normal { mean, variance }
    };
    (sample.pairs.len()..).take(horizon).map(advance).collect()
}
