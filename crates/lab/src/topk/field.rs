//! The conditions that a scenario's protocols run in, and are not told of.

use std::sync::Arc;

use quietmote_sim::topk::{Battery, Conditions};
use quietmote_sim::{Loss, Lossy, Network, Routing};
use quietmote_trace::Trace;

use crate::{Edit, FaultSpec, LossKind, Scenario, ScenarioError, above_zero};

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
