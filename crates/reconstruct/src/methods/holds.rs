//! A sensor that is polled faster than it refreshes repeats its last reading, often in a rhythm.
//!
//! Whether each row is fresh is taken for a hidden Markov chain, trained by Baum-Welch on which
//! neighbouring readings are equal. A missing reading is then the one before it, the one after it
//! or a new value, each with its chance.

use std::array::from_fn;

use super::points;
use crate::statistics::square;

/// A row's chance of being fresh depends on whether the two before it were.
const HISTORIES: usize = 4;
/// Each history without, and then with, a refresh since the last reading.
const STATES: usize = 2 * HISTORIES;
const TRAINING_ROUNDS: usize = 8;
/// Jeffreys' prior, which keeps every chance above zero.
const PRIOR_COUNT: f64 = 0.5;

type ByState = [f64; STATES];
/// After each history: for a held row, and for a fresh one.
type Rhythm = [[f64; 2]; HISTORIES];

struct Row {
    is_read: bool,
    /// Its likelihood without, and with, a refresh since the last reading.
    evidence: [f64; 2],
}

fn shares<const N: usize>(weights: [f64; N]) -> [f64; N] {
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The chance that two readings are equal anyway, as coarse ones often are.
fn coincidence(points: &[(usize, f64)]) -> f64 {
    let mut values: Vec<f64> = points.iter().map(|point| point.1).collect();
    values.sort_by(f64::total_cmp);
    let pairs = |values: &[f64]| values.len() as f64 * (values.len() - 1) as f64;
    values.chunk_by(|a, b| a == b).map(pairs).sum::<f64>() / pairs(&values)
}

/// `None` if no reading repeats the one before it.
fn rows(series: &[f64]) -> Option<Vec<Row>> {
    let points = points(series);
    points.windows(2).find(|pair| pair[0].1 == pair[1].1)?;
    let unrelated = |value: &f64| Row { is_read: !value.is_nan(), evidence: [1.0; 2] };
    let (mut rows, chance) =
        (series.iter().map(unrelated).collect::<Vec<_>>(), coincidence(&points));
    for (&(_, before), &(row, value)) in points.iter().zip(&points[1..]) {
        rows[row].evidence = if value == before { [1.0, chance] } else { [0.0, 1.0 - chance] };
    }
    Some(rows)
}

/// The state after a held row and after a fresh one, each with its weight.
fn steps(rhythm: &Rhythm, state: usize, from: &Row, to: &Row) -> [(usize, f64); 2] {
    from_fn(|fresh| {
        let refreshed = usize::from(fresh == 1 || (state >= HISTORIES && !from.is_read));
        let next = refreshed * HISTORIES + (2 * state + fresh) % HISTORIES;
        (next, rhythm[state % HISTORIES][fresh] * to.evidence[refreshed])
    })
}

/// Each row's state, given the readings up to it.
fn filtered(rhythm: &Rhythm, rows: &[Row]) -> Vec<ByState> {
    // The first row has no earlier reading to repeat.
    let mut beliefs = vec![shares(from_fn(|state| f64::from(state >= HISTORIES)))];
    for (row, pair) in rows.windows(2).enumerate() {
        let mut belief = [0.0; STATES];
        for (state, chance) in beliefs[row].into_iter().enumerate() {
            for (next, weight) in steps(rhythm, state, &pair[0], &pair[1]) {
                belief[next] += chance * weight;
            }
        }
        beliefs.push(shares(belief));
    }
    beliefs
}

/// A likelier rhythm. Gives `found` each missing row, with its chances under the present one of
/// being the reading before, the reading after and a new value.
fn smooth(rhythm: &Rhythm, rows: &[Row], mut found: impl FnMut(usize, [f64; 3])) -> Rhythm {
    let mut counts = [[PRIOR_COUNT; 2]; HISTORIES];
    // The likelihood of the later rows, and the part of it that holds until the next reading.
    let (mut later, mut holding) = ([1.0; STATES], [0.0; STATES]);
    for (row, belief) in filtered(rhythm, rows).iter().enumerate().rev() {
        let mut ways = [[0.0; 2]; STATES];
        if let Some(to) = rows.get(row + 1) {
            let steps: [_; STATES] = from_fn(|state| steps(rhythm, state, &rows[row], to));
            ways = steps.map(|both| both.map(|(next, weight)| weight * later[next]));
            let held = if to.is_read { later } else { holding };
            holding = steps.map(|[(next, weight), _]| weight * held[next]);
            later = ways.map(|[held, fresh]| held + fresh);
        }
        let total: f64 = belief.iter().zip(later).map(|(chance, later)| chance * later).sum();
        let mut chances = [0.0; 3];
        for (state, chance) in belief.iter().enumerate() {
            (later[state], holding[state]) = (later[state] / total, holding[state] / total);
            for (count, way) in counts[state % HISTORIES].iter_mut().zip(ways[state]) {
                *count += chance * way / total;
            }
            if state < HISTORIES {
                chances[0] += chance * later[state];
            } else {
                chances[1] += chance * holding[state];
                chances[2] += chance * (later[state] - holding[state]);
            }
        }
        if !rows[row].is_read {
            found(row, chances);
        }
    }
    counts.map(shares)
}

/// Turns each missing row's mean and variance as a new value into those of any reading there.
pub fn allow_for(series: &[f64], estimates: &mut [(f64, f64)]) {
    let Some(rows) = rows(series) else { return };
    let train = |rhythm, _| smooth(&rhythm, &rows, |_, _| {});
    let (rhythm, points) =
        ((0..TRAINING_ROUNDS).fold([[0.5; 2]; HISTORIES], train), points(series));
    smooth(&rhythm, &rows, |row, chances| {
        // A neighbour past either end has no chance, so any value can stand for it.
        let next = points.partition_point(|point| point.0 < row);
        let [before, after] = [next.max(1) - 1, next.min(points.len() - 1)].map(|at| points[at].1);
        estimates[row] = mixture(chances, [(before, 0.0), (after, 0.0), estimates[row]]);
    });
}

/// The mean and variance of a draw from one of several, each with its chance.
pub fn mixture<const N: usize>(chances: [f64; N], parts: [(f64, f64); N]) -> (f64, f64) {
    let each = || chances.into_iter().zip(parts);
    let mean: f64 = each().map(|(chance, part)| chance * part.0).sum();
    (mean, each().map(|(chance, part)| chance * (part.1 + square(part.0 - mean))).sum())
}
