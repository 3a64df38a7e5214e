//! Least squares with several outputs, over Gaussian radial basis functions or a simpler basis.

use nalgebra::{DMatrix, DVector};
use quietmote_sim::{k_means, squared_distance};

use super::rehearsal::knob;
use crate::seed::{Purpose, Seed};
use crate::statistics::{mean, variance};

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
        let clusters = k_means(
            inputs,
            knob("K", 40.0) as usize,
            Seed::Training(0).random(Purpose::Centres, 0),
        );
        let centres: Vec<_> = clusters.into_iter().map(|cluster| cluster.centre).collect();
        let pairs = (0..centres.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let gaps =
            pairs.map(|(one, other)| squared_distance(&centres[one], &centres[other]).sqrt());
        Self::Gaussians { width: knob("W", 1.0) * mean(gaps).unwrap_or(1.0).max(1e-6), centres }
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
        (1..size).for_each(|term| gram[(term, term)] += knob("RIDGE", 1e-5) * rows.len() as f64);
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
