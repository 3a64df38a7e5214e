use serde::{Deserialize, Serialize};

/// A Gaussian belief about one number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Normal {
    pub mean: f64,
    pub variance: f64,
}

impl Normal {
    /// The chance of a value between two bounds, which may be infinite.
    pub fn chance_between(self, low: f64, high: f64) -> f64 {
        if self.variance <= 0.0 {
            return f64::from(low <= self.mean && self.mean <= high);
        }
        let scale = (2.0 * self.variance).sqrt();
        0.5 * (libm::erf((high - self.mean) / scale) - libm::erf((low - self.mean) / scale))
    }

    /// The central interval that holds 95% of the probability.
    pub fn band(self) -> (f64, f64) {
        let reach = 1.959_963_984_540_054 * self.variance.sqrt();
        (self.mean - reach, self.mean + reach)
    }
}
