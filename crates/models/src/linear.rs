use nalgebra::{DMatrix, DVector};

use crate::{Examples, Normal};

/// Least squares with an intercept (the paper's equation 3).
#[derive(Clone, Debug)]
pub struct LinearRegression {
    /// The intercept first.
    weights: Vec<f64>,
    residual_variance: f64,
}

impl LinearRegression {
    pub fn fit(examples: &Examples) -> Self {
        // Keeps constant and repeated inputs solvable without moving any other fit.
        const RIDGE: f64 = 1e-10;
        let size = examples.dimensions() + 1;
        let term = |input: &[f64], index: usize| if index == 0 { 1.0 } else { input[index - 1] };
        let mut gram = DMatrix::from_fn(size, size, |row, column| {
            examples.iter().map(|(input, _)| term(input, row) * term(input, column)).sum::<f64>()
        });
        let moments = DVector::from_fn(size, |row, _| {
            examples.iter().map(|(input, target)| term(input, row) * target).sum::<f64>()
        });
        for index in 0..size {
            gram[(index, index)] += RIDGE * (1.0 + gram[(index, index)]);
        }
        let factor = gram.cholesky().expect("the ridge makes the normal equations definite");
        let mut fit = Self { weights: factor.solve(&moments).data.into(), residual_variance: 0.0 };
        let errors = examples.iter().map(|(input, target)| target - fit.predict(input).mean);
        let freedom = examples.len().saturating_sub(size).max(1);
        fit.residual_variance = errors.map(|error| error * error).sum::<f64>() / freedom as f64;
        fit
    }

    pub fn predict(&self, input: &[f64]) -> Normal {
        let slope: f64 = self.weights[1..].iter().zip(input).map(|(weight, x)| weight * x).sum();
        Normal { mean: self.weights[0] + slope, variance: self.residual_variance }
    }
}
