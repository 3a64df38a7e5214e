//! FILA's filters: one for each top-k node and one for all the others (the paper's equation 1).

use super::filter_node::Installed;
use super::knowledge::{Belief, Knowledge};
use super::{Downlink, Interval, Order};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Updates {
    /// Every changed filter is sent.
    Eager,
    /// A filter that would only grow is kept until its node violates it.
    Lazy,
}

/// The update that follows a settled ranking. It may be empty.
pub fn plan_update(knowledge: &Knowledge, updates: Updates) -> Downlink {
    let belief = |node: &usize| &knowledge.beliefs[*node];
    let is_due = |node: &usize, new: Installed| needs_update(belief(node), new, updates);
    let mut direct = Vec::new();
    let mut high = f64::INFINITY;
    for (rank, node) in knowledge.top().iter().enumerate() {
        let below =
            knowledge.top().get(rank + 1).map_or(knowledge.outsiders(), std::slice::from_ref);
        let low = boundary(belief(node), below.iter().map(belief));
        let filter = Interval { low, high };
        if is_due(node, Installed::Own(filter)) {
            direct.push((*node, Order::Filter(filter)));
        }
        high = low;
    }
    let outsiders = knowledge.outsiders().iter().copied();
    let targets = outsiders.filter(|node| is_due(node, Installed::Common(high))).collect();
    knowledge.address(direct, Order::Ceiling(high), targets)
}

/// The midpoint between a node and the highest one below it, moved if need be so that it cuts
/// through nothing that a silent node might be reading.
fn boundary<'a>(above: &Belief, below: impl Iterator<Item = &'a Belief>) -> f64 {
    let nothing = f64::NEG_INFINITY;
    let (estimate, high) = below.fold((nothing, nothing), |(estimate, high), belief| {
        (estimate.max(belief.estimate()), high.max(belief.interval.high))
    });
    Interval { low: high, high: above.interval.low }.nearest(above.estimate().midpoint(estimate))
}

fn needs_update(belief: &Belief, new: Installed, updates: Updates) -> bool {
    let (Some(old_filter), Some(new_filter)) = (belief.installed.interval(), new.interval()) else {
        return true;
    };
    // A top-k node must stop taking the common bound's broadcasts.
    let is_promoted = belief.installed.listens() && !new.listens();
    match updates {
        Updates::Eager => belief.installed != new,
        Updates::Lazy => belief.reported || is_promoted || !new_filter.encloses(old_filter),
    }
}
