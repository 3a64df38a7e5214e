//! Each plot once, for any plotters backend.
//!
//! A [`Chart`] draws itself with a [`Pen`], and a [`Figure`] frames one as SVG.
//!
//! ```
//! use quietmote_charts::{Figure, KindsChart, Size, Theme};
//! use quietmote_lab::{Experiment, Runner, Scenario, Sites};
//! use quietmote_sim::topk::Method;
//!
//! let scenario = Scenario::default();
//! let trace = Experiment::make_trace(&scenario)?.expect("a synthetic sample needs no file");
//! let experiment = Experiment::prepare(&scenario, trace.into(), &Sites::default(), None)?;
//! let report = Runner::new(&experiment, Method::FilaLazy).finish().report;
//!
//! let chart = KindsChart { reports: vec![&report], watched: vec![report.method] };
//! let size = Size { width: 600.0, height: 380.0 };
//! let figure = Figure { title: "Energy", chart: &chart, size, link: &scenario.link() };
//! assert!(figure.svg(&Theme::LIGHT)?.contains("FILA lazy"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod coverage;
mod cursor;
mod decision;
mod energy;
mod figure;
pub mod format;
mod kinds;
mod lifetime;
mod map;
mod messages;
mod model;
mod network;
mod pen;
mod pictures;
mod scene;
mod strokes;
mod sweep;
mod theme;
mod timeline;
mod windows;

pub use coverage::CoverageChart;
pub use cursor::Cursor;
pub use decision::DecisionChart;
pub use energy::EnergyChart;
pub use figure::Figure;
pub use kinds::KindsChart;
pub use lifetime::LifetimeChart;
pub use map::Map;
pub use messages::{MessagesChart, hop_slots};
pub use model::ModelChart;
pub use network::{Carried, NetworkChart, NodesChart, Tint, TreeChart};
pub use pen::{Chart, Pen, SUBPIXELS, Size, Xy};
pub use pictures::{Pictures, Pointed};
pub use quietmote_lab::Table;
pub use scene::{Mark, Scene};
pub use sweep::{Spot, SweepChart};
pub use theme::{Colour, Theme};
pub use timeline::TimelineChart;
pub use windows::WindowsChart;
