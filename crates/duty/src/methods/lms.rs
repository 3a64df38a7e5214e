//! Dual least mean squares, after Santini and Römer: both ends run one adaptive filter on what the
//! sink holds, and it learns from each message. No weight ever crosses the radio.

mod tuning;

use quietmote_lab::duty::LmsForm;
use quietmote_lab::format::count;

use crate::{Briefing, Cause, Node, Protocol, Sink, wire};

pub const MAX_TAPS: usize = 128;
/// Times the bound's square, it keeps inputs that are all but zero from throwing the weights.
const REGULARIZER: f64 = 0.5;
/// Far above any reading. A filter that gets here has diverged.
const DIVERGED: f64 = 1e40;
/// Inputs that die away would end as subnormal numbers, which are slow.
const NEGLIGIBLE: f64 = 1e-100;
/// Inputs are appended, and moved back only after this many.
const SLACK: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lms {
    pub briefing: Briefing,
    pub form: LmsForm,
    pub taps: usize,
    pub step: f64,
}

/// The state at either end.
struct Filter {
    lms: Lms,
    /// For the oldest input first.
    weights: Vec<f64>,
    inputs: Vec<f64>,
    /// The last epoch's estimate, and this one's.
    previous: f64,
    estimate: f64,
}

impl Filter {
    fn new(lms: Lms) -> Self {
        let (weights, inputs) = (vec![0.0; lms.taps], Vec::with_capacity(lms.taps + SLACK));
        Self { lms, weights, inputs, previous: f64::NAN, estimate: f64::NAN }
    }

    /// Starts out as a deadband.
    fn restart(&mut self, level: f64) {
        let is_levels = self.lms.form == LmsForm::Levels;
        self.weights.fill(0.0);
        self.weights[self.lms.taps - 1] = f64::from(is_levels);
        self.inputs.clear();
        self.inputs.resize(self.lms.taps, if is_levels { level } else { 0.0 });
        (self.previous, self.estimate) = (level, level);
    }

    #[inline]
    fn forecast(&mut self) -> f64 {
        if self.estimate.is_nan() {
            return f64::NAN;
        }
        let (input, base) = match self.lms.form {
            LmsForm::Levels => (self.estimate, 0.0),
            LmsForm::Differences => (self.estimate - self.previous, self.estimate),
        };
        if self.inputs.len() == self.lms.taps + SLACK {
            self.inputs.drain(..SLACK);
        }
        self.inputs.push(if input.abs() < NEGLIGIBLE { 0.0 } else { input });
        let terms = self.weights.iter().zip(&self.inputs[self.inputs.len() - self.lms.taps..]);
        let sum = terms.fold(0.0, |sum, (weight, input)| sum + weight * input);
        (self.previous, self.estimate) = (self.estimate, base + sum);
        if !(-DIVERGED..DIVERGED).contains(&self.estimate) {
            self.restart(self.previous);
        }
        self.estimate
    }

    #[inline]
    fn learn(&mut self, reading: f64) {
        if self.estimate.is_nan() {
            return self.restart(reading);
        }
        let Lms { briefing: Briefing { max_error, .. }, taps, step, .. } = self.lms;
        let inputs = &self.inputs[self.inputs.len() - taps..];
        let floor = REGULARIZER * (max_error * max_error);
        let power = inputs.iter().fold(floor, |sum, input| sum + input * input);
        if power > 0.0 {
            let gain = step * (reading - self.estimate) / power;
            self.weights.iter_mut().zip(inputs).for_each(|(weight, input)| *weight += gain * input);
        }
        self.estimate = reading;
    }
}

impl Protocol for Lms {
    fn node(&self) -> Box<dyn Node> {
        Box::new(Filter::new(*self))
    }

    fn sink(&self) -> Box<dyn Sink> {
        Box::new(Filter::new(*self))
    }

    fn settings(&self) -> String {
        let form = if self.form == LmsForm::Levels { "levels" } else { "differences" };
        format!("{} on {form}, step {}", count(self.taps, "tap"), self.step)
    }

    fn specification(&self) -> String {
        let Self { taps, step, .. } = self;
        let (start, input, base) = match self.form {
            LmsForm::Levels => ("every u is y, w[N] is 1 and every other w is 0", "y", "s"),
            LmsForm::Differences => ("every u and every w is 0", "y - p", "y + s"),
        };
        format!(
            "Both ends keep N = {taps} inputs u[1..N], oldest first, N weights w, the\n\
             estimate y and the estimate before it, p. Sums run from 1 to N. A message is\n\
             the reading, usually in 4 bytes, and below x is its value as decoded.\n\
             Start: the first reading is due. Then y = p = x, and {start}.\n\
             Each later epoch, gaps too:\n\
             1. Drop u[1] and append {input}, or 0 if its size is under {NEGLIGIBLE:e}.\n\
             2. With s = sum of w[i] * u[i], set p = y and y = {base}.\n   \
                Unless |y| < {DIVERGED:e}, start again with x = p.\n\
             3. A message is due if |reading - y| > max_error.\n\
             4. On any message, P = {REGULARIZER} * max_error^2 + sum of u[i]^2. If P > 0,\n   \
                then with g = {step} * (x - y) / P add g * u[i] to each w[i].\n\
             5. On any message, set y = x.\n\
             One lost message leaves the two ends with different weights for good."
        )
    }
}

impl Node for Filter {
    fn sense(&mut self, reading: f64) -> bool {
        let estimate = self.forecast();
        !self.lms.briefing.allows(reading, estimate)
    }

    fn speak(&mut self, reading: f64, _: Cause, message: &mut Vec<u8>) {
        self.learn(wire::write(reading, self.lms.briefing.max_error, message));
    }
}

impl Sink for Filter {
    fn step(&mut self, message: Option<&[u8]>) -> f64 {
        self.forecast();
        message.into_iter().for_each(|bytes| self.learn(wire::read(bytes)));
        self.estimate
    }
}
