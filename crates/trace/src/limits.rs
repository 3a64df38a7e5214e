//! The largest inputs accepted. Anything past these is refused before memory is spent on it.

/// For a file, and for all that an archive unpacks to.
pub const MAX_FILE_BYTES: usize = 512 << 20;
pub const MAX_ROWS: usize = 20_000_000;
pub const MAX_COLUMNS: usize = 6_000;
/// Rows times columns.
pub const MAX_CELLS: usize = 100_000_000;
/// Rows times columns, for each cell that a log of keys fills.
pub const MAX_SPARSENESS: usize = 200;
pub const MAX_NODES: usize = 5_000;
/// Nodes times channels.
pub const MAX_SERIES: usize = 200_000;
/// Nodes times epochs, once aligned.
pub const MAX_READINGS: usize = 30_000_000;
/// Of all the nodes in a file of movements.
pub const MAX_WAYPOINTS: usize = 5_000_000;
/// Far above any physical reading, and low enough that squares and sums stay finite.
pub const MAX_MAGNITUDE: f64 = 1e30;
