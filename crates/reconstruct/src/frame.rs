//! The true readings of one file's chosen channels.

use std::sync::Arc;

use quietmote_lab::{ScenarioError, TraceSpec};
use quietmote_trace::Trace;

use crate::statistics::Spread;

/// Training time grows with the cube of the channels.
pub const MAX_CHANNELS: usize = 12;
/// Of a trace with more than that, until the user chooses.
const OPENING_CHANNELS: usize = 4;
/// Over all frames and seeds.
pub const MAX_CELLS: usize = 1_000_000;

/// A *cell* is one channel in one row, counted row by row.
pub struct Frame {
    pub index: usize,
    pub trace: Arc<Trace>,
    /// Each channel's place in the trace.
    pub columns: Vec<usize>,
    /// NaN where nothing was read.
    pub truth: Vec<f64>,
    /// Of each channel's true readings. They scale scores, and no method sees them.
    pub deviations: Vec<f64>,
}

pub fn frames(spec: &TraceSpec, traces: &[Arc<Trace>]) -> Result<Vec<Arc<Frame>>, ScenarioError> {
    let (mut frames, mut cells) = (Vec::new(), 0);
    for (index, trace) in traces.iter().enumerate() {
        let mut columns = spec.chosen_columns(trace, MAX_CHANNELS)?;
        if spec.channels.is_empty() && trace.nodes().len() > MAX_CHANNELS {
            columns.truncate(OPENING_CHANNELS);
        }
        cells += columns.len() * trace.epochs();
        if cells > MAX_CELLS {
            let message = format!(
                "this lab takes up to {MAX_CELLS} readings, so choose fewer channels or a shorter time"
            );
            return Err(ScenarioError::new("trace", message));
        }
        frames.push(Arc::new(Frame::new(index, trace, columns)));
    }
    let has_rows = !frames.is_empty() && frames.iter().all(|frame| frame.rows() > 0);
    has_rows.then_some(frames).ok_or_else(|| ScenarioError::new("trace", "there are no readings"))
}

/// One channel's values, out of those for every cell.
pub fn column(cells: &[f64], channels: usize, channel: usize) -> impl Iterator<Item = f64> + '_ {
    cells.iter().skip(channel).step_by(channels).copied()
}

impl Frame {
    fn new(index: usize, trace: &Arc<Trace>, columns: Vec<usize>) -> Self {
        let mut truth = Vec::with_capacity(columns.len() * trace.epochs());
        for row in 0..trace.epochs() {
            // A reading that the reader filled in would give away its hidden neighbours.
            let (readings, filled) = (trace.row(row), trace.filled(row));
            let reading = |at: &usize| if filled.contains(at) { f64::NAN } else { readings[*at] };
            truth.extend(columns.iter().map(reading));
        }
        let spread = |channel| Spread::of(column(&truth, columns.len(), channel));
        let deviations =
            (0..columns.len()).map(|channel| spread(channel).map_or(0.0, |all| all.deviation));
        Self { index, trace: trace.clone(), deviations: deviations.collect(), columns, truth }
    }

    pub fn channels(&self) -> usize {
        self.columns.len()
    }

    pub fn rows(&self) -> usize {
        self.trace.epochs()
    }

    pub fn name(&self, channel: usize) -> &str {
        &self.trace.nodes()[self.columns[channel]]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.channels()).map(|channel| self.name(channel))
    }

    pub fn unit(&self, channel: usize) -> &str {
        &self.trace.units[self.columns[channel]]
    }

    /// With its unit, unless the name has it.
    pub fn label(&self, channel: usize) -> String {
        let (name, unit) = (self.name(channel), self.unit(channel));
        let has_it =
            [format!("({unit})"), format!("_{unit}")].iter().any(|end| name.ends_with(end));
        if unit.is_empty() || has_it { name.to_owned() } else { format!("{name} ({unit})") }
    }

    pub fn channel(&self, name: &str) -> Option<usize> {
        let column = self.trace.column(name)?;
        self.columns.iter().position(|&chosen| chosen == column)
    }

    pub fn title(&self) -> String {
        match &self.trace.name[..] {
            "" => format!("Frame {}", self.index),
            name => name.to_owned(),
        }
    }
}
