//! What the page and the top-k worker say to each other.

use std::collections::BTreeMap;
use std::ops::Range;

use quietmote_lab::{
    Assignment, Explanation, Frame, Homework, Report, Row, Scenario, ScenarioError, Setup, Sites,
};
use quietmote_models::Portrait;
use quietmote_sim::topk::Method;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Replaces the current job, unless this one is rejected. A trace comes with it as a blob,
    /// if it is not generated, and then an event log if it names one.
    Start(Box<Job>),
    /// Runs a job to its end, for a sweep.
    Point(Box<Job>),
    Stop,
    Frames(Vec<(Take, Range<usize>)>),
    Events(Method),
    Ask(Query),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Query {
    Decision {
        job: u32,
        method: Method,
        epoch: usize,
    },
    /// Without dials, the fitted hyperparameters are used.
    Model {
        job: u32,
        node: usize,
        dials: Vec<f64>,
    },
    /// For each student's id.
    Assignments(Homework, Vec<String>),
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Decision(Explanation),
    Model(Portrait),
    Assignments(Vec<Assignment>),
    /// There is no such thing in the current job.
    Nothing,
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
    /// The frames on screen. If there are any, the job is announced only with their replacements,
    /// so that the picture never blinks.
    pub replaces: Vec<(Take, Range<usize>)>,
}

/// Which frames are meant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    pub job: u32,
    pub method: Method,
    pub node: Option<usize>,
    pub is_rival: bool,
}

/// Consecutive frames, or none if the worker no longer has that run.
pub type Clip = (Take, Vec<Frame>);

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Rejected {
        job: u32,
        error: ScenarioError,
    },
    Progress(Box<Progress>),
    Frames(Vec<Clip>),
    /// With the log as a blob.
    Events(Method),
    Answer(Box<Answer>),
    Point(Result<Vec<Row>, ScenarioError>),
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub job: u32,
    /// In a job's first message only.
    pub setup: Option<Setup>,
    pub frames: Vec<Clip>,
    pub finished: Vec<Report>,
    pub running: BTreeMap<Method, f64>,
}
