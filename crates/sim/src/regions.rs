//! The paper's regions: k-means groups the nodes by place, and each group reports through a head.

use quietmote_trace::{Point, Random};

use crate::{Address, Cluster, Layout, Network, k_means};

/// Heads keep their fewest-hops routes, and so do the relays on them. Every other node takes the
/// fewest hops to its head within its region, or its old route if the region is in pieces.
pub fn through_regions(
    plain: &Network,
    regions: usize,
    seed: u64,
    length: impl Fn(&Layout, usize, Address) -> Option<f64>,
) -> Network {
    let layout = plain.layout();
    let mut routed = plain.outward().to_vec();
    routed.sort_unstable();
    let groups = groups_of(&routed, &layout.places, regions, seed);
    let mut parents = vec![None; plain.nodes()];
    let mut is_fixed = vec![false; plain.nodes()];
    routed.iter().for_each(|&node| parents[node] = Some(plain.parent(node)));
    for group in &groups {
        let mut relay = Address::Node(group[0]);
        while let Address::Node(node) = relay {
            (is_fixed[node], relay) = (true, plain.parent(node));
        }
    }
    for mut waiting in groups {
        let mut frontier = vec![Address::Node(waiting.remove(0))];
        while !frontier.is_empty() {
            let ring = Network::next_ring(&mut waiting, &frontier, |node, other| {
                length(layout, node, other)
            });
            for &(node, parent) in ring.iter().filter(|(node, _)| !is_fixed[*node]) {
                parents[node] = Some(parent);
            }
            frontier = ring.into_iter().map(|(node, _)| Address::Node(node)).collect();
        }
    }
    Network::from_parents(layout.clone(), &parents)
}

/// Each group starts with its head, the node nearest to its centre.
fn groups_of(nodes: &[usize], places: &[Point], count: usize, seed: u64) -> Vec<Vec<usize>> {
    let points: Vec<[f64; 2]> = nodes.iter().map(|&at| [places[at].x, places[at].y]).collect();
    let headed = |Cluster { centre, members }| {
        let mut group: Vec<usize> = members.into_iter().map(|member| nodes[member]).collect();
        let centre = Point { x: centre[0], y: centre[1] };
        let gap = |at: &usize| places[group[*at]].squared_distance(centre);
        let head = (0..group.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        group[..=head].rotate_right(1);
        group
    };
    k_means(&points, count, Random::new(seed, 4)).into_iter().map(headed).collect()
}
