//! The cheapest way to keep an error budget, chosen on the first half of the trace and scored on
//! the second.

use quietmote_lab::Progress;
use quietmote_lab::duty::{DutySpec, Method};

use crate::device::{Channel, Device};
use crate::figures::Figures;

const TRAINING_SHARE: f64 = 0.5;
/// In each half.
const MIN_ROWS: usize = 10;
const SLEEPS: [usize; 14] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 96, 192, 384];
const HEARTBEATS: [usize; 7] = [96, 48, 24, 12, 6, 3, 1];
const MIN_INTERVALS: [usize; 16] = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 192, 384, 768, 1536];

pub struct Advice {
    /// Each method at its best, in the order of their merit on the first half.
    pub options: Vec<Choice>,
    /// Sending every reading, over the second half.
    pub present: Figures,
}

pub struct Choice {
    pub method: Method,
    pub spec: DutySpec,
    /// What was tuned for each channel, where anything was.
    pub tuned: Vec<String>,
    pub training: Figures,
    pub test: Figures,
}

/// Less is better: first the airtime budget, then the error budget, then energy.
fn demerit(figures: &Figures, spec: &DutySpec) -> (bool, f64, f64) {
    let excess = (figures.pooled.share_outside() - spec.allowed_share).max(0.0);
    (figures.is_over_airtime(), excess, figures.energy_mj + figures.idle_mj)
}

pub fn keeps_bounds(figures: &Figures, spec: &DutySpec) -> bool {
    figures.pooled.share_outside() <= spec.allowed_share
}

impl Advice {
    /// The error is a sentence.
    pub fn of(device: &Device, progress: Progress) -> Result<Self, String> {
        let split = device.leading(TRAINING_SHARE);
        let cut = |one: &Channel| Channel { readings: one.readings[..split].into(), ..one.clone() };
        // Only sending everything comes near to nothing outside on a lossy link, and that too fails.
        let allowed_share =
            Some(device.spec.allowed_share).filter(|share| *share > 0.0).unwrap_or(device.loss);
        let spec = DutySpec { tune_on: 1.0, allowed_share, ..device.spec.clone() };
        let early =
            Device { channels: device.channels.iter().map(cut).collect(), spec, ..device.clone() };
        let present = device.at_present_rate(split..device.epochs());
        if present.rows.min(early.at_present_rate(0..split).rows) < MIN_ROWS {
            return Err(format!(
                "The series is too short: advice needs {MIN_ROWS} readings in each half."
            ));
        }
        let (methods, mut options) = (&device.spec.methods, Vec::new());
        for (index, &method) in methods.iter().enumerate() {
            let mut progress = |_: &str, done: f64| {
                progress("Weighing the methods", (index as f64 + done) / methods.len() as f64)
            };
            options.extend(Choice::of(device, &early, method, &mut progress));
        }
        let merit = |choice: &Choice| demerit(&choice.training, &choice.spec);
        options
            .sort_by(|a, b| merit(a).partial_cmp(&merit(b)).unwrap_or(std::cmp::Ordering::Equal));
        match options.is_empty() {
            true => Err("None of the chosen methods can run.".to_owned()),
            false => Ok(Self { options, present }),
        }
    }
}

impl Choice {
    /// `early` is the device with the first half of its readings only.
    fn of(device: &Device, early: &Device, method: Method, progress: Progress) -> Option<Self> {
        let protocols =
            if method.sleeps() { Vec::new() } else { early.tune(method, progress).ok()? };
        let run = |device: &Device, spec: &DutySpec, from: usize| {
            let device = Device { spec: spec.clone(), ..device.clone() };
            let exchange = match method.sleeps() {
                true => device.run(method, &mut |_, _| {}).ok()?.exchange,
                false => device.transmit(&protocols),
            };
            Some(Figures::of(&device, method, &exchange, from..device.epochs()))
        };
        let mut trials: Vec<(DutySpec, Figures)> = Vec::new();
        let mut trial = |spec: DutySpec| {
            let figures = run(early, &spec, 0)?;
            trials.push((spec, figures.clone()));
            Some(figures)
        };
        if method.sleeps() {
            try_schedules(method, &early.spec, &mut trial, progress)?;
        } else {
            try_intervals(&early.spec, &mut trial)?;
        }
        let is_better = |new: &(DutySpec, Figures), old: &(DutySpec, Figures)| {
            demerit(&new.1, &new.0) < demerit(&old.1, &old.0)
        };
        let (spec, training) = trials
            .into_iter()
            .reduce(|best, next| if is_better(&next, &best) { next } else { best })?;
        // The test runs from the start, since a device would have learned from the first half.
        let test = run(device, &spec, early.epochs())?;
        let tuned = protocols.iter().map(|protocol| protocol.settings());
        let tuned: Vec<String> = tuned.filter(|settings| !settings.is_empty()).collect();
        let tune_on = if tuned.is_empty() { device.spec.tune_on } else { TRAINING_SHARE };
        Some(Self { method, spec: DutySpec { tune_on, ..spec }, tuned, training, test })
    }
}

type Trial<'a> = &'a mut dyn FnMut(DutySpec) -> Option<Figures>;

/// Sleeps ever longer, until the bounds break and the airtime fits.
fn try_schedules(method: Method, spec: &DutySpec, trial: Trial, progress: Progress) -> Option<()> {
    let sends: &[usize] = match method {
        Method::Gm => &[4, 6, 8],
        Method::Arima => &[1, 2, 4],
        _ => &[1],
    };
    trial(DutySpec { send: sends[0], predict: 0, ..spec.clone() })?;
    for (index, &send) in sends.iter().enumerate() {
        for predict in SLEEPS {
            progress("", index as f64 / sends.len() as f64);
            let figures = trial(DutySpec { send, predict, ..spec.clone() })?;
            if !keeps_bounds(&figures, spec) && !figures.is_over_airtime() {
                break;
            }
        }
    }
    Some(())
}

/// Lengthens the minimum interval until the airtime fits, or quickens the heartbeat until it makes
/// up for losses.
fn try_intervals(spec: &DutySpec, trial: Trial) -> Option<()> {
    let given = trial(spec.clone())?;
    let DutySpec { min_interval_epochs: least, heartbeat_epochs: most, .. } = *spec;
    if given.is_over_airtime() {
        for min_interval_epochs in MIN_INTERVALS.into_iter().filter(|&epochs| epochs > least) {
            let heartbeat_epochs = if most == 0 { 0 } else { most.max(min_interval_epochs) };
            if !trial(DutySpec { min_interval_epochs, heartbeat_epochs, ..spec.clone() })?
                .is_over_airtime()
            {
                break;
            }
        }
    } else if given.lost > 0 && !keeps_bounds(&given, spec) {
        let is_quicker = |&epochs: &usize| epochs >= least && (most == 0 || epochs < most);
        for heartbeat_epochs in HEARTBEATS.into_iter().filter(is_quicker) {
            trial(DutySpec { heartbeat_epochs, ..spec.clone() })?;
        }
    }
    Some(())
}
