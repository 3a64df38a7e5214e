use serde::{Deserialize, Serialize};

use crate::OrderError;

/// Sums of squares of anything larger could overflow.
const LARGEST_VALUE: f64 = 1e100;

/// Why a series has no model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum FitError {
    #[error("the model needs at least {needed} values, and the series has {found}")]
    TooShort { needed: usize, found: usize },
    #[error("the series has a gap, which the grey model cannot skip")]
    Gap,
    #[error("the series has a value beyond ±{LARGEST_VALUE:e}, which is too large to fit")]
    TooLarge,
    #[error("the development coefficient is {a:.2}, and the grey model holds only within ±2")]
    Invalid { a: f64 },
    #[error(transparent)]
    Order(#[from] OrderError),
}

/// Checks that a series has `needed` values besides its gaps, and none that is too large.
pub fn check(series: &[f64], needed: usize) -> Result<(), FitError> {
    let found = series.iter().filter(|value| !value.is_nan()).count();
    if found < needed {
        return Err(FitError::TooShort { needed, found });
    }
    if series.iter().any(|value| value.abs() > LARGEST_VALUE) {
        return Err(FitError::TooLarge);
    }
    Ok(())
}
