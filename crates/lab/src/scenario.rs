//! The one type behind scenario files and links.
//!
//! Links leave out values that equal the defaults, so the defaults belong to the format version.

pub mod duty;
mod hardware;
pub mod mobile;
pub mod reconstruct;
pub(crate) mod topk;

use quietmote_trace::{AlignOptions, FileError, ReadError, ReadOptions};
use serde::{Deserialize, Deserializer, Serialize};

pub use self::hardware::{BatterySpec, FaultSpec, LossKind, RadioModel, RadioSpec};
pub use self::hardware::{above_zero, not_negative};
pub use self::topk::{PredictorKind, TopkSpec};
use crate::{Edit, Lab, Link, Sample, Sweep};

/// A value that cannot be used, and the dotted key that holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{key}: {message}")]
pub struct ScenarioError {
    pub key: String,
    pub message: String,
    /// A value for the key that would do.
    pub remedy: Option<usize>,
}

impl ScenarioError {
    pub fn new(key: &str, message: impl Into<String>) -> Self {
        Self { key: key.to_owned(), message: message.into(), remedy: None }
    }
}

impl From<ReadError> for ScenarioError {
    fn from(error: ReadError) -> Self {
        Self::new(&format!("trace.{}", error.setting().unwrap_or("file")), error.to_string())
    }
}

impl From<FileError> for ScenarioError {
    fn from(error: FileError) -> Self {
        Self { message: error.to_string(), ..error.cause.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(deserialize_with = "known_version")]
    pub version: u32,
    pub lab: Lab,
    /// Heads a sweep's chart.
    #[serde(default)]
    pub title: Option<String>,
    #[serde(default = "first_seed")]
    pub seed: u64,
    #[serde(default)]
    pub trace: TraceSpec,
    #[serde(default)]
    pub network: NetworkSpec,
    #[serde(default)]
    pub topk: TopkSpec,
    #[serde(default)]
    pub duty: duty::DutySpec,
    #[serde(default)]
    pub reconstruct: reconstruct::ReconstructSpec,
    #[serde(default)]
    pub mobile: mobile::MobileSpec,
    #[serde(default)]
    pub edits: Vec<Edit>,
    #[serde(default)]
    pub radio: RadioSpec,
    #[serde(default)]
    pub battery: BatterySpec,
    #[serde(default)]
    pub faults: FaultSpec,
    #[serde(default)]
    pub sweep: Sweep,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TraceSpec {
    pub file: Option<String>,
    /// In place of `file`, such as one for each node.
    pub files: Vec<String>,
    pub sample: Option<Sample>,
    /// A few readings, typed out.
    pub table: Option<String>,
    pub channel: Option<String>,
    /// In a lab of one device: several channels, and the node that the device is.
    pub channels: Vec<String>,
    pub node: Option<String>,
    /// The size of a synthetic sample.
    pub nodes: usize,
    pub epochs: usize,
    pub read: ReadOptions,
    pub align: AlignOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkSpec {
    pub layout: Option<LayoutKind>,
    pub positions: Option<String>,
    pub base: Option<[f64; 2]>,
    pub range_m: Option<f64>,
    pub links: Option<String>,
    /// The least share of messages that a link must deliver to be used.
    pub min_delivery: Option<f64>,
    /// Routes through the heads of this many k-means regions.
    pub regions: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LayoutKind {
    Star,
    Grid,
    Random,
    Positions,
    Links,
}

/// Where the readings come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source<'a> {
    Files(Vec<&'a str>),
    Sample(Sample),
    Table(&'a str),
}

impl Scenario {
    pub const VERSION: u32 = 1;
    pub const OPENING_EPOCH: usize = 199;

    /// What the page shows first: few enough filters to follow, and all three kinds of violation
    /// soon after [`Self::OPENING_EPOCH`].
    pub fn opening() -> Self {
        Self { seed: 294, topk: TopkSpec { k: 3, ..TopkSpec::default() }, ..Self::default() }
    }

    /// From any self-describing format, with the key of whatever is wrong.
    pub fn parse<'de>(source: impl Deserializer<'de>) -> Result<Self, ScenarioError> {
        serde_path_to_error::deserialize(source).map_err(|error| {
            let key = error.path().to_string();
            let message = error.inner().to_string();
            let cause = message.lines().next().unwrap_or_default();
            ScenarioError::new(if key == "." { "scenario" } else { &key }, cause)
        })
    }

    pub(crate) fn to_value(&self) -> serde_json::Value {
        serde_json::to_value(self).expect("a scenario is plain data")
    }

    /// The fragment that opens it, without its files' contents or folders.
    pub fn link(&self) -> String {
        let mut scenario = self.clone();
        scenario.drop_unused_files();
        for path in scenario.file_names_mut() {
            *path = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        }
        Link { scenario, ..Link::default() }.fragment()
    }

    /// A sweep over the layout may need them all.
    pub fn drop_unused_files(&mut self) {
        let network = &mut self.network;
        if !self.sweep.0.contains_key("network.layout") {
            (network.positions, network.links) = (
                network.positions_file().map(str::to_owned),
                network.links_file().map(str::to_owned),
            );
        }
    }

    /// Edits, a title and an event log belong to the readings that they were made on, and a typed table's lack of history
    /// and its layout to that table.
    pub fn replace_trace(&mut self, trace: TraceSpec) {
        if self.trace.table.is_some() && trace.table.is_none() {
            self.topk.history = TopkSpec::default().history;
            self.network.layout.take_if(|layout| *layout == LayoutKind::Star);
        }
        (self.trace, self.edits, self.title, self.topk.events) = (trace, Vec::new(), None, None);
        self.sweep.0.retain(|key, _| !key.starts_with("trace."));
        self.duty.forget_trace();
        self.reconstruct.forget_trace();
    }

    /// The ids of its lab's methods that it runs.
    pub fn methods(&self) -> Vec<&'static str> {
        match self.lab {
            Lab::Topk => self.topk.methods.iter().map(|method| method.id()).collect(),
            Lab::Duty => self.duty.methods.iter().map(|method| method.card().id).collect(),
            Lab::Reconstruct => {
                self.reconstruct.methods.iter().map(|method| method.card().id).collect()
            }
            Lab::Mobile => self.mobile.methods.iter().map(|method| method.card().id).collect(),
        }
    }

    pub fn check_methods(&self) -> Result<(), ScenarioError> {
        let methods = self.methods();
        let message = match (1..methods.len()).find(|&at| methods[..at].contains(&methods[at])) {
            Some(at) => format!("{} is listed twice", methods[at]),
            None if methods.is_empty() => "choose at least one method".to_owned(),
            None => return Ok(()),
        };
        Err(ScenarioError::new(&format!("{}.methods", self.lab.profile().id), message))
    }

    /// The users' files that it needs.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.trace
            .file_names()
            .chain(self.network.positions_file())
            .chain(self.network.links_file())
            .chain(self.topk.events.as_deref())
            .chain(self.mobile.movements.as_deref())
            .chain(self.sweep.files())
    }

    /// Every file name in it, needed or not.
    pub fn file_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let Self { trace, network, topk, mobile, sweep, .. } = self;
        trace
            .file
            .iter_mut()
            .chain(&mut trace.files)
            .chain(&mut network.positions)
            .chain(&mut network.links)
            .chain(&mut topk.events)
            .chain(&mut mobile.movements)
            .chain(sweep.file_names_mut())
    }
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

impl NetworkSpec {
    pub fn kind(&self) -> LayoutKind {
        self.layout.unwrap_or(match (&self.links, &self.positions) {
            (Some(_), _) => LayoutKind::Links,
            (None, Some(_)) => LayoutKind::Positions,
            (None, None) => LayoutKind::Grid,
        })
    }

    /// The positions file, if the layout uses it. Beside links, it only places the picture.
    pub fn positions_file(&self) -> Option<&str> {
        self.positions
            .as_deref()
            .filter(|_| matches!(self.kind(), LayoutKind::Positions | LayoutKind::Links))
    }

    pub fn links_file(&self) -> Option<&str> {
        self.links.as_deref().filter(|_| self.kind() == LayoutKind::Links)
    }
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            lab: Lab::Topk,
            seed: first_seed(),
            trace: TraceSpec::default(),
            network: NetworkSpec::default(),
            topk: TopkSpec::default(),
            duty: Default::default(),
            reconstruct: Default::default(),
            mobile: Default::default(),
            edits: Vec::new(),
            title: None,
            radio: RadioSpec::default(),
            battery: BatterySpec::default(),
            faults: FaultSpec::default(),
            sweep: Sweep::default(),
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

fn first_seed() -> u64 {
    1
}

fn known_version<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
    match u32::deserialize(source)? {
        Scenario::VERSION => Ok(Scenario::VERSION),
        other => Err(serde::de::Error::custom(format_args!(
            "this release of Quietmote reads version {}, not {other}",
            Scenario::VERSION
        ))),
    }
}
