//! TAG: each node sends the best k readings of its subtree, every epoch.

use super::naive::{Collector, keep_best};
use crate::topk::{Briefing, Content, Node, Protocol, Uplink};

pub fn protocols(briefing: &Briefing) -> Vec<Protocol<TagNode, Collector>> {
    let node = TagNode { k: briefing.settings.k };
    vec![Protocol { node, base: Collector::new(briefing), remark: None }]
}

#[derive(Clone, Debug)]
pub struct TagNode {
    k: usize,
}

impl Node for TagNode {
    fn sense(&mut self, reading: f64, send: &mut impl FnMut(Content)) {
        send(Content::Reading(reading));
    }

    fn relay(&mut self, records: &mut Vec<Uplink>) {
        keep_best(records, self.k);
    }
}
