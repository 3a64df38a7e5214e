//! Gaussian-process regression with a squared-exponential kernel plus noise.

mod covariance;
mod kernel;
mod low_rank;
mod posterior;
mod sites;
mod training;

pub use kernel::{Hyperparameters, Kernel};
pub use posterior::GaussianProcess;
