//! How the sink fills a sleep, from what it has heard so far.

use quietmote_forecast::{Arima, Grey, Intervention, guarded, rolling};
use quietmote_lab::duty::{DutySpec, GreyForm, Method};

use super::{PRECISION, Schedule};

/// ARIMA is chosen afresh after 1, 2, 4, 8… cycles, and from here on at this interval.
const RESELECTION_CYCLES: usize = 128;
/// It is also chosen afresh if, over this many sleeps, it ends up twice as far off as holding would.
const TRIAL_CYCLES: usize = 16;
/// About how many heard readings it is chosen from, and how many it then forecasts from.
const SELECTION_READINGS: usize = 100;
const CONTEXT_READINGS: usize = 12;
/// Long sleeps would otherwise make those stretch back a long way.
const MAX_LOOKBACK_EPOCHS: usize = 4000;
/// An unguarded forecast stops here, so that its squared error stays finite.
const CEILING: f64 = 1e100;

pub struct Forecaster<'a> {
    method: Method,
    spec: &'a DutySpec,
    arima: Option<Arima>,
    /// The epoch that follows the last sleep, and ARIMA's forecast for it.
    promise: Option<(usize, f64)>,
    /// How far off it has been on waking in this trial, and how far off holding would have been.
    misses: (f64, f64),
}

/// Without values, the sink keeps its last estimate.
#[derive(Default)]
pub struct Forecast {
    pub values: Vec<f64>,
    pub reaches: Vec<f64>,
    pub intervention: Option<Intervention>,
}

impl<'a> Forecaster<'a> {
    pub fn new(method: Method, spec: &'a DutySpec) -> Self {
        Self { method, spec, arima: None, promise: None, misses: (0.0, 0.0) }
    }

    /// `heard` runs from the first epoch to the start of the sleep.
    pub fn forecast(&mut self, heard: &[f64], horizon: usize) -> Forecast {
        match self.method {
            Method::Gm => grey(grey_window(heard, self.spec.send), horizon, self.spec),
            Method::Arima => self.arima(heard, horizon).unwrap_or_default(),
            _ => Forecast::default(),
        }
    }

    fn arima(&mut self, heard: &[f64], horizon: usize) -> Option<Forecast> {
        let schedule = Schedule::of(self.spec);
        let latest = |readings: usize| {
            let earlier_cycles = readings.div_ceil(schedule.send) - 1;
            let lookback = (earlier_cycles * schedule.cycle()).min(MAX_LOOKBACK_EPOCHS);
            &heard[heard.len().saturating_sub(schedule.send + lookback)..]
        };
        let context = latest(CONTEXT_READINGS);
        context.iter().find(|value| !value.is_nan())?;
        let cycle = heard.len() / schedule.cycle() + 1;
        let is_stale = cycle.is_power_of_two() || cycle.is_multiple_of(RESELECTION_CYCLES);
        if self.fails_its_trial(heard, cycle) || is_stale || self.arima.is_none() {
            self.arima = Arima::select(latest(SELECTION_READINGS)).ok();
        }
        let mut beliefs = self.arima.as_ref()?.apply(context).forecast(horizon + 1);
        self.promise = beliefs.pop().map(|belief| (heard.len() + horizon, belief.mean));
        beliefs.iter().all(|belief| belief.mean.abs() < CEILING).then(|| Forecast {
            values: beliefs.iter().map(|belief| belief.mean).collect(),
            reaches: beliefs.iter().map(|belief| belief.band().1 - belief.mean).collect(),
            intervention: None,
        })
    }

    /// A model chosen during an event can be a poor one long after it.
    fn fails_its_trial(&mut self, heard: &[f64], cycle: usize) -> bool {
        if let Some((waking, promised)) = self.promise.take() {
            let (reading, held) = (heard[waking], heard[waking - self.spec.predict - 1]);
            if !(reading - held).is_nan() {
                self.misses.0 += (reading - promised).abs();
                self.misses.1 += (reading - held).abs();
            }
        }
        cycle.is_multiple_of(TRIAL_CYCLES) && {
            let (own, holding) = std::mem::take(&mut self.misses);
            own > 2.0 * holding
        }
    }
}

/// The grey model cannot skip a gap, so it gets the last unbroken run of this cycle's readings.
pub fn grey_window(heard: &[f64], send: usize) -> &[f64] {
    let cycle = &heard[heard.len().saturating_sub(send)..];
    cycle.rsplit(|value| value.is_nan()).next().unwrap_or_default()
}

pub fn grey(window: &[f64], horizon: usize, spec: &DutySpec) -> Forecast {
    let is_rolling = spec.gm_form == GreyForm::Rolling;
    if window.len() < Grey::MIN_VALUES {
        return Forecast::default();
    } else if spec.guard {
        let checked = guarded(window, horizon, is_rolling);
        let (values, intervention) = (checked.forecast, checked.intervention);
        return Forecast { values, intervention, ..Forecast::default() };
    }
    let fitted = match is_rolling {
        true => rolling(window, window.len(), horizon),
        false => Grey::fit(window).map(|grey| grey.forecast(horizon)),
    };
    let values = fitted.unwrap_or_default().into_iter().map(|value| value.clamp(-CEILING, CEILING));
    Forecast { values: values.collect(), ..Forecast::default() }
}

/// For firmware authors.
pub fn specification(method: Method, spec: &DutySpec) -> String {
    let DutySpec { send, predict, .. } = spec;
    let sink = match method {
        Method::Gm => {
            let rolls = match spec.gm_form {
                GreyForm::Plain => "",
                GreyForm::Rolling => {
                    "\nAfter each forecast it drops the oldest value, appends the forecast and\n\
                     fits again."
                }
            };
            let guards = match spec.guard {
                true => {
                    "\nA forecast that leaves a funnel around the readings gives way to the last\n\
                     reading. Quietmote's docs/forecast.md defines the funnel."
                }
                false => "",
            };
            format!(
                "In a sleep the sink fits GM(1,1) to the last unbroken run x(1..n) of the\n\
                 cycle's readings, raised above zero if need be. With X their running total and\n\
                 z(k) = (X(k-1) + X(k)) / 2, a and b solve x(k) + a z(k) = b by least squares.\n\
                 The forecast of x(k + 1) is (x(1) - b/a) (1 - e^a) e^(-a k). There is none if\n\
                 n < 4 or |a| >= 2.{rolls}{guards}"
            )
        }
        Method::Arima => format!(
            "In a sleep the sink forecasts by ARIMA, with unheard epochs as missing values. It\n\
             chooses the order and parameters from about the last {SELECTION_READINGS} readings\n\
             in cycles 1, 2, 4, 8 and so on, and then in every {RESELECTION_CYCLES}th; and in\n\
             every {TRIAL_CYCLES}th if, since the last such, its absolute errors on waking were\n\
             over twice those of the reading before each sleep. Each\n\
             forecast applies them to about the last {CONTEXT_READINGS}. Quietmote's\n\
             docs/forecast.md describes the search."
        ),
        _ => "The sink makes no forecast.".to_owned(),
    };
    format!(
        "From epoch 0 the node senses and sends for {send} epochs, sleeps for {predict}, and\n\
         repeats. A message is the reading, usually in 4 bytes; in encoding it, take max_error\n\
         as {PRECISION:e} * |reading|. With neither a reading nor a forecast, the sink keeps its\n\
         estimate.\n{sink}"
    )
}
