//! The innermost loops, in the widest vectors that the processor has. A lane is always a result of
//! its own.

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
#[macro_export]
macro_rules! vectorized {
    ($body:block) => {
        $crate::fearless_simd::dispatch!($crate::fearless_simd::Level::new(), _simd => $body)
    };
}

/// Some whole rows of a matrix.
#[derive(Clone, Copy)]
pub struct Slab<'a> {
    pub cells: &'a [f64],
    pub stride: usize,
    /// Whether there are only zeros above the diagonal.
    pub is_lower: bool,
}

impl<'a> Slab<'a> {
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
    [left, right]: [Slab; 2],
    columns: Range<usize>,
) {
    dispatch!(Level::new(), simd => subtract_tiles(simd, block, first, [left, right], columns));
}

#[inline(always)]
fn subtract_tiles<S: Simd>(
    simd: S,
    block: &mut [f64],
    first: usize,
    [left, right]: [Slab; 2],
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

/// Adds `count` weighted rows to `sum`, over its length.
pub fn add_rows<'a>(sum: &mut [f64], count: usize, term: impl Fn(usize) -> (f64, &'a [f64])) {
    subtract_rows(sum, 0..count, |index| {
        let (weight, row) = term(index);
        (-weight, row)
    });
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
    for index in sum.len() - sum.len() % width..sum.len() {
        sum[index] =
            terms.iter().fold(sum[index], |cell, (weight, row)| cell - row[index] * weight);
    }
}

/// Of padded vectors, over the shorter.
pub fn padded_dot(a: &[f64], b: &[f64]) -> f64 {
    let mut sums = [0.0; PADDING];
    for (a, b) in a.as_chunks::<PADDING>().0.iter().zip(b.as_chunks::<PADDING>().0) {
        (0..PADDING).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum()
}

#[test]
fn rows_add_up_in_order_whatever_their_length() {
    let rows: Vec<Vec<f64>> =
        (0..7).map(|row| (0..21).map(|cell| f64::from(row * 21 + cell).sin()).collect()).collect();
    let term = |row: usize| (0.3 + row as f64, &rows[row][..]);
    for (length, count) in (0..=21).flat_map(|length| (0..=7).map(move |count| (length, count))) {
        let mut sum = vec![0.1; length];
        add_rows(&mut sum, count, term);
        let in_order = |cell: usize| {
            (0..count).map(term).fold(0.1, |sum, (weight, row)| sum + weight * row[cell])
        };
        assert_eq!(sum, (0..length).map(in_order).collect::<Vec<_>>());
    }
}
