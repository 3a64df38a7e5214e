//! A series as the filter takes it.

/// A deviation, and what a unit of the model's constant would add to it. The filter is linear, so
/// running it over both at once leaves the best constant to a division.
pub type Pair = [f64; 2];

/// Misses below this share of the values' size are rounding. Without such a floor, a constant
/// series would have an infinite likelihood.
const RESOLUTION: f64 = 1e-13;

/// The values after the first d, as deviations from a baseline through those d. Differencing
/// removes the baseline, so the likelihood is unchanged, and the filter can start from zero.
#[derive(Clone, Debug)]
pub struct Sample {
    pub d: usize,
    /// A deviation is NaN in a gap.
    pub pairs: Vec<Pair>,
    /// How many pairs are not gaps.
    pub count: usize,
    pub least_variance: f64,
    /// The baseline, just before the first pair.
    level: f64,
    slope: f64,
}

impl Sample {
    /// The series has at least one value.
    pub fn new(series: &[f64], d: usize) -> Self {
        let mut present = series.iter().copied().enumerate().filter(|(_, value)| !value.is_nan());
        let size = present.clone().fold(1e-100, |size, (_, value)| value.abs().max(size));
        let (first_at, first) = present.next().expect("the series was checked");
        let (start, level, slope) = match (d, present.next()) {
            (0, _) => (first_at, first, 0.0),
            (2, Some((at, second))) => (at + 1, second, (second - first) / (at - first_at) as f64),
            _ => (first_at + 1, first, 0.0),
        };
        let count = series[start..].iter().filter(|value| !value.is_nan()).count();
        let least_variance = (RESOLUTION * size) * (RESOLUTION * size);
        let mut sample = Self { d, pairs: Vec::new(), count, least_variance, level, slope };
        let pair = |(index, value)| [value - sample.baseline(index), sample.regressor(index)];
        sample.pairs = series[start..].iter().enumerate().map(pair).collect();
        sample
    }

    pub fn baseline(&self, index: usize) -> f64 {
        self.level + self.slope * (index + 1) as f64
    }

    /// A mean adds the same to every value, and a drift adds more with each step.
    pub fn regressor(&self, index: usize) -> f64 {
        if self.d == 0 { 1.0 } else { (index + 1) as f64 }
    }

    /// The part of the model's constant that the baseline already holds.
    pub fn constant_in_baseline(&self) -> f64 {
        if self.d == 0 { self.level } else { 0.0 }
    }
}
