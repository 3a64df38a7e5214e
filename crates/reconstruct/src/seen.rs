//! All that a method is given: the readings that are not hidden, scaled by themselves alone.

use quietmote_mogp::Readings;

use crate::frame::column;
use crate::statistics::Spread;

/// A spread below this share of the mean is only rounding.
const LEAST_RELATIVE_SPREAD: f64 = 1e-13;

pub struct Seen {
    /// For each cell of the frame, in its channel's unit.
    pub cells: Vec<f64>,
    /// `None` for a channel without readings.
    pub spreads: Vec<Option<Spread>>,
    /// The channels that vary, which are the models' outputs. The others keep their one value.
    pub outputs: Vec<usize>,
    scaled: Vec<f64>,
}

impl Seen {
    pub fn new(cells: Vec<f64>, channels: usize) -> Self {
        let spreads: Vec<_> =
            (0..channels).map(|at| Spread::of(column(&cells, channels, at))).collect();
        let varies = |spread: &Spread| spread.deviation > LEAST_RELATIVE_SPREAD * spread.mean.abs();
        let varying: Vec<(usize, Spread)> =
            (0..channels).filter_map(|at| Some((at, spreads[at].filter(varies)?))).collect();
        let mut scaled = Vec::new();
        for row in cells.chunks(channels) {
            scaled.extend(
                varying.iter().map(|&(at, scale)| (row[at] - scale.mean) / scale.deviation),
            );
        }
        Self { cells, spreads, outputs: varying.iter().map(|&(at, _)| at).collect(), scaled }
    }

    pub fn channels(&self) -> usize {
        self.spreads.len()
    }

    /// The outputs, with a mean of zero and a standard deviation of one. `None` if nothing varies.
    pub fn scaled(&self) -> Option<Readings<'_>> {
        let outputs = self.outputs.len();
        (outputs > 0).then_some(Readings { outputs, cells: &self.scaled })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let bits = |cell: &f64| cell.to_bits();
        self.channels() == other.channels()
            && self.cells.iter().map(bits).eq(other.cells.iter().map(bits))
    }

    /// A value for each cell of the frame, from its channel's spread and its cell among the
    /// outputs, if it has one.
    pub fn each_cell<T>(&self, value: impl Fn(Option<Spread>, Option<usize>) -> T) -> Vec<T> {
        let of_cell = |cell: usize| {
            let (row, channel) = (cell / self.channels(), cell % self.channels());
            let output = self.outputs.binary_search(&channel).ok();
            value(self.spreads[channel], output.map(|output| row * self.outputs.len() + output))
        };
        (0..self.cells.len()).map(of_cell).collect()
    }
}
