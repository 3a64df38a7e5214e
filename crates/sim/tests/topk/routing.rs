use quietmote_sim::Address::{Base, Node};
use quietmote_sim::{Layout, Network};
use quietmote_trace::Point;

fn beside_the_base(network: &Network) -> Vec<usize> {
    (0..network.nodes()).filter(|&node| network.parent(node) == Base).collect()
}

#[test]
fn an_even_grid_hangs_from_its_four_central_nodes_and_ties_go_to_the_earliest_column() {
    let network = Network::route(Layout::grid(16)).unwrap();
    assert_eq!(beside_the_base(&network), [5, 6, 9, 10]);
    assert_eq!([0, 3, 12, 15].map(|corner| network.parent(corner)), [1, 2, 8, 11].map(Node));
    assert_eq!(network.hops(Node(0)), 3);
}

#[test]
fn every_size_of_grid_star_and_scatter_is_connected() {
    for nodes in 1..150 {
        assert!(Network::route(Layout::grid(nodes)).is_ok());
        assert!(Network::route(Layout::given(Layout::scatter(nodes, 3), None, None)).is_ok());
        assert_eq!(beside_the_base(&Network::route(Layout::star(nodes)).unwrap()).len(), nodes);
    }
}

#[test]
fn the_nearest_of_equal_parents_wins_and_a_gap_is_reported_with_its_cure() {
    let places =
        [(0.0, 3.0), (3.0, 0.0), (4.0, 2.0), (4.0, 9.0)].map(|(x, y)| Point { x, y }).to_vec();
    let layout =
        |range_m| Layout { places: places.clone(), base: Point { x: 0.0, y: 0.0 }, range_m };
    let cut = Network::route(layout(4.2)).unwrap_err();
    assert_eq!((cut.stranded, cut.connecting_range_m), (vec![3], 7.0));
    let near = Layout { places: places[..3].to_vec(), ..layout(4.2) };
    assert_eq!(Network::route(near).unwrap().parent(2), Node(1));
}
