//! The likelihood from a few of the kernel matrix's rows.
//!
//! A smooth kernel on a few dimensions has far fewer independent rows than sites. A pivoted
//! Cholesky factorization finds them, as K ≈ GᵀG, and stops when what is left is lost in the noise.
//! With r rows for n sites, a step of training then costs 4nr² operations instead of n³.

use quietmote_algebra::{Matrix, Part, padded_dot, scale};

use super::covariance::{Covariance, Fit};

/// The variance that may be left out at a site, as a share of its noise.
const NEGLIGIBLE: f64 = 1e-8;
/// The same as a share of its signal, which rounding hides anyway.
const ROUNDING: f64 = 1e-14;
/// With more rows than this share of the sites, the exact factorization is quicker.
const MOST_ROWS: f64 = 0.4;
const FEWEST_SITES: usize = 40;

struct Pivots {
    sites: Vec<usize>,
    /// Their rows of K.
    rows: Matrix,
    /// G.
    features: Matrix,
}

impl Pivots {
    fn choose(covariance: &Covariance) -> Option<Self> {
        let most = (MOST_ROWS * covariance.sites as f64) as usize;
        let empty = || Matrix::with_room(most + 1, covariance.sites);
        let mut pivots = Self { sites: Vec::new(), rows: empty(), features: empty() };
        let mut excess: Vec<f64> =
            covariance.diagonal().map(|own| own * (1.0 - ROUNDING) - NEGLIGIBLE).collect();
        let mut row = vec![0.0; excess.len()];
        while let Some(site) = largest_above_zero(&excess) {
            if pivots.sites.len() > most {
                return None;
            }
            row.fill(0.0);
            covariance.fill_row(site, 0, &mut row);
            pivots.rows.push(&row);
            pivots.features.subtract_from(&mut row, |earlier| pivots.features.row(earlier)[site]);
            pivots.sites.iter().for_each(|&earlier| row[earlier] = 0.0);
            let variance = Some(row[site]).filter(|variance| *variance > 0.0)?;
            scale(&mut row, 1.0 / variance.sqrt());
            excess.iter_mut().zip(&row).for_each(|(excess, share)| *excess -= share * share);
            excess[site] = 0.0;
            pivots.features.push(&row);
            pivots.sites.push(site);
        }
        Some(pivots)
    }
}

fn largest_above_zero(values: &[f64]) -> Option<usize> {
    let (mut found, mut largest) = (None, 0.0);
    for (index, &value) in values.iter().enumerate() {
        if value > largest {
            (found, largest) = (Some(index), value);
        }
    }
    found
}

/// The log likelihood and its gradient, or `None` if too many rows are independent.
pub fn likelihood(covariance: &Covariance) -> Option<(f64, Vec<f64>)> {
    let is_worthwhile = covariance.sites >= FEWEST_SITES;
    let Pivots { sites, rows, features } = is_worthwhile.then(|| Pivots::choose(covariance))??;
    let (rank, by_site) = (sites.len(), features.transposed());
    let zeros = || Matrix::zeros(rank, rank);

    // This is ridge regression on the features, with A = I + GGᵀ.
    let mut gram = zeros().minus_product(&by_site, &by_site, Part::Upper);
    (0..rank).for_each(|row| scale(gram.row_mut(row), -1.0));
    let factor = gram.factor_with_identity()?;
    let mut slopes = features.times(&covariance.targets);
    factor.solve_transposed(&mut slopes);
    factor.solve(&mut slopes);
    let mut misses = covariance.targets.clone();
    features.subtract_from(&mut misses, |row| slopes[row]);
    let misfit = padded_dot(&misses, &misses) + padded_dot(&slopes, &slopes);
    let fit = Fit { misfit, log_determinant: factor.log_determinant() };

    // GᵀG depends on K through the pivots' rows, and through the square where they meet their own
    // columns. That square is UᵀU, for G's columns U at the pivots.
    let own_columns = Matrix::from_rows(rank, rank, |row, cells| {
        cells.iter_mut().zip(&sites).for_each(|(cell, &site)| *cell = features.row(row)[site])
    });
    own_columns.solve(&mut slopes);
    let (unmixing, root) = (own_columns.inverse_transposed(), factor.inverse_transposed());
    let negated_inverse = zeros().minus_product(&root, &root, Part::Whole);
    let shrunk = zeros().minus_product(&negated_inverse, &unmixing, Part::Whole);
    let rest = Matrix::from_rows(rank, rank, |row, cells| {
        let pairs = unmixing.row(row).iter().zip(shrunk.row(row));
        cells.iter_mut().zip(pairs).for_each(|(cell, (whole, part))| *cell = whole - part);
    });
    let by_square =
        Matrix::outer(rank, &slopes, &slopes).minus_product(&rest, &unmixing, Part::Whole);
    let mut by_rows =
        Matrix::outer(rank, &slopes, &misses).minus_product(&shrunk, &features, Part::Whole);

    let mut sums = covariance.slopes();
    for (row, &site) in sites.iter().enumerate() {
        let weights = by_rows.row_mut(row);
        sites.iter().zip(by_square.row(row)).for_each(|(&site, by)| weights[site] -= 0.5 * by);
        covariance.count(&mut sums, site, 0, [rows.row(row), weights]);
    }
    Some((covariance.log_likelihood(fit), covariance.gradient(&sums, fit)))
}

#[test]
fn it_agrees_with_the_exact_likelihood_up_to_the_bounds() {
    use super::{GaussianProcess, Hyperparameters, sites::Sites};

    let mut examples = crate::Examples::new(2);
    for step in (0..300).map(f64::from) {
        let input = [(step * 0.7).sin() * 2.0, ((step * 0.13).cos() * 20.0).round() / 10.0];
        examples.push(&input, input[0].sin() + 0.1 * (step * 12.9).sin());
    }
    for logs in
        [[0.0, 0.5, 1.0, 0.0], [6.9, 1.5, 2.0, -6.9], [-9.2, 6.9, 6.9, 4.6], [2., 0., 6., -4.]]
    {
        let parameters = Hyperparameters::from_logs(&logs);
        let exact = GaussianProcess::new(&examples, parameters.clone()).unwrap();
        let covariance = Covariance::new(&Sites::group(&examples), parameters);
        let (value, gradient) = likelihood(&covariance).unwrap();
        let wanted = exact.likelihood_gradient().into_iter();
        for (ours, wanted) in
            gradient.into_iter().zip(wanted).chain([(value, exact.log_marginal_likelihood())])
        {
            assert!(
                (ours - wanted).abs() < 1e-5 * (1.0 + wanted.abs()),
                "{logs:?}: {ours} {wanted}"
            );
        }
    }
}
