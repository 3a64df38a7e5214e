//! A scenario that has been checked against its data: one device, its link and its battery.

use std::ops::RangeInclusive;
use std::sync::Arc;

use quietmote_lab::duty::DutySpec;
use quietmote_lab::{BatterySpec, LossKind, Scenario, ScenarioError};
use quietmote_lab::{above_zero, epoch_seconds, idle_mj, not_negative};
use quietmote_sim::Radio;
use quietmote_trace::{EpochClock, Trace};

use crate::methods::{dbp::MAX_WINDOW, lms::MAX_TAPS};
use crate::{Briefing, Conditions, MAX_CHANNELS};

pub const DAY_SECONDS: f64 = 86_400.0;
pub const TWO_AA_CELLS_J: f64 = 21_600.0;
/// Epochs times channels. Each method keeps an estimate of every one.
const MAX_READINGS: usize = 5_000_000;
pub const MAX_SEND: usize = 1000;
pub const MAX_EPOCHS_APART: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct Channel {
    pub name: String,
    pub unit: String,
    /// NaN in a gap.
    pub readings: Arc<[f64]>,
    pub max_error: f64,
    /// Whether the bound came from the mean step.
    pub is_automatic: bool,
}

/// It is cheap to clone, so a survey varies a copy.
#[derive(Clone, Debug)]
pub struct Device {
    pub channels: Vec<Channel>,
    pub spec: DutySpec,
    pub radio: Radio,
    pub loss: f64,
    pub seed: u64,
    pub clock: Option<EpochClock>,
    pub epoch_seconds: f64,
    pub capacity_j: f64,
    /// For each epoch, and for each in which it senses.
    pub resting_mj: f64,
    pub sensing_mj: f64,
}

impl Device {
    pub fn new(scenario: &Scenario, trace: &Trace) -> Result<Self, ScenarioError> {
        let Scenario { duty: spec, battery, faults, .. } = scenario;
        check(spec)?;
        faults.check()?;
        if faults.loss_by != LossKind::Uniform {
            let message = "one device on one link can only lose messages uniformly";
            return Err(ScenarioError::new("faults.loss_by", message));
        }
        let epoch_seconds = epoch_seconds(battery, trace)?;
        Ok(Self {
            channels: channels(scenario, trace)?,
            spec: spec.clone(),
            radio: scenario.radio.radio()?,
            loss: faults.loss,
            seed: scenario.seed,
            clock: trace.clock,
            epoch_seconds,
            capacity_j: above_zero(
                "battery.capacity_j",
                battery.capacity_j.unwrap_or(TWO_AA_CELLS_J),
            )?,
            resting_mj: idle_mj(&BatterySpec { sense_mj: 0.0, ..*battery }, epoch_seconds)?,
            sensing_mj: not_negative("battery.sense_mj", battery.sense_mj)?,
        })
    }

    pub fn epochs(&self) -> usize {
        self.channels[0].readings.len()
    }

    /// The epochs in a leading share of the trace.
    pub fn leading(&self, share: f64) -> usize {
        (share * self.epochs() as f64) as usize
    }

    /// The place of the channel with this name, or else of the first.
    pub fn selected(&self, name: Option<&String>) -> usize {
        self.channels.iter().position(|channel| Some(&channel.name) == name).unwrap_or(0)
    }

    pub fn briefing(&self, channel: &Channel) -> Briefing {
        Briefing {
            max_error: channel.max_error,
            epoch_seconds: self.epoch_seconds,
            radio: self.radio,
        }
    }

    pub fn conditions(&self) -> Conditions {
        let (min_interval, heartbeat) = (self.spec.min_interval_epochs, self.spec.heartbeat_epochs);
        Conditions { min_interval, heartbeat, loss: self.loss, seed: self.seed }
    }

    pub fn with_schedule(&self, send: usize, predict: usize) -> Self {
        Self { spec: DutySpec { send, predict, ..self.spec.clone() }, ..self.clone() }
    }
}

impl Channel {
    /// With its unit, unless the name has it.
    pub fn label(&self) -> String {
        match self.name.contains(&self.unit) {
            true => self.name.clone(),
            false => format!("{} ({})", self.name, self.unit),
        }
    }
}

/// The mean absolute change from each reading to the next, across gaps.
pub fn mean_step(readings: &[f64]) -> f64 {
    let present = readings.iter().filter(|reading| !reading.is_nan());
    let steps = present.clone().zip(present.skip(1)).map(|(last, next)| (next - last).abs());
    let (sum, count) = steps.fold((0.0, 0_usize), |(sum, count), step| (sum + step, count + 1));
    sum / count.max(1) as f64
}

fn channels(scenario: &Scenario, trace: &Trace) -> Result<Vec<Channel>, ScenarioError> {
    let (spec, columns) = (&scenario.duty, scenario.trace.chosen_columns(trace, MAX_CHANNELS)?);
    if columns.len() * trace.epochs() > MAX_READINGS {
        let message = format!(
            "this lab takes up to {MAX_READINGS} readings: choose fewer channels or a shorter span"
        );
        return Err(ScenarioError::new("trace", message));
    }
    let mut bounds = vec![spec.max_error; trace.nodes().len()];
    for (name, bound) in spec.max_errors.iter().filter_map(|(name, bound)| Some((name, (*bound)?)))
    {
        let key = format!("duty.max_errors.{name}");
        let column =
            trace.column(name).ok_or(ScenarioError::new(&key, "there is no such channel"))?;
        bounds[column] = Some(not_negative(&key, bound)?);
    }
    let channel = |column: usize| {
        let readings: Arc<[f64]> = trace.series(column).collect();
        Channel {
            name: trace.nodes()[column].clone(),
            unit: trace.units[column].clone(),
            max_error: bounds[column].unwrap_or_else(|| spec.mean_steps * mean_step(&readings)),
            is_automatic: bounds[column].is_none(),
            readings,
        }
    };
    let channels: Vec<Channel> = columns.into_iter().map(channel).collect();
    let has_two =
        |one: &Channel| one.readings.iter().filter(|value| !value.is_nan()).nth(1).is_some();
    let too_short =
        || ScenarioError::new("trace", "the series is too short: it needs two readings");
    channels.iter().any(has_two).then_some(channels).ok_or_else(too_short)
}

fn check(spec: &DutySpec) -> Result<(), ScenarioError> {
    fn within<T: PartialOrd + std::fmt::Display>(
        key: &str,
        value: impl Into<Option<T>>,
        range: RangeInclusive<T>,
    ) -> Result<(), ScenarioError> {
        let message = || format!("this must be from {} to {}", range.start(), range.end());
        let is_allowed = value.into().is_none_or(|value| range.contains(&value));
        is_allowed.then_some(()).ok_or_else(|| ScenarioError::new(key, message()))
    }
    not_negative("duty.max_error", spec.max_error.unwrap_or(0.0))?;
    not_negative("duty.mean_steps", spec.mean_steps)?;
    above_zero("duty.airtime_budget_s", spec.airtime_budget_s)?;
    within("duty.send", spec.send, 1..=MAX_SEND)?;
    within("duty.predict", spec.predict, 0..=MAX_EPOCHS_APART)?;
    within("duty.min_interval_epochs", spec.min_interval_epochs, 0..=MAX_EPOCHS_APART)?;
    within("duty.heartbeat_epochs", spec.heartbeat_epochs, 0..=MAX_EPOCHS_APART)?;
    within("duty.allowed_share", spec.allowed_share, 0.0..=1.0)?;
    within("duty.tune_on", spec.tune_on, 0.0..=1.0)?;
    within("duty.lms_taps", spec.lms_taps, 1..=MAX_TAPS)?;
    within("duty.lms_max_taps", spec.lms_max_taps, 1..=MAX_TAPS)?;
    within("duty.lms_step", spec.lms_step, 0.0..=2.0)?;
    within("duty.dbp_window", spec.dbp_window, 2..=MAX_WINDOW)?;
    within("duty.dbp_edge", spec.dbp_edge, 1..=spec.dbp_window.unwrap_or(MAX_WINDOW) / 2)?;
    if (1..spec.min_interval_epochs).contains(&spec.heartbeat_epochs) {
        let message = "the heartbeat cannot come sooner than the minimum interval";
        return Err(ScenarioError::new("duty.heartbeat_epochs", message));
    }
    Ok(())
}
