//! The conditions that a scenario's protocols run in, and are not told of.

use std::sync::Arc;

use quietmote_sim::topk::{Battery, Conditions};
use quietmote_sim::{Loss, Lossy, Network, Routing};
use quietmote_trace::{Timeline, Trace};

use crate::scenario::{above_zero, not_negative};
use crate::{BatterySpec, Edit, FaultSpec, LossKind, Scenario, ScenarioError};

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

pub fn conditions(
    scenario: &Scenario,
    truth: &Arc<Trace>,
    network: &Network,
    routing: Routing,
    idle_mj: f64,
) -> Result<Conditions, ScenarioError> {
    let (faults, mut sensed, mut crashes) = (&scenario.faults, truth.clone(), Vec::new());
    faults.check()?;
    for edit in &scenario.edits {
        match *edit {
            Edit::Crash { epoch, .. } => crashes.push((edit.column(truth.nodes())?, epoch)),
            Edit::Stick { epoch, .. } => {
                let mut readings =
                    Arc::make_mut(&mut sensed).series_mut(edit.column(truth.nodes())?).skip(epoch);
                let stuck = readings.next().map_or(f64::NAN, |reading| *reading);
                readings.for_each(|reading| *reading = stuck);
            }
            _ => {}
        }
    }
    let loss = loss(faults, network, &routing)?;
    // A stuck sensor still speaks, so neither acknowledgements nor a refresh would help.
    let can_fail = loss.is_some() || !crashes.is_empty();
    let channel = Lossy::new(loss.unwrap_or(Loss::Uniform(0.0)), faults.retries, scenario.seed);
    let capacity_j =
        scenario.battery.capacity_j.map(|joules| above_zero("battery.capacity_j", joules));
    Ok(Conditions {
        truth: truth.clone(),
        sensed,
        first_epoch: scenario.topk.history,
        routing: Arc::new(routing),
        channel: can_fail.then_some(channel),
        refresh_epochs: Some(faults.refresh_epochs).filter(|&period| can_fail && period > 0),
        crashes,
        dead: Vec::new(),
        battery: capacity_j
            .transpose()?
            .map(|joules| Battery { capacity_mj: 1000.0 * joules, idle_mj }),
    })
}

fn loss(
    faults: &FaultSpec,
    network: &Network,
    routing: &Routing,
) -> Result<Option<Loss>, ScenarioError> {
    let refuse = |message| Err(ScenarioError::new("faults.loss_by", message));
    match (faults.loss_by, &routing.measured) {
        (LossKind::Links, Some((deliveries, _))) => Ok(Some(Loss::Measured(deliveries.clone()))),
        (LossKind::Links, None) => refuse("measured losses need a network from a file of links"),
        (LossKind::Distance, Some(_)) => {
            refuse("a network from links has no radio range to lose by")
        }
        _ if faults.loss == 0.0 => Ok(None),
        (LossKind::Uniform, _) => Ok(Some(Loss::Uniform(faults.loss))),
        (LossKind::Distance, None) => {
            Ok(Some(Loss::ByDistance(faults.loss, network.layout().clone())))
        }
    }
}
