//! Which readings the methods are not given.

use std::ops::RangeInclusive;

use quietmote_lab::reconstruct::ReconstructSpec;
use quietmote_trace::Random;

use crate::frame::Frame;

const PAPERS_SHARE: f64 = 0.2;
const USUAL_OUTAGE_ROWS: usize = 48;
/// The first of the random streams, one for each frame.
const SPLIT_STREAM: u64 = 800;

/// Of the rows, at random.
pub fn random_share(spec: &ReconstructSpec) -> f64 {
    let is_chosen = spec.test_rows.is_some() || spec.outage_channel.is_some();
    spec.test_share.unwrap_or(if is_chosen { 0.0 } else { PAPERS_SHARE })
}

/// Without a random share, every seed would hide the same.
pub fn splits(spec: &ReconstructSpec) -> usize {
    if random_share(spec) > 0.0 { spec.repeats } else { 1 }
}

/// In rising order.
pub fn test_rows(frame: &Frame, spec: &ReconstructSpec, seed: u64) -> Vec<usize> {
    let mut random = Random::new(seed, SPLIT_STREAM + frame.index as u64);
    let mut wanted = (random_share(spec) * frame.rows() as f64).round();
    // Selection sampling: each row's chance is the share of those left that is still wanted.
    let is_drawn = |&row: &usize| {
        let is_drawn = random.uniform() * ((frame.rows() - row) as f64) < wanted;
        wanted -= f64::from(is_drawn);
        is_drawn
    };
    let named = spec.test_rows.iter().flatten().copied().filter(|&row| row < frame.rows());
    let mut rows: Vec<usize> = (0..frame.rows()).filter(is_drawn).chain(named).collect();
    rows.sort_unstable();
    rows.dedup();
    rows
}

/// Its first and last rows, which are in the middle of the frame unless they are given.
pub fn outage_rows(frame: &Frame, spec: &ReconstructSpec) -> [usize; 2] {
    let length = (frame.rows() / 4).clamp(1, USUAL_OUTAGE_ROWS);
    let first = (frame.rows() - length) / 2;
    spec.outage_rows.unwrap_or([first, first + length - 1])
}

/// The outage and the gaps, each with its channel.
pub fn silences(frame: &Frame, spec: &ReconstructSpec) -> Vec<(usize, RangeInclusive<usize>)> {
    let outage = spec.outage_channel.iter().map(|name| (name, outage_rows(frame, spec)));
    let gaps = spec.gaps.iter().filter(|gap| gap.frame == frame.index);
    let all = outage.chain(gaps.map(|gap| (&gap.channel, gap.rows)));
    let within = all.filter(|(_, [first, _])| *first < frame.rows());
    let placed = |(name, [first, last]): (&String, [usize; 2])| {
        Some((frame.channel(name)?, first..=last.min(frame.rows() - 1)))
    };
    within.filter_map(placed).collect()
}

/// The frame's cells, with NaN in those that are hidden.
pub fn visible(frame: &Frame, spec: &ReconstructSpec, test_rows: &[usize]) -> Vec<f64> {
    let (mut cells, channels) = (frame.truth.clone(), frame.channels());
    test_rows.iter().for_each(|row| cells[row * channels..][..channels].fill(f64::NAN));
    for (channel, rows) in silences(frame, spec) {
        rows.for_each(|row| cells[row * channels + channel] = f64::NAN);
    }
    cells
}
