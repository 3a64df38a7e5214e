//! ARIMA(p,d,q) by exact maximum likelihood.
//!
//! The Kalman `filter` gives the `likelihood`, with the mean and variance solved for directly.
//! `descent` searches the remaining p + q parameters, and `selection` the orders.

mod candidate;
mod descent;
mod filter;
mod likelihood;
mod order;
mod polynomial;
mod sample;
mod selection;
mod stationarity;

use quietmote_models::Normal;

use self::candidate::Candidate;
use self::descent::{Stop, descend};
use self::likelihood::Likelihood;
pub use self::order::{Order, OrderError};
use self::sample::Sample;
use crate::error::{FitError, check};

/// A fitted model, with the series whose end it forecasts from. In a series, NaN marks a gap.
///
/// Signs are those of statsmodels and R: x(t) = ar₁ x(t-1) + … + e(t) + ma₁ e(t-1) + …
#[derive(Clone, Debug)]
pub struct Arima {
    sample: Sample,
    candidate: Candidate,
    /// The mean when d = 0, the drift when d = 1, or zero for a model with neither.
    constant: f64,
    variance: f64,
    log_likelihood: f64,
}

impl Arima {
    /// The fewest values from which [`select`](Self::select) chooses a model.
    pub const MIN_VALUES: usize = 4;

    /// Fits one order, with a mean if d = 0 and no drift otherwise.
    pub fn fit(series: &[f64], order: Order) -> Result<Self, FitError> {
        order.check()?;
        let plain = Candidate::white_noise(order.d, order.d == 0);
        check(series, order.d + plain.resized(order.p, order.q).parameter_count() + 1)?;
        let sample = Sample::new(series, order.d);
        let climb = |start| descend(&sample, start, Stop::AT_THE_PEAK);
        // Mixed models have several peaks. So terms are added a few at a time, and each order is
        // climbed from the two orders below it, from white noise, and from both ends of the ridge
        // along which the two sides cancel.
        let rungs = |terms: usize| (0..terms.min(3)).chain([terms]);
        let mut row: Vec<(Candidate, f64)> = Vec::new();
        for p in rungs(order.p) {
            let above = std::mem::take(&mut row);
            for (rung, q) in rungs(order.q).enumerate() {
                let below = above.get(rung).into_iter().chain(row.last()).map(|(fit, _)| fit);
                let starts = below.chain([&plain]).map(|start| start.resized(p, q));
                let ridge = [-2.0, 2.0].map(|free| plain.resized(p, q).cancelling(free));
                let best = starts
                    .chain(ridge.into_iter().flatten())
                    .map(climb)
                    .min_by(|a, b| a.1.total_cmp(&b.1));
                row.push(best.expect("white noise is always a start"));
            }
        }
        let (candidate, _) = row.pop().expect("a row ends at the order asked for");
        Ok(Self::estimated(sample, candidate))
    }

    /// Chooses the order as Hyndman and Khandakar do: d by KPSS tests, then p, q and drift by a
    /// stepwise search for the lowest AICc.
    pub fn select(series: &[f64]) -> Result<Self, FitError> {
        check(series, Self::MIN_VALUES)?;
        let sample = Sample::new(series, stationarity::differences_needed(series));
        let candidate = selection::search(&sample);
        Ok(Self::estimated(sample, candidate))
    }

    fn estimated(sample: Sample, candidate: Candidate) -> Self {
        let likelihood = Likelihood::of(&sample, &candidate, None);
        Self {
            constant: likelihood.constant,
            variance: likelihood.variance - sample.least_variance,
            log_likelihood: -likelihood.cost,
            sample,
            candidate,
        }
    }

    /// The same parameters over another series, without refitting. A series with no values
    /// leaves the model as it is.
    pub fn apply(&self, series: &[f64]) -> Self {
        if check(series, 1).is_err() {
            return self.clone();
        }
        let sample = Sample::new(series, self.order().d);
        let likelihood = Likelihood::of(&sample, &self.candidate, Some(self.constant));
        Self {
            log_likelihood: likelihood.at_variance(self.variance + sample.least_variance),
            sample,
            candidate: self.candidate,
            ..*self
        }
    }

    /// The values after the series. Their variances take the parameters as known.
    pub fn forecast(&self, horizon: usize) -> Vec<Normal> {
        let beliefs = likelihood::forecast(&self.sample, &self.candidate, self.constant, horizon);
        let scale = |belief: Normal| Normal { variance: belief.variance * self.variance, ..belief };
        beliefs.into_iter().map(scale).collect()
    }

    pub fn order(&self) -> Order {
        self.candidate.order
    }

    /// The p autoregressive coefficients.
    pub fn ar(&self) -> Vec<f64> {
        self.candidate.ar()
    }

    /// The q moving-average coefficients.
    pub fn ma(&self) -> Vec<f64> {
        self.candidate.ma()
    }

    /// The level that an undifferenced model returns to.
    pub fn mean(&self) -> Option<f64> {
        (self.order().d == 0).then_some(self.constant)
    }

    /// The mean change a step, if the model has one.
    pub fn drift(&self) -> Option<f64> {
        (self.order().d == 1 && self.candidate.has_constant).then_some(self.constant)
    }

    /// Of the innovations.
    pub fn variance(&self) -> f64 {
        self.variance
    }

    /// Of the series, given its first d values.
    pub fn log_likelihood(&self) -> f64 {
        self.log_likelihood
    }

    /// Akaike's criterion, corrected for short series. Infinite if the series is too short for it.
    pub fn aicc(&self) -> f64 {
        2.0 * (self.candidate.penalty(self.sample.count) - self.log_likelihood)
    }
}
