//! Climbs to a peak of the likelihood, by damped Newton steps.
//!
//! The cost is nearly a sum of squares, so the residuals' slopes give its curvature for free
//! (Gauss-Newton), and a general optimizer's first dozen steps are saved. Near the peak that
//! estimate converges slowly, and BFGS updates refine it, as in Fletcher and Xu's hybrid.

use nalgebra::{DMatrix, DVector};

use super::candidate::Candidate;
use super::likelihood::{Likelihood, dot};
use super::sample::Sample;

/// The step of a finite difference, as a share of the parameter's [`reach`].
const NUDGE: f64 = 1e-6;
/// Keeps partial autocorrelations 5e-9 from ±1, where the stationary variance is infinite.
const LARGEST_FREE: f64 = 1e4;
/// After a step that gains less log likelihood than this, the peak counts as near.
const SMALL_GAIN: f64 = 0.5;
const MAX_DAMPING: f64 = 1e12;

/// When a climb ends.
#[derive(Clone, Copy)]
pub struct Stop {
    /// A step that promises less log likelihood than this is not taken.
    pub tolerance: f64,
    pub max_steps: usize,
    /// The cost to beat. A climb that is too slow to get there is given up.
    pub rival: f64,
}

impl Stop {
    pub const AT_THE_PEAK: Self = Self { tolerance: 1e-9, max_steps: 200, rival: f64::INFINITY };

    fn is_reached(&self, cost: f64, promised: f64) -> bool {
        const PATIENCE: f64 = 20.0;
        promised < self.tolerance || cost - PATIENCE * promised > self.rival
    }
}

/// The best parameters found from `start`, and their cost.
pub fn descend(sample: &Sample, start: Candidate, stop: Stop) -> (Candidate, f64) {
    let size = start.term_count();
    let (mut here, mut likelihood) = (start, Likelihood::of(sample, &start, None));
    if size == 0 || likelihood.variance < 2.0 * sample.least_variance {
        return (here, likelihood.cost);
    }
    let mut slopes = Slopes::at(sample, &here, &likelihood);
    let mut curvature = slopes.gauss_newton(likelihood.variance);
    let (mut damping, mut steps) = (1.0, 0);
    while steps < stop.max_steps && damping < MAX_DAMPING {
        let Some(step) = damped_step(&here, &slopes.gradient, &curvature, damping) else {
            damping *= 8.0;
            continue;
        };
        if stop.is_reached(likelihood.cost, -0.5 * slopes.gradient.dot(&step)) {
            break;
        }
        let mut there = here;
        for (free, change) in there.free.iter_mut().zip(&step) {
            *free = (*free + change).clamp(-LARGEST_FREE, LARGEST_FREE);
        }
        let trial = Likelihood::of(sample, &there, None);
        if trial.cost >= likelihood.cost {
            damping = (damping * 8.0).max(0.1);
            continue;
        }
        let next = Slopes::at(sample, &there, &trial);
        let turn = &next.gradient - &slopes.gradient;
        if likelihood.cost - trial.cost > SMALL_GAIN {
            curvature = next.gauss_newton(trial.variance);
        } else {
            update_bfgs(&mut curvature, &step, turn);
        }
        (here, likelihood, slopes) = (there, trial, next);
        (damping, steps) = (damping / 4.0, steps + 1);
    }
    (here, likelihood.cost)
}

/// How far a free number may move at once. The farther out, the less a move changes the model.
fn reach(free: f64) -> f64 {
    (1.0 + free * free).sqrt()
}

/// None if the damping is too light to keep the step within reach.
fn damped_step(
    here: &Candidate,
    gradient: &DVector<f64>,
    curvature: &DMatrix<f64>,
    damping: f64,
) -> Option<DVector<f64>> {
    let mut damped = curvature.clone();
    for (index, free) in here.free[..gradient.len()].iter().enumerate() {
        damped[(index, index)] += damping / (1.0 + free * free);
    }
    let mut step = -gradient;
    damped.cholesky()?.solve_mut(&mut step);
    step.iter().zip(here.free).all(|(change, free)| change.abs() <= reach(free)).then_some(step)
}

/// Makes the curvature agree with how the gradient turned over a step. Powell's blend keeps it
/// positive where the cost is not convex.
fn update_bfgs(curvature: &mut DMatrix<f64>, step: &DVector<f64>, mut turn: DVector<f64>) {
    let expected = DVector::from_fn(step.len(), |index, _| curvature.column(index).dot(step));
    let (bend, expected_bend) = (turn.dot(step), expected.dot(step));
    if expected_bend <= 0.0 {
        return;
    }
    if bend < 0.2 * expected_bend {
        let share = 0.8 * expected_bend / (expected_bend - bend);
        turn.axpy(1.0 - share, &expected, share);
    }
    curvature.ger(1.0 / turn.dot(step), &turn, &turn, 1.0);
    curvature.ger(-1.0 / expected_bend, &expected, &expected, 1.0);
}

/// How the cost and each residual change with each parameter.
struct Slopes {
    gradient: DVector<f64>,
    residuals: Vec<Vec<f64>>,
}

impl Slopes {
    fn at(sample: &Sample, here: &Candidate, likelihood: &Likelihood) -> Self {
        let mut residuals = Vec::with_capacity(here.term_count());
        let gradient = DVector::from_fn(here.term_count(), |index, _| {
            let (mut there, nudge) = (*here, NUDGE * reach(here.free[index]));
            there.free[index] += nudge;
            let (mut nudged, per_nudge) = (Likelihood::of(sample, &there, None), 1.0 / nudge);
            for (after, before) in nudged.residuals.iter_mut().zip(&likelihood.residuals) {
                *after = (*after - before) * per_nudge;
            }
            residuals.push(nudged.residuals);
            (nudged.cost - likelihood.cost) * per_nudge
        });
        Self { gradient, residuals }
    }

    fn gauss_newton(&self, variance: f64) -> DMatrix<f64> {
        let size = self.residuals.len();
        let mut curvature = DMatrix::zeros(size, size);
        for (row, left) in self.residuals.iter().enumerate() {
            for (column, right) in self.residuals[..=row].iter().enumerate() {
                curvature[(row, column)] = dot(left, right) / variance;
            }
        }
        curvature.fill_upper_triangle_with_lower_triangle();
        curvature
    }
}
