//! From a scenario's source to the traces that its lab wants.

use quietmote_trace::limits::{MAX_NODES, MAX_READINGS};
use quietmote_trace::{Alignment, Devices, Recording, Trace, read_table};
use serde::{Deserialize, Serialize};

use crate::{Lab, Origin, Sample, Scenario, ScenarioError, Source, TraceSpec};

/// The traces that a scenario asks for, and how to make them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub spec: TraceSpec,
    pub columns: Columns,
}

/// What a trace's columns are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Columns {
    /// One quantity of many nodes.
    Nodes,
    /// The channels of one device.
    Channels,
    /// The same for each file, or one quantity of neighbouring nodes.
    Outputs,
}

impl Lab {
    pub fn columns_are(self) -> Columns {
        match self {
            Self::Topk | Self::Mobile => Columns::Nodes,
            Self::Duty => Columns::Channels,
            Self::Reconstruct => Columns::Outputs,
        }
    }
}

impl Scenario {
    /// With the lab's own sample if it names no source. `None` if the lab then needs no trace.
    pub fn reading(&self) -> Option<Reading> {
        let (mut spec, columns) = (self.trace.clone(), self.lab.columns_are());
        if spec.file_names().next().is_none() && spec.table.is_none() && spec.sample.is_none() {
            spec.sample = Some(match self.lab {
                Lab::Topk => Sample::WarmPatches,
                Lab::Duty | Lab::Reconstruct => Sample::River,
                Lab::Mobile => return None,
            });
        }
        // The lab chooses among the channels, so a choice does not read the files again.
        spec.channels.clear();
        spec.channel.take_if(|_| columns == Columns::Channels);
        Some(Reading { spec, columns })
    }
}

impl Reading {
    /// The trace of a source that needs no file: a synthetic or a typed one.
    pub fn make(&self, seed: u64) -> Result<Option<Trace>, ScenarioError> {
        let Source::Table(text) = self.spec.source()? else { return self.generate(seed) };
        read_table(text)
            .map(Some)
            .map_err(|error| ScenarioError::new("trace.table", error.to_string()))
    }

    /// The trace of a synthetic source.
    pub fn generate(&self, seed: u64) -> Result<Option<Trace>, ScenarioError> {
        let TraceSpec { nodes, epochs, .. } = self.spec;
        let Source::Sample(sample) = self.spec.source()? else { return Ok(None) };
        match sample.origin() {
            Origin::Generated(kind) => {
                check_size(nodes, epochs).map(|()| Some(kind.generate(nodes, epochs, seed)))
            }
            Origin::River => check_size(4, epochs).map(|()| Some(Trace::river(epochs, seed))),
            Origin::Bundled { .. } => Ok(None),
        }
    }

    pub fn align(&self, recording: &Recording) -> Result<(Vec<Trace>, Alignment), ScenarioError> {
        let TraceSpec { node, channel, align, sample, .. } = &self.spec;
        let (mut traces, alignment) = match self.columns {
            Columns::Nodes => {
                recording.align(channel.as_deref(), align).map(|(trace, how)| (vec![trace], how))?
            }
            columns => {
                let (node, across) = (node.as_deref(), channel.as_deref());
                let every_file = columns == Columns::Outputs;
                recording.devices(Devices { node, across, every_file }, align)?
            }
        };
        if let Some(Origin::Bundled { unit, .. }) = sample.map(Sample::origin)
            && !unit.is_empty()
        {
            traces[0].units.fill(unit.to_owned());
        }
        Ok((traces, alignment))
    }
}

fn check_size(nodes: usize, epochs: usize) -> Result<(), ScenarioError> {
    if !(1..=MAX_NODES).contains(&nodes) {
        let message = format!("there must be 1 to {MAX_NODES} nodes, not {nodes}");
        return Err(ScenarioError::new("trace.nodes", message));
    }
    let most = MAX_READINGS / nodes;
    if !(1..=most).contains(&epochs) {
        let message = format!("with {nodes} nodes there must be 1 to {most} epochs, not {epochs}");
        return Err(ScenarioError::new("trace.epochs", message));
    }
    Ok(())
}

impl TraceSpec {
    /// The columns of a device's trace that `channels` or `channel` names, or else the first `most`.
    pub fn chosen_columns(&self, trace: &Trace, most: usize) -> Result<Vec<usize>, ScenarioError> {
        let all = trace.nodes();
        let find = |key: &str, name: &String| {
            trace.column(name).ok_or_else(|| {
                let known = all[..all.len().min(20)].join(", ");
                ScenarioError::new(key, format!("there is no channel {name:?}, only {known}"))
            })
        };
        // A channel may also have chosen the quantity whose nodes these columns are.
        let single = self.channel.as_ref().filter(|name| !trace.is_called(name));
        let mut columns: Vec<usize> = match (&self.channels[..], single) {
            ([], None) => (0..all.len().min(most)).collect(),
            ([], Some(name)) => vec![find("trace.channel", name)?],
            (names, _) => {
                names.iter().map(|name| find("trace.channels", name)).collect::<Result<_, _>>()?
            }
        };
        columns.sort_unstable();
        columns.dedup();
        let too_many = || ScenarioError::new("trace.channels", format!("choose at most {most}"));
        (columns.len() <= most).then_some(columns).ok_or_else(too_many)
    }
}
