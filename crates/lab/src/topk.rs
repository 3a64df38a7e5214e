//! The top-k lab: an experiment, its runs and their frames, edits by hand, and homework.

pub mod colouring;
pub mod edit;
pub mod event_log;
pub mod experiment;
pub mod explanation;
pub mod export;
mod field;
pub mod frame;
pub mod homework;
pub mod knowing;
pub mod lifetime;
pub mod preset;
pub mod recorded;
pub mod report;
pub mod run;
pub mod wiring;
