//! One frame with some of its readings hidden, and what each method has made of that.

use std::sync::{Arc, OnceLock};

use quietmote_lab::reconstruct::{Method, ReconstructSpec};
use quietmote_lab::{Progress, ScenarioError};

use crate::frame::Frame;
use crate::hiding;
use crate::methods::{Fit, Recipe};
use crate::reduction::{Reduced, scaled_targets};
use crate::seen::Seen;

pub struct Trial {
    pub frame: Arc<Frame>,
    pub seed: u64,
    pub test_rows: Vec<usize>,
    pub seen: Seen,
    /// For each output.
    pub targets: Vec<f64>,
    clock: fn() -> f64,
    /// For each of the lab's methods.
    works: Vec<Work>,
}

struct Work {
    recipe: Recipe,
    /// With the seconds that it took.
    fit: Arc<OnceLock<(Result<Fit, String>, f64)>>,
    reduced: Arc<OnceLock<Reduced>>,
}

impl Trial {
    pub fn new(
        frame: &Arc<Frame>,
        spec: &ReconstructSpec,
        seed: u64,
        clock: fn() -> f64,
    ) -> Result<Self, ScenarioError> {
        let test_rows = hiding::test_rows(frame, spec, seed);
        let seen = Seen::new(hiding::visible(frame, spec, &test_rows), frame.channels());
        if seen.spreads.iter().all(Option::is_none) {
            let message = format!("no reading of {} is left to learn from", frame.title());
            return Err(ScenarioError::new("reconstruct", message));
        }
        let work = |&method: &Method| Work {
            recipe: Recipe::new(method, spec, seed),
            fit: Arc::default(),
            reduced: Arc::default(),
        };
        let (works, targets) =
            (Method::ALL.iter().map(work).collect(), scaled_targets(frame, &seen, spec));
        Ok(Self { frame: frame.clone(), seed, test_rows, seen, targets, clock, works })
    }

    /// Shares only what would come out the same, so that a link opens as it was left.
    pub fn inherit(&mut self, earlier: &Self) {
        let is_same = self.seen.is_same(&earlier.seen);
        for (work, done) in self.works.iter_mut().zip(&earlier.works) {
            if is_same && work.recipe == done.recipe {
                work.fit = done.fit.clone();
                if self.targets == earlier.targets {
                    work.reduced = done.reduced.clone();
                }
            }
        }
    }

    pub fn recipe(&self, method: Method) -> Recipe {
        self.works[method as usize].recipe
    }

    pub fn fit(&self, method: Method, progress: Progress) -> Result<&Fit, String> {
        let work = &self.works[method as usize];
        let (fit, _) = work.fit.get_or_init(|| {
            let start = (self.clock)();
            (work.recipe.fit(&self.seen, progress), (self.clock)() - start)
        });
        fit.as_ref().map_err(String::clone)
    }

    /// `None` until it has been fitted.
    pub fn fit_seconds(&self, method: Method) -> Option<f64> {
        self.works[method as usize].fit.get().map(|&(_, seconds)| seconds)
    }

    /// `None` for a method without uncertainty, or if no channel varies.
    pub fn reduced(&self, method: Method, progress: Progress) -> Result<Option<&Reduced>, String> {
        let known = self.fit(method, progress)?.model.as_ref().zip(self.seen.scaled());
        Ok(known.map(|(model, readings)| {
            self.works[method as usize].reduced.get_or_init(|| {
                let progress = &mut |share| progress("Choosing readings", share);
                Reduced::new(&self.seen, &model.kernel.reduce(readings, &self.targets, progress))
            })
        }))
    }

    /// Whether there is a true reading here that the methods were not given.
    pub fn is_hidden(&self, cell: usize) -> bool {
        self.seen.cells[cell].is_nan() && !self.frame.truth[cell].is_nan()
    }

    pub fn cells_of(&self, channel: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (channel..self.frame.truth.len()).step_by(self.frame.channels())
    }
}
