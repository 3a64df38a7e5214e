//! Grey and ARIMA models of one series: numbers in, numbers out.
//!
//! Forecasts decide what a sink believes, so every result here is the same to the last bit on
//! every platform: functions come from `libm`, and sums run in a fixed order.

mod arima;
mod error;
mod grey;
mod guard;

pub use arima::{Arima, Order, OrderError};
pub use error::{FitError, check};
pub use grey::{Grey, Working, rolling};
pub use guard::{Guarded, Intervention, guarded};
