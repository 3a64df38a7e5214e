//! Putting one series on the epochs.

use super::epochs::{Bins, gaps_of};
use crate::recording::Series;
use crate::statistics::Quantiles;
use crate::{AlignOptions, EpochClock, Gaps, Timeline};

/// A gap of more missed readings than this makes a node absent.
const SHORT_GAP: f64 = 10.0;

pub struct Grid<'a> {
    pub clock: EpochClock,
    pub epochs: usize,
    /// The usual time between readings.
    pub pace: f64,
    pub gaps: Gaps,
    pub options: &'a AlignOptions,
}

/// One node's epochs.
pub struct Lane {
    pub values: Vec<f64>,
    pub filled: Vec<bool>,
}

/// What became of the readings.
#[derive(Default)]
pub struct Tally {
    outside: usize,
    invalid: usize,
    merged: usize,
}

impl Grid<'_> {
    #[inline(never)]
    pub fn lane(&self, series: &Series, bins: Bins, tally: &mut Tally) -> Lane {
        let mut lane =
            Lane { values: vec![f64::NAN; self.epochs], filled: vec![false; self.epochs] };
        let [low, high] = self.options.valid.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let rows =
            series.times.iter().zip(&series.values).enumerate().map(|(row, (&time, &value))| {
                let is_invalid = value < low || value > high;
                tally.invalid += usize::from(is_invalid);
                let time = if self.clock.timeline == Timeline::Epochs { row as f64 } else { time };
                (bins.epoch_of(time), if is_invalid { f64::NAN } else { value })
            });
        // In a long table an empty value says "unavailable". In a wide one it says nothing.
        let keeps_blanks = self.gaps == Gaps::Hold && series.node.is_some();
        let rows: Vec<(f64, f64)> =
            rows.filter(|(_, value)| keeps_blanks || !value.is_nan()).collect();

        let (mut held, mut next) = (f64::NAN, 0);
        let mut hold_until = |lane: &mut Lane, epoch: usize, then: f64| {
            if self.gaps == Gaps::Hold && !held.is_nan() && next < epoch {
                lane.values[next..epoch].fill(held);
                lane.filled[next..epoch].fill(true);
            }
            (held, next) = (then, next.max(epoch));
        };
        let mut measured = Vec::new();
        for run in rows.chunk_by(|a, b| a.0 == b.0) {
            let ((epoch, last), count) = (run[run.len() - 1], run.len());
            hold_until(&mut lane, epoch.clamp(0.0, self.epochs as f64) as usize, last);
            if !(0.0..self.epochs as f64).contains(&epoch) {
                tally.outside += count;
                continue;
            }
            tally.merged += count - 1;
            let mean =
                || last + run.iter().map(|(_, value)| value - last).sum::<f64>() / count as f64;
            measured.push((epoch as usize, if self.gaps == Gaps::Hold { last } else { mean() }));
        }
        hold_until(&mut lane, self.epochs, f64::NAN);
        for &(epoch, value) in &measured {
            (lane.values[epoch], lane.filled[epoch]) = (value, false);
        }
        if self.gaps == Gaps::Interpolate {
            self.interpolate(series, &measured, &mut lane);
        }
        lane
    }

    /// One missing epoch gets the mean of its neighbours, as in the FUGPR paper.
    fn interpolate(&self, series: &Series, measured: &[(usize, f64)], lane: &mut Lane) {
        let longest = self.options.max_gap.unwrap_or_else(|| {
            // A node that reports less often than the others has longer gaps without missing anything.
            let own_pace = Quantiles::of(gaps_of(series).take(1000), 0).median();
            let own_pace = if measured.len() > 4 { own_pace } else { self.pace };
            (SHORT_GAP * (own_pace / self.clock.step).round().max(1.0)) as usize
        });
        for pair in measured.windows(2) {
            let [(before, from), (after, to)] = [pair[0], pair[1]];
            for epoch in (before + 1..after).take_while(|_| after - before - 1 <= longest) {
                lane.values[epoch] =
                    from + (to - from) * (epoch - before) as f64 / (after - before) as f64;
                lane.filled[epoch] = true;
            }
        }
    }
}

impl Tally {
    pub fn notes(
        &self,
        gaps: Gaps,
        options: &AlignOptions,
        lanes: &[Lane],
        is_device: bool,
    ) -> Vec<String> {
        let filled = lanes.iter().flat_map(|lane| &lane.filled).filter(|filled| **filled).count();
        let absent =
            lanes.iter().flat_map(|lane| &lane.values).filter(|value| value.is_nan()).count();
        let [low, high] = options.valid.unwrap_or_default();
        let why = if options.start.is_some() || options.end.is_some() {
            ""
        } else {
            ", where few nodes report"
        };
        let holds = gaps == Gaps::Hold;
        let counts = [
            (self.outside, format!("Readings left out for being outside the span{why}")),
            (self.invalid, format!("Readings excluded for being outside {low} to {high}")),
            (
                self.merged,
                format!(
                    "Readings {} another in the same epoch",
                    if holds { "replaced by" } else { "averaged with" }
                ),
            ),
            (
                filled,
                (if holds {
                    "Values held from the row before, as in a log of changes"
                } else {
                    "Values interpolated across short gaps"
                })
                .to_owned(),
            ),
            (
                absent,
                (if is_device {
                    "Readings missing, over all channels"
                } else {
                    "Epochs of a node with no reading, in which it is absent"
                })
                .to_owned(),
            ),
        ];
        counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{what}: {count}."))
            .collect()
    }
}
