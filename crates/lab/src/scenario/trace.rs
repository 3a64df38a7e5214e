//! The scenario's `[trace]`.

use quietmote_trace::{AlignOptions, ReadOptions};
use serde::{Deserialize, Serialize};

use crate::{Sample, ScenarioError};

/// The readings: files, a sample or a typed table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TraceSpec {
    /// A file of readings, relative to the scenario file.
    pub file: Option<String>,
    /// In place of `file`, such as one for each node.
    pub files: Vec<String>,
    /// In place of a file. Without any source, the lab's own sample is used.
    pub sample: Option<Sample>,
    /// A few readings, typed out.
    pub table: Option<String>,
    /// The quantity to use, in a file of several.
    pub channel: Option<String>,
    /// In a lab of one device, its channels. Without them, all.
    pub channels: Vec<String>,
    /// In a lab of one device, the node that it is. Without it, the first.
    pub node: Option<String>,
    /// Of a synthetic sample.
    pub nodes: usize,
    /// Of a synthetic sample.
    pub epochs: usize,
    pub read: ReadOptions,
    pub align: AlignOptions,
}

/// Where the readings come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source<'a> {
    Files(Vec<&'a str>),
    Sample(Sample),
    Table(&'a str),
}

impl TraceSpec {
    pub fn of_files(names: Vec<String>) -> Self {
        match &names[..] {
            [only] => Self { file: Some(only.clone()), ..Self::default() },
            _ => Self { files: names, ..Self::default() },
        }
    }

    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.file.iter().chain(&self.files).map(String::as_str)
    }

    pub fn source(&self) -> Result<Source<'_>, ScenarioError> {
        let names: Vec<&str> = self.file_names().collect();
        match (names.is_empty(), self.sample, &self.table) {
            (false, None, None) => Ok(Source::Files(names)),
            (true, None, Some(table)) => Ok(Source::Table(table)),
            (true, sample, None) => Ok(Source::Sample(sample.unwrap_or(Sample::WarmPatches))),
            (_, _, None) => Err(ScenarioError::new("trace", "give a file or a sample, not both")),
            _ => Err(ScenarioError::new("trace", "a table cannot go with a file or a sample")),
        }
    }
}

impl Default for TraceSpec {
    fn default() -> Self {
        Self {
            file: None,
            files: Vec::new(),
            sample: None,
            table: None,
            channel: None,
            channels: Vec::new(),
            node: None,
            nodes: 64,
            epochs: 1100,
            read: ReadOptions::default(),
            align: AlignOptions::default(),
        }
    }
}
