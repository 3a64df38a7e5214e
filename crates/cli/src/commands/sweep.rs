//! `quietmote sweep`: rows are printed in order as they finish, so an interruption keeps them.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::PossibleValuesParser;
use quietmote_charts::SweepChart;
use quietmote_lab::{Cell, Lab, Plan, Preset, Scenario, Summary, SweepTable, csv_line};

use crate::inputs::Inputs;
use crate::points::{Failures, Finished, run_points};
use crate::{Changes, figure, output};

#[derive(Args)]
pub struct Options {
    /// A scenario in TOML, or - for standard input. With --preset, it only gives the data
    #[arg(required_unless_present = "preset")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    /// Repeat a figure of the top-k lab's paper: energy against k
    #[arg(long, value_parser = PossibleValuesParser::new(Preset::ALL.map(|(_, id, _)| id)))]
    preset: Option<String>,
    /// Run only the I-th of N parts, counted from 1. Each part prints the header
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Print JSON Lines instead of CSV
    #[arg(long)]
    json: bool,
    /// Add each run's time in seconds, which differs from run to run
    #[arg(long)]
    timings: bool,
    /// Use this many cores instead of all
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    threads: usize,
    /// Draw the means to this .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = figure::picture_path)]
    figure: Option<PathBuf>,
    /// The column that the figure shows [default: the first, such as energy_mj]
    #[arg(long)]
    metric: Option<String>,
    /// The swept key along the figure [default: the one with the most values, but for the seed]
    #[arg(long, value_name = "KEY")]
    across: Option<String>,
    /// Give the figure a linear scale instead of a logarithmic one
    #[arg(long)]
    linear: bool,
}

/// The metric's column. One that none of the scenarios would have is refused.
pub fn metric_column(
    lab: Lab,
    metric: Option<&str>,
    mut scenarios: impl Iterator<Item = Scenario>,
) -> Result<usize> {
    let Some(id) = metric else { return Ok(0) };
    let Some(column) = lab.metric(id) else {
        let known: Vec<&str> = lab.profile().metrics.iter().map(|metric| metric.id).collect();
        bail!("--metric: this lab has {}, but no {id}", known.join(", "));
    };
    let needs_battery = lab == Lab::Topk && id.ends_with("_days");
    if needs_battery && !scenarios.any(|one| one.battery.capacity_j.is_some()) {
        bail!("--metric: {id} needs a battery; set battery.capacity_j");
    }
    Ok(column)
}

#[derive(Clone, Copy)]
struct Shard(usize, usize);

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(i, n)| Some(Self(i.trim().parse().ok()?, n.trim().parse().ok()?)));
        numbers
            .filter(|Self(i, n)| (1..=*n).contains(i))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

pub fn execute(options: &Options) -> Result<()> {
    let preset = Preset::ALL.iter().find(|(_, id, _)| Some(*id) == options.preset.as_deref());
    let inputs = match (preset, &options.scenario) {
        (Some((preset, ..)), own) => {
            Inputs::of_preset(*preset, own.as_deref(), &options.changes.set)?
        }
        (None, path) => {
            Inputs::load(path.as_ref().expect("one of the two is required"), &options.changes.set)?
        }
    };
    inputs.check_outputs([&options.figure])?;
    let plan = Plan::new(&inputs.scenario)?;
    if let Some(key) =
        options.across.as_ref().filter(|key| !inputs.scenario.sweep.0.contains_key(*key))
    {
        bail!("--across: {key} is not swept");
    }
    let metric = options.metric.as_deref();
    metric_column(plan.lab(), metric, (0..plan.points()).flat_map(|point| plan.scenario(point)))?;
    let title = inputs.scenario.title.as_deref();
    title.filter(|_| preset.is_some()).inspect(|title| eprintln!("{}", output::printable(title)));

    let table = SweepTable { plan: &plan };
    let columns: Vec<&str> = table.columns().chain(options.timings.then_some("seconds")).collect();
    if !options.json {
        output::print(&csv_line(columns.iter().copied().map(Cell::from)))?;
    }
    let (points, mut kept, mut failures) =
        (plan.shard(options.shard.0, options.shard.1), Vec::new(), Failures::default());
    let first = points.start;
    let scenarios = points.clone().map(|point| (&inputs, plan.scenario(point)));
    run_points(scenarios, options.threads, |index, outcome| {
        let Some(Finished { rows, seconds }) =
            failures.note(&plan.describe(first + index), outcome)
        else {
            return Ok(());
        };
        let line = |(mut cells, seconds): (Vec<Cell>, f64)| {
            cells.extend(options.timings.then_some(Cell::Number(seconds)));
            if options.json { SweepTable::json_line(&columns, &cells) } else { csv_line(cells) }
        };
        output::print(
            &table
                .cells(first + index, &rows)
                .into_iter()
                .zip(seconds)
                .map(line)
                .collect::<String>(),
        )?;
        kept.extend(options.figure.as_ref().map(|_| (first + index, rows)));
        Ok(())
    })?;
    if let Some(path) = options.figure.as_ref().filter(|_| !kept.is_empty()) {
        let finished = kept.iter().map(|(point, rows)| (*point, &rows[..]));
        let summary = Summary::new(&plan, finished, options.across.as_deref(), metric);
        let usual_title = format!("{} against {}", summary.metric.1, summary.label());
        let size = figure::size_for(summary.facets.len());
        let chart = SweepChart { summary: &summary, is_linear: options.linear };
        figure::save(path, title.unwrap_or(&usual_title), &chart, size, &inputs.scenario.link())?;
    }
    failures.finish(points.len())
}
