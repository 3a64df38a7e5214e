//! Each plot once, for any plotters backend.

mod axis;
mod coverage;
mod cursor;
mod energy;
pub mod format;
mod messages;
mod network;
mod pen;
mod theme;
mod timeline;
mod windows;

pub use coverage::CoverageChart;
pub use cursor::Cursor;
pub use energy::EnergyChart;
pub use messages::{MessagesChart, hop_slots};
pub use network::{Map, NetworkChart};
pub use pen::{Chart, Pen, SUBPIXELS, Size, Xy};
pub use theme::{Colour, Theme};
pub use timeline::TimelineChart;
pub use windows::WindowsChart;
