//! Scenarios, links, lessons and sweeps, and the runs and reports that they describe.

mod cell;
mod colouring;
mod comparison;
mod course;
mod edit;
mod event_log;
mod experiment;
mod explanation;
mod export;
mod field;
mod form;
pub mod format;
mod frame;
mod homework;
mod kind;
mod knowing;
mod lesson;
mod lifetime;
mod link;
mod panel;
mod preset;
mod reading;
mod recorded;
mod report;
mod run;
mod sample;
mod scenario;
mod scenario_file;
mod study;
mod sweep;
mod view;
mod wiring;

pub use cell::{Cell, Row, csv_line};
pub use colouring::NODE_COLOURS;
pub use comparison::{Case, Comparison, Standing};
pub use course::Course;
pub use edit::{Edit, MAX_EDITS, rounded};
pub use event_log::{EventLog, EventWriter};
pub use experiment::{BASE_ID, Experiment, Setup};
pub use explanation::{Explanation, Outcome};
pub use export::{RELEASE, nodes_csv, runs_csv, runs_json, scores_csv, scores_json};
pub use field::{epoch_seconds, idle_mj};
pub use form::{Control, Entry, Section};
pub use frame::{Frame, Hop, Phase, Violation, ViolationKind};
pub use homework::{Assignment, Homework, Question, Solution};
pub use kind::{Lab, MethodCard, Metric, Profile};
pub use knowing::Doubt;
pub use lesson::{Lesson, MAX_LESSON_BYTES, MAX_STEPS, Step};
pub use lifetime::Lifetime;
pub use link::{Digest, Link, LinkError, MAX_PACKED_BYTES};
pub use panel::{Axis, Field, Graph, Heat, Ink, Lane, Layer, Marks, Panel, Picture, Shape};
pub use panel::{Table, Terrain, Words};
pub use preset::{Preset, bundled_suite};
pub use reading::{Columns, Reading};
pub use recorded::scenario_of_log;
pub use report::Report;
pub use run::{Deployer, Replay, Run, Runner};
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
pub use view::{Inspector, Lenses, Part, Room, SweepView, View};
pub use wiring::Sites;
