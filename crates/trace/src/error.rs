use crate::limits::{
    MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_NODES, MAX_READINGS, MAX_ROWS, MAX_SERIES,
    MAX_SPARSENESS, MAX_WAYPOINTS,
};

/// Why a file could not be used. Lines count from 1.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "line {line} holds binary data, not text; the formats read are delimited text, key=value \
         logs, JSON, xlsx, mat, gzip and zip"
    )]
    Binary { line: usize },
    #[error("this {format} file is cut short or damaged ({cause})")]
    Damaged { format: &'static str, cause: String },
    #[error("the file is, or unpacks to, more than the limit of {} MB", MAX_FILE_BYTES >> 20)]
    TooManyBytes,
    #[error("there are more than {MAX_COLUMNS} columns, which is the limit")]
    TooManyColumns,
    #[error("the table is past the limit of {} million rows or {} million cells", MAX_ROWS / 1_000_000, MAX_CELLS / 1_000_000)]
    TooManyCells,
    #[error(
        "the records share so few keys that under 1 cell in {MAX_SPARSENESS} is filled, which is \
         the limit"
    )]
    TooSparse,
    #[error("there are more than {MAX_NODES} nodes or {MAX_SERIES} series, which are the limits")]
    TooManyNodes,
    #[error("{span} in epochs of {epoch} would be more than the limit of {} million readings; shorten the span or lengthen the epoch", MAX_READINGS / 1_000_000)]
    TooManyReadings { span: String, epoch: String },
    #[error("no column of readings was found")]
    NoReadings,
    #[error("line {line}: the node {id:?} is named twice")]
    RepeatedNode { line: usize, id: String },
    #[error(
        "line {line} has {found} cells where {expected} are expected; the file may be cut short"
    )]
    Ragged { line: usize, found: usize, expected: usize },
    #[error("line {line} opens a quote that is never closed")]
    OpenQuote { line: usize },
    #[error("line {line}, column {column:?}: {cell:?} is not a number")]
    NotANumber { line: usize, column: String, cell: String },
    #[error(
        "line {line} repeats epoch {epoch}; if the rows are from several nodes, name that column \
         \"node\""
    )]
    RepeatedEpoch { line: usize, epoch: f64 },
    #[error("line {line}: {cell:?} is not a date in {order} order")]
    NotADate { line: usize, cell: String, order: &'static str },
    #[error(
        "line {line}: the comma in {cell:?} could mark decimals or thousands; say whether the \
         decimal mark is a \"comma\" or a \"point\""
    )]
    AmbiguousDecimal { line: usize, cell: String },
    #[error(
        "line {line}: {cell:?} could be one number or two; say whether the separator is \"none\" \
         or a \"comma\""
    )]
    AmbiguousSeparator { line: usize, cell: String },
    #[error("line {line}: the date {cell} could be \"day-first\" or \"month-first\"; say which")]
    AmbiguousDates { line: usize, cell: String },
    #[error("the columns must be a node's id with its x and y, or with its latitude and longitude")]
    NotPositions,
    #[error(
        "the columns must be a sender, a receiver and optionally the share of messages delivered"
    )]
    NotLinks,
    #[error(
        "movements must be in ns-2's or BonnMotion's format, or a table with the columns time, \
         node, and x and y or latitude and longitude"
    )]
    NotMovements,
    #[error("line {line}: {cause}")]
    BadMovement { line: usize, cause: String },
    #[error("there are more than {MAX_NODES} nodes or {} million waypoints, which are the limits", MAX_WAYPOINTS / 1_000_000)]
    TooManyMovements,
    /// A setting that does not fit the file.
    #[error("{message}")]
    Setting { key: &'static str, message: String },
}

impl ReadError {
    pub(crate) fn damaged(format: &'static str, cause: impl ToString) -> Self {
        Self::Damaged { format, cause: { cause }.to_string().chars().take(120).collect() }
    }

    /// The setting, under `trace`, that can resolve this.
    pub fn setting(&self) -> Option<&'static str> {
        match self {
            Self::AmbiguousDecimal { .. } => Some("read.decimal"),
            Self::AmbiguousSeparator { .. } => Some("read.separator"),
            Self::AmbiguousDates { .. } | Self::NotADate { .. } => Some("read.dates"),
            Self::TooManyReadings { .. } => Some("align.epoch_seconds"),
            Self::Setting { key, .. } => Some(key),
            _ => None,
        }
    }

    pub fn in_file(self, name: &str) -> FileError {
        FileError { name: name.to_owned(), cause: self }
    }
}

/// Why a file cannot be read, with the file's name.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct FileError {
    pub name: String,
    pub cause: ReadError,
}
