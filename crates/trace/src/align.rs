//! From series with their own times to a trace with shared epochs.

mod devices;
mod epochs;
mod fill;
mod selection;
mod span;

use serde::{Deserialize, Serialize};

pub use self::devices::Devices;
use self::epochs::{Epochs, Pace};
use self::fill::{Lane, Tally};
use self::selection::Selection;
use crate::limits::{MAX_NODES, MAX_READINGS};
use crate::plausible::{self, Suspects};
use crate::recording::Series;
use crate::statistics::extent;
use crate::{AlignOptions, Gaps, ReadError, Recording, Timeline, Trace};

/// Nodes beyond these get no plot in the preview.
const PLOTTED_NODES: usize = 60;
const PLOT_BINS: usize = 120;

/// The choices behind a trace, and what came of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alignment {
    /// The values that `channel` can take.
    pub channels: Vec<String>,
    pub channel: String,
    pub start: String,
    pub end: String,
    pub epoch_seconds: f64,
    pub gaps: Gaps,
    /// Whether there is a single series, which can be cut into nodes.
    pub can_slice: bool,
    pub epochs: usize,
    pub suspects: Option<Suspects>,
    pub notes: Vec<String>,
    pub coverage: Vec<Coverage>,
}

/// One node's epochs, by what they hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub node: String,
    pub measured: usize,
    pub filled: usize,
    pub absent: usize,
    /// For stretches of time: the least and greatest reading, and the share that is filled in.
    pub plot: Vec<Option<[f64; 3]>>,
}

fn setting<T>(key: &'static str, message: String) -> Result<T, ReadError> {
    Err(ReadError::Setting { key, message })
}

impl Recording {
    pub fn align(
        &self,
        channel: Option<&str>,
        options: &AlignOptions,
    ) -> Result<(Trace, Alignment), ReadError> {
        self.lay_out(selection::select(self, channel)?, false, options)
    }

    /// A device's series are of different quantities, and nothing is made up for them.
    fn lay_out(
        &self,
        Selection { mut nodes, mut series, channel, channels, mut notes }: Selection,
        is_device: bool,
        options: &AlignOptions,
    ) -> Result<(Trace, Alignment), ReadError> {
        if options.valid.is_some_and(|[low, high]| low.is_nan() || high.is_nan() || low > high) {
            return setting(
                "align.valid",
                "give the least valid reading, then the greatest".to_owned(),
            );
        }
        let as_it_stands = self.timeline == Timeline::Epochs;
        let pace = Pace::of(&series, self.timeline, self.logs_changes);
        let gaps = options.gaps.unwrap_or(match () {
            () if as_it_stands => Gaps::Absent,
            () if pace.logs_changes => Gaps::Hold,
            () if is_device => Gaps::Absent,
            () => Gaps::Interpolate,
        });
        let Epochs { clock, count: epochs, bins } =
            epochs::choose(&series, self.timeline, &pace, gaps, options, &mut notes)?;
        if epochs * series.len() as f64 > MAX_READINGS as f64 {
            let (span, epoch) = (
                self.timeline.spell_length(epochs * clock.step),
                self.timeline.spell_length(clock.step),
            );
            return Err(ReadError::TooManyReadings { span, epoch });
        }

        let (mut tally, epochs) = (Tally::default(), epochs as usize);
        let grid = fill::Grid { clock, epochs, pace: pace.step, gaps, options };
        let mut lanes: Vec<Lane> = series
            .iter()
            .zip(bins)
            .map(|(series, bins)| grid.lane(series, bins, &mut tally))
            .collect();
        if !as_it_stands {
            let mut speaks = lanes.iter().map(has_readings);
            series.retain(|_| speaks.next() == Some(true));
            drop_silent(&mut nodes, &mut lanes, &mut notes)?;
        }
        notes.extend(tally.notes(gaps, options, &lanes, is_device));
        let is_checked = options.valid.is_none() && !as_it_stands;
        // One range of valid readings cannot suit them all, so each gets only a note.
        let are_mixed = is_device && series.iter().any(|other| other.channel != series[0].channel);
        if is_checked && are_mixed {
            let note = |one: &&Series| Some(plausible::suspects(&[one])?.note_on(&one.channel));
            notes.extend(series.iter().filter_map(note).take(8));
        }
        let suspects = (is_checked && !are_mixed).then(|| plausible::suspects(&series)).flatten();
        let unit = if series.iter().all(|other| other.unit == series[0].unit) {
            series[0].unit.clone()
        } else {
            String::new()
        };
        notes.extend(suspects.as_ref().map(Suspects::note));

        let can_slice = lanes.len() == 1;
        let slices = options.slices.unwrap_or(if can_slice && !as_it_stands {
            (epochs / 250).clamp(1, 16)
        } else {
            1
        });
        if slices != 1 {
            (nodes, lanes) = slice(&lanes, slices, &mut notes)?;
        }
        let coverage = nodes
            .iter()
            .zip(&lanes)
            .enumerate()
            .map(|(index, (node, lane))| cover(node, lane, index < PLOTTED_NODES))
            .collect();
        let mut trace = interleave(nodes, &lanes);
        trace.unit = unit;
        trace
            .units
            .iter_mut()
            .zip(&series)
            .for_each(|(unit, series)| unit.clone_from(&series.unit));
        trace.clock = (slices == 1 && self.timeline.is_in_seconds()).then_some(clock);
        trace.notes = [&self.notes[..], &notes].concat();
        let (start, end) = (clock.spell(0), clock.spell(epochs - 1));
        let alignment = Alignment {
            channels,
            channel,
            start,
            end,
            epoch_seconds: clock.step,
            gaps,
            can_slice,
            epochs: trace.epochs(),
            suspects,
            notes,
            coverage,
        };
        Ok((trace, alignment))
    }
}

fn has_readings(lane: &Lane) -> bool {
    lane.values.iter().any(|value| !value.is_nan())
}

fn drop_silent(
    nodes: &mut Vec<String>,
    lanes: &mut Vec<Lane>,
    notes: &mut Vec<String>,
) -> Result<(), ReadError> {
    let mut speaks = lanes.iter().map(has_readings);
    let silent: Vec<String> = nodes.extract_if(.., |_| speaks.next() == Some(false)).collect();
    lanes.retain(has_readings);
    if lanes.is_empty() {
        return setting("align.start", "no valid reading falls in this span".to_owned());
    }
    if !silent.is_empty() {
        notes.push(format!(
            "Nodes left out for having no reading in the span: {} ({}).",
            silent.len(),
            silent[..silent.len().min(8)].join(", ")
        ));
    }
    Ok(())
}

/// Successive slices snake through the rows of a grid, so that each is next to the one before.
fn slice(
    lanes: &[Lane],
    slices: usize,
    notes: &mut Vec<String>,
) -> Result<(Vec<String>, Vec<Lane>), ReadError> {
    let [whole] = lanes else {
        return setting(
            "align.slices",
            format!(
                "only one series can be cut into nodes, and there are {}; choose a channel",
                lanes.len()
            ),
        );
    };
    let most = whole.values.len().min(MAX_NODES);
    if !(1..=most).contains(&slices) {
        return setting(
            "align.slices",
            format!("this series can be cut into 1 to {most} nodes, not {slices}"),
        );
    }
    let (length, side) = (whole.values.len() / slices, (slices as f64).sqrt().ceil() as usize);
    let mut order: Vec<usize> = (0..slices).collect();
    order.chunks_mut(side).rev().skip(1).step_by(2).for_each(<[usize]>::reverse);
    let lane = |&slice: &usize| Lane {
        values: whole.values[slice * length..][..length].to_vec(),
        filled: whole.filled[slice * length..][..length].to_vec(),
    };
    notes.push(format!(
        "The one series is cut into {slices} virtual nodes of {length} epochs each, with \
         successive slices as neighbours."
    ));
    Ok((
        order.iter().map(|slice| (slice + 1).to_string()).collect(),
        order.iter().map(lane).collect(),
    ))
}

fn interleave(nodes: Vec<String>, lanes: &[Lane]) -> Trace {
    fn by_epoch<T: Copy>(lanes: &[&[T]]) -> Vec<T> {
        let mut cells = Vec::with_capacity(lanes.len() * lanes[0].len());
        (0..lanes[0].len()).for_each(|epoch| cells.extend(lanes.iter().map(|lane| lane[epoch])));
        cells
    }
    let (values, filled): (Vec<_>, Vec<_>) =
        lanes.iter().map(|lane| (&lane.values[..], &lane.filled[..])).unzip();
    let mut trace = Trace::new(nodes, by_epoch(&values));
    if filled.iter().any(|lane| lane.contains(&true)) {
        trace.filled = by_epoch(&filled);
    }
    trace
}

#[inline(never)]
fn cover(node: &str, lane: &Lane, is_plotted: bool) -> Coverage {
    let count = |filled: &[bool]| filled.iter().filter(|filled| **filled).count();
    let (filled, absent) =
        (count(&lane.filled), lane.values.iter().filter(|value| value.is_nan()).count());
    let width = lane.values.len().div_ceil(PLOT_BINS);
    let bin = |(values, filled): (&[f64], &[bool])| {
        let (low, high) = extent(values.iter().copied());
        (low <= high).then(|| [low, high, count(filled) as f64 / filled.len() as f64])
    };
    let plot = lane
        .values
        .chunks(width)
        .zip(lane.filled.chunks(width))
        .take_while(|_| is_plotted)
        .map(bin)
        .collect();
    Coverage {
        node: node.to_owned(),
        measured: lane.values.len() - filled - absent,
        filled,
        absent,
        plot,
    }
}
