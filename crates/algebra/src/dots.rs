//! Dot products of vectors of any length, several at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x2};

/// Each of `left` with each of `right`, over the length of the first.
#[inline(never)]
pub fn dots<const LEFT: usize, const RIGHT: usize>(
    left: [&[f64]; LEFT],
    right: [&[f64]; RIGHT],
) -> [[f64; RIGHT]; LEFT] {
    dispatch!(Level::baseline(), simd => dots_in_pairs(simd, left, right))
}

#[inline(always)]
fn dots_in_pairs<S: Simd, const LEFT: usize, const RIGHT: usize>(
    simd: S,
    left: [&[f64]; LEFT],
    right: [&[f64]; RIGHT],
) -> [[f64; RIGHT]; LEFT] {
    let length = left[0].len();
    let (mut left_pairs, mut right_pairs) = ([&[][..]; LEFT], [&[][..]; RIGHT]);
    (0..LEFT).for_each(|a| left_pairs[a] = &left[a].as_chunks::<2>().0[..length / 2]);
    (0..RIGHT).for_each(|b| right_pairs[b] = &right[b].as_chunks::<2>().0[..length / 2]);
    let mut lanes = [[f64x2::splat(simd, 0.0); RIGHT]; LEFT];
    for pair in 0..length / 2 {
        for a in 0..LEFT {
            for b in 0..RIGHT {
                lanes[a][b] += f64x2::from_slice(simd, &left_pairs[a][pair])
                    * f64x2::from_slice(simd, &right_pairs[b][pair]);
            }
        }
    }
    let mut sums = [[0.0; RIGHT]; LEFT];
    for a in 0..LEFT {
        for b in 0..RIGHT {
            let [even, odd]: [f64; 2] = lanes[a][b].into();
            let last =
                if length % 2 == 1 { left[a][length - 1] * right[b][length - 1] } else { 0.0 };
            sums[a][b] = even + odd + last;
        }
    }
    sums
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    dots([left], [right])[0][0]
}

/// Hands over the dot product of every left row with every right row. Each side is a count and
/// its rows. The left side is read once, so it should be the larger.
pub fn cross<'a>(
    (lefts, left): (usize, impl Fn(usize) -> &'a [f64]),
    (rights, right): (usize, impl Fn(usize) -> &'a [f64]),
    mut take: impl FnMut(usize, usize, f64),
) {
    for a in (0..lefts).step_by(4) {
        for b in (0..rights).step_by(2) {
            macro_rules! tile {
                ([$($down:literal),*], [$($across:literal),*]) => {{
                    let sums = dots([$(left(a + $down)),*], [$(right(b + $across)),*]);
                    for (down, sums) in sums.iter().enumerate() {
                        for (across, &sum) in sums.iter().enumerate() {
                            take(a + down, b + across, sum);
                        }
                    }
                }};
            }
            match (lefts - a, rights - b) {
                (1, 1) => tile!([0], [0]),
                (2, 1) => tile!([0, 1], [0]),
                (3, 1) => tile!([0, 1, 2], [0]),
                (_, 1) => tile!([0, 1, 2, 3], [0]),
                (1, _) => tile!([0], [0, 1]),
                (2, _) => tile!([0, 1], [0, 1]),
                (3, _) => tile!([0, 1, 2], [0, 1]),
                _ => tile!([0, 1, 2, 3], [0, 1]),
            }
        }
    }
}
