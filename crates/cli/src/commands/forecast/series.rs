//! The one series of a file that is forecast.

use anyhow::{Context, Result, bail};
use quietmote_lab::ScenarioError;
use quietmote_trace::{Devices, EpochClock, Recording, Role, Timeline, Trace};

use super::Options;
use crate::inputs::Inputs;

/// How many of a file's channels a message lists.
const LISTED: usize = 12;

pub struct Series {
    pub name: String,
    pub unit: String,
    /// Evenly spaced, with NaN in gaps. The first and last are readings.
    pub values: Vec<f64>,
    pub notes: Vec<String>,
    clock: Option<EpochClock>,
    /// The epoch after the last value.
    end: usize,
}

impl Series {
    /// With at most `capacity` values.
    pub fn read(options: &Options, capacity: usize) -> Result<Self> {
        let inputs = Inputs::of_files(std::slice::from_ref(&options.file), &options.set)?;
        let spec = &inputs.scenario.trace;
        let node = options.node.as_deref().or(spec.node.as_deref());
        let channel = options.channel.as_deref().or(spec.channel.as_deref());
        let (mut traces, _) = recording(&inputs, channel)?
            .devices(Devices { node, ..Devices::default() }, &spec.align)
            .map_err(ScenarioError::from)?;
        let mut trace = traces.swap_remove(0);
        let column = choose(&mut trace, channel)?;
        let (name, values) = (trace.nodes()[column].clone(), Vec::from_iter(trace.series(column)));

        let readings: Vec<usize> = (0..values.len()).filter(|&at| !values[at].is_nan()).collect();
        let end = 1 + readings.last().with_context(|| format!("{name} has no readings"))?;
        let wanted = &readings[readings.len().saturating_sub(options.last.unwrap_or(usize::MAX))..];
        let kept = &wanted[wanted.partition_point(|&at| end - at > capacity)..];
        let mut notes = std::mem::take(&mut trace.notes);
        if kept.len() < wanted.len() {
            let (kept, all) = (kept.len(), wanted.len());
            notes.push(format!(
                "This model fits at most {capacity} steps, so it has the latest {kept} of {all} readings."
            ));
        }
        if end < values.len() {
            notes.push(format!("The forecast starts after the last reading of {name}, which is before the file ends."));
        }
        Ok(Self {
            name,
            unit: trace.units[column].clone(),
            values: values[kept[0]..end].to_vec(),
            notes,
            clock: trace.clock.filter(|clock| clock.timeline != Timeline::Epochs),
            end,
        })
    }

    pub fn reading_count(&self) -> usize {
        self.values.iter().filter(|value| !value.is_nan()).count()
    }

    pub fn missing_count(&self) -> usize {
        self.values.len() - self.reading_count()
    }

    /// When a forecast is for, counting from 0, if the file has times.
    pub fn time_ahead(&self, step: usize) -> Option<String> {
        self.clock.map(|clock| clock.spell(self.end + step))
    }

    /// The values, with a straight line across each gap.
    pub fn bridged(&self) -> Vec<f64> {
        let mut bridged = Vec::with_capacity(self.values.len());
        for (at, &value) in self.values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            let (before, steps) = (*bridged.last().unwrap_or(&value), at + 1 - bridged.len());
            bridged.extend(
                (1..steps).map(|step| before + (value - before) * step as f64 / steps as f64),
            );
            bridged.push(value);
        }
        bridged
    }
}

/// The reader takes a bare column that only rises for a clock. Here it can only be the series.
fn recording(inputs: &Inputs, channel: Option<&str>) -> Result<Recording> {
    let mut spec = inputs.scenario.trace.clone();
    inputs.recording(&spec).or_else(|error| {
        spec.read.columns.insert(channel.unwrap_or("column 1").to_owned(), Role::Value);
        inputs.recording(&spec).or(Err(error))
    })
}

/// The column asked for, or else the first with readings, with a note that says so.
fn choose(trace: &mut Trace, wanted: Option<&str>) -> Result<usize> {
    let names = trace.nodes();
    let more = if names.len() > LISTED { ", …" } else { "" };
    let listed = names[..names.len().min(LISTED)].join(", ") + more;
    match wanted.map(|name| (name, trace.column(name))) {
        Some((_, Some(column))) => return Ok(column),
        // The columns are the nodes of that one channel, so there is still one to choose.
        Some((name, None)) if trace.is_called(name) => {}
        Some((name, None)) => bail!("there is no channel {name:?}, only {listed}"),
        None => {}
    }
    let has_readings = |&column: &usize| trace.series(column).any(|value| !value.is_nan());
    let column = (0..names.len()).find(has_readings).unwrap_or(0);
    if names.len() > 1 {
        let note = format!("This is {}. Choose with --channel from {listed}.", names[column]);
        trace.notes.push(note);
    }
    Ok(column)
}
