//! How a long trace is cut into windows that are each solved exactly.

use std::ops::Range;

use crate::Readings;

/// In floating-point operations: for one likelihood and its gradient, and for one window's posterior.
const TRAINING_BUDGET: f64 = 80e6;
const POSTERIOR_BUDGET: f64 = 160e6;
/// The most rows in a window, unless more are asked for.
const LONGEST_ROWS: usize = 1024;
/// The same, for training in several. More short windows cost less than a few long ones.
const LONGEST_SAMPLE_ROWS: usize = 400;
const SHORTEST_ROWS: usize = 48;
const MOST_TRAINING_WINDOWS: usize = 12;

/// Windows of one length.
#[derive(Clone, Debug, PartialEq)]
pub struct Windows {
    pub rows: usize,
    pub starts: Vec<usize>,
}

/// The operations that a window of some length needs.
struct Costs {
    outputs: f64,
    /// The share of cells in the matrix that is factored.
    factored: f64,
}

impl Costs {
    fn of(readings: Readings) -> Self {
        let seen = readings.count() as f64 / readings.cells.len() as f64;
        Self { outputs: readings.outputs as f64, factored: seen.min(1.0 - seen) }
    }

    fn cells(&self, rows: usize) -> f64 {
        rows as f64 * self.outputs
    }

    /// Paid once for all the windows.
    fn shared(&self, rows: usize) -> f64 {
        11.0 * self.outputs * self.cells(rows) * self.cells(rows)
    }

    fn each(&self, rows: usize) -> f64 {
        let (cells, factored) = (self.cells(rows), self.factored * self.cells(rows));
        factored * factored * factored + 6.0 * cells * cells
    }

    fn posterior(&self, rows: usize) -> f64 {
        let (cells, factored) = (self.cells(rows), self.factored * self.cells(rows));
        factored * factored * cells + 30.0 * cells * cells
    }
}

fn longest(rows: usize, is_affordable: impl Fn(usize) -> bool) -> usize {
    let lengths = SHORTEST_ROWS..=rows.min(LONGEST_ROWS);
    lengths.rev().find(|&length| is_affordable(length)).unwrap_or(rows.min(SHORTEST_ROWS))
}

impl Windows {
    fn spread(count: usize, rows: usize, total: usize) -> Self {
        let start =
            |index| (index as u64 * (total - rows) as u64 / (count as u64 - 1).max(1)) as usize;
        Self { rows, starts: (0..count).map(start).collect() }
    }

    /// They do not overlap, and are a sample of a trace that would take too long.
    pub fn for_training(readings: Readings, wanted_rows: Option<usize>) -> Self {
        let (total, costs) = (readings.rows(), Costs::of(readings));
        let affords = |rows, count: usize| {
            costs.shared(rows) + count as f64 * costs.each(rows) <= TRAINING_BUDGET
        };
        let limit = wanted_rows.unwrap_or_else(|| match longest(total, |rows| affords(rows, 1)) {
            whole if whole == total => whole,
            _ => longest(total.min(LONGEST_SAMPLE_ROWS), |rows| {
                affords(rows, total.div_ceil(rows).min(MOST_TRAINING_WINDOWS))
            }),
        });
        let count = total.div_ceil(limit);
        let mut all = Self::spread(count, total / count, total);
        // An output that is seldom read must not be left out of the sample.
        let outputs_read = |start: usize| {
            let is_read = |&output: &usize| {
                (start..start + all.rows).any(|row| !readings.at(row, output).is_nan())
            };
            (0..readings.outputs).filter(is_read).fold(0_u32, |set, output| set | 1 << output)
        };
        let read: Vec<(usize, u32)> =
            all.starts.iter().map(|&start| (start, outputs_read(start))).collect();
        let read: Vec<_> = read.into_iter().filter(|&(_, outputs)| outputs != 0).collect();
        let sampled = read.len().min(MOST_TRAINING_WINDOWS);
        let mut sample: Vec<_> =
            (0..sampled).map(|index| read[(2 * index + 1) * read.len() / (2 * sampled)]).collect();
        let mut covered = sample.iter().fold(0, |set, (_, outputs)| set | outputs);
        for &(start, outputs) in &read {
            if outputs & !covered != 0 {
                sample.push((start, outputs));
                covered |= outputs;
            }
        }
        all.starts = sample.into_iter().map(|(start, _)| start).collect();
        all
    }

    /// They cover the trace, and each overlaps the next by half or more.
    pub fn for_posterior(readings: Readings, wanted_rows: Option<usize>) -> Self {
        let (total, costs) = (readings.rows(), Costs::of(readings));
        let affordable = || match costs.posterior(total) <= 4.0 * POSTERIOR_BUDGET {
            true => total.min(LONGEST_ROWS),
            false => longest(total, |rows| costs.posterior(rows) <= POSTERIOR_BUDGET),
        };
        let rows = wanted_rows.unwrap_or_else(affordable).min(total);
        Self::spread(1 + (total - rows).div_ceil(rows.div_ceil(2)), rows, total)
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.iter().map(|&start| start..start + self.rows)
    }
}
