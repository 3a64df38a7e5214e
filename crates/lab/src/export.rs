//! One experiment's results as files, each with the scenario and the release that made it.

use quietmote_sim::topk::Round;
use serde_json::{Map, Value, json};

use crate::{Cell, Lab, Report, Row, Scenario, Score, Setup, csv_line};

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The last two columns of every table.
pub(crate) const PROVENANCE: [&str; 2] = ["quietmote", "scenario"];

fn scalars(lab: Lab, row: &Row) -> Map<String, Value> {
    let cells =
        lab.columns().zip(&row.cells).map(|(name, cell)| (name.to_owned(), cell.json(name)));
    [("method".to_owned(), row.method[..].into())].into_iter().chain(cells).collect()
}

fn rows_csv(lab: Lab, link: &str, rows: impl Iterator<Item = Row>) -> String {
    let cells = |row: Row| [Cell::Text(row.method)].into_iter().chain(row.cells).collect();
    table(link, ["method"].into_iter().chain(lab.columns()), rows.map(cells))
}

pub fn scores_json(scenario: &Scenario, notes: &[String], scores: &[Score]) -> String {
    let entry = |score: &Score| {
        let mut entry = scalars(scenario.lab, &score.row);
        entry.extend(serde_json::from_str::<Map<_, _>>(&score.details).unwrap_or_default());
        entry
    };
    let (runs, link): (Vec<_>, _) = (scores.iter().map(entry).collect(), scenario.link());
    format!(
        "{:#}\n",
        json!({ "runs": runs, "notes": notes, "quietmote": RELEASE, "scenario": link })
    )
}

pub fn scores_csv(scenario: &Scenario, scores: &[Score]) -> String {
    rows_csv(scenario.lab, &scenario.link(), scores.iter().map(|score| score.row.clone()))
}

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
        json!({ "runs": runs, "notes": notes, "unit": setup.unit, "quietmote": RELEASE, "scenario": setup.link })
    )
}

/// A row for each method.
pub fn runs_csv(setup: &Setup, reports: &[&Report]) -> String {
    rows_csv(Lab::Topk, &setup.link, reports.iter().map(|report| report.row()))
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
    table(&setup.link, ["method", "node", "x_m", "y_m", "hops", "energy_mj", "death_days"], rows)
}

/// A link with a typed table is long, so only the first row has it.
fn table<'a>(
    link: &str,
    columns: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<Cell>>,
) -> String {
    let mut text = csv_line(columns.into_iter().chain(PROVENANCE).map(Cell::from));
    for (index, row) in rows.enumerate() {
        let link = if index == 0 { link } else { "" };
        text += &csv_line(row.into_iter().chain([RELEASE, link].map(Cell::from)));
    }
    text
}
