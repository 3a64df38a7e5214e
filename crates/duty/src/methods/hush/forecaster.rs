//! The node's model: the next change is the daily profile's, plus a regression on how the series
//! has strayed from it. Fed its own forecasts, it gives a whole path. Changes count in bounds.

use super::clock::Clock;
use super::daily::Daily;
use super::least_squares::{Sums, blend};
use super::profile::Profile;
use super::recent::{FEATURES, Recent};
use super::rhythm::Rhythm;
use crate::device::DAY_SECONDS;

const MEMORY_READINGS: f32 = 500.0;
/// How hard the weights are pulled towards their long-run habit.
const RIDGE: f32 = 1.6;
const HABIT_GAIN: f32 = 0.0002;
/// Wilder weights come from a faulty sensor, and must not become a habit.
const MAX_HABIT: f32 = 2.0;
const MAX_UNFITTED_READINGS: u32 = 32;
/// Weights beyond this come from rounding errors.
const MAX_WEIGHT: f32 = 1e3;
const QUICK_NOISE_GAIN: f32 = 0.45;
const SLOW_NOISE_GAIN: f32 = 0.005;
/// Noise below this hardly matters to the band, so it does not earn a reading more weight.
const NOISE_FLOOR: f32 = 0.02;
/// How far a reading's own miss counts as noise, which keeps outliers from moving the fit.
const OUTLIER_SHARE: f32 = 0.05;
/// The share of the slow drift that is kept out of the profile.
const DRIFT_SHARE: f32 = 0.3;
/// Larger changes are clipped, so that a sensor's fault is soon forgotten.
const MAX_CHANGE: f32 = 200.0;
/// After a longer gap, the change across it teaches nothing.
const MAX_BRIDGED_EPOCHS: u32 = 12;

/// A forecast under way.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    clock: Clock,
    recent: Recent,
    /// The share of the regression's forecast that still counts, and what it loses each epoch.
    faith: f32,
    damping: f32,
}

#[derive(Clone, Debug)]
pub struct Forecaster {
    clock_day_epochs: f64,
    rhythm: Rhythm,
    clock: Clock,
    profile: Profile,
    recent: Recent,
    sums: Sums<FEATURES>,
    weights: [f32; FEATURES],
    habit: [f32; FEATURES],
    readings: u32,
    unfitted_readings: u32,
    /// Mean squared misses: of the last few readings, and of the last few hundred.
    pub quick_noise: f32,
    pub slow_noise: f32,
    /// The present gap's length, and the change that was forecast across it.
    missed_epochs: u32,
    bridged: f32,
}

impl Forecaster {
    pub fn new(epoch_seconds: f64) -> Self {
        let clock_day_epochs = DAY_SECONDS / epoch_seconds;
        Self {
            clock_day_epochs,
            rhythm: Rhythm::default(),
            clock: Clock::new(clock_day_epochs),
            profile: Profile::default(),
            recent: Recent::default(),
            sums: Sums::EMPTY,
            weights: [0.0; FEATURES],
            habit: [0.0; FEATURES],
            readings: 1,
            unfitted_readings: 0,
            quick_noise: 0.1,
            slow_noise: 0.1,
            missed_epochs: 0,
            bridged: 0.0,
        }
    }

    /// Takes an epoch's change since the last reading, which is NaN in a gap.
    pub fn observe(&mut self, change: f32) {
        if Rhythm::is_wanted(self.clock_day_epochs) {
            self.rhythm.observe(change);
        }
        self.clock.tick();
        let season = self.profile.season(&self.clock);
        let features = self.recent.features(&season);
        let is_bridged = self.missed_epochs <= MAX_BRIDGED_EPOCHS;
        let mut stray = if is_bridged { self.stray(&features) } else { 0.0 };
        if change.is_nan() {
            self.missed_epochs = self.missed_epochs.saturating_add(1);
            self.bridged += season.expected + stray;
        } else {
            let change = (change - self.bridged).clamp(-MAX_CHANGE, MAX_CHANGE);
            (self.missed_epochs, self.bridged) = (0, 0.0);
            if is_bridged {
                let forecast = std::mem::replace(&mut stray, change - season.expected);
                self.learn(&features, stray, stray - forecast);
                let undrifted = change - DRIFT_SHARE * self.recent.drift();
                self.profile.learn(&self.clock, undrifted, self.slow_noise.sqrt());
            }
        }
        self.recent.advance(stray, &season, self.clock.days_per_epoch);
    }

    fn learn(&mut self, features: &[f32; FEATURES], stray: f32, miss: f32) {
        let square = miss * miss;
        let noise = self.quick_noise + NOISE_FLOOR + OUTLIER_SHARE * square;
        self.sums.add(features, stray, 1.0 / noise);
        self.readings = self.readings.saturating_add(1);
        let tamed = square.min(9.0 * self.slow_noise + 1e-4);
        blend(&mut self.slow_noise, tamed, SLOW_NOISE_GAIN.max(1.0 / self.readings as f32));
        blend(&mut self.quick_noise, square, QUICK_NOISE_GAIN);
        self.unfitted_readings += 1;
        if self.unfitted_readings >= MAX_UNFITTED_READINGS {
            self.refit();
        }
    }

    pub fn refit(&mut self) {
        let readings = std::mem::take(&mut self.unfitted_readings) as f32;
        let weights = self.sums.factor(RIDGE, &self.habit).solve(FEATURES, |_, ideal| ideal);
        if weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT) {
            self.weights = weights;
        }
        self.sums.fade(1.0 - readings / MEMORY_READINGS);
        for (habit, weight) in self.habit.iter_mut().zip(self.weights) {
            blend(habit, weight.clamp(-MAX_HABIT, MAX_HABIT), HABIT_GAIN * readings);
        }
    }

    /// Starts the profile afresh if the series shows that its day has another length.
    pub fn check_day(&mut self) {
        let before = self.rhythm.length();
        self.rhythm.reconsider();
        if self.rhythm.length() != before {
            self.clock = Clock::new(self.rhythm.length().map_or(self.clock_day_epochs, f64::from));
            self.profile = Profile::default();
        }
    }

    pub fn days_per_epoch(&self) -> f32 {
        self.clock.days_per_epoch
    }

    pub fn daily(&self) -> Daily {
        Daily::nearest(self.profile.harmonics(&self.clock), self.rhythm.length())
    }

    /// A path from the present epoch.
    pub fn start(&self, damping: f32) -> Path {
        Path { clock: self.clock, recent: self.recent, faith: 1.0, damping }
    }

    /// The change in the path's next epoch.
    pub fn follow(&self, path: &mut Path) -> f32 {
        path.clock.tick();
        let season = self.profile.season(&path.clock);
        let stray = self.stray(&path.recent.features(&season));
        path.recent.advance(stray, &season, path.clock.days_per_epoch);
        let change = season.expected + path.faith * stray;
        blend(&mut path.faith, 0.0, path.damping);
        change
    }

    fn stray(&self, features: &[f32; FEATURES]) -> f32 {
        // Four sums side by side, whose order is fixed and yet suits vector instructions.
        let mut sums = [0.0; 4];
        for (index, (feature, weight)) in features.iter().zip(&self.weights).enumerate() {
            sums[index % 4] += feature * weight;
        }
        ((sums[0] + sums[2]) + (sums[1] + sums[3])).clamp(-MAX_CHANGE, MAX_CHANGE)
    }
}
