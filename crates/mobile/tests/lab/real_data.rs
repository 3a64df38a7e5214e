//! Movement files as other simulators wrote them, and real walks.

use quietmote_trace::Movements;

use crate::harness::{Case, against_flooding, number};

fn case(name: &str) -> Case {
    let folder = std::env::var("QUIETMOTE_DATA").unwrap();
    let bytes = std::fs::read(format!("{folder}/mobility/{name}")).unwrap();
    assert!(Movements::are_in("renamed.txt", &bytes), "{name}");
    let mut case = Case::usual();
    case.materials.movements = Some(Movements::read(name, &bytes).unwrap().into());
    case
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn ns3s_and_inets_examples_run_for_their_own_length() {
    for (name, nodes, queries) in
        [("ns3_default.ns_movements", 2, 10), ("inet_bonnmotion_scenario.movements", 100, 90)]
    {
        let run = case(name).run("flooding");
        assert_eq!(run["node_spent_mj"].as_object().unwrap().len(), nodes);
        assert_eq!(run["queries"], queries);
        assert!(number(&run, "quality") > 0.8, "{run}");
    }
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn on_the_kaist_walks_the_learner_keeps_most_of_floodings_freshness() {
    let kaist = case("kaist_20nodes_2h.movements").with(|spec| spec.range_m = 250.0);
    let [learned, flooding] =
        against_flooding(&kaist, ["freshness", "leak_freshness", "energy_mj"]);
    let [overall, in_leaks, energy] = [0, 1, 2].map(|at| learned[at] / flooding[at]);
    assert!(
        overall >= 0.95 && in_leaks >= 0.95 && energy <= 0.4,
        "{overall}, {in_leaks}, {energy}"
    );
}
