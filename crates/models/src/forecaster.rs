//! Forecasts of one sensor's next readings from its last few.

mod portrait;

pub use self::portrait::{Dial, Portrait};
use crate::gp::{GaussianProcess, Kernel};
use crate::{Examples, LinearRegression, Normal};

/// The paper's largest p.
pub const MAX_LAGS: usize = 5;
/// Each further lag lengthens every report, so it must cut the held-out error to this share.
const LAG_MUST_EARN: f64 = 0.9;

/// The model behind a [`Forecaster`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predictor {
    LastValue,
    Linear,
    GaussianProcess(Kernel),
}

/// A model of the next *change*. A zero-mean model of raw readings fails as soon as a series
/// leaves its training range; this one then falls back to the last value.
#[derive(Clone, Debug)]
pub struct Forecaster {
    scale: Scale,
    lags: usize,
    model: Model,
    /// The held-out mean squared error with each number of lags, from 1.
    errors: Vec<f64>,
}

#[derive(Clone, Debug)]
enum Model {
    LastValue,
    Linear(LinearRegression),
    GaussianProcess(Box<GaussianProcess>),
}

impl Forecaster {
    /// With fewer examples than this, repeating the last value is the safer forecast.
    pub const MIN_EXAMPLES: usize = 16;

    /// Fits a series in which NaN marks a gap. The number of lags is chosen by the error on its
    /// last quarter, which training does not see.
    pub fn fit(series: &[f64], predictor: Predictor) -> Self {
        let scale = Scale::of(series);
        let mut best = Self { scale, lags: 1, model: Model::LastValue, errors: Vec::new() };
        let mut error_to_beat = f64::INFINITY;
        for lags in 1..=MAX_LAGS {
            let examples = scale.examples(series, lags);
            if predictor == Predictor::LastValue || examples.len() < Self::MIN_EXAMPLES {
                break;
            }
            let model = Model::train(&examples.head(trained_count(&examples)), predictor);
            let error = held_out_error(&model, &examples);
            best.errors.push(error);
            if error < error_to_beat {
                (best.lags, best.model) = (lags, model.conditioned_on(&examples));
                error_to_beat = error;
            }
            error_to_beat *= LAG_MUST_EARN;
        }
        best
    }

    /// With the lags given there is nothing to hold out, so training sees the whole series.
    pub fn fit_with_lags(series: &[f64], predictor: Predictor, lags: usize) -> Self {
        assert!(lags > 0, "a forecast starts from at least one reading");
        let scale = Scale::of(series);
        let examples = scale.examples(series, lags);
        let predictor =
            if examples.len() < Self::MIN_EXAMPLES { Predictor::LastValue } else { predictor };
        Self { scale, lags, model: Model::train(&examples, predictor), errors: Vec::new() }
    }

    /// The process, if it has one. It models standardized changes.
    pub fn process(&self) -> Option<&GaussianProcess> {
        if let Model::GaussianProcess(process) = &self.model { Some(process) } else { None }
    }

    /// The paper's p: how many readings a forecast starts from.
    pub fn lags(&self) -> usize {
        self.lags
    }

    /// False if it only repeats the last value.
    pub fn is_fitted(&self) -> bool {
        !matches!(self.model, Model::LastValue)
    }

    /// The next readings after `recent`, which ends with the latest. Each step starts from the
    /// previous step's mean and adds its own variance.
    pub fn forecast(&self, recent: &[f64], steps: usize) -> Vec<Normal> {
        let oldest = recent.len().saturating_sub(self.lags);
        let mut window = vec![recent[0]; self.lags.saturating_sub(recent.len())];
        window.extend(&recent[oldest..]);
        let mut variance = 0.0;
        let advance = |_| {
            let change = self.model.predict(&self.scale.input(&window));
            let mean = window[self.lags - 1] + change.mean * self.scale.step;
            variance += change.variance * self.scale.step * self.scale.step;
            window.rotate_left(1);
            window[self.lags - 1] = mean;
            Normal { mean, variance }
        };
        (0..steps).map(advance).collect()
    }
}

fn trained_count(examples: &Examples) -> usize {
    examples.len() * 3 / 4
}

fn held_out_error(model: &Model, examples: &Examples) -> f64 {
    let trained = trained_count(examples);
    let misses = examples.iter().skip(trained).map(|(x, y)| y - model.predict(x).mean);
    misses.map(|miss| miss * miss).sum::<f64>() / (examples.len() - trained) as f64
}

impl Model {
    fn train(examples: &Examples, predictor: Predictor) -> Self {
        match predictor {
            Predictor::LastValue => Self::LastValue,
            Predictor::Linear => Self::Linear(LinearRegression::fit(examples)),
            Predictor::GaussianProcess(kernel) => {
                Self::GaussianProcess(Box::new(GaussianProcess::train(examples, kernel)))
            }
        }
    }

    /// The same model after seeing all the examples. A process keeps its hyperparameters.
    fn conditioned_on(self, examples: &Examples) -> Self {
        match &self {
            Self::LastValue => self,
            Self::Linear(_) => Self::train(examples, Predictor::Linear),
            Self::GaussianProcess(process) => {
                GaussianProcess::new(examples, process.hyperparameters().clone())
                    .map_or(self, |process| Self::GaussianProcess(Box::new(process)))
            }
        }
    }

    fn predict(&self, input: &[f64]) -> Normal {
        match self {
            Self::LastValue => Normal { mean: 0.0, variance: 1.0 },
            Self::Linear(line) => line.predict(input),
            Self::GaussianProcess(process) => process.predict(input),
        }
    }
}

/// What makes a series' levels and changes of about unit size.
#[derive(Clone, Copy, Debug)]
struct Scale {
    level: f64,
    spread: f64,
    /// The root-mean-square change; zero for a constant series.
    step: f64,
}

impl Scale {
    fn of(series: &[f64]) -> Self {
        fn mean(values: impl Iterator<Item = f64>) -> f64 {
            let present = values.filter(|value| !value.is_nan());
            let (sum, count) = present.fold((0.0, 0.0), |(sum, n), value| (sum + value, n + 1.0));
            sum / f64::max(count, 1.0)
        }
        let level = mean(series.iter().copied());
        let spread = mean(series.iter().map(|x| (x - level) * (x - level))).sqrt();
        let step = mean(series.windows(2).map(|x| (x[1] - x[0]) * (x[1] - x[0]))).sqrt();
        Self { level, spread, step }
    }

    /// The earlier readings as differences from the latest; a lone reading as its level.
    fn input(&self, window: &[f64]) -> Vec<f64> {
        let (latest, earlier) = window.split_last().expect("a window has a reading");
        if earlier.is_empty() {
            return vec![standardize(latest - self.level, self.spread)];
        }
        earlier.iter().map(|reading| standardize(reading - latest, self.step)).collect()
    }

    fn examples(&self, series: &[f64], lags: usize) -> Examples {
        let mut examples = Examples::new((lags - 1).max(1));
        for run in series.windows(lags + 1).filter(|run| !run.iter().any(|x| x.is_nan())) {
            let change = standardize(run[lags] - run[lags - 1], self.step);
            examples.push(&self.input(&run[..lags]), change);
        }
        examples
    }
}

/// Rounded, so that equal steps of a quantized sensor are equal inputs despite binary fractions.
fn standardize(difference: f64, size: f64) -> f64 {
    const GRID: f64 = 65_536.0;
    if size > 0.0 { (difference / size * GRID).round().clamp(-1e15, 1e15) / GRID } else { 0.0 }
}
