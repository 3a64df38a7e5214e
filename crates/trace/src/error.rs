use crate::limits::{MAX_FILE_BYTES, MAX_NODES, MAX_READINGS};

/// Why a file could not be read. Lines count from 1.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("this is a binary file, not a table of text; save it as CSV")]
    Binary,
    #[error("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)]
    TooManyBytes,
    #[error("there are more than {MAX_NODES} nodes, which is the limit")]
    TooManyNodes,
    #[error("there are more than {} million readings, which is the limit", MAX_READINGS / 1_000_000)]
    TooManyReadings,
    #[error("no header was found: a row must name the columns, as in \"epoch,a,b,c\"")]
    NoHeader,
    #[error("there are no readings below the header")]
    NoReadings,
    #[error("line {line}: column {column} has readings but no name")]
    UnnamedColumn { line: usize, column: usize },
    #[error("line {line}: the node {id:?} is named twice")]
    RepeatedNode { line: usize, id: String },
    #[error("line {line} has {found} cells where {expected} are expected")]
    Ragged { line: usize, found: usize, expected: usize },
    #[error("line {line}, column {column:?}: {cell:?} is not a number")]
    NotANumber { line: usize, column: String, cell: String },
    #[error(
        "line {line}, column {column:?}: the comma in {cell:?} could mark decimals or thousands; \
         save the file with plain numbers such as 1234.5"
    )]
    AmbiguousComma { line: usize, column: String, cell: String },
    #[error(
        "line {line} repeats the epoch {epoch:?}: a wide file has one row for each epoch and one \
         column for each node"
    )]
    RepeatedEpoch { line: usize, epoch: String },
    #[error("line {line}: the columns must be a node's id, x and y")]
    NotPositions { line: usize },
}
