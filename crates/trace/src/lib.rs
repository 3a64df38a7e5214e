//! Reads files into aligned traces, and makes seeded synthetic ones.
//!
//! A file becomes a [`Document`] of typed columns. Giving the columns roles makes a [`Recording`]
//! of series in time, and aligning those makes a [`Trace`].
//!
//! A browser optimizes a function only between its calls, so the work on one row or one series is
//! kept out of its caller's loop with `#[inline(never)]`.
//!
//! ```
//! use quietmote_trace::{AlignOptions, Document, ReadOptions, Recording};
//!
//! let csv = b"epoch,roof,cellar\n0,21.5,12.0\n1,22.0,12.5\n2,23.5,12.5\n";
//! let options = ReadOptions::default();
//! let document = Document::open("house.csv", csv, &options, &mut |_| {})?;
//! let recording = Recording::new(vec![document], &options)?;
//! let (trace, _) = recording.align(None, &AlignOptions::default())?;
//! assert_eq!(trace.nodes(), ["roof", "cellar"]);
//! assert_eq!(trace.row(1), [22.0, 12.5]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod align;
mod blackboard;
mod cell;
mod codes;
mod document;
mod error;
mod formats;
mod inspection;
pub mod limits;
mod movements;
mod options;
mod places;
mod plausible;
mod random;
mod recording;
mod river;
mod roles;
mod sheet;
mod statistics;
mod synthetic;
mod timeline;
mod trace;
mod vocabulary;

pub use align::{Alignment, Coverage, Devices};
pub use blackboard::{TableError, read_table};
pub use document::{Contents, Document};
pub use error::{FileError, ReadError};
pub use inspection::{ColumnSummary, Inspection, SeriesSummary, TableSummary};
pub use movements::Movements;
pub use options::{
    AlignOptions, DateOrder, DecimalMark, Gaps, ReadOptions, Role, Separator, TimeUnit,
};
pub use places::{Connection, Point, Positions};
pub use plausible::Suspects;
pub use random::Random;
pub use recording::Recording;
pub use synthetic::Synthetic;
pub use timeline::Timeline;
pub use trace::{EpochClock, Trace};
