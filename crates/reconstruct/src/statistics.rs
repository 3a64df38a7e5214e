//! Means and spreads.

/// A mean, and the standard deviation around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f64,
    pub deviation: f64,
    pub count: usize,
}

impl Spread {
    /// Skips NaN. `None` if that leaves nothing.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let values: Vec<f64> = values.into_iter().filter(|value| !value.is_nan()).collect();
        // Measuring from one of them keeps a constant's deviation at exactly zero.
        let (origin, count) = (*values.first()?, values.len());
        let offset = values.iter().map(|value| value - origin).sum::<f64>() / count as f64;
        let squares = values.iter().map(|value| square(value - origin - offset)).sum::<f64>();
        Some(Self { mean: origin + offset, deviation: (squares / count as f64).sqrt(), count })
    }

    /// "3.1 ± 0.2" with the sample's standard deviation, or "3.1" for one value.
    pub fn spell(self, number: impl Fn(f64) -> String) -> String {
        match self.count {
            1 => number(self.mean),
            _ => format!("{} ± {}", number(self.mean), number(self.sample_deviation())),
        }
    }

    pub fn sample_deviation(self) -> f64 {
        self.deviation * (self.count as f64 / (self.count - 1).max(1) as f64).sqrt()
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    Spread::of(values).map(|spread| spread.mean)
}

pub fn root_mean_square(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    mean(values.into_iter().map(square)).map(f64::sqrt)
}

pub fn square(value: f64) -> f64 {
    value * value
}
