//! A Gaussian process with several outputs on one grid of times: numbers in, numbers out.
//!
//! Readings should have a mean near zero and a spread near one. Every result is the same to the
//! last bit on every platform: functions come from `libm`, and sums run in a fixed order.
//!
//! ```
//! use quietmote_mogp::{Effort, Readings, Windows, train};
//!
//! // The second output mirrors the first, and is silent for ten rows.
//! let wave = |row: usize| (row as f64 / 3.0).sin();
//! let mirror = |row| if (20..30).contains(&row) { f64::NAN } else { -wave(row) };
//! let cells: Vec<f64> = (0..50).flat_map(|row| [wave(row), mirror(row)]).collect();
//! let readings = Readings { outputs: 2, cells: &cells };
//!
//! let effort = Effort { latents: 1, iterations: 50, hedges: false };
//! let trained = train(readings, &Windows::for_training(readings, None), effort, &mut |_| {});
//! let kernel = trained.unwrap().best().kernel.clone();
//! let filled = kernel.posterior(readings, &Windows::for_posterior(readings, None), &mut |_| {});
//! assert!((filled.unwrap().means[2 * 24 + 1] + wave(24)).abs() < 0.1);
//! ```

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
