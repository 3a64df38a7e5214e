//! Maximizing the marginal likelihood by L-BFGS-B.

use std::cell::RefCell;

use quietmote_descent::Descent;

use crate::coordinates::Coordinates;
use crate::likelihood::{Window, likelihood};
use crate::shrinkage::{is_called_for, penalize};
use crate::start::starts;
use crate::{Kernel, Readings, Windows};

const REMEMBERED_STEPS: usize = 15;
/// The cost is for this many readings, which makes the optimizer's first step about right.
const READINGS_IN_COST: f64 = 10.0;
/// A climb ends when so many iterations together gain less than this much cost.
const PLATEAU_STEPS: usize = 8;
const PLATEAU_GAIN: f64 = 3e-4;
/// The prior leaves less to find.
const MOST_SHRUNK_ITERATIONS: usize = 50;
/// Of a singular covariance. The line search backs away from it.
const HOPELESS_COST: f64 = 1e10;

/// The size of the model, and how long it is trained.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    pub latents: usize,
    /// The most from one start.
    pub iterations: usize,
    /// Whether to train [`Trainings::shrunk`] too, where it is called for.
    pub hedges: bool,
}

impl Effort {
    /// With one output, the usual Gaussian process.
    pub const SINGLE: Self = Self { latents: 1, iterations: 50, hedges: false };
}

/// A trained kernel, and the climb that found it.
#[derive(Clone, Debug)]
pub struct Training {
    /// Its latents run from the quickest to the slowest.
    pub kernel: Kernel,
    /// Of the training windows.
    pub log_likelihood: f64,
    /// The same for the best kernel so far, after each evaluation.
    pub climb: Vec<f64>,
}

/// What [`train`] found.
#[derive(Clone, Debug)]
pub struct Trainings {
    /// By maximum likelihood from each start, with the most likely first.
    pub plain: Vec<Training>,
    /// With the prior, if only whole rows of rough readings are to be filled.
    pub shrunk: Option<Training>,
}

impl Trainings {
    pub fn best(&self) -> &Training {
        &self.plain[0]
    }
}

struct Climb<'a> {
    windows: &'a [Window<'a>],
    /// The kernel that the prior is centred on, if there is a prior.
    prior: Option<&'a Kernel>,
    coordinates: Coordinates,
    /// The lowest cost so far, and what had it.
    best: RefCell<Option<(f64, Training)>>,
}

impl Climb<'_> {
    fn evaluate(&self, point: &[f64]) -> Option<(f64, Vec<f64>)> {
        let kernel = self.coordinates.kernel(point);
        let (log_likelihood, mut slopes) = likelihood(&kernel, self.windows)?;
        let penalty = self.prior.map_or(0.0, |start| penalize(&kernel, start, &mut slopes));
        let readings: usize = self.windows.iter().map(|window| window.seen.len()).sum();
        let scale = -READINGS_IN_COST / readings as f64;
        let (cost, mut best) = (scale * (log_likelihood - penalty), self.best.borrow_mut());
        let first = || Training { kernel: kernel.clone(), log_likelihood, climb: Vec::new() };
        let (lowest, training) = best.get_or_insert_with(|| (cost, first()));
        if cost < *lowest {
            (*lowest, training.kernel, training.log_likelihood) = (cost, kernel, log_likelihood);
        }
        training.climb.push(training.log_likelihood);
        Some((cost, self.coordinates.gradient(point, &slopes, scale)))
    }
}

fn climb(
    windows: &[Window],
    start: &Kernel,
    effort: Effort,
    progress: &mut dyn FnMut(f64),
) -> Option<(f64, Training)> {
    let coordinates = Coordinates::around(start);
    let (point, bounds) =
        (coordinates.point(start), coordinates.bounds(windows[0].readings.rows()));
    let climb = Climb {
        windows,
        prior: effort.hedges.then_some(start),
        coordinates,
        best: RefCell::new(None),
    };
    let cost = |point: &[f64]| {
        climb.evaluate(point).unwrap_or_else(|| (HOPELESS_COST, vec![0.0; point.len()]))
    };
    let mut costs = Vec::new();
    let mut goes_on = || {
        let Some((lowest, _)) = *climb.best.borrow() else { return false };
        costs.push(lowest);
        progress(costs.len() as f64 / effort.iterations as f64);
        // One short step proves little: it also follows every overshoot.
        let latest = costs.last_chunk::<PLATEAU_STEPS>();
        !latest.is_some_and(|[earlier, .., latest]| earlier - latest < PLATEAU_GAIN)
    };
    let descent =
        Descent { bounds: bounds.into(), remembered_steps: REMEMBERED_STEPS, gain_tolerance: None };
    descent.run(point, effort.iterations, &cost, &mut goes_on)?;
    climb.best.take()
}

/// The climb from each start, with the lowest cost first. If `effort` hedges, they have the prior.
fn climbs(windows: &[Window], effort: Effort, progress: &mut dyn FnMut(f64)) -> Vec<Training> {
    let starts = starts(windows, effort);
    let from_start = |(index, start): (usize, &Kernel)| {
        climb(windows, start, effort, &mut |share| {
            progress((index as f64 + share) / starts.len() as f64)
        })
    };
    let mut climbs: Vec<(f64, Training)> =
        starts.iter().enumerate().filter_map(from_start).collect();
    climbs.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, training) in &mut climbs {
        training.kernel.latents.sort_by(|a, b| a.length_rows.total_cmp(&b.length_rows));
    }
    climbs.into_iter().map(|(_, training)| training).collect()
}

/// `None` if the windows hold no reading, or no covariance that was tried is definite.
pub fn train(
    readings: Readings,
    windows: &Windows,
    effort: Effort,
    progress: &mut dyn FnMut(f64),
) -> Option<Trainings> {
    let windows = Window::all(readings, windows);
    windows.first()?;
    let is_shrunk = effort.hedges && is_called_for(readings, &windows);
    let first_share = if is_shrunk { 0.6 } else { 1.0 };
    let plain = climbs(&windows, Effort { hedges: false, ..effort }, &mut |share| {
        progress(first_share * share)
    });
    plain.first()?;
    let again = Effort { iterations: effort.iterations.min(MOST_SHRUNK_ITERATIONS), ..effort };
    let progress = &mut |share| progress(first_share + (1.0 - first_share) * share);
    let shrunk =
        if is_shrunk { climbs(&windows, again, progress).into_iter().next() } else { None };
    Some(Trainings { plain, shrunk })
}
