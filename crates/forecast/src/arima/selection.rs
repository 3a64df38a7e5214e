//! Hyndman and Khandakar's stepwise search for the order with the lowest AICc.
//!
//! Each order starts from the best model so far, and is dropped as soon as it cannot catch up.

use super::candidate::Candidate;
use super::descent::{Stop, descend};
use super::sample::Sample;

/// The largest p, and the largest q.
const MAX_TERMS: usize = 5;
/// A moving average with a root nearer to the unit circle than this forecasts erratically.
/// auto.arima rejects such autoregressions too, but those of finely sampled sensors are all like
/// that, and the search would be left with white noise.
const LEAST_ROOT: f64 = 1.01;
const FIRST_ORDERS: [(usize, usize); 3] = [(1, 0), (0, 1), (2, 2)];
const MOVES: [(isize, isize); 8] =
    [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
/// Close enough to the peak to rank orders, whose parameters cost 1 each.
const RANKING: Stop = Stop { tolerance: 1e-3, max_steps: 40, ..Stop::AT_THE_PEAK };

pub fn search(sample: &Sample) -> Candidate {
    // A sensor's zero is arbitrary, so an undifferenced model always keeps its mean.
    let plain = Candidate::white_noise(sample.d, sample.d < 2);
    let mut search = Search { sample, best: plain, score: f64::INFINITY, tried: Vec::new() };
    search.improves(plain);
    for (p, q) in FIRST_ORDERS {
        search.improves(plain.resized(p, q));
    }
    search.improves(Candidate::white_noise(sample.d, sample.d == 0));
    while search.takes_a_step() {}
    search.best
}

struct Search<'a> {
    sample: &'a Sample,
    best: Candidate,
    /// Half of the best model's AICc.
    score: f64,
    /// Each p and q, and whether with a constant.
    tried: Vec<(usize, usize, bool)>,
}

impl Search<'_> {
    /// Moves to the first neighbour that is better, if any is.
    fn takes_a_step(&mut self) -> bool {
        let best = self.best;
        let neighbours =
            MOVES.into_iter().filter_map(|(p, q)| {
                Some(best.resized(
                    best.order.p.checked_add_signed(p)?,
                    best.order.q.checked_add_signed(q)?,
                ))
            });
        let other_drift = Candidate { has_constant: !best.has_constant, ..best };
        let mut starts = neighbours.chain((self.sample.d == 1).then_some(other_drift));
        starts.any(|start| self.improves(start))
    }

    /// Fits an order that is allowed and new, and keeps it if it is the best so far.
    fn improves(&mut self, start: Candidate) -> bool {
        let Sample { count, d, .. } = *self.sample;
        let key @ (p, q, _) = (start.order.p, start.order.q, start.has_constant);
        let penalty = start.penalty(count);
        let is_allowed = p.max(q) <= MAX_TERMS.min((count + d) / 3) && penalty.is_finite();
        if !is_allowed || self.tried.contains(&key) {
            return false;
        }
        self.tried.push(key);
        let rival = self.score - penalty;
        let (fitted, cost) = descend(self.sample, start, Stop { rival, ..RANKING });
        let is_better = cost < rival && fitted.has_ma_roots_beyond(LEAST_ROOT);
        if is_better {
            (self.best, self.score) = (fitted, cost + penalty);
        }
        is_better
    }
}
