//! Dense algebra that gives the same bits on every processor, for both Gaussian processes.
//!
//! Libraries of linear algebra fuse multiplications and reorder sums to suit the processor. Here
//! the order is fixed, so the width of its vectors changes the speed and never a result.
//!
//! ```
//! use quietmote_algebra::{add_rows, dot};
//!
//! let rows = [[1.0, 2.0, 3.0], [10.0, 20.0, 30.0]];
//! let mut sum = [0.0; 3];
//! add_rows(&mut sum, 2, |row| (0.5, &rows[row]));
//! assert_eq!(sum, [5.5, 11.0, 16.5]);
//! assert_eq!(dot(&rows[0], &rows[1]), 140.0);
//! ```

mod dots;
mod exp;
mod lanes;
mod matrix;
mod rows;

pub use dots::{cross, dot, dots};
pub use exp::exp;
#[doc(hidden)]
pub use fearless_simd;
pub use lanes::{add_rows, padded_dot};
pub use matrix::{Matrix, Part, aligned, padded, scale};
pub use rows::Rows;
