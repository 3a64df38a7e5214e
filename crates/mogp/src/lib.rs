//! A Gaussian process with several outputs on one grid of times: numbers in, numbers out.
//!
//! Readings should have a mean near zero and a spread near one. Every result is the same to the
//! last bit on every platform: functions come from `libm`, and sums run in a fixed order.

mod algebra;
mod coordinates;
mod factor;
mod kernel;
mod likelihood;
mod posterior;
mod readings;
mod reduction;
mod shrinkage;
mod start;
mod toeplitz;
mod training;
mod windows;

pub use kernel::{Kernel, Latent};
pub use posterior::Posterior;
pub use readings::Readings;
pub use reduction::{Reduction, Remainder, block_rows};
pub use training::{Effort, Training, Trainings, train};
pub use windows::Windows;
