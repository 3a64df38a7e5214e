//! What running the filter over a sample says about one choice of parameters.

use std::f64::consts::TAU;

use quietmote_models::Normal;

use super::filter::Filter;
use super::sample::{Pair, Sample};
use super::{Order, polynomial};

const MAX_TERMS: usize = Order::MAX_TERMS;
const MAX_STATE: usize = MAX_TERMS + Order::MAX_D;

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

/// An order, and values for the parameters that have to be searched for.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub order: Order,
    pub has_constant: bool,
    /// The free numbers of [`polynomial`]: p autoregressive, then q moving-average.
    pub free: [f64; 2 * MAX_TERMS],
}

impl Candidate {
    pub fn white_noise(d: usize, has_constant: bool) -> Self {
        Self { order: Order { p: 0, d, q: 0 }, has_constant, free: [0.0; 2 * MAX_TERMS] }
    }

    /// The nearest model of another order. Adding terms leaves the likelihood as it is.
    pub fn resized(&self, p: usize, q: usize) -> Self {
        let (ar, ma) = self.halves();
        let (ar, ma) = (&ar[..ar.len().min(p)], &ma[..ma.len().min(q)]);
        let mut free = [0.0; 2 * MAX_TERMS];
        free[..ar.len()].copy_from_slice(ar);
        free[p..][..ma.len()].copy_from_slice(ma);
        Self { order: Order { p, q, ..self.order }, free, ..*self }
    }

    pub fn term_count(&self) -> usize {
        self.order.p + self.order.q
    }

    /// The variance counts as one.
    pub fn parameter_count(&self) -> usize {
        self.term_count() + usize::from(self.has_constant) + 1
    }

    /// Half of what AICc charges for the parameters, given `count` values.
    pub fn penalty(&self, count: usize) -> f64 {
        let parameters = self.parameter_count();
        match count.saturating_sub(parameters + 1) {
            0 => f64::INFINITY,
            spare => parameters as f64 * count as f64 / spare as f64,
        }
    }

    pub fn ar(&self) -> Vec<f64> {
        polynomial::coefficients::<MAX_TERMS>(self.halves().0)[..self.order.p].to_vec()
    }

    pub fn ma(&self) -> Vec<f64> {
        let negated = polynomial::coefficients::<MAX_TERMS>(self.halves().1);
        negated[..self.order.q].iter().map(|coefficient| 0.0 - coefficient).collect()
    }

    pub fn has_roots_beyond(&self, radius: f64) -> bool {
        let (ar, ma) = self.halves();
        [ar, ma].iter().all(|free| polynomial::has_roots_beyond::<MAX_TERMS>(free, radius))
    }

    fn halves(&self) -> (&[f64], &[f64]) {
        self.free[..self.term_count()].split_at(self.order.p)
    }

    fn filter<const M: usize>(&self) -> Filter<M> {
        let (ar, ma) = self.halves();
        Filter::new(ar, self.order.d, ma)
    }
}

pub struct Likelihood {
    /// The negative log likelihood at the best variance. Infinite if rounding broke the filter.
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
    // A logarithm costs more than a step, so variances are multiplied for as long as that is safe.
    let (mut product, mut logarithm) = (1.0, 0.0);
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
