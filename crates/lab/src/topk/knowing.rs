//! What the base station can know within an epoch, from the messages alone.

use quietmote_sim::topk::{Interval, Order, Round};

use crate::Frame;

/// Why a node is asked: its interval overlaps another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    pub node: usize,
    pub known: Interval,
    pub rival: usize,
    pub rival_known: Interval,
}

impl Doubt {
    pub fn overlap(&self) -> Interval {
        self.known.overlap(self.rival_known)
    }
}

impl Frame {
    /// This epoch's reading, if it reached the base station.
    pub fn heard_now(&self, node: usize) -> Option<f64> {
        self.heard[node].filter(|heard| heard.epoch == self.epoch).map(|heard| heard.reading)
    }

    /// Where each reading must lie once this many rounds have played. `None` for an absent node.
    pub fn known(&self, rounds: usize) -> Vec<Option<Interval>> {
        let start = |(reading, filter): (&f64, &Option<Interval>)| {
            (!reading.is_nan()).then(|| filter.unwrap_or(Interval::ANYTHING))
        };
        let mut known: Vec<_> = self.readings.iter().zip(&self.filters).map(start).collect();
        for (index, phase) in self.phases.iter().enumerate().take(rounds) {
            for &(node, _) in phase.speakers.iter().filter(|(_, reading)| reading.is_some()) {
                known[node] = match self.heard_now(node) {
                    Some(reading) => Some(Interval::exactly(reading)),
                    None if phase.hops.iter().any(|hop| hop.is_lost) => known[node],
                    // Relays drop only readings that are no higher than k others.
                    None => Some(Interval::up_to(
                        self.answer
                            .last()
                            .and_then(|&last| self.heard_now(last))
                            .unwrap_or(f64::INFINITY),
                    )),
                };
            }
            let is_answered =
                self.phases.get(index + 1).is_some_and(|next| next.round == Round::Reply);
            if is_answered && index + 1 == rounds {
                break;
            }
            for (node, order) in &phase.orders {
                if let (Some(interval), Some(proved)) = (&mut known[*node], order.silence_proves())
                {
                    *interval = interval.overlap(proved);
                }
            }
        }
        known
    }

    /// For each node that the round with this index asks, the overlap that made it necessary.
    pub fn doubts(&self, round: usize) -> Vec<Doubt> {
        if !self.phases[round].orders.iter().any(|(_, order)| order.asks_for_reply()) {
            return Vec::new();
        }
        let known = self.known(round);
        // Only the highest lower bounds can be contested, which keeps large networks quick.
        let mut leaders: Vec<(usize, Interval)> =
            known.iter().enumerate().filter_map(|(node, known)| Some((node, (*known)?))).collect();
        leaders.sort_by(|a, b| b.1.low.total_cmp(&a.1.low).then(b.1.high.total_cmp(&a.1.high)));
        let (top, outsiders) = leaders.split_at(self.answer.len().min(leaders.len()));
        let doubt = |&(node, order): &(usize, Order)| {
            let own = known[node].filter(|_| order.asks_for_reply())?;
            let overlaps = |(rival, other): &&(usize, Interval)| {
                *rival != node && own.low < other.high && other.low < own.high
            };
            let is_leader = top.iter().any(|(leader, _)| *leader == node);
            let heard = top.iter().rev().filter(overlaps).find(|(_, other)| other.is_exact());
            let below = outsiders.iter().take_while(|_| is_leader);
            let &(rival, rival_known) =
                heard.or_else(|| top.iter().rev().chain(below).find(overlaps))?;
            Some(Doubt { node, known: own, rival, rival_known })
        };
        self.phases[round].orders.iter().filter_map(doubt).collect()
    }
}
