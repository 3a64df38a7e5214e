//! The one type behind scenario files and links.
//!
//! Links leave out values that equal the defaults, so the defaults belong to the format version.

mod choices;
pub mod duty;
mod hardware;
pub mod mobile;
mod network;
pub mod reconstruct;
pub(crate) mod topk;
mod trace;

use quietmote_trace::{FileError, ReadError};
use serde::{Deserialize, Deserializer, Serialize};

pub use self::hardware::{BatterySpec, FaultSpec, LossKind, RadioModel, RadioSpec};
pub use self::hardware::{above_zero, not_negative};
pub use self::network::{LayoutKind, NetworkSpec};
pub use self::topk::{PredictorKind, TopkSpec};
pub use self::trace::{Source, TraceSpec};
use crate::{Edit, Lab, Link, Sweep};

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

/// All that decides a run: a lab, its data, its methods and their settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// Of the file's format.
    #[serde(deserialize_with = "known_version")]
    #[cfg_attr(feature = "schema", schemars(extend("const" = Scenario::VERSION)))]
    pub version: u32,
    /// Which lab runs. The other labs' sections are ignored.
    pub lab: Lab,
    /// Heads a sweep's chart.
    #[serde(default)]
    pub title: Option<String>,
    /// Decides synthetic traces, random places, regions and losses.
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
    /// Changes to the top-k lab's readings and places, in order.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(length(max = crate::MAX_EDITS)))]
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
