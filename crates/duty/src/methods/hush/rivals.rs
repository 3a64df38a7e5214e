//! Five ways to forecast, each tried on a sink that exists only in the node. The one that would
//! lately have sent fewest messages is used, so a series that defeats the model costs little.

use super::forecaster::{Forecaster, Path};

/// What a tally loses with each real message.
const TALLY_FADE: f32 = 0.024;
/// By how many messages, and by what factor, another must be ahead of the model.
const MODEL_LEAD: f32 = 1.3;
const SHY_HANDICAP: f32 = 1.02;
const SIMPLE_HANDICAP: f32 = 1.05;
const MODEL_DAMPING: f32 = 0.0045;
const SHY_DAMPING: f32 = 0.14;
const CENTRE_GAIN: f64 = 0.05;
const TREND_GAIN: f64 = 0.1;
/// In bounds: the most that one reading can pull.
const CENTRE_LIMIT: f64 = 2.0;
const TREND_LIMIT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rival {
    Model,
    /// The model for the first few epochs, and then only the daily profile.
    Shy,
    Hold,
    /// Back to where the readings usually are, as after a spike.
    Centre,
    Line,
}

const RIVALS: [Rival; 5] = [Rival::Model, Rival::Shy, Rival::Hold, Rival::Centre, Rival::Line];

/// A rival's forecast under way.
#[derive(Clone, Copy, Debug)]
enum Course {
    Modelled(Path),
    Straight { jump: f32, slope: f32 },
}

impl Course {
    /// The next epoch's change, in bounds.
    fn next(&mut self, forecaster: &Forecaster) -> f32 {
        match self {
            Self::Modelled(path) => forecaster.follow(path),
            Self::Straight { jump, slope } => std::mem::take(jump) + *slope,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Trial {
    course: Course,
    estimate: f64,
    /// Its recent messages.
    tally: f32,
}

#[derive(Clone, Debug)]
pub struct Rivals {
    trials: [Trial; RIVALS.len()],
    /// In bounds: from the last reading to the usual one, and the usual change.
    to_centre: f64,
    trend: f64,
    changes: f64,
}

impl Rivals {
    pub fn new() -> Self {
        let course = Course::Straight { jump: 0.0, slope: 0.0 };
        let trials = RIVALS.map(|_| Trial { course, estimate: f64::NAN, tally: 0.0 });
        Self { trials, to_centre: 0.0, trend: 0.0, changes: 0.0 }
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
        self.to_centre = to_centre - CENTRE_GAIN.max(least_gain) * pull;
        let pull = (change - self.trend).clamp(-TREND_LIMIT, TREND_LIMIT);
        self.trend += TREND_GAIN.max(least_gain) * pull;
    }

    /// Takes each trial through an epoch. `misses` says whether an estimate needs a message.
    pub fn compete(
        &mut self,
        reading: f64,
        max_error: f64,
        forecaster: &Forecaster,
        misses: impl Fn(f64) -> bool,
    ) {
        for (index, rival) in RIVALS.into_iter().enumerate() {
            let trial = &mut self.trials[index];
            trial.estimate += f64::from(trial.course.next(forecaster)) * max_error;
            if !reading.is_nan() && misses(trial.estimate) {
                let (tally, course) = (trial.tally + 1.0, self.course(rival, forecaster));
                self.trials[index] = Trial { course, estimate: reading, tally };
            }
        }
    }

    pub fn fade(&mut self) {
        self.trials.iter_mut().for_each(|trial| trial.tally *= 1.0 - TALLY_FADE);
    }

    /// The leader's change from now to each later epoch, in bounds.
    pub fn forecast(&self, forecaster: &Forecaster) -> impl Iterator<Item = f32> {
        let scores = RIVALS.into_iter().zip(&self.trials).map(|(rival, trial)| match rival {
            Rival::Model => (rival, trial.tally - MODEL_LEAD),
            Rival::Shy => (rival, trial.tally * SHY_HANDICAP),
            _ => (rival, trial.tally * SIMPLE_HANDICAP),
        });
        let leader = scores.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Rival::Model, |best| best.0);
        let (mut course, mut total) = (self.course(leader, forecaster), 0.0);
        std::iter::repeat_with(move || {
            total += course.next(forecaster);
            total
        })
    }

    fn course(&self, rival: Rival, forecaster: &Forecaster) -> Course {
        match rival {
            Rival::Model => Course::Modelled(forecaster.start(MODEL_DAMPING)),
            Rival::Shy => Course::Modelled(forecaster.start(SHY_DAMPING)),
            Rival::Hold => Course::Straight { jump: 0.0, slope: 0.0 },
            Rival::Centre => Course::Straight { jump: self.to_centre as f32, slope: 0.0 },
            Rival::Line => Course::Straight { jump: 0.0, slope: self.trend as f32 },
        }
    }
}
