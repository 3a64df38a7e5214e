//! Settings that cannot be used, each named by its key.

use std::ops::RangeInclusive;
use std::sync::Arc;

use quietmote_lab::reconstruct::ReconstructSpec;
use quietmote_lab::{ScenarioError, above_zero};

use crate::frame::{Frame, MAX_CELLS};
use crate::hiding::splits;

pub const MAX_GAPS: usize = 1000;
const MAX_TRIALS: usize = 500;
/// A window's inverse covariance takes four bytes for each pair of its cells.
const MAX_WINDOW_CELLS: usize = 4000;

fn require(holds: bool, key: &str, message: impl FnOnce() -> String) -> Result<(), ScenarioError> {
    holds.then_some(()).ok_or_else(|| ScenarioError::new(&format!("reconstruct.{key}"), message()))
}

fn within(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), ScenarioError> {
    let message = || format!("this must be from {} to {}", range.start(), range.end());
    require(range.contains(&value), key, message)
}

pub fn check_settings(spec: &ReconstructSpec) -> Result<(), ScenarioError> {
    within("test_share", spec.test_share.unwrap_or(0.0), 0.0..=0.99)?;
    within("repeats", spec.repeats as f64, 1.0..=100.0)?;
    within("latents", spec.latents as f64, 1.0..=8.0)?;
    within("iterations", spec.iterations as f64, 1.0..=1000.0)?;
    within("trees", spec.trees as f64, 1.0..=1000.0)?;
    within("svr_c", spec.svr_c, 0.001..=1000.0)?;
    within("svr_gamma", spec.svr_gamma, 0.000_001..=1000.0)?;
    within("target", spec.target, 0.000_001..=10.0)?;
    for (channel, target) in &spec.targets {
        above_zero(&format!("reconstruct.targets.{channel}"), *target)?;
    }
    require(spec.gaps.len() <= MAX_GAPS, "gaps", || format!("there can be up to {MAX_GAPS} gaps"))?;
    require(spec.outage_channel.is_some() || spec.outage_rows.is_none(), "outage_rows", || {
        "choose the channel that is silent, or leave these rows out".to_owned()
    })
}

fn check_rows(key: &str, [first, last]: [usize; 2], rows: usize) -> Result<(), ScenarioError> {
    require(first <= last, key, || "give the first row, then the last".to_owned())?;
    require(last < rows, key, || format!("there is no row {last}, only 0 to {}", rows - 1))
}

fn no_channel(name: &str, frame: &Frame) -> String {
    let known: Vec<&str> = frame.names().collect();
    format!("there is no channel {name:?} among those chosen, only {}", known.join(", "))
}

/// Rows need only be in the longest frame.
pub fn check_against(spec: &ReconstructSpec, frames: &[Arc<Frame>]) -> Result<(), ScenarioError> {
    let most =
        |size: fn(&Frame) -> usize| frames.iter().map(|frame| size(frame)).max().unwrap_or(1);
    let (rows, channels) = (most(Frame::rows), most(Frame::channels));
    let cells: usize = frames.iter().map(|frame| frame.truth.len()).sum();
    let most_splits = (MAX_CELLS / cells).min(MAX_TRIALS / frames.len()).max(1);
    within("repeats", splits(spec) as f64, 1.0..=most_splits as f64)?;
    within("frame", spec.frame as f64, 0.0..=frames.len() as f64 - 1.0)?;
    let window = spec.window_rows.unwrap_or(16) as f64;
    within("window_rows", window, 16.0..=(MAX_WINDOW_CELLS / channels) as f64)?;
    for &row in spec.test_rows.iter().flatten() {
        check_rows("test_rows", [row, row], rows)?;
    }
    check_rows("outage_rows", spec.outage_rows.unwrap_or_default(), rows)?;
    if let Some(name) = &spec.outage_channel {
        let is_chosen = frames.iter().any(|frame| frame.channel(name).is_some());
        require(is_chosen, "outage_channel", || no_channel(name, &frames[0]))?;
    }
    // These two outlast a change in the choice of channels.
    for name in spec.targets.keys() {
        let exists = frames.iter().any(|frame| frame.trace.column(name).is_some());
        require(exists, &format!("targets.{name}"), || no_channel(name, &frames[0]))?;
    }
    for gap in &spec.gaps {
        require(gap.frame < frames.len(), "gaps", || format!("there is no frame {}", gap.frame))?;
        let frame = &frames[gap.frame];
        require(frame.trace.column(&gap.channel).is_some(), "gaps", || {
            no_channel(&gap.channel, frame)
        })?;
        check_rows("gaps", gap.rows, frame.rows())?;
    }
    Ok(())
}
