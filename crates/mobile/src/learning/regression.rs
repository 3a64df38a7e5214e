//! Least squares with several outputs, over Gaussian radial basis functions or a simpler basis.

use nalgebra::{DMatrix, DVector};
use quietmote_sim::{k_means, squared_distance};

use crate::seed::{Purpose, Seed};
use crate::statistics::{mean, variance};

const CENTRES: usize = 30;
/// For each example. Gaussians this wide are nearly dependent, and would not be solvable without.
const RIDGE: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Constant,
    Linear,
    Radial,
}

pub struct Regression {
    scales: Vec<Scale>,
    terms: Terms,
    /// For each output: its bias, then a weight for each term.
    weights: Vec<DVector<f64>>,
}

/// Standardizes an input, and keeps it within what training saw.
struct Scale {
    seen: (f64, f64),
    mean: f64,
    deviation: f64,
}

enum Terms {
    None,
    Inputs,
    Gaussians { centres: Vec<Vec<f64>>, width: f64 },
}

impl Scale {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| values.clone().reduce(pick).unwrap_or(0.0);
        Self {
            seen: (extreme(f64::min), extreme(f64::max)),
            mean: mean(values.clone()).unwrap_or(0.0),
            deviation: variance(values).unwrap_or(0.0).sqrt().max(1e-6),
        }
    }

    fn apply(scales: &[Self], input: &[f64]) -> Vec<f64> {
        let one = |(scale, value): (&Self, &f64)| {
            (value.clamp(scale.seen.0, scale.seen.1) - scale.mean) / scale.deviation
        };
        scales.iter().zip(input).map(one).collect()
    }
}

impl Terms {
    /// As in the paper, the width is the mean distance between the centres.
    fn gaussians(inputs: &[Vec<f64>]) -> Self {
        let clusters = k_means(inputs, CENTRES, Seed::Training(0).random(Purpose::Centres, 0));
        let centres: Vec<_> = clusters.into_iter().map(|cluster| cluster.centre).collect();
        let pairs = (0..centres.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let gaps =
            pairs.map(|(one, other)| squared_distance(&centres[one], &centres[other]).sqrt());
        Self::Gaussians { width: mean(gaps).unwrap_or(1.0).max(1e-6), centres }
    }

    fn at(&self, input: &[f64]) -> Vec<f64> {
        let mut terms = vec![1.0];
        match self {
            Self::None => {}
            Self::Inputs => terms.extend(input),
            Self::Gaussians { centres, width } => terms.extend(
                centres.iter().map(|at| libm::exp(-squared_distance(input, at) / (width * width))),
            ),
        }
        terms
    }
}

impl Regression {
    /// There is at least one example, and each has an input and outputs of the same lengths.
    pub fn fit(basis: Basis, inputs: &[Vec<f64>], outputs: &[Vec<f64>]) -> Self {
        let scale = |axis: usize| Scale::of(inputs.iter().map(|input| input[axis]));
        let scales: Vec<Scale> = (0..inputs[0].len()).map(scale).collect();
        let inputs: Vec<_> = inputs.iter().map(|input| Scale::apply(&scales, input)).collect();
        let terms = match basis {
            Basis::Constant => Terms::None,
            Basis::Linear => Terms::Inputs,
            Basis::Radial => Terms::gaussians(&inputs),
        };
        let rows: Vec<Vec<f64>> = inputs.iter().map(|input| terms.at(input)).collect();
        // The sums are spelled out, since a matrix product's order depends on the processor.
        let moment = |term: usize, others: &[Vec<f64>], other: usize| -> f64 {
            rows.iter().zip(others).map(|(row, others)| row[term] * others[other]).sum()
        };
        let size = rows[0].len();
        let mut gram = DMatrix::from_fn(size, size, |term, other| moment(term, &rows, other));
        (1..size).for_each(|term| gram[(term, term)] += RIDGE * rows.len() as f64);
        let factor = gram.cholesky().expect("the ridge makes the normal equations definite");
        let solve =
            |output| factor.solve(&DVector::from_fn(size, |term, _| moment(term, outputs, output)));
        Self { weights: (0..outputs[0].len()).map(solve).collect(), scales, terms }
    }

    pub fn predict(&self, input: &[f64]) -> Vec<f64> {
        let terms = self.terms.at(&Scale::apply(&self.scales, input));
        let output = |weights: &DVector<f64>| weights.iter().zip(&terms).map(|(a, b)| a * b).sum();
        self.weights.iter().map(output).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid() -> Vec<Vec<f64>> {
        (0..400)
            .map(|at| vec![f64::from(at % 20) / 19.0, 100.0 * f64::from(at / 20) / 19.0])
            .collect()
    }

    fn worst_error(basis: Basis, truth: fn(&[f64]) -> f64) -> f64 {
        let outputs: Vec<_> =
            grid().iter().map(|input| vec![truth(input), -truth(input)]).collect();
        let fit = Regression::fit(basis, &grid(), &outputs);
        let error = |input: [f64; 2]| {
            let (predicted, truth) = (fit.predict(&input), truth(&input));
            (predicted[0] - truth).abs().max((predicted[1] + truth).abs())
        };
        [[0.5, 50.0], [0.21, 77.0], [0.83, 12.0]].map(error).into_iter().fold(0.0, f64::max)
    }

    #[test]
    fn a_line_recovers_a_plane_and_only_gaussians_a_bump() {
        assert!(worst_error(Basis::Linear, |at| 1.0 + 2.0 * at[0] - 0.03 * at[1]) < 1e-3);
        let bump = |at: &[f64]| (3.0 * at[0]).sin() * (0.03 * at[1]).sin();
        assert!(worst_error(Basis::Radial, bump) < 0.02);
        assert!(worst_error(Basis::Linear, bump) > 0.3);
    }

    #[test]
    fn two_centres_give_the_weights_worked_out_by_hand() {
        // The centres are a width apart, so by symmetry f(x) = ½ + w (φ(x − 1) − φ(x)).
        let fit = Regression::fit(Basis::Radial, &[vec![0.0], vec![1.0]], &[vec![0.0], vec![1.0]]);
        let (gaussian, weight) = (|gap: f64| (-gap * gap).exp(), 0.5 / (1.0 - (-1.0_f64).exp()));
        let expected = 0.5 + weight * (gaussian(0.75) - gaussian(0.25));
        assert!((fit.predict(&[0.25])[0] - expected).abs() < 1e-3);
    }
}
