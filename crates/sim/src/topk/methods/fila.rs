//! FILA: a filter for each top-k node and a common one below, with eager or lazy updates.

use crate::topk::filter_base::FilterBase;
use crate::topk::filter_node::FilterNode;
use crate::topk::midpoints::Updates;
use crate::topk::{Briefing, Protocol};

type Fila = Protocol<FilterNode, FilterBase>;

pub fn eager(briefing: &Briefing) -> Vec<Fila> {
    vec![fila(briefing, Updates::Eager)]
}

pub fn lazy(briefing: &Briefing) -> Vec<Fila> {
    vec![fila(briefing, Updates::Lazy)]
}

fn fila(briefing: &Briefing, updates: Updates) -> Fila {
    let base = FilterBase::new(briefing, updates, None);
    Protocol { node: FilterNode::default(), base, remark: None }
}
