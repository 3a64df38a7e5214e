//! Every reading travels to the base station in a message of its own.

use crate::topk::{Base, Briefing, Content, Node, Protocol, Uplink};

pub fn protocols(briefing: &Briefing) -> Vec<Protocol<NaiveNode, Collector>> {
    vec![Protocol { node: NaiveNode, base: Collector::new(briefing), remark: None }]
}

#[derive(Clone, Debug)]
pub struct NaiveNode;

impl Node for NaiveNode {
    const MERGES: bool = false;

    fn sense(&mut self, reading: f64, send: &mut impl FnMut(Content)) {
        send(Content::Reading(reading));
    }
}

/// A base station that ranks whatever reaches it.
#[derive(Clone, Debug)]
pub struct Collector {
    k: usize,
    answer: Vec<usize>,
}

impl Collector {
    pub fn new(briefing: &Briefing) -> Self {
        Self { k: briefing.settings.k, answer: Vec::new() }
    }
}

impl Base for Collector {
    fn hear_reports(&mut self, records: &[Uplink]) {
        let mut best = records.to_vec();
        keep_best(&mut best, self.k);
        best.retain(|record| record.reading().is_some());
        best.sort_unstable_by(highest_first);
        self.answer = best.iter().map(|record| record.node).collect();
    }

    fn answer(&self) -> &[usize] {
        &self.answer
    }
}

/// Drops all readings but the k highest. Notices of absence stay.
pub fn keep_best(records: &mut Vec<Uplink>, k: usize) {
    let kept = k + records.iter().filter(|record| record.reading().is_none()).count();
    if records.len() > kept {
        records.select_nth_unstable_by(kept, highest_first);
        records.truncate(kept);
    }
}

/// Notices, then readings from the highest down.
fn highest_first(a: &Uplink, b: &Uplink) -> std::cmp::Ordering {
    let key = |record: &Uplink| record.reading().unwrap_or(f64::INFINITY);
    key(b).total_cmp(&key(a)).then(a.node.cmp(&b.node))
}
