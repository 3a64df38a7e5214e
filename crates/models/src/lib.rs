//! Gaussian processes and regression: numbers in, numbers out.
//!
//! Forecasts decide radio messages, so every result here is the same to the last bit on every
//! platform: functions come from `libm`, and sums run in a fixed order.
//!
//! ```
//! use quietmote_models::Examples;
//! use quietmote_models::gp::{GaussianProcess, Kernel};
//!
//! let mut examples = Examples::new(1);
//! for x in (0..20).map(|step| f64::from(step) * 0.3) {
//!     examples.push(&[x], x.sin());
//! }
//! let belief = GaussianProcess::train(&examples, Kernel::Isotropic).predict(&[1.0]);
//! assert!((belief.mean - 1f64.sin()).abs() < 0.01);
//! ```
//!
//! A [`Forecaster`] puts either model to work on a series.

mod examples;
mod forecaster;
pub mod gp;
mod linear;
mod normal;

pub use examples::Examples;
pub use forecaster::{Dial, Forecaster, MAX_LAGS, Portrait, Predictor};
pub use linear::LinearRegression;
pub use normal::Normal;
