//! What the page asks of a study's worker. Each request gets one `Done`.

use quietmote_lab::{Change, Digest, Gesture, Look, Outline, Panel, Row, Scenario};
use quietmote_lab::{ScenarioError, Score};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// Replaces the worker's study first. Its traces and its movements follow as blobs, if it has them.
    pub job: Option<Box<Job>>,
    pub ask: Ask,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub scenario: Scenario,
    /// Changes whenever the traces that come with it do.
    pub traces: Option<u32>,
    pub movements: Option<Digest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    Outline,
    Score(String),
    Panel(String, Look),
    Touch(String, Look, Gesture),
    Events(String),
    /// Every method's, for a sweep.
    Rows,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// What is under way, and the share of it that is done.
    Progress(String, f64),
    Done(Result<Answer, ScenarioError>),
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Outline(Box<Outline>),
    Score(Score),
    Panel(Box<Panel>),
    Touch(Option<Change>),
    /// With the log as a blob.
    Events,
    Rows(Vec<Row>),
}
