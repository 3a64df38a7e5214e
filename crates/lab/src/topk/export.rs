//! The top-k lab's results as files.

use quietmote_sim::topk::Round;
use serde_json::{Map, Value, json};

use crate::export::{rows_csv, scalars, table};
use crate::{Cell, Lab, RELEASE, Report, Setup};

/// What `quietmote run --json` prints in the top-k lab.
pub fn runs_json(setup: &Setup, reports: &[&Report]) -> String {
    let by_node = |values: &mut dyn Iterator<Item = Value>| {
        setup.nodes.iter().cloned().zip(values).collect::<Map<_, _>>()
    };
    let entry = |report: &&Report| {
        let mut entry = scalars(Lab::Topk, &report.row());
        let kinds = Round::ALL.into_iter().zip(report.round_energy_mj);
        entry.insert("kind_energy_mj".into(), kinds.map(|(round, mj)| (round.id(), mj)).collect());
        entry.insert(
            "node_energy_mj".into(),
            by_node(&mut report.node_energy_mj.iter().map(|&mj| mj.into())).into(),
        );
        if let Some(lifetime) = &report.lifetime {
            entry.insert(
                "node_death_days".into(),
                by_node(&mut lifetime.node_days.iter().map(|&days| days.into())).into(),
            );
        }
        entry
    };
    let (runs, notes): (Vec<_>, Vec<_>) =
        (reports.iter().map(entry).collect(), setup.all_notes().collect());
    format!(
        "{:#}\n",
        json!({ "runs": runs, "notes": notes, "unit": setup.unit, "quietmote": RELEASE, "scenario": setup.scenario.link() })
    )
}

/// A row for each method.
pub fn runs_csv(setup: &Setup, reports: &[&Report]) -> String {
    rows_csv(Lab::Topk, &setup.scenario.link(), reports.iter().map(|report| report.row()))
}

/// A row for each method and node.
pub fn nodes_csv(setup: &Setup, reports: &[&Report]) -> String {
    let rows = reports.iter().flat_map(|report| {
        setup.nodes.iter().enumerate().map(move |(node, id)| {
            let address = quietmote_sim::Address::Node(node);
            let (place, hops) = (setup.network.place(address), setup.network.hops(address));
            let days = report.lifetime.as_ref().and_then(|lifetime| lifetime.node_days[node]);
            let numbers = [
                Some(place.x),
                Some(place.y),
                Some(hops as f64),
                Some(report.node_energy_mj[node]),
                days,
            ];
            let numbers = numbers.map(|number| number.map_or(Cell::Empty, Cell::Number));
            [report.name[..].into(), id[..].into()].into_iter().chain(numbers).collect()
        })
    });
    table(
        &setup.scenario.link(),
        ["method", "node", "x_m", "y_m", "hops", "energy_mj", "death_days"],
        rows,
    )
}
