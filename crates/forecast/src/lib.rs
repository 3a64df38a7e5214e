//! Grey and ARIMA models of one series: numbers in, numbers out.
//!
//! Forecasts decide what a sink believes, so every result here is the same to the last bit on
//! every platform: functions come from `libm`, and sums run in a fixed order.
//!
//! ```
//! use quietmote_forecast::{Arima, Grey, Order};
//!
//! let growth = [100.0, 110.0, 121.0, 133.1, 146.41];
//! assert!((Grey::fit(&growth)?.forecast(1)[0] - 161.05).abs() < 0.5);
//!
//! // A random walk expects its last value, and is less sure of it with each step.
//! let beliefs = Arima::fit(&growth, Order { p: 0, d: 1, q: 0 })?.forecast(2);
//! assert!((beliefs[1].mean - 146.41).abs() < 1e-6);
//! assert!(beliefs[1].variance > beliefs[0].variance);
//! # Ok::<(), quietmote_forecast::FitError>(())
//! ```

mod arima;
mod error;
mod grey;
mod guard;

pub use arima::{Arima, Order, OrderError};
pub use error::{FitError, check};
pub use grey::{Grey, Working, rolling};
pub use guard::{Guarded, Intervention, guarded};
