//! `quietmote inspect`: how files are read and aligned.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use comfy_table::{Table, presets};
use quietmote_lab::ScenarioError;
use quietmote_trace::{Alignment, Inspection, TableSummary};
use serde_json::json;

use crate::inputs::Inputs;
use crate::output::{print, printable};

/// The table is for a glance, and the JSON has everything.
const SHOWN: usize = 60;

#[derive(Args)]
pub struct Options {
    /// One file, one for each node, or a scenario
    #[arg(required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<String>,
    /// Override one guess, as in trace.read.dates=day-first; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
}

pub fn execute(Options { files, set, json }: &Options) -> Result<()> {
    let inputs = match &files[..] {
        [scenario] if scenario.ends_with(".toml") => Inputs::load(Path::new(scenario), set)?,
        _ => Inputs::of_files(files, set)?,
    };
    print(&(inspect(&inputs, *json)? + "\n"))
}

fn inspect(inputs: &Inputs, as_json: bool) -> Result<String> {
    let (recording, spec) = (inputs.recording(&inputs.scenario.trace)?, &inputs.scenario.trace);
    let mut inspection = recording.inspect();
    // A file that reads well is still described if it cannot be aligned.
    let alignment = match recording.align(spec.channel.as_deref(), &spec.align) {
        Ok((_, alignment)) => Some(alignment),
        Err(error) if spec.channel.is_none() && spec.align == Default::default() => {
            inspection
                .notes
                .push(format!("It cannot be aligned as it is: {}.", ScenarioError::from(error)));
            None
        }
        Err(error) => return Err(ScenarioError::from(error).into()),
    };
    inspection.notes.extend(alignment.iter().flat_map(|alignment| alignment.notes.clone()));
    if !as_json {
        return Ok(describe(&inspection, alignment.as_ref()));
    }
    let mut printed = json!(inspection);
    printed["alignment"] = json!(alignment.map(|mut alignment| {
        alignment.coverage.iter_mut().for_each(|coverage| coverage.plot.clear());
        alignment
    }));
    Ok(format!("{printed:#}"))
}

fn table<const N: usize>(
    header: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> String {
    let more = rows.len().saturating_sub(SHOWN);
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header)
        .add_rows(rows.take(SHOWN).map(|row| row.map(|cell| printable(&cell))));
    format!(
        "{}{}",
        table.trim_fmt(),
        if more > 0 { format!("\n … and {more} more") } else { String::new() }
    )
}

fn describe(inspection: &Inspection, alignment: Option<&Alignment>) -> String {
    let columns = |TableSummary { name, format, columns }: &TableSummary| {
        let rows = columns.iter().map(|column| {
            let role = json!(column.role).as_str().unwrap_or_default().to_owned();
            let first_cells = column.first_cells[..column.first_cells.len().min(3)].join("  ");
            [
                column.name.clone(),
                if column.reason.is_empty() { role } else { format!("{role} ({})", column.reason) },
                first_cells,
            ]
        });
        format!(
            "{}\n\n{}",
            printable(&format!("{name}: {format}")),
            table(["column", "taken for", "first cells"], rows)
        )
    };
    let mut parts: Vec<String> = inspection.tables.iter().take(3).map(columns).collect();
    let times = inspection.first_time.as_ref().zip(inspection.last_time.as_ref());
    parts.push(format!(
        "{} rows{}",
        inspection.rows,
        times.map(|(first, last)| format!(", from {first} to {last}")).unwrap_or_default()
    ));
    let series = inspection.series.iter().map(|series| {
        let [min, max, mean] =
            [series.min, series.max, series.mean].map(|value| (value as f32).to_string());
        [
            series.node.clone().unwrap_or_default(),
            series.channel.clone(),
            series.valid.to_string(),
            min,
            max,
            mean,
            series.unit.clone(),
        ]
    });
    parts.push(table(["node", "channel", "valid", "min", "max", "mean", "unit"], series));
    if let Some(Alignment { coverage, epochs, .. }) = alignment {
        let rows = coverage.iter().map(|node| {
            [
                node.node.clone(),
                node.measured.to_string(),
                node.filled.to_string(),
                node.absent.to_string(),
            ]
        });
        parts.push(format!(
            "Aligned to {epochs} epochs; nodes: {}\n\n{}",
            coverage.len(),
            table(["node", "measured", "filled", "absent"], rows)
        ));
    }
    parts.push(inspection.notes.iter().map(|note| printable(note)).collect::<Vec<_>>().join("\n"));
    parts.join("\n\n").trim_end().to_owned()
}
