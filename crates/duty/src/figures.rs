//! What a run cost, and how wrong it was.

use std::ops::Range;

use quietmote_lab::duty::Method;

use crate::device::{DAY_SECONDS, Device};
use crate::engine::energy_mj;
use crate::schedule::Schedule;
use crate::{Exchange, Packet};

/// Sums over readings. A gap is no reading, so it adds to none of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    pub readings: usize,
    /// Readings from before the sink had any estimate. They are out of bounds, but have no error.
    pub unknown: usize,
    pub outside: usize,
    worst: f64,
    absolute: f64,
    squared: f64,
    /// Not finite once a reading is zero.
    relative: f64,
}

#[derive(Clone, Debug)]
pub struct Figures {
    pub channels: Vec<Errors>,
    /// Those of all channels together, each in its own unit.
    pub pooled: Errors,
    /// The epochs in which any channel has a reading.
    pub rows: usize,
    pub sent: usize,
    pub lost: usize,
    pub energy_mj: f64,
    pub idle_mj: f64,
    /// `None` if nothing drains the battery.
    pub life_days: Option<f64>,
    pub airtime: Option<Airtime>,
}

/// LoRaWAN's, in days counted from the first epoch.
#[derive(Clone, Copy, Debug)]
pub struct Airtime {
    pub daily_s: f64,
    /// No less than the mean, so a trace of less than a day is judged by its rate.
    pub busiest_day_s: f64,
    pub days_over_budget: usize,
    pub is_over_budget: bool,
}

impl Errors {
    /// Of readings, each with its estimate.
    pub fn of(pairs: impl IntoIterator<Item = (f64, f64)>, max_error: f64) -> Self {
        let mut errors = Self::default();
        pairs.into_iter().for_each(|(reading, estimate)| errors.add(reading, estimate, max_error));
        errors
    }

    fn add(&mut self, reading: f64, estimate: f64, max_error: f64) {
        if reading.is_nan() {
            return;
        }
        let error = (reading - estimate).abs();
        self.readings += 1;
        self.unknown += usize::from(error.is_nan());
        self.outside += usize::from(error.is_nan() || error > max_error);
        if !error.is_nan() {
            self.worst = self.worst.max(error);
            self.absolute += error;
            self.squared += error * error;
            self.relative += error / reading.abs();
        }
    }

    fn merged(self, other: &Self) -> Self {
        Self {
            readings: self.readings + other.readings,
            unknown: self.unknown + other.unknown,
            outside: self.outside + other.outside,
            worst: self.worst.max(other.worst),
            absolute: self.absolute + other.absolute,
            squared: self.squared + other.squared,
            relative: self.relative + other.relative,
        }
    }

    fn mean(&self, sum: f64) -> Option<f64> {
        Some(sum / (self.readings - self.unknown) as f64).filter(|mean| mean.is_finite())
    }

    pub fn worst(&self) -> Option<f64> {
        (self.readings > self.unknown).then_some(self.worst)
    }

    pub fn rmse(&self) -> Option<f64> {
        self.mean(self.squared).map(f64::sqrt)
    }

    pub fn mad(&self) -> Option<f64> {
        self.mean(self.absolute)
    }

    /// In per cent. There is none over a reading of zero.
    pub fn mape(&self) -> Option<f64> {
        self.mean(100.0 * self.relative)
    }

    pub fn share_outside(&self) -> f64 {
        self.outside as f64 / self.readings.max(1) as f64
    }
}

impl Figures {
    pub fn of(device: &Device, method: Method, exchange: &Exchange, epochs: Range<usize>) -> Self {
        let errors = device.channels.iter().zip(&exchange.estimates).map(|(channel, estimates)| {
            let pairs = epochs.clone().map(|epoch| (channel.readings[epoch], estimates[epoch]));
            Errors::of(pairs, channel.max_error)
        });
        let channels: Vec<Errors> = errors.collect();
        let packets = exchange.packets_in(&epochs);
        let energy_mj = energy_mj(packets, &device.radio);
        let schedule = Schedule::of(&device.spec);
        let sensed = epochs.clone().filter(|&epoch| !method.sleeps() || schedule.is_awake(epoch));
        let idle_mj =
            device.resting_mj * epochs.len() as f64 + device.sensing_mj * sensed.count() as f64;
        let days = epochs.len() as f64 * device.epoch_seconds / DAY_SECONDS;
        let life_days = days * 1000.0 * device.capacity_j / (energy_mj + idle_mj);
        let has_reading =
            |epoch: &usize| device.channels.iter().any(|one| !one.readings[*epoch].is_nan());
        Self {
            pooled: channels.iter().fold(Errors::default(), Errors::merged),
            channels,
            rows: epochs.filter(has_reading).count(),
            sent: packets.len(),
            lost: packets.iter().filter(|packet| packet.is_lost).count(),
            energy_mj,
            idle_mj,
            life_days: life_days.is_finite().then_some(life_days),
            airtime: Airtime::of(device, packets, days),
        }
    }

    pub fn share_sent(&self) -> f64 {
        self.sent as f64 / self.rows.max(1) as f64
    }

    /// Whether losses have sent some estimate out of all proportion to its channel's bound.
    pub fn has_diverged(&self, device: &Device) -> bool {
        const BOUNDS: f64 = 1e4;
        let mut channels = device.channels.iter().zip(&self.channels);
        self.lost > 0
            && channels.any(|(channel, errors)| {
                channel.max_error > 0.0 && errors.worst() > Some(BOUNDS * channel.max_error)
            })
    }

    pub fn is_over_airtime(&self) -> bool {
        self.airtime.is_some_and(|airtime| airtime.is_over_budget)
    }
}

impl Airtime {
    fn of(device: &Device, packets: &[Packet], days: f64) -> Option<Self> {
        let (radio, lora, budget_s) =
            (device.radio, device.radio.lora?, device.spec.airtime_budget_s);
        let airtime_s = |packet: &Packet| {
            let frames = (0..packet.bytes).step_by(radio.max_payload_bytes);
            let payloads = frames.map(|start| radio.max_payload_bytes.min(packet.bytes - start));
            payloads.map(|bytes| lora.airtime_s(radio.header_bytes + bytes, true)).sum::<f64>()
        };
        let day =
            |packet: &Packet| (packet.epoch as f64 * device.epoch_seconds / DAY_SECONDS) as u64;
        let by_day = packets.chunk_by(|a, b| day(a) == day(b));
        let totals: Vec<f64> = by_day.map(|packets| packets.iter().map(airtime_s).sum()).collect();
        let daily_s = (totals.iter().fold(0.0, |sum, total| sum + total) / days).min(f64::MAX);
        let busiest_day_s = totals.iter().copied().fold(daily_s, f64::max);
        let days_over_budget = totals.iter().filter(|&&total| total > budget_s).count();
        Some(Self {
            daily_s,
            busiest_day_s,
            days_over_budget,
            is_over_budget: busiest_day_s > budget_s,
        })
    }
}
