//! The readings that are enough, and what sending only those would cost.

use quietmote_lab::reconstruct::{MessagePer, ReconstructSpec};
use quietmote_mogp::Reduction;
use quietmote_sim::Radio;

use crate::frame::Frame;
use crate::methods::Estimate;
use crate::seen::Seen;

/// A message has its row and the set of its channels, then each reading.
const LABEL_BYTES: usize = 4;
const READING_BYTES: usize = 4;

/// For each cell of a frame. Only readings that were seen can be kept or dropped.
pub struct Reduced {
    pub is_kept: Vec<bool>,
    pub estimate: Estimate,
}

/// For each output, in its standard deviations.
pub fn scaled_targets(frame: &Frame, seen: &Seen, spec: &ReconstructSpec) -> Vec<f64> {
    let of_channel = |&channel: &usize| {
        let own = spec.targets.iter().find(|(name, _)| frame.channel(name) == Some(channel));
        let scaled = own.zip(seen.spreads[channel]).map(|((_, own), scale)| own / scale.deviation);
        scaled.unwrap_or(spec.target)
    };
    seen.outputs.iter().map(of_channel).collect()
}

/// Of sending the cells that `is_sent`.
pub fn energy_mj(
    frame: &Frame,
    radio: &Radio,
    per: MessagePer,
    is_sent: impl Fn(usize) -> bool,
) -> f64 {
    let together = if per == MessagePer::Row { frame.channels() } else { 1 };
    let of_message =
        |first: usize| match (first..first + together).filter(|&cell| is_sent(cell)).count() {
            0 => 0.0,
            readings => radio.sending_mj(LABEL_BYTES + READING_BYTES * readings),
        };
    (0..frame.truth.len()).step_by(together).map(of_message).sum()
}

impl Reduced {
    pub fn new(seen: &Seen, scaled: &Reduction) -> Self {
        let mut is_kept = seen.each_cell(|_, cell| cell.is_some_and(|cell| scaled.is_kept[cell]));
        // A constant channel still has to be heard from once.
        for channel in (0..seen.channels()).filter(|channel| !seen.outputs.contains(channel)) {
            let mut cells = (channel..seen.cells.len()).step_by(seen.channels());
            if let Some(first) = cells.find(|&cell| !seen.cells[cell].is_nan()) {
                is_kept[first] = true;
            }
        }
        Self { is_kept, estimate: Estimate::unscaled(seen, &scaled.means, &scaled.variances) }
    }
}
