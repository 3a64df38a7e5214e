//! What is asked, and whether an answer meets it.

use super::truth::is_top_k;

/// What makes an answer right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub k: usize,
    /// Whether the answer must be in order.
    pub is_ordered: bool,
    /// A node may be named before one that reads up to this much more.
    pub tolerance: f64,
}

impl Query {
    /// Absent nodes (NaN) are outside the truth.
    pub fn accepts(&self, readings: &[f64], answer: &[usize]) -> bool {
        if self.is_ordered && self.tolerance == 0.0 {
            return is_top_k(readings, self.k, answer);
        }
        let (mut is_named, mut lowest) = (vec![false; readings.len()], f64::INFINITY);
        for &node in answer {
            let is_early = self.is_ordered && readings[node] - lowest > self.tolerance;
            if readings[node].is_nan() || is_early || std::mem::replace(&mut is_named[node], true) {
                return false;
            }
            lowest = lowest.min(readings[node]);
        }
        let present = readings.iter().filter(|reading| !reading.is_nan()).count();
        let mut others = readings.iter().zip(is_named).filter(|(_, is_named)| !is_named);
        answer.len() == self.k.min(present)
            && !others.any(|(reading, _)| reading - lowest > self.tolerance)
    }

    /// The largest difference between the true j-th reading and that of the j-th node named.
    /// Ranks that name no node, or an absent one, have no reading to differ by.
    pub fn error(&self, readings: &[f64], answer: &[usize]) -> f64 {
        let descending = |a: &f64, b: &f64| b.total_cmp(a);
        let mut truth: Vec<f64> =
            readings.iter().copied().filter(|reading| !reading.is_nan()).collect();
        if self.k < truth.len() {
            truth.select_nth_unstable_by(self.k, descending);
            truth.truncate(self.k);
        }
        truth.sort_unstable_by(descending);
        let mut named: Vec<f64> = answer.iter().map(|&node| readings[node]).collect();
        if !self.is_ordered {
            named.retain(|reading| !reading.is_nan());
            named.sort_unstable_by(descending);
        }
        truth.iter().zip(named).map(|(truth, named)| (truth - named).abs()).fold(0.0, f64::max)
    }

    /// Whether the answer is right, and its error.
    pub fn judge(&self, readings: &[f64], answer: &[usize]) -> (bool, f64) {
        let is_right = self.accepts(readings, answer);
        let is_exact = is_right && self.tolerance == 0.0;
        (is_right, if is_exact { 0.0 } else { self.error(readings, answer) })
    }
}
