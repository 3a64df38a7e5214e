//! The innermost loops, in the widest vectors that the processor has.
//!
//! Libraries of linear algebra fuse multiplications and reorder sums to suit the processor. Here a
//! lane is always a result of its own, so the width changes the speed and never a bit.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// Rows are padded with zeros to a multiple of this.
pub const PADDING: usize = 8;
/// How many rows [`subtract_products`] makes at once.
pub const BLOCK: usize = 4;

/// Two registers, so that a block's sums all stay in registers.
#[cfg(target_family = "wasm")]
type Lanes<S> = fearless_simd::f64x4<S>;
#[cfg(not(target_family = "wasm"))]
type Lanes<S> = fearless_simd::f64x8<S>;

/// Compiles a body once for each width of vector, and runs the best.
macro_rules! vectorized {
    ($body:block) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $body)
    };
}

pub(super) use vectorized;

/// Some whole rows of a matrix.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub cells: &'a [f64],
    pub stride: usize,
    /// Whether there are only zeros above the diagonal.
    pub is_lower: bool,
}

impl<'a> Rows<'a> {
    pub fn row(self, index: usize) -> &'a [f64] {
        &self.cells[index * self.stride..][..self.stride]
    }

    #[inline(always)]
    fn from(self, first: usize) -> impl Iterator<Item = &'a [f64]> {
        self.cells[first * self.stride..].chunks_exact(self.stride)
    }
}

/// Takes `leftᵀ right` from `block`, which is that product's [`BLOCK`] rows from `first`.
#[inline(never)]
pub fn subtract_products(
    block: &mut [f64],
    first: usize,
    [left, right]: [Rows; 2],
    columns: Range<usize>,
) {
    dispatch!(Level::new(), simd => subtract_tiles(simd, block, first, [left, right], columns));
}

#[inline(always)]
fn subtract_tiles<S: Simd>(
    simd: S,
    block: &mut [f64],
    first: usize,
    [left, right]: [Rows; 2],
    columns: Range<usize>,
) {
    let width = Lanes::<S>::LEN;
    // Side by side, these stay in the nearest cache.
    let block_of = |row: &[f64]| *row[first..].first_chunk::<BLOCK>().expect("rows are padded");
    let left_zeros = if left.is_lower { first } else { 0 };
    let left: Vec<[f64; BLOCK]> = left.from(0).map(block_of).collect();
    for column in columns.step_by(width) {
        let mut sums = [Lanes::splat(simd, 0.0); BLOCK];
        for (row, sum) in sums.iter_mut().enumerate() {
            *sum = Lanes::from_slice(simd, &block[row * right.stride + column..][..width]);
        }
        let skipped = if right.is_lower { column - column % PADDING } else { 0 };
        let skipped = skipped.max(left_zeros);
        for (weights, row) in left[skipped..].iter().zip(right.from(skipped)) {
            let cells = Lanes::from_slice(simd, &row[column..][..width]);
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                *sum -= cells * weight;
            }
        }
        for (row, sum) in sums.iter().enumerate() {
            sum.store_slice(&mut block[row * right.stride + column..][..width]);
        }
    }
}

/// Takes weighted rows from `sum`, over its length.
#[inline(always)]
pub fn subtract_rows<'a>(
    sum: &mut [f64],
    rows: Range<usize>,
    term: impl Fn(usize) -> (f64, &'a [f64]),
) {
    for first in rows.clone().step_by(4) {
        let term = |offset| term(first + offset);
        match rows.end - first {
            1 => subtract_terms(sum, [term(0)]),
            2 => subtract_terms(sum, [term(0), term(1)]),
            3 => subtract_terms(sum, [term(0), term(1), term(2)]),
            _ => subtract_terms(sum, [term(0), term(1), term(2), term(3)]),
        }
    }
}

#[inline(never)]
fn subtract_terms<const TERMS: usize>(sum: &mut [f64], terms: [(f64, &[f64]); TERMS]) {
    dispatch!(Level::new(), simd => subtract_lanes(simd, sum, terms));
}

#[inline(always)]
fn subtract_lanes<S: Simd, const TERMS: usize>(
    simd: S,
    sum: &mut [f64],
    mut terms: [(f64, &[f64]); TERMS],
) {
    let width = Lanes::<S>::LEN;
    terms.iter_mut().for_each(|term| term.1 = &term.1[..sum.len()]);
    for (index, cells) in sum.chunks_exact_mut(width).enumerate() {
        let mut lanes = Lanes::from_slice(simd, cells);
        for (weight, row) in terms {
            lanes -= Lanes::from_slice(simd, &row[index * width..][..width]) * weight;
        }
        lanes.store_slice(cells);
    }
}

/// Of padded vectors, over the shorter.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let mut sums = [0.0; PADDING];
    for (a, b) in a.as_chunks::<PADDING>().0.iter().zip(b.as_chunks::<PADDING>().0) {
        (0..PADDING).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum()
}

/// e to a power from −700 to 0. Unlike `libm`'s it has no branches, so loops over it vectorize.
#[inline(always)]
pub fn exp(power: f64) -> f64 {
    // Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    // The first has few enough digits for its multiples to be exact.
    const LN_2: [f64; 2] = [0.693_359_375, -2.121_944_400_546_905_8e-4];
    const SERIES: [f64; 14] = {
        let (mut terms, mut degree) = ([1.0; 14], 1);
        while degree < terms.len() {
            terms[degree] = terms[degree - 1] / degree as f64;
            degree += 1;
        }
        terms
    };
    let rounded = power * std::f64::consts::LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    let rest = power - doublings * LN_2[0] - doublings * LN_2[1];
    // Odd and even terms are summed apart, so that neither waits for the other.
    let (square, mut even, mut odd) = (rest * rest, SERIES[12], SERIES[13]);
    for pair in (0..6).rev() {
        even = even * square + SERIES[2 * pair];
        odd = odd * square + SERIES[2 * pair + 1];
    }
    (even + odd * rest) * f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

#[test]
fn exp_agrees_with_libm_to_the_last_digits() {
    for power in (0..70_000).map(|step| f64::from(step) * -0.009_973) {
        assert!((exp(power) / libm::exp(power) - 1.0).abs() < 5e-16, "{power}");
    }
}
