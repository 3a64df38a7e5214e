//! The Kalman filter of an ARIMA model with unit innovations, in Harvey's state-space form.
//!
//! The state's size is a constant, so that each step unrolls and stays in registers.

use std::array::from_fn;

use super::polynomial;
use super::sample::Pair;

/// Once this little is unknown about the past, the covariance has stopped changing.
const SETTLED: f64 = 1e-12;

pub struct Filter<const M: usize> {
    /// With the differences multiplied in.
    ar: [f64; M],
    /// With the leading 1.
    ma: [f64; M],
    /// Its first entry predicts the next pair.
    state: [Pair; M],
    /// Only the upper triangle is kept.
    covariance: [[f64; M]; M],
    is_settled: bool,
}

/// An entry of a vector that continues with zeros.
#[inline(always)]
fn at<T: Copy + Default, const M: usize>(vector: &[T; M], index: usize) -> T {
    if index < M { vector[index] } else { T::default() }
}

impl<const M: usize> Filter<M> {
    /// Starts from the stationary distribution of the differenced series, which is what makes the
    /// likelihood exact.
    pub fn new(free_ar: &[f64], d: usize, free_ma: &[f64]) -> Self {
        let (p, q) = (free_ar.len(), free_ma.len());
        let mut room = [[0.0; M]; 2];
        let pure = &mut room.as_flattened_mut()[..=p + q];
        let ar = polynomial::autoregression::<M>(free_ar, pure);
        let negated = polynomial::coefficients::<M>(free_ma);
        let ma = from_fn(|lag| if lag == 0 { 1.0 } else { -negated[lag - 1] });

        // The moving average smears the autocovariances of the pure autoregression.
        let mut room = [[0.0; M]; 2];
        let mixed = &mut room.as_flattened_mut()[..=p];
        for apart in 0..=q {
            let weight: f64 = (apart..=q).map(|lag| ma[lag] * ma[lag - apart]).sum();
            let weight = if apart == 0 { 0.5 * weight } else { weight };
            for (lag, value) in mixed.iter_mut().enumerate() {
                *value += weight * (pure[lag + apart] + pure[lag.abs_diff(apart)]);
            }
        }
        Self {
            ar: (0..d).fold(ar, |ar, _| polynomial::integrate(ar)),
            ma,
            state: [[0.0; 2]; M],
            covariance: stationary_covariance(&ar, &ma, mixed),
            is_settled: false,
        }
    }

    /// The next pair, and the variance of its deviation.
    #[inline(always)]
    pub fn prediction(&self) -> (Pair, f64) {
        (self.state[0], self.covariance[0][0])
    }

    /// Takes in a pair. Returns how far it missed the prediction, in standard deviations.
    #[inline(always)]
    pub fn observe(&mut self, pair: Pair) -> Pair {
        let miss: Pair = from_fn(|lane| pair[lane] - self.state[0][lane]);
        let (gain, scale) = if self.is_settled { (self.ma, 1.0) } else { self.narrow() };
        for i in 0..M {
            let carried = at(&self.state, i + 1);
            let (ar, gain) = (self.ar[i], at(&gain, i + 1));
            self.state[i] = from_fn(|lane| ar * pair[lane] + carried[lane] + gain * miss[lane]);
        }
        [miss[0] * scale, miss[1] * scale]
    }

    /// Steps the covariance past an observation. Returns the gain, and one over the deviation.
    #[inline(always)]
    fn narrow(&mut self) -> ([f64; M], f64) {
        let top = self.covariance[0];
        let precision = 1.0 / top[0];
        let gain = from_fn(|i| top[i] * precision);
        let mut unknown = 0.0;
        for i in 0..M {
            for j in i..M {
                let left = if j + 1 < M {
                    self.covariance[i + 1][j + 1] - gain[i + 1] * top[j + 1]
                } else {
                    0.0
                };
                self.covariance[i][j] = left + self.ma[i] * self.ma[j];
                if i == j {
                    unknown += left.abs();
                }
            }
        }
        self.is_settled = unknown < SETTLED;
        (gain, precision.sqrt())
    }

    /// Steps over a gap, or into the future.
    #[inline(always)]
    pub fn skip(&mut self) {
        let (predicted, top) = (self.state[0], self.covariance[0]);
        for i in 0..M {
            let carried = at(&self.state, i + 1);
            self.state[i] = from_fn(|lane| self.ar[i] * predicted[lane] + carried[lane]);
            for j in i..M {
                let carried = if j + 1 < M { self.covariance[i + 1][j + 1] } else { 0.0 };
                self.covariance[i][j] = carried + added(&self.ar, &self.ma, &top, i, j);
            }
        }
        self.is_settled = false;
    }
}

/// What an unobserved step adds to entry (i, j) of the covariance, whose first row was `top`.
#[inline(always)]
fn added<const M: usize>(ar: &[f64; M], ma: &[f64; M], top: &[f64; M], i: usize, j: usize) -> f64 {
    ar[i] * (ar[j] * top[0] + at(top, j + 1)) + ar[j] * at(top, i + 1) + ma[i] * ma[j]
}

/// The covariance that a step leaves unchanged. Its first row follows from the autocovariances,
/// and the rest from that row, so there is no Lyapunov equation to solve.
fn stationary_covariance<const M: usize>(
    ar: &[f64; M],
    ma: &[f64; M],
    autocovariances: &[f64],
) -> [[f64; M]; M] {
    let mut impulse = *ma;
    for lag in 1..M {
        impulse[lag] += (0..lag).map(|k| ar[k] * impulse[lag - 1 - k]).sum::<f64>();
    }
    let top = from_fn(|j| {
        let values = ar[j..].iter().zip(&autocovariances[1..]);
        values.chain(ma[j..].iter().zip(&impulse)).map(|(a, b)| a * b).sum()
    });
    let mut covariance = [[0.0; M]; M];
    for i in (0..M).rev() {
        for j in i..M {
            let carried = if j + 1 < M { covariance[i + 1][j + 1] } else { 0.0 };
            covariance[i][j] = carried + added(ar, ma, &top, i, j);
        }
    }
    covariance
}
