//! What the page asks of the worker that reads files.

use quietmote_lab::{Digest, Reading, Scenario, ScenarioError};
use quietmote_trace::{Alignment, Contents, Inspection};
use serde::{Deserialize, Serialize};

/// Comes with one blob for each of `names`.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub names: Vec<String>,
    pub task: Task,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Says what each file is: a [`Sorted`] for each, and a blob for each file inside a scenario.
    Sort,
    /// Makes a trace of files with these digests: a [`Loaded`], and the trace as a blob.
    Load(Vec<Digest>, Box<Reading>),
    Positions,
    Links,
    /// Answers with a blob.
    Movements,
    /// Makes the `data` fields of a link.
    Pack,
    /// Undoes that, given a whole link as its file: a digest and a blob for each.
    Unpack,
    /// Writes a scenario file that includes the files.
    Write(Box<Scenario>),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The share that has been read.
    Progress(f64),
    /// The encoded answer to the task.
    Done(Result<Vec<u8>, ScenarioError>),
}

#[derive(Serialize, Deserialize)]
pub enum Sorted {
    Data(Digest, Vec<Contents>),
    /// An event log, with the scenario that it says it is from.
    Events(Digest, Option<Box<Scenario>>),
    /// With the names and digests of the files inside it.
    Scenario(Box<Scenario>, Vec<(String, Digest)>),
}

/// As far as reading got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loaded {
    pub inspection: Option<Inspection>,
    pub alignment: Result<Alignment, ScenarioError>,
    /// A table of epochs, about which nothing had to be guessed.
    pub stands_as_it_is: bool,
}
