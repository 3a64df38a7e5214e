//! Five ways to forecast, each tried on a sink that exists only in the node. The one that would
//! lately have sent fewest messages is used, so a series that defeats the model costs little.

use super::forecaster::{Forecaster, Path};
use super::least_squares::blend;

/// What a tally loses with each real message.
const TALLY_FADE: f32 = 0.015;
/// By how many messages, and by what factor, another must be ahead of the model.
const MODEL_LEAD: f32 = 2.5;
const SHY_HANDICAP: f32 = 1.02;
const STRAIGHT_HANDICAP: f32 = 1.05;
/// The model, and a shy one that after a few epochs follows only the daily profile.
const DAMPINGS: [f32; 2] = [0.004, 0.2];
const CENTRE_GAIN: f64 = 0.05;
const TREND_GAIN: f64 = 0.1;
/// In bounds: the most that one reading can pull.
const CENTRE_LIMIT: f64 = 2.0;
const TREND_LIMIT: f64 = 0.5;
/// After longer away from the centre, the series has moved for good.
const MAX_SPIKE_READINGS: u32 = 24;

/// A forecast under way.
trait Course: Copy {
    /// The next epoch's change, in bounds.
    fn next(&mut self, forecaster: &Forecaster) -> f32;
}

impl Course for Path {
    fn next(&mut self, forecaster: &Forecaster) -> f32 {
        forecaster.follow(self)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Straight {
    jump: f32,
    slope: f32,
}

impl Course for Straight {
    fn next(&mut self, _: &Forecaster) -> f32 {
        std::mem::take(&mut self.jump) + self.slope
    }
}

#[derive(Clone, Copy, Debug)]
struct Trial<C> {
    course: C,
    estimate: f64,
    /// Its recent messages.
    tally: f32,
}

/// What a trial needs to know of the present epoch.
pub struct Epoch<'a, M> {
    pub reading: f64,
    pub max_error: f64,
    pub forecaster: &'a Forecaster,
    /// Whether an estimate would need a message.
    pub misses: M,
}

impl<C: Course> Trial<C> {
    fn new(course: C) -> Self {
        Self { course, estimate: f64::NAN, tally: 0.0 }
    }

    fn run(&mut self, epoch: &Epoch<impl Fn(f64) -> bool>, restart: impl Fn() -> C) {
        self.estimate += f64::from(self.course.next(epoch.forecaster)) * epoch.max_error;
        if !epoch.reading.is_nan() && (epoch.misses)(self.estimate) {
            *self = Self { course: restart(), estimate: epoch.reading, tally: self.tally + 1.0 };
        }
    }
}

#[derive(Clone, Debug)]
pub struct Rivals {
    modelled: [Trial<Path>; 2],
    straight: [Trial<Straight>; 3],
    /// In bounds: from the last reading to the usual one, and the usual change.
    to_centre: f64,
    trend: f64,
    changes: f64,
    readings_away: u32,
}

impl Rivals {
    pub fn new(forecaster: &Forecaster) -> Self {
        Self {
            modelled: DAMPINGS.map(|damping| Trial::new(forecaster.start(damping))),
            straight: [Trial::new(Straight::default()); 3],
            to_centre: 0.0,
            trend: 0.0,
            changes: 0.0,
            readings_away: 0,
        }
    }

    /// Takes the change since the last reading, in bounds.
    pub fn observe(&mut self, change: f64) {
        if !change.is_finite() {
            return;
        }
        self.changes += 1.0;
        let least_gain = 1.0 / (self.changes + 1.0);
        let to_centre = self.to_centre - change;
        let pull = to_centre.clamp(-CENTRE_LIMIT, CENTRE_LIMIT);
        self.readings_away = if pull == to_centre { 0 } else { self.readings_away + 1 };
        self.to_centre = to_centre - CENTRE_GAIN.max(least_gain) * pull;
        if self.readings_away > MAX_SPIKE_READINGS {
            (self.to_centre, self.readings_away) = (0.0, 0);
        }
        let pull = (change - self.trend).clamp(-TREND_LIMIT, TREND_LIMIT);
        self.trend += TREND_GAIN.max(least_gain) * pull;
    }

    pub fn compete(&mut self, epoch: &Epoch<impl Fn(f64) -> bool>) {
        for (trial, damping) in self.modelled.iter_mut().zip(DAMPINGS) {
            trial.run(epoch, || epoch.forecaster.start(damping));
        }
        for (course, trial) in self.straight_courses().into_iter().zip(&mut self.straight) {
            trial.run(epoch, || course);
        }
    }

    pub fn fade(&mut self) {
        let modelled = self.modelled.iter_mut().map(|trial| &mut trial.tally);
        let tallies = modelled.chain(self.straight.iter_mut().map(|trial| &mut trial.tally));
        tallies.for_each(|tally| blend(tally, 0.0, TALLY_FADE));
    }

    /// The leader's change from now to each later epoch, in bounds, and the noise around it.
    pub fn forecast(&self, forecaster: &Forecaster) -> (impl Iterator<Item = f32>, f32) {
        let [model, shy] = self.modelled.map(|trial| trial.tally);
        let [hold, centre, line] = self.straight.map(|trial| trial.tally * STRAIGHT_HANDICAP);
        let scores = [model - MODEL_LEAD, shy * SHY_HANDICAP, hold, centre, line];
        let leader =
            (0..scores.len()).min_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
        let mut path = DAMPINGS.get(leader).map(|&damping| forecaster.start(damping));
        let mut straight = self.straight_courses()[leader.saturating_sub(DAMPINGS.len())];
        // What has just surprised the model is no surprise to a rival that beats it.
        let noise = if path.is_some() { forecaster.quick_noise } else { forecaster.slow_noise };
        let mut total = 0.0;
        let changes = std::iter::repeat_with(move || {
            total += path
                .as_mut()
                .map_or_else(|| straight.next(forecaster), |path| path.next(forecaster));
            total
        });
        (changes, noise)
    }

    /// To hold, to go back to where the readings usually are, as after a spike, and to go on.
    fn straight_courses(&self) -> [Straight; 3] {
        [(0.0, 0.0), (self.to_centre, 0.0), (0.0, self.trend)]
            .map(|(jump, slope)| Straight { jump: jump as f32, slope: slope as f32 })
    }
}
