//! Reports as a table for people, and the writing of results.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use comfy_table::{CellAlignment, Table, presets};
use quietmote_charts::format;
use quietmote_lab::{Report, Setup};

/// At once, so that it outlasts an interruption.
pub fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Names on the left, and numbers on the right of their columns.
pub fn aligned(heads: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(heads).add_rows(rows);
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

pub fn table(setup: &Setup, reports: &[&Report]) -> String {
    let best_mj = reports.iter().map(|report| report.energy_mj).fold(f64::INFINITY, f64::min);
    let has_errors = reports.iter().any(|report| report.max_error > 0.0);
    let has_lifetimes = setup.battery_mj.is_some();
    // A frugal radio's joules would all round to the same figure.
    let (unit, unit_mj) = if best_mj < 100.0 { ("mJ", 1.0) } else { ("J", 1000.0) };
    let [energy, busiest] = ["energy", "busiest node"].map(|name| format!("{name} ({unit})"));
    let usual = ["method", &energy, "against best", &busiest, "messages", "wrong epochs"];
    let errors = ["largest error"].into_iter().filter(|_| has_errors);
    let lifetimes =
        ["first death", "half dead", "no contact"].into_iter().filter(|_| has_lifetimes);
    let heads = usual.into_iter().chain(errors).chain(lifetimes).map(str::to_owned).collect();
    let mut rows = Vec::new();
    for report in reports {
        let mut row = vec![
            printable(&report.name),
            format!("{:.3}", report.energy_mj / unit_mj),
            format!("{:.2}x", if best_mj > 0.0 { report.energy_mj / best_mj } else { 1.0 }),
            format!("{:.3}", report.busiest_node_mj() / unit_mj),
            report.messages.to_string(),
            report.wrong_epochs.to_string(),
        ];
        row.extend(has_errors.then(|| format::roughly(report.max_error)));
        let lifetime = report.lifetime.iter();
        row.extend(
            lifetime
                .flat_map(|life| {
                    [life.first_death_days, life.half_dead_days, life.contact_lost_days]
                })
                .map(format::days),
        );
        rows.push(row);
    }
    let (k, nodes, epochs) = (setup.k, setup.nodes.len(), setup.epochs.len());
    let order = if setup.is_ordered { "" } else { ", in any order" };
    let tolerance = setup.tolerance;
    let slack = if tolerance > 0.0 { format!(", to within {tolerance}") } else { String::new() };
    let heading = format!(
        "{} {k} of {nodes} nodes{order}{slack}; metered epochs: {epochs}",
        if setup.is_lowest { "Lowest" } else { "Top" }
    );
    let remark = |report: &&Report| {
        Some(printable(&format!("{}: {}", report.name, report.remark.as_ref()?)))
    };
    let footnotes: Vec<String> = reports
        .iter()
        .filter_map(remark)
        .chain(setup.all_notes().map(|note| printable(note)))
        .collect();
    format!("{heading}\n\n{}\n\n{}", aligned(heads, rows), footnotes.join("\n"))
        .trim_end()
        .to_owned()
        + "\n"
}

/// Names from files must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
