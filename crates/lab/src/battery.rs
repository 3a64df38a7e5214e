//! What a node spends while its radio is off.

use quietmote_trace::{Timeline, Trace};

use crate::{BatterySpec, ScenarioError, above_zero, not_negative};

/// The Intel lab's motes read this often.
const USUAL_EPOCH_SECONDS: f64 = 31.0;

pub fn epoch_seconds(spec: &BatterySpec, trace: &Trace) -> Result<f64, ScenarioError> {
    let clock = trace
        .clock
        .filter(|clock| matches!(clock.timeline, Timeline::Calendar { .. } | Timeline::Elapsed));
    let seconds =
        spec.epoch_seconds.or(clock.map(|clock| clock.step)).unwrap_or(USUAL_EPOCH_SECONDS);
    above_zero("battery.epoch_seconds", seconds)
}

/// What a node spends in an epoch without its radio.
pub fn idle_mj(spec: &BatterySpec, epoch_seconds: f64) -> Result<f64, ScenarioError> {
    let power_mw = not_negative("battery.sleep_mw", spec.sleep_mw)?
        + not_negative("battery.listen_mw", spec.listen_mw)?;
    Ok(power_mw * epoch_seconds + not_negative("battery.sense_mj", spec.sense_mj)?)
}
