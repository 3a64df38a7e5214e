use quietmote_lab::Digest;
use quietmote_trace::Positions;
use serde::{Deserialize, Serialize};

/// Each comes with one blob.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Request {
    /// Answered by a [`Reading`] and two blobs: the file, and its trace for a lab's worker.
    Read,
    /// The same, for a link's `data` field.
    Unpack,
    /// Answered by a link's `data` field.
    Pack,
}

/// A file read both ways, since only the scenario can say which it is meant to be.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reading {
    pub digest: Digest,
    pub looks_like_positions: bool,
    /// The trace's node ids.
    pub nodes: Result<Vec<String>, String>,
    pub positions: Result<Positions, String>,
}
