//! One experiment's results as files, each with the scenario and the release that made it.

use serde_json::{Map, Value, json};

use crate::{Cell, Lab, RELEASE, Row, Scenario, Score, csv_line};

/// The last two columns of every table.
pub(crate) const PROVENANCE: [&str; 2] = ["quietmote", "scenario"];

pub(crate) fn scalars(lab: Lab, row: &Row) -> Map<String, Value> {
    let cells =
        lab.columns().zip(&row.cells).map(|(name, cell)| (name.to_owned(), cell.json(name)));
    [("method".to_owned(), row.method[..].into())].into_iter().chain(cells).collect()
}

pub(crate) fn rows_csv(lab: Lab, link: &str, rows: impl Iterator<Item = Row>) -> String {
    let cells = |row: Row| [Cell::Text(row.method)].into_iter().chain(row.cells).collect();
    table(link, ["method"].into_iter().chain(lab.columns()), rows.map(cells))
}

/// What `quietmote run --json` prints for a study.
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

/// What `quietmote run --csv` prints for a study.
pub fn scores_csv(scenario: &Scenario, scores: &[Score]) -> String {
    rows_csv(scenario.lab, &scenario.link(), scores.iter().map(|score| score.row.clone()))
}

/// A link with a typed table is long, so only the first row has it.
pub(crate) fn table<'a>(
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
