//! Scenarios, links, lessons and sweeps, and the runs and reports that they describe.
//!
//! A [`Scenario`] says what to run. In the top-k lab it becomes an [`Experiment`], on which a
//! [`Runner`] makes each method's [`Report`]. Each other lab is a crate that implements [`Study`].
//!
//! ```
//! use quietmote_lab::{Experiment, Runner, ScenarioFile, Sites};
//! use quietmote_sim::topk::Method;
//!
//! let text = "version = 1 \n lab = 'topk' \n trace.epochs = 300";
//! let scenario = ScenarioFile::parse(text, &[])?.scenario;
//! let trace = Experiment::make_trace(&scenario)?.expect("a synthetic sample needs no file");
//! let experiment = Experiment::prepare(&scenario, trace.into(), &Sites::default(), None)?;
//!
//! let report = |method| Runner::new(&experiment, method).finish().report;
//! assert!(report(Method::FilaLazy).energy_mj < report(Method::Tag).energy_mj);
//! # Ok::<(), quietmote_lab::ScenarioError>(())
//! ```
//!
//! [`Runner::of_protocol`] runs a method of your own. The feature `schema` adds
//! `ScenarioFile::schema`, the JSON Schema of scenario files.

mod battery;
mod cell;
mod comparison;
mod course;
mod events;
mod export;
mod form;
pub mod format;
mod kind;
mod lesson;
mod link;
mod panel;
mod reading;
mod release;
mod sample;
mod scenario;
mod scenario_file;
#[cfg(feature = "schema")]
mod schema;
mod study;
mod sweep;
mod topk;
mod view;

pub use battery::{epoch_seconds, idle_mj};
pub use cell::{Cell, Row, csv_line};
pub use comparison::{Case, Comparison, Standing};
pub use course::Course;
pub use events::{BASE_ID, EventLines};
pub use export::{scores_csv, scores_json};
pub use form::{Control, Entry, Section};
pub use kind::{Lab, MethodCard, Metric, Profile};
pub use lesson::{Lesson, MAX_LESSON_BYTES, MAX_STEPS, Step};
pub use link::{Digest, Link, LinkError, MAX_PACKED_BYTES};
pub use panel::{Axis, Field, Graph, Heat, Ink, Lane, Layer, Marks, Panel, Picture, Shape};
pub use panel::{Table, Terrain, Words};
pub use reading::{Columns, Reading};
pub use release::{RELEASE, REVISIONS, Release, Revision};
pub use sample::{Origin, Sample};
pub use scenario::{BatterySpec, FaultSpec, LossKind, RadioModel, RadioSpec};
pub use scenario::{LayoutKind, NetworkSpec, PredictorKind, Scenario, ScenarioError};
pub use scenario::{
    Source, TopkSpec, TraceSpec, above_zero, duty, mobile, not_negative, reconstruct,
};
pub use scenario_file::ScenarioFile;
pub use study::{
    Change, Gesture, Look, Materials, Outline, Progress, Scope, Score, Study, Tab, Timeline,
};
pub use sweep::{Estimate, Facet, MAX_POINTS, Plan, Summary, Sweep, SweepTable};
pub use topk::colouring::NODE_COLOURS;
pub use topk::edit::{Edit, MAX_EDITS, rounded};
pub use topk::event_log::{EventLog, EventWriter};
pub use topk::experiment::{Experiment, Setup};
pub use topk::explanation::{Explanation, Outcome};
pub use topk::export::{nodes_csv, runs_csv, runs_json};
pub use topk::frame::{Frame, Hop, Phase, Violation, ViolationKind};
pub use topk::homework::{Assignment, Homework, Question, Solution};
pub use topk::knowing::Doubt;
pub use topk::lifetime::Lifetime;
pub use topk::preset::{Preset, bundled_suite};
pub use topk::recorded::scenario_of_log;
pub use topk::report::Report;
pub use topk::run::{Deployer, Replay, Run, Runner};
pub use topk::wiring::Sites;
pub use view::{Inspector, Lenses, Part, Room, SweepView, View};
