use super::filter::Filter;
use super::{Order, polynomial};

const MAX_TERMS: usize = Order::MAX_TERMS;

/// An order, and values for the parameters that have to be searched for.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub order: Order,
    pub has_constant: bool,
    /// The free numbers of [`polynomial`]: p autoregressive, then q moving-average.
    pub free: [f64; 2 * MAX_TERMS],
}

impl Candidate {
    pub fn white_noise(d: usize, has_constant: bool) -> Self {
        Self { order: Order { p: 0, d, q: 0 }, has_constant, free: [0.0; 2 * MAX_TERMS] }
    }

    /// The nearest model of another order. Adding terms leaves the likelihood as it is.
    pub fn resized(&self, p: usize, q: usize) -> Self {
        let (ar, ma) = self.halves();
        let (ar, ma) = (&ar[..ar.len().min(p)], &ma[..ma.len().min(q)]);
        let mut free = [0.0; 2 * MAX_TERMS];
        free[..ar.len()].copy_from_slice(ar);
        free[p..][..ma.len()].copy_from_slice(ma);
        Self { order: Order { p, q, ..self.order }, free, ..*self }
    }

    pub fn term_count(&self) -> usize {
        self.order.p + self.order.q
    }

    /// The variance counts as one.
    pub fn parameter_count(&self) -> usize {
        self.term_count() + usize::from(self.has_constant) + 1
    }

    /// Half of what AICc charges for the parameters, given `count` values.
    pub fn penalty(&self, count: usize) -> f64 {
        let parameters = self.parameter_count();
        match count.saturating_sub(parameters + 1) {
            0 => f64::INFINITY,
            spare => parameters as f64 * count as f64 / spare as f64,
        }
    }

    pub fn ar(&self) -> Vec<f64> {
        polynomial::coefficients::<MAX_TERMS>(self.halves().0)[..self.order.p].to_vec()
    }

    pub fn ma(&self) -> Vec<f64> {
        let negated = polynomial::coefficients::<MAX_TERMS>(self.halves().1);
        negated[..self.order.q].iter().map(|coefficient| 0.0 - coefficient).collect()
    }

    pub fn has_ma_roots_beyond(&self, radius: f64) -> bool {
        polynomial::has_roots_beyond::<MAX_TERMS>(self.halves().1, radius)
    }

    /// White noise in disguise: a factor on each side, which cancel. None without both sides.
    pub fn cancelling(&self, free: f64) -> Option<Self> {
        let mut start = Self { free: [0.0; 2 * MAX_TERMS], ..*self };
        (start.free[0], start.free[self.order.p]) = (free, free);
        (self.order.p > 0 && self.order.q > 0).then_some(start)
    }

    fn halves(&self) -> (&[f64], &[f64]) {
        self.free[..self.term_count()].split_at(self.order.p)
    }

    pub fn filter<const M: usize>(&self) -> Filter<M> {
        let (ar, ma) = self.halves();
        Filter::new(ar, self.order.d, ma)
    }
}
