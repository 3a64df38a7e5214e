use quietmote_sim::topk::Method;

use crate::harness::World;

fn send(bytes: f64) -> f64 {
    0.645 + 0.0144 * bytes
}

fn receive(bytes: f64) -> f64 {
    0.258 + 0.00576 * bytes
}

#[track_caller]
fn assert_energies(method: Method, expected: [f64; 3]) {
    let ledger = World::chain(2, &[&[1.0, 2.0, 3.0]]).run(method).ledger;
    for (ours, expected) in ledger.node_energy_mj.iter().zip(expected) {
        assert!((ours - expected).abs() < 1e-12, "{ledger:?}");
    }
    assert!((ledger.energy_mj - expected.iter().sum::<f64>()).abs() < 1e-12);
}

#[test]
fn naive_forwards_each_reading_on_its_own() {
    let relayed = |readings: f64| (readings + 1.0) * send(8.0) + readings * receive(8.0);
    assert_energies(Method::Naive, [relayed(2.0), relayed(1.0), relayed(0.0)]);
}

#[test]
fn tag_merges_and_keeps_k() {
    assert_energies(
        Method::Tag,
        [receive(16.0) + send(16.0), receive(8.0) + send(16.0), send(8.0)],
    );
}

#[test]
fn fila_pays_for_its_start_up_in_both_directions() {
    // Down: two filters of 12 bytes and a bound of 4, each left with its addressee.
    let near = receive(16.0) + send(24.0) + receive(28.0) + send(24.0);
    let middle = receive(8.0) + send(16.0) + receive(24.0) + send(12.0);
    assert_energies(Method::FilaLazy, [near, middle, send(8.0) + receive(12.0)]);
}
