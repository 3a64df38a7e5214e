//! Least squares in single precision and fixed memory, as a microcontroller would do it.

/// Keeps a pivot above the rounding noise of its diagonal entry.
const LEAST_PIVOT_SHARE: f32 = 1e-5;

/// The sums of a weighted least-squares problem.
#[derive(Clone, Debug)]
pub struct Sums<const N: usize> {
    products: [[f32; N]; N],
    targets: [f32; N],
}

/// The same problem as a sum of `pivots[i] * (ideal - x[i])^2`, where each unknown's ideal value
/// depends only on the later ones.
pub struct Factors<const N: usize> {
    upper: [[f32; N]; N],
    pub pivots: [f32; N],
    /// Each unknown's ideal value if all later ones are zero.
    pub alone: [f32; N],
}

impl<const N: usize> Sums<N> {
    pub const EMPTY: Self = Self { products: [[0.0; N]; N], targets: [0.0; N] };

    pub fn add(&mut self, features: &[f32; N], target: f32, weight: f32) {
        for ((row, sum), feature) in self.products.iter_mut().zip(&mut self.targets).zip(features) {
            let weighted = weight * feature;
            *sum += weighted * target;
            for (product, other) in row.iter_mut().zip(features) {
                *product += weighted * other;
            }
        }
    }

    pub fn fade(&mut self, kept: f32) {
        for sum in self.products.as_flattened_mut().iter_mut().chain(&mut self.targets) {
            *sum = flushed(*sum * kept);
        }
    }

    /// Eliminates, with each unknown pulled towards its `prior` by a weight of `ridge`.
    pub fn factor(&self, ridge: f32, prior: &[f32; N]) -> Factors<N> {
        let (mut upper, mut pivots, mut alone) = (self.products, [0.0; N], self.targets);
        for i in 0..N {
            let (row, target) = (upper[i], alone[i] + ridge * prior[i]);
            pivots[i] = ridge + row[i].max(self.products[i][i] * LEAST_PIVOT_SHARE);
            let shares = row.map(|entry| entry / pivots[i]);
            (upper[i], alone[i]) = (shares, target / pivots[i]);
            for later in i + 1..N {
                for (entry, above) in upper[later].iter_mut().zip(row) {
                    *entry -= shares[later] * above;
                }
                alone[later] -= shares[later] * target;
            }
        }
        Factors { upper, pivots, alone }
    }
}

impl<const N: usize> Factors<N> {
    /// Settles the first `count` unknowns, last first. `choose` gets each one's index and ideal
    /// value, and may round it: the earlier ones then make up for that as far as they can.
    pub fn solve(&self, count: usize, mut choose: impl FnMut(usize, f32) -> f32) -> [f32; N] {
        let mut chosen = [0.0; N];
        for i in (0..count).rev() {
            let later = (i + 1..count).map(|later| self.upper[i][later] * chosen[later]);
            chosen[i] = choose(i, later.fold(self.alone[i], |rest, part| rest - part));
        }
        chosen
    }
}

/// Zero in place of what is fading towards the subnormal range, where arithmetic is very slow.
pub fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

/// Moves a running mean towards a value.
pub fn blend(mean: &mut f32, value: f32, gain: f32) {
    *mean = flushed(*mean + gain * (value - *mean));
}
