//! Lag polynomials 1 - c₁B - c₂B² - …, held as their coefficients c.
//!
//! Such a polynomial is stable exactly when its partial autocorrelations lie within ±1. The search
//! therefore moves free numbers that map to those, and never meets an unstable model.

/// The partial autocorrelation that a free number stands for.
fn partial(free: f64) -> f64 {
    free / (1.0 + free * free).sqrt()
}

/// One step of the Durbin-Levinson recursion, which appends coefficient number `index`.
fn extend<const M: usize>(coefficients: &mut [f64; M], index: usize, partial: f64) {
    let before = *coefficients;
    for lag in 0..index {
        coefficients[lag] -= partial * before[index - 1 - lag];
    }
    coefficients[index] = partial;
}

/// Padded with zeros.
pub fn coefficients<const M: usize>(free: &[f64]) -> [f64; M] {
    let mut coefficients = [0.0; M];
    for (index, &free) in free.iter().enumerate() {
        extend(&mut coefficients, index, partial(free));
    }
    coefficients
}

/// Also fills in the autocovariances, from lag 0, of the autoregression with unit innovations.
pub fn autoregression<const M: usize>(free: &[f64], autocovariances: &mut [f64]) -> [f64; M] {
    let mut coefficients = [0.0; M];
    autocovariances[0] = free.iter().map(|free| 1.0 + free * free).product();
    for lag in 1..autocovariances.len() {
        if let Some(&free) = free.get(lag - 1) {
            extend(&mut coefficients, lag - 1, partial(free));
        }
        let earlier = autocovariances[..lag].iter().rev();
        autocovariances[lag] = coefficients.iter().zip(earlier).map(|(c, value)| c * value).sum();
    }
    coefficients
}

/// Multiplies by 1 - B. The last coefficient must be spare.
pub fn integrate<const M: usize>(coefficients: [f64; M]) -> [f64; M] {
    std::array::from_fn(|lag| {
        coefficients[lag] - if lag > 0 { coefficients[lag - 1] } else { -1.0 }
    })
}

/// Whether every root is farther than `radius` from zero, by running the recursion backwards.
pub fn has_roots_beyond<const M: usize>(free: &[f64], radius: f64) -> bool {
    let mut scaled = coefficients::<M>(free);
    let mut power = 1.0;
    for coefficient in &mut scaled {
        power *= radius;
        *coefficient *= power;
    }
    (0..free.len()).rev().all(|index| {
        let (before, partial) = (scaled, scaled[index]);
        for lag in 0..index {
            scaled[lag] =
                (before[lag] + partial * before[index - 1 - lag]) / (1.0 - partial * partial);
        }
        partial.abs() < 1.0
    })
}
