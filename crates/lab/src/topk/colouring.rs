//! A colour for each node, such that nodes seldom meet their own colour near the top.

use quietmote_trace::Trace;

use crate::{Edit, TopkSpec};

pub const NODE_COLOURS: usize = 7;

/// `trace` is without its edits, so that an edit can change no colour but its own node's.
pub fn colour_nodes(trace: &Trace, topk: &TopkSpec, edits: &[Edit]) -> Vec<usize> {
    const SAMPLES: usize = 128;
    let (nodes, first_epoch, k) = (trace.nodes().len(), topk.history, topk.k);
    let sign = if topk.lowest { -1.0 } else { 1.0 };
    if nodes <= NODE_COLOURS {
        return (0..nodes).collect();
    }
    let stride = (trace.epochs() - first_epoch).div_ceil(SAMPLES);
    // Bit i says whether a node, or a colour, is near the top in the i-th sampled epoch.
    let mut leads = vec![0_u128; nodes];
    for (sample, epoch) in (first_epoch..trace.epochs()).step_by(stride).enumerate() {
        let readings = trace.row(epoch);
        let mut ranking: Vec<usize> = (0..nodes).filter(|&node| !readings[node].is_nan()).collect();
        if k < ranking.len() {
            ranking.select_nth_unstable_by(k, |&a, &b| {
                (sign * readings[b]).total_cmp(&(sign * readings[a])).then(a.cmp(&b))
            });
        }
        ranking.iter().take(k + 1).for_each(|&node| leads[node] |= 1 << sample);
    }
    let mut by_prominence: Vec<usize> = (0..nodes).collect();
    by_prominence.sort_by_key(|&node| leads[node].count_zeros());
    let mut used = [0_u128; NODE_COLOURS];
    let mut colours = vec![0; nodes];
    for (turn, node) in by_prominence.into_iter().enumerate() {
        let choices = (turn..turn + NODE_COLOURS).map(|colour| colour % NODE_COLOURS);
        colours[node] =
            choices.min_by_key(|&colour| (used[colour] & leads[node]).count_ones()).unwrap_or(0);
        used[colours[node]] |= leads[node];
    }
    for edit in edits {
        let (Ok(node), Some((epoch, _))) = (edit.column(trace.nodes()), edit.onset()) else {
            continue;
        };
        let onset = 1 << (epoch.saturating_sub(first_epoch) / stride);
        if leads[node] & onset == 0 {
            let mut choices = (0..NODE_COLOURS).map(|turn| (colours[node] + turn) % NODE_COLOURS);
            colours[node] =
                choices.find(|&colour| used[colour] & onset == 0).unwrap_or(colours[node]);
            leads[node] |= onset;
            used[colours[node]] |= onset;
        }
    }
    colours
}
