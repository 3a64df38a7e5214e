//! Gaussian-process regression with a squared-exponential kernel plus noise.

mod algebra;
mod kernel;
mod posterior;
mod sites;
mod training;

pub use kernel::{Hyperparameters, Kernel};
pub use posterior::GaussianProcess;
