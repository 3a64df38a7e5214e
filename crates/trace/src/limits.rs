//! The largest inputs accepted. Anything past these is refused before memory is spent on it.

pub const MAX_FILE_BYTES: usize = 256 << 20;
pub const MAX_NODES: usize = 5_000;
/// Nodes times epochs.
pub const MAX_READINGS: usize = 30_000_000;
/// Far above any physical reading, and low enough that squares and sums stay finite.
pub const MAX_MAGNITUDE: f64 = 1e30;
