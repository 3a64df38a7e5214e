//! Reads files into aligned traces, and makes seeded synthetic ones.

mod error;
pub mod limits;
mod number;
mod positions;
mod random;
mod synthetic;
mod table;
mod trace;
mod wide;

pub use error::ReadError;
pub use positions::{Point, Positions, holds_positions, read_positions};
pub use random::Random;
pub use synthetic::Synthetic;
pub use trace::Trace;
pub use wide::read_trace;
