use serde::{Deserialize, Serialize};

use crate::Timeline;
use crate::vocabulary::position_of;

/// When the epochs are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EpochClock {
    pub timeline: Timeline,
    pub start: f64,
    pub step: f64,
}

impl EpochClock {
    pub fn spell(self, epoch: usize) -> String {
        self.timeline.spell(self.start + self.step * epoch as f64)
    }
}

/// One quantity, read by several nodes at shared epochs. In the trace of one device, the "nodes"
/// are its channels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trace {
    nodes: Vec<String>,
    /// Epoch by epoch. NaN marks an absent node.
    readings: Vec<f64>,
    /// Whether each reading was filled in. Empty if none was.
    pub(crate) filled: Vec<bool>,
    pub clock: Option<EpochClock>,
    /// Empty when the source does not say.
    pub unit: String,
    /// Each column's own.
    pub units: Vec<String>,
    /// A device's node or file, or the quantity that its columns share. It may be empty.
    pub name: String,
    /// The choices made in reading the source, for the user to check.
    pub notes: Vec<String>,
}

impl Trace {
    /// `readings` runs epoch by epoch, with NaN where a node is absent.
    pub fn new(nodes: Vec<String>, readings: Vec<f64>) -> Self {
        assert!(!nodes.is_empty(), "a trace has at least one node");
        assert!(readings.len().is_multiple_of(nodes.len()), "every epoch has a cell for each node");
        Self {
            units: vec![String::new(); nodes.len()],
            name: String::new(),
            nodes,
            readings,
            filled: Vec::new(),
            clock: None,
            unit: String::new(),
            notes: Vec::new(),
        }
    }

    /// For sending to another thread. Encoding here keeps the work in optimized code.
    #[inline(never)]
    pub fn to_bytes(traces: &[Self]) -> Vec<u8> {
        let readings: usize = traces.iter().map(|trace| trace.readings.len()).sum();
        postcard::to_extend(traces, Vec::with_capacity(9 * readings + (1 << 16)))
            .expect("a trace is plain data")
    }

    #[inline(never)]
    pub fn from_bytes(bytes: &[u8]) -> Option<Vec<Self>> {
        postcard::from_bytes(bytes).ok()
    }

    pub fn nodes(&self) -> &[String] {
        &self.nodes
    }

    /// By its name, in any case, or by its quantity.
    pub fn column(&self, name: &str) -> Option<usize> {
        position_of(&self.nodes, name)
    }

    pub fn is_called(&self, name: &str) -> bool {
        position_of(&[&self.name], name).is_some()
    }

    pub fn epochs(&self) -> usize {
        self.readings.len() / self.nodes.len()
    }

    /// Every node's reading at `epoch`, NaN where absent.
    pub fn row(&self, epoch: usize) -> &[f64] {
        &self.readings[epoch * self.nodes.len()..][..self.nodes.len()]
    }

    /// One node's readings in time order, NaN where absent.
    pub fn series(&self, node: usize) -> impl Iterator<Item = f64> + Clone + '_ {
        self.readings.iter().skip(node).step_by(self.nodes.len()).copied()
    }

    /// Subtracting keeps a zero's sign, so that zeros still sort as equals.
    pub fn negate(&mut self) {
        self.readings.iter_mut().for_each(|reading| *reading = 0.0 - *reading);
    }

    pub fn series_mut(&mut self, node: usize) -> impl Iterator<Item = &mut f64> {
        self.readings.iter_mut().skip(node).step_by(self.nodes.len())
    }

    /// The nodes whose readings at `epoch` were filled in rather than measured.
    pub fn filled(&self, epoch: usize) -> Vec<usize> {
        let is_filled =
            |node: &usize| self.filled.get(epoch * self.nodes.len() + node) == Some(&true);
        (0..self.nodes.len()).filter(is_filled).collect()
    }

    /// A copy with only these nodes.
    pub fn with_nodes(&self, kept: &[usize]) -> Self {
        fn pick<T: Clone>(cells: &[T], width: usize, kept: &[usize]) -> Vec<T> {
            cells.chunks(width).flat_map(|row| kept.iter().map(|&node| row[node].clone())).collect()
        }
        let width = self.nodes.len();
        Self {
            nodes: pick(&self.nodes, width, kept),
            readings: pick(&self.readings, width, kept),
            filled: pick(&self.filled, width, kept),
            clock: self.clock,
            unit: self.unit.clone(),
            units: pick(&self.units, width, kept),
            name: self.name.clone(),
            notes: self.notes.clone(),
        }
    }

    /// A copy of some epochs, which gives no access to the others.
    pub fn excerpt(&self, epochs: std::ops::Range<usize>) -> Self {
        let width = self.nodes.len();
        let readings = self.readings[epochs.start * width..epochs.end * width].to_vec();
        Self { unit: self.unit.clone(), ..Self::new(self.nodes.clone(), readings) }
    }

    /// The mean absolute change between a node's consecutive readings; zero if there is none.
    pub fn mean_step(&self) -> f64 {
        let later = self.readings.iter().skip(self.nodes.len());
        let steps = later.zip(&self.readings).map(|(next, previous)| (next - previous).abs());
        let (sum, count) = steps
            .filter(|step| !step.is_nan())
            .fold((0.0, 0_usize), |(sum, count), step| (sum + step, count + 1));
        sum / count.max(1) as f64
    }
}
