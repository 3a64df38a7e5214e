//! Scenarios and links, and the runs and reports that they describe.

mod colouring;
mod event_log;
mod experiment;
mod frame;
mod link;
mod report;
mod run;
mod sample;
mod scenario;
mod scenario_file;
mod wiring;

pub use colouring::NODE_COLOURS;
pub use event_log::EventLog;
pub use experiment::{Experiment, Setup};
pub use frame::{Frame, Hop, Phase, Violation, ViolationKind};
pub use link::{Digest, Link, LinkError, MAX_PACKED_BYTES, View};
pub use report::Report;
pub use run::{Replay, Run, Runner};
pub use sample::{Origin, Sample};
pub use scenario::{Lab, LayoutKind, NetworkSpec, PredictorKind, Scenario, ScenarioError};
pub use scenario::{Source, TopkSpec, TraceSpec};
pub use scenario_file::ScenarioFile;
pub use wiring::Sites;
