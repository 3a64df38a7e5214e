//! The error-bounded methods. A new one is a file here, and a line in [`protocol`].

pub mod dbp;
pub mod deadband;
pub mod hush;
pub mod lms;

use quietmote_lab::duty::{DutySpec, Method};

use crate::{Briefing, Protocol};

/// What a baseline's settings are tuned on, where the scenario does not fix them.
pub struct Training<'a> {
    pub readings: &'a [f64],
    pub spec: &'a DutySpec,
    /// Told the share of the search that is done.
    pub progress: &'a mut dyn FnMut(f64),
}

/// A bounded method for one channel, or a sentence on why there is none.
pub fn protocol(
    method: Method,
    briefing: Briefing,
    training: Training,
) -> Result<Box<dyn Protocol>, String> {
    Ok(match method {
        Method::Deadband => Box::new(deadband::Deadband::new(briefing)),
        Method::Lms => Box::new(lms::Lms::tuned(briefing, training)),
        Method::Dbp => Box::new(dbp::Dbp::tuned(briefing, training)),
        Method::Hush => Box::new(hush::Hush::new(briefing)),
        _ => return Err("This method follows a schedule, and keeps no bound.".to_owned()),
    })
}

/// The fixed value of a setting, or else all that are tried.
fn choices<T>(fixed: Option<T>, tried: impl IntoIterator<Item = T>) -> Vec<T> {
    fixed.map_or_else(|| tried.into_iter().collect(), |value| vec![value])
}

/// The first candidate that sends fewest messages. `count` is told the number to beat, and may
/// give up on reaching it.
fn quietest<T: Copy>(
    candidates: &[T],
    count: impl Fn(T, usize) -> usize,
    progress: &mut dyn FnMut(f64),
) -> T {
    let mut best = (candidates[0], usize::MAX);
    if candidates.len() == 1 {
        return best.0;
    }
    for (index, &candidate) in candidates.iter().enumerate() {
        progress(index as f64 / candidates.len() as f64);
        let messages = count(candidate, best.1);
        if messages < best.1 {
            best = (candidate, messages);
        }
    }
    best.0
}
