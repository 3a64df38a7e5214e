//! The node's half: it learns from every reading, and plans when it has to speak.

use super::bits::Packer;
use super::curve::{Curve, LEVEL_UNIT};
use super::forecaster::Forecaster;
use super::lattice::StepFinder;
use super::message::{Form, MAX_LEVEL, Message, News};
use super::planner::{Plan, Planner};
use super::renewal::Renewal;
use super::rivals::{Epoch, Rivals};
use super::sink::HushSink;
use crate::packet::ID_BYTES;
use crate::{Briefing, Cause, Node, Sink, wire};

/// A level can be read by a sink that heard any one of this many messages before it.
const REMEMBERED_LEVELS: usize = 3;
const FIRST_SILENCE_EPOCHS: f32 = 16.0;
const SILENCE_GAIN: f32 = 0.35;
/// How much present noise shortens the silence that is planned for.
const SILENCE_NOISE: f32 = 0.15;
/// In bounds. A curve that is this close to the reading is not worth a look in company.
const CLOSE_ENOUGH: f64 = 0.2;

/// All of the node's state for a channel. It has nothing on the heap.
#[derive(Clone, Debug)]
pub struct HushNode {
    briefing: Briefing,
    /// The sink, if nothing was lost.
    mirror: HushSink,
    forecaster: Forecaster,
    rivals: Rivals,
    steps: StepFinder,
    renewal: Renewal,
    last_reading: f64,
    /// The last that were sent. At first they are out of every level's reach.
    levels: [i64; REMEMBERED_LEVELS],
    usual_silence: f32,
}

impl HushNode {
    pub fn new(briefing: Briefing) -> Self {
        let forecaster = Forecaster::new(briefing.epoch_seconds);
        Self {
            briefing,
            mirror: HushSink::new(briefing),
            rivals: Rivals::new(&forecaster),
            forecaster,
            steps: StepFinder::default(),
            renewal: Renewal::default(),
            last_reading: f64::NAN,
            levels: [i64::MIN; REMEMBERED_LEVELS],
            usual_silence: FIRST_SILENCE_EPOCHS,
        }
    }

    /// What a byte adds to a packet, as a share of a short one.
    fn byte_cost(&self) -> f32 {
        let cost_mj = |bytes| self.briefing.radio.sending_mj(ID_BYTES + bytes);
        ((cost_mj(8) / cost_mj(0) - 1.0) as f32 / 8.0).max(1e-3)
    }

    /// None if levels cannot express the reading, as with a bound of zero.
    fn nearest_level(&self, reading: f64) -> Option<i64> {
        let level = libm::round(reading / (LEVEL_UNIT * self.briefing.max_error));
        let is_exact = level.abs() < MAX_LEVEL;
        (is_exact && self.briefing.allows(reading, self.mirror.value_of(level as i64)))
            .then_some(level as i64)
    }

    fn above_level(&self, value: f64, level: i64) -> f32 {
        ((value - self.mirror.value_of(level)) / self.briefing.max_error) as f32
    }

    fn planner(&mut self, reading: f64, nearest: i64) -> Planner {
        self.forecaster.check_day();
        self.forecaster.refit();
        let (forecast, noise) = self.rivals.forecast(&self.forecaster);
        let silence = self.usual_silence / (1.0 + SILENCE_NOISE * noise * self.usual_silence);
        let start = self.above_level(reading, nearest);
        Planner::new(start, forecast, silence.max(1.0), noise, self.byte_cost())
    }

    fn plan_with(&self, news: News, planner: &Planner, nearest: i64) -> Plan {
        let sway = |age| match &news.daily {
            Some(daily) => daily.at(f64::from(age), self.mirror.days_per_epoch),
            None => self.mirror.sway(age),
        };
        planner.plan(sway, |above| {
            let level = nearest + above;
            let distance = |sent: &i64| sent.abs_diff(level);
            let form = if news == News::default() {
                Form::reaching(self.levels.iter().map(distance).fold(0, u64::max))
            } else {
                Form::Whole(news)
            };
            Message { form, level, curve: Curve::default() }
        })
    }

    /// None if no message is worth its bytes, or if none of this kind keeps the bound.
    fn compose(&mut self, reading: f64, cause: Cause) -> Option<Message> {
        let nearest = self.nearest_level(reading)?;
        let planner = self.planner(reading, nearest);
        let lattice = self.steps.better_than(self.mirror.lattice, self.briefing.max_error);
        let fresh = || self.forecaster.daily();
        let news = self.renewal.owed(cause == Cause::Heartbeat, &self.mirror, lattice, fresh);
        let mut plan = self.plan_with(news, &planner, nearest);
        if cause == Cause::Company {
            let curve_cost =
                planner.cost_of(|age| self.above_level(self.mirror.course(age), nearest));
            if curve_cost <= plan.cost {
                return None;
            }
        }
        if self.renewal.is_trial_due() {
            let daily = fresh();
            if !(daily.is_flat() && self.mirror.daily.is_flat()) {
                let renewed =
                    self.plan_with(News { daily: Some(daily), ..news }, &planner, nearest);
                plan = self.renewal.choose(plan, renewed, planner.byte_cost);
            }
        }
        let Plan { message, .. } = plan;
        let is_bare =
            message.news() == News::default() && message.curve.terms == Curve::default().terms;
        let is_wordy = is_bare && message.bytes() as usize > 1 + wire::SHORT_BYTES;
        (!is_wordy && self.briefing.allows(reading, self.mirror.value_of(message.level)))
            .then_some(message)
    }
}

impl Node for HushNode {
    fn sense(&mut self, reading: f64) -> bool {
        let (briefing, lattice) = (&self.briefing, self.mirror.lattice);
        let change = (reading - self.last_reading) / briefing.max_error;
        self.forecaster.observe(change as f32);
        self.rivals.observe(change);
        let misses = |estimate| !briefing.allows(reading, lattice.nearest(estimate));
        let (max_error, forecaster) = (briefing.max_error, &self.forecaster);
        self.rivals.compete(&Epoch { reading, max_error, forecaster, misses });
        self.renewal.pass(self.forecaster.days_per_epoch().into());
        if !reading.is_nan() {
            self.steps.observe(reading);
            self.last_reading = reading;
        }
        !briefing.allows(reading, self.mirror.step(None))
    }

    fn speak(&mut self, reading: f64, cause: Cause, bytes: &mut Vec<u8>) {
        let error = (reading - self.mirror.course(0)).abs();
        if cause == Cause::Company && error <= CLOSE_ENOUGH * self.briefing.max_error {
            return;
        }
        if let Some(message) = self.compose(reading, cause) {
            message.write(&mut Packer::new(bytes));
            self.renewal.sent(&message, &self.mirror);
            self.levels.rotate_right(1);
            self.levels[0] = message.level;
        } else if cause == Cause::Company {
            return;
        } else {
            bytes.extend(self.mirror.plain_mark());
            wire::write(reading, self.briefing.max_error, bytes);
        }
        self.usual_silence += SILENCE_GAIN * (self.mirror.age as f32 - self.usual_silence);
        self.rivals.fade();
        self.mirror.hear(bytes);
    }
}
