//! Minimizing within bounds, by `basin`'s L-BFGS-B.
//!
//! Nothing here is generic, so the optimizer is compiled once, and for size in the browser, while
//! the costs that it calls are compiled for speed.
//!
//! ```
//! use quietmote_descent::Descent;
//!
//! let bounds = [vec![-1.0, -1.0], vec![5.0, 1.0]];
//! let descent = Descent { bounds, remembered_steps: 5, gain_tolerance: None };
//! let bowl = |at: &[f64]| {
//!     let gradient = vec![2.0 * (at[0] - 3.0), 2.0 * (at[1] - 3.0)];
//!     ((at[0] - 3.0).powi(2) + (at[1] - 3.0).powi(2), gradient)
//! };
//! let lowest = descent.run(vec![0.0, 0.0], 50, &bowl, &mut || true).unwrap();
//! assert!((lowest[0] - 3.0).abs() < 1e-5 && lowest[1] == 1.0);
//! ```

use std::convert::Infallible;

use basin::{BoxBounds, ConstraintDescription, ConstraintSet, Constraints, CostFunction};
use basin::{Executor, FirstOrderState, Gradient, Lbfgsb, StepOutcome};

const GRADIENT_TOLERANCE: f64 = 1e-5;

/// From a point to its cost and the cost's gradient.
pub type Cost<'a> = &'a dyn Fn(&[f64]) -> (f64, Vec<f64>);

/// Where to search, and how.
pub struct Descent {
    /// The lower and the upper.
    pub bounds: [Vec<f64>; 2],
    pub remembered_steps: usize,
    /// A step that gains less than this share of the cost ends the search.
    pub gain_tolerance: Option<f64>,
}

impl Descent {
    /// The last point, or `None` if the bounds do not fit the start. `goes_on` is asked after each step.
    #[inline(never)]
    pub fn run(
        &self,
        start: Vec<f64>,
        most_steps: usize,
        cost: Cost,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<f64>> {
        let solver = Lbfgsb::new()
            .with_m_capacity(self.remembered_steps)
            .with_absolute_projected_gradient_tolerance(GRADIENT_TOLERANCE)
            .with_relative_cost_reduction_tolerance(self.gain_tolerance);
        let (problem, state) =
            (Problem { bounds: &self.bounds, cost }, FirstOrderState::new(start));
        let mut stepper = Executor::new(problem, solver, state).into_stepper().ok()?;
        for _ in 0..most_steps {
            if !matches!(stepper.step(), Ok(StepOutcome::Continue)) || !goes_on() {
                break;
            }
        }
        Some(basin::State::param(stepper.state()).clone())
    }
}

struct Problem<'a> {
    bounds: &'a [Vec<f64>; 2],
    cost: Cost<'a>,
}

impl CostFunction for Problem<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, point: &Vec<f64>) -> Result<f64, Infallible> {
        Ok((self.cost)(point).0)
    }
}

impl Gradient for Problem<'_> {
    type Gradient = Vec<f64>;

    fn gradient(&self, point: &Vec<f64>) -> Result<Vec<f64>, Infallible> {
        Ok((self.cost)(point).1)
    }

    fn cost_and_gradient(&self, point: &Vec<f64>) -> Result<(f64, Vec<f64>), Infallible> {
        Ok((self.cost)(point))
    }
}

impl Constraints for Problem<'_> {
    type Set = ConstraintSet<BoxBounds<Vec<f64>>>;

    fn constraints(&self) -> <Self::Set as ConstraintDescription>::Borrowed<'_> {
        let [lower, upper] = self.bounds;
        ConstraintSet::new().with_bounds(BoxBounds::new(Some(lower), Some(upper)))
    }
}
