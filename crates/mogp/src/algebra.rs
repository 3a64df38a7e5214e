//! The two loops that all the arithmetic goes through, in the same order on every platform.

use wide::f64x2;

/// A matrix, row after row.
#[derive(Clone, Debug)]
pub struct Rows {
    pub count: usize,
    pub width: usize,
    pub cells: Vec<f64>,
}

impl Rows {
    pub fn zeros(count: usize, width: usize) -> Self {
        Self { count, width, cells: vec![0.0; count * width] }
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.cells[index * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.cells[index * self.width..][..self.width]
    }

    pub fn push(&mut self, row: &[f64]) {
        self.cells.extend(row);
        self.count += 1;
    }
}

/// Each of `left` with each of `right`, over the length of the first.
#[inline(never)]
pub fn dots<const LEFT: usize, const RIGHT: usize>(
    left: [&[f64]; LEFT],
    right: [&[f64]; RIGHT],
) -> [[f64; RIGHT]; LEFT] {
    let length = left[0].len();
    let (mut left_pairs, mut right_pairs) = ([&[][..]; LEFT], [&[][..]; RIGHT]);
    (0..LEFT).for_each(|a| left_pairs[a] = &left[a].as_chunks::<2>().0[..length / 2]);
    (0..RIGHT).for_each(|b| right_pairs[b] = &right[b].as_chunks::<2>().0[..length / 2]);
    let mut lanes = [[f64x2::ZERO; RIGHT]; LEFT];
    for pair in 0..length / 2 {
        for a in 0..LEFT {
            for b in 0..RIGHT {
                lanes[a][b] += f64x2::from_array(left_pairs[a][pair])
                    * f64x2::from_array(right_pairs[b][pair]);
            }
        }
    }
    let mut sums = [[0.0; RIGHT]; LEFT];
    for a in 0..LEFT {
        for b in 0..RIGHT {
            let [even, odd] = lanes[a][b].to_array();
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

#[inline(never)]
fn add_terms<const TERMS: usize>(sum: &mut [f64], mut terms: [(f64, &[f64]); TERMS]) {
    terms.iter_mut().for_each(|term| term.1 = &term.1[..sum.len()]);
    for (index, cell) in sum.iter_mut().enumerate() {
        *cell = terms.iter().fold(*cell, |cell, (weight, row)| cell + weight * row[index]);
    }
}

/// Adds `count` weighted rows to `sum`, over its length.
pub fn add_rows<'a>(sum: &mut [f64], count: usize, term: impl Fn(usize) -> (f64, &'a [f64])) {
    for first in (0..count).step_by(4) {
        let term = |offset| term(first + offset);
        match count - first {
            1 => add_terms(sum, [term(0)]),
            2 => add_terms(sum, [term(0), term(1)]),
            3 => add_terms(sum, [term(0), term(1), term(2)]),
            _ => add_terms(sum, [term(0), term(1), term(2), term(3)]),
        }
    }
}
