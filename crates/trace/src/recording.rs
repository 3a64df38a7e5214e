//! Readings as they were recorded: one series for each node and channel, each with its own times.

mod joining;
mod splitting;

use std::sync::Arc;

use crate::sheet::Sheet;
use crate::{Contents, Document, FileError, ReadOptions, TableSummary, Timeline, places};

pub struct Recording {
    pub(crate) series: Vec<Series>,
    pub(crate) timeline: Timeline,
    pub(crate) rows: usize,
    pub(crate) tables: Vec<TableSummary>,
    pub(crate) notes: Vec<String>,
    /// The time column says that rows are written on change.
    pub(crate) logs_changes: bool,
}

pub struct Series {
    pub node: Option<String>,
    pub channel: String,
    pub unit: String,
    /// In order. The channels of a node share them.
    pub times: Arc<[f64]>,
    /// NaN where a row has no reading.
    pub values: Vec<f64>,
}

impl Recording {
    /// Files that name no nodes are one node each, unless they follow one another in time.
    pub fn new(documents: Vec<Document>, options: &ReadOptions) -> Result<Self, FileError> {
        let mut sheets: Vec<Sheet> = Vec::new();
        for mut document in documents {
            if document.sheets.len() > 1 && document.holds(Contents::Readings) {
                document.sheets.retain(|sheet| places::contents(sheet) == Contents::Readings);
            }
            sheets.append(&mut document.sheets);
        }
        let name = sheets.first().map(|sheet| sheet.name.clone()).unwrap_or_default();
        let read = |mut sheet: Sheet| {
            Self::of_sheet(&mut sheet, options).map_err(|cause| cause.in_file(&sheet.name))
        };
        let parts = sheets.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        Self::join(parts, options).map_err(|cause| cause.in_file(&name))
    }
}
