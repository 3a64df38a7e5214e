//! Changes that a user makes by hand to a scenario's readings and places.

use std::sync::Arc;

use quietmote_sim::Layout;
use quietmote_trace::limits::MAX_MAGNITUDE;
use quietmote_trace::{Point, Random, Trace};
use serde::{Deserialize, Serialize};

use crate::{BASE_ID, ScenarioError};

pub const MAX_EDITS: usize = 2_000;
/// Readings with more decimals than this are taken to be unrounded.
const MAX_DECIMALS: i32 = 8;

/// Edits apply in order, and each adds to the readings as the earlier ones left them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Edit {
    /// From this epoch on.
    Shift { node: String, epoch: usize, by: f64 },
    /// In this epoch alone.
    Spike { node: String, epoch: usize, by: f64 },
    /// In equal steps over some epochs, and then for good.
    Drift { node: String, epoch: usize, by: f64, over: usize },
    /// Gaussian, with a standard deviation of `by`, for some epochs.
    Noise { node: String, epoch: usize, by: f64, over: usize },
    /// The node stops without a word, and relays nothing more.
    Crash { node: String, epoch: usize },
    /// Its sensor repeats this epoch's reading for good, while the truth moves on.
    Stick { node: String, epoch: usize },
    /// A node, or the base station, goes to an x and y in metres.
    Move { node: String, to: [f64; 2] },
}

impl Edit {
    pub fn node(&self) -> &str {
        let (Self::Shift { node, .. }
        | Self::Spike { node, .. }
        | Self::Drift { node, .. }
        | Self::Noise { node, .. }
        | Self::Crash { node, .. }
        | Self::Stick { node, .. }
        | Self::Move { node, .. }) = self;
        node
    }

    /// The first epoch of all but a move, and how much it adds to the readings.
    pub fn onset(&self) -> Option<(usize, f64)> {
        match *self {
            Self::Shift { epoch, by, .. }
            | Self::Spike { epoch, by, .. }
            | Self::Drift { epoch, by, .. }
            | Self::Noise { epoch, by, .. } => Some((epoch, by)),
            Self::Crash { epoch, .. } | Self::Stick { epoch, .. } => Some((epoch, 0.0)),
            Self::Move { .. } => None,
        }
    }

    pub(crate) fn column(&self, nodes: &[String]) -> Result<usize, ScenarioError> {
        let column = nodes.iter().position(|id| id == self.node());
        column.ok_or_else(|| {
            refusal(format!("an edit is for node {}, which is not in this data", self.node()))
        })
    }

    /// What it adds `age` epochs after its onset.
    fn addition(&self, age: usize, random: &mut Random) -> f64 {
        match *self {
            Self::Shift { by, .. } => by,
            Self::Spike { by, .. } if age == 0 => by,
            Self::Drift { by, over, .. } => by * ((age + 1) as f64 / over as f64).min(1.0),
            Self::Noise { by, over, .. } if age < over => by * random.normal(),
            _ => 0.0,
        }
    }
}

pub(crate) fn refusal(message: impl Into<String>) -> ScenarioError {
    ScenarioError::new("edits", message)
}

pub(crate) fn edit_readings(
    edits: &[Edit],
    source: &Arc<Trace>,
    seed: u64,
) -> Result<Arc<Trace>, ScenarioError> {
    if edits.len() > MAX_EDITS {
        return Err(refusal(format!("there can be {MAX_EDITS} edits, not {}", edits.len())));
    }
    let mut trace = source.clone();
    for edit in edits {
        let Some((epoch, by)) = edit.onset() else { continue };
        let (node, last) = (edit.column(source.nodes())?, source.epochs() - 1);
        if epoch > last {
            return Err(refusal(format!("an edit is at epoch {epoch}, past the last one, {last}")));
        }
        check_size(&[by])?;
        if by == 0.0 {
            continue;
        }
        // Rounding keeps 20.1 + 0.2 equal to another node's 20.3, as a real sensor's would be.
        let precision = decimals(trace.series(node).chain([by]));
        let mut random = Random::new(seed, ((node as u64 + 1) << 32) + epoch as u64);
        for (age, reading) in Arc::make_mut(&mut trace).series_mut(node).skip(epoch).enumerate() {
            let sum = *reading + edit.addition(age, &mut random);
            *reading = precision.map_or(sum, |decimals| rounded(sum, decimals));
        }
    }
    Ok(trace)
}

/// The radio range stays as it was.
pub(crate) fn edit_places(
    edits: &[Edit],
    nodes: &[String],
    layout: &mut Layout,
) -> Result<(), ScenarioError> {
    for edit in edits {
        let Edit::Move { node, to: [x, y] } = edit else { continue };
        check_size(&[*x, *y])?;
        let place = if node == BASE_ID {
            &mut layout.base
        } else {
            &mut layout.places[edit.column(nodes)?]
        };
        *place = Point { x: *x, y: *y };
    }
    Ok(())
}

fn check_size(numbers: &[f64]) -> Result<(), ScenarioError> {
    let are_finite = numbers.iter().all(|number| number.abs() <= MAX_MAGNITUDE);
    are_finite.then_some(()).ok_or_else(|| refusal("an edit's numbers must be finite"))
}

/// To a number of decimals, which may be negative.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = (0..decimals.abs()).fold(1.0, |scale, _| scale * 10.0);
    if decimals < 0 { (value / scale).round() * scale } else { (value * scale).round() / scale }
}

/// The fewest decimals that hold all the values.
fn decimals(mut values: impl Iterator<Item = f64>) -> Option<i32> {
    values.try_fold(0, |least, value| {
        (least..=MAX_DECIMALS).find(|&decimals| value.is_nan() || rounded(value, decimals) == value)
    })
}
