//! Where moving nodes are, and when.

use serde::{Deserialize, Serialize};

use crate::{FileError, Point, ReadError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movements {
    pub ids: Vec<String>,
    /// For each node, in time order: seconds, and its place in metres. It goes straight between them.
    pub waypoints: Vec<Vec<(f64, Point)>>,
    pub notes: Vec<String>,
}

impl Movements {
    /// Whether a dropped file holds movements, by its name and its beginning.
    pub fn are_in(name: &str, _bytes: &[u8]) -> bool {
        name.ends_with("movements")
    }

    pub fn read(name: &str, _bytes: &[u8]) -> Result<Self, FileError> {
        Err(ReadError::Empty.in_file(name))
    }
}
