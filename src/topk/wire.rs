//! What the page and the top-k worker say to each other.

use std::collections::BTreeMap;
use std::ops::Range;

use quietmote_lab::{Frame, Report, Scenario, ScenarioError, Setup, Sites};
use quietmote_sim::topk::Method;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Replaces the current job, unless this one is rejected. A trace comes with it as a blob,
    /// if it is not generated.
    Start(Box<Job>),
    Stop,
    Frames(Take, Vec<Range<usize>>),
    Events(Method),
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub number: u32,
    pub scenario: Scenario,
    /// Changes whenever the trace that comes with it does.
    pub trace: Option<u32>,
    pub sites: Sites,
    /// Gets more of the worker's time.
    pub watched: Method,
}

/// Which frames are meant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    pub job: u32,
    pub method: Method,
    pub node: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Rejected {
        job: u32,
        error: ScenarioError,
    },
    Progress(Box<Progress>),
    Frames(Take, Vec<Vec<Frame>>),
    /// With the log as a blob.
    Events(Method),
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub job: u32,
    /// In a job's first message only.
    pub setup: Option<Setup>,
    pub finished: Option<Report>,
    pub running: BTreeMap<Method, f64>,
}
