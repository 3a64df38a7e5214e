//! Sleeping schedules: send for a few epochs, then sense nothing while the sink forecasts.

pub mod forecasts;

use std::ops::Range;

use quietmote_forecast::Intervention;
use quietmote_lab::duty::{DutySpec, Method};

use self::forecasts::Forecaster;
use crate::Exchange;
use crate::device::{Channel, Device};
use crate::packet::unpack;
use crate::wire::{self, SHORT_BYTES};

/// A schedule has no bound, so a reading goes short if that keeps seven digits of it.
pub const PRECISION: f64 = 2e-6;

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub send: usize,
    pub predict: usize,
}

/// What happened to one channel while the device slept.
#[derive(Clone, Debug, Default)]
pub struct Slumber {
    /// What reached the sink, and NaN elsewhere.
    pub heard: Vec<f64>,
    /// Each sleep in which the guard stepped in.
    pub interventions: Vec<(Range<usize>, Intervention)>,
    /// Half the width of each epoch's 95% interval, from a model that has one.
    pub reaches: Vec<f64>,
    /// The peak of each hidden event that the forecast did not foresee either.
    pub missed: Vec<usize>,
}

impl Schedule {
    pub fn of(spec: &DutySpec) -> Self {
        Self { send: spec.send, predict: spec.predict }
    }

    pub fn cycle(self) -> usize {
        self.send + self.predict
    }

    pub fn is_awake(self, epoch: usize) -> bool {
        epoch % self.cycle() < self.send
    }

    /// Those that touch `epochs`, cut off at its end.
    pub fn sleeps(self, epochs: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let first = epochs.start / self.cycle() * self.cycle() + self.send;
        let starts = (first..epochs.end).step_by(self.cycle());
        let sleeps = starts.map(move |start| start..epochs.end.min(start + self.predict));
        sleeps.filter(|sleep| !sleep.is_empty())
    }

    /// `progress` is told the share that is done.
    pub fn run(
        self,
        device: &Device,
        method: Method,
        progress: &mut dyn FnMut(f64),
    ) -> (Exchange, Vec<Slumber>) {
        let (mut exchange, heard) = self.report(device);
        let mut slumbers = Vec::new();
        for (index, (channel, heard)) in device.channels.iter().zip(heard).enumerate() {
            let mut slumber = Slumber { heard, ..Slumber::default() };
            let mut progress =
                |done| progress((index as f64 + done) / device.channels.len() as f64);
            let forecaster = Forecaster::new(method, &device.spec);
            let estimates = self.fill(&mut slumber, forecaster, &mut progress);
            let briefing = device.briefing(channel);
            let peaks = self.hidden_events(channel).map(|(peak, _)| peak);
            slumber.missed =
                peaks.filter(|&at| !briefing.allows(channel.readings[at], estimates[at])).collect();
            exchange.estimates.push(estimates);
            slumbers.push(slumber);
        }
        (exchange, slumbers)
    }

    /// The packets, and each channel as the sink decodes them.
    fn report(self, device: &Device) -> (Exchange, Vec<Vec<f64>>) {
        let (epochs, count) = (device.epochs(), device.channels.len());
        let (mut exchange, mut messages) = (Exchange::default(), vec![Vec::new(); count]);
        let mut heard = vec![vec![f64::NAN; epochs]; count];
        let moments = device.conditions().losses().take(epochs).enumerate();
        for (epoch, is_lost) in moments.filter(|&(epoch, _)| self.is_awake(epoch)) {
            for (channel, message) in device.channels.iter().zip(&mut messages) {
                let reading = channel.readings[epoch];
                message.clear();
                if !reading.is_nan() {
                    wire::write(reading, PRECISION * reading.abs(), message);
                }
            }
            if messages.iter().all(Vec::is_empty) {
                continue;
            }
            let body = exchange.send(epoch, &messages, SHORT_BYTES, 0, is_lost);
            if !is_lost {
                let values = unpack(body, count, SHORT_BYTES).map(wire::read);
                heard.iter_mut().zip(values).for_each(|(series, value)| series[epoch] = value);
            }
        }
        (exchange, heard)
    }

    /// The sink's copy: what it heard, its forecasts, and otherwise the estimate before.
    fn fill(
        self,
        slumber: &mut Slumber,
        mut forecaster: Forecaster,
        progress: &mut dyn FnMut(f64),
    ) -> Vec<f64> {
        let mut estimates = slumber.heard.clone();
        let epochs = estimates.len();
        for sleep in self.sleeps(0..epochs) {
            progress(sleep.start as f64 / epochs as f64);
            let forecast = forecaster.forecast(&slumber.heard[..sleep.start], sleep.len());
            estimates[sleep.start..][..forecast.values.len()].copy_from_slice(&forecast.values);
            if !forecast.reaches.is_empty() {
                slumber.reaches.resize(epochs, 0.0);
                slumber.reaches[sleep.clone()].copy_from_slice(&forecast.reaches);
            }
            slumber.interventions.extend(forecast.intervention.map(|cause| (sleep, cause)));
        }
        for epoch in 1..epochs {
            if estimates[epoch].is_nan() {
                estimates[epoch] = estimates[epoch - 1];
            }
        }
        estimates
    }

    /// Each sleep's peak and its height, where that is more than the bound beyond the readings on
    /// both sides, so that nothing sent betrays it.
    pub fn hidden_events(self, channel: &Channel) -> impl Iterator<Item = (usize, f64)> {
        let readings = &channel.readings;
        let peak = |sleep: Range<usize>| {
            let (before, after) = (readings[sleep.start - 1], *readings.get(sleep.end)?);
            // With a gap on either side, there is no telling.
            let (low, high) = match before.partial_cmp(&after)?.is_le() {
                true => (before, after),
                false => (after, before),
            };
            let heights = sleep.map(|at| (at, (readings[at] - high).max(low - readings[at])));
            heights.filter(|peak| peak.1 > channel.max_error).max_by(|a, b| a.1.total_cmp(&b.1))
        };
        self.sleeps(0..readings.len()).filter_map(peak)
    }
}
