//! `quietmote compare`: each scenario is a case, or each point of its sweep.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use quietmote_lab::{Case, Comparison, Plan, Row, Scenario, ScenarioError, bundled_suite};

use super::sweep::metric_column;
use crate::inputs::Inputs;
use crate::points::{Failures, run_points};
use crate::{Changes, output};

#[derive(Args)]
pub struct Options {
    /// Scenarios in TOML. Each is a case, or each point of its [sweep] is
    #[arg(required_unless_present = "suite")]
    scenarios: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    /// Add a named suite of cases
    #[arg(long, value_parser = ["bundled"])]
    suite: Option<String>,
    /// The method that the others are paired with [default: fila-lazy, or else the first]
    #[arg(long, value_name = "METHOD")]
    baseline: Option<String>,
    /// The column that is compared [default: the first, such as energy_mj]
    #[arg(long)]
    metric: Option<String>,
    /// Print a LaTeX table instead of CSV
    #[arg(long)]
    latex: bool,
}

type Named<'a> = (String, &'a Inputs, Result<Scenario, ScenarioError>);

fn cases_of<'a>((name, inputs): &'a (String, Inputs)) -> Result<Vec<Named<'a>>> {
    if inputs.scenario.sweep.0.is_empty() {
        return Ok(vec![(name.clone(), inputs, Ok(inputs.scenario.clone()))]);
    }
    let plan = Plan::new(&inputs.scenario).with_context(|| name.clone())?;
    Ok((0..plan.points())
        .map(|point| (format!("{name} ({})", plan.describe(point)), inputs, plan.scenario(point)))
        .collect())
}

pub fn execute(options: &Options) -> Result<()> {
    let mut sources = Vec::new();
    for path in &options.scenarios {
        let is_alone = options
            .scenarios
            .iter()
            .all(|other| other == path || other.file_stem() != path.file_stem());
        let name =
            path.file_stem().filter(|_| is_alone).unwrap_or(path.as_os_str()).to_string_lossy();
        let inputs =
            Inputs::load(path, &options.changes.set).with_context(|| path.display().to_string())?;
        sources.push((name.into_owned(), inputs));
    }
    for (name, scenario) in options.suite.iter().flat_map(|_| bundled_suite()) {
        sources.push((name, Inputs::of_scenario(&scenario, &options.changes.set)?));
    }
    let cases: Vec<Named> = sources.iter().map(cases_of).collect::<Result<Vec<_>>>()?.concat();
    let lab = sources[0].1.scenario.lab;
    if let Some((name, _)) = sources.iter().find(|(_, inputs)| inputs.scenario.lab != lab) {
        bail!("{name} and {} are from different labs", sources[0].0);
    }
    let scenarios = cases.iter().flat_map(|(.., scenario)| scenario).cloned();
    let column = metric_column(lab, options.metric.as_deref(), scenarios)?;
    let runs = |id: &str| {
        cases
            .iter()
            .flat_map(|(.., scenario)| scenario)
            .any(|scenario| scenario.topk.events.is_some() || scenario.methods().contains(&id))
    };
    if let Some(baseline) = options.baseline.as_ref().filter(|id| !runs(id)) {
        bail!("--baseline: no case runs {baseline}");
    }

    let (mut finished, mut failures) = (Vec::<(usize, Vec<Row>)>::new(), Failures::default());
    run_points(
        cases.iter().map(|(_, inputs, scenario)| (*inputs, scenario.clone())),
        0,
        |index, outcome| {
            finished.extend(failures.note(&cases[index].0, outcome).map(|done| (index, done.rows)));
            Ok(())
        },
    )?;
    let mut methods: Vec<String> = Vec::new();
    for row in finished.iter().flat_map(|(_, rows)| rows) {
        methods.extend((!methods.contains(&row.method)).then(|| row.method.clone()));
    }
    let case = |(index, rows): &(usize, Vec<Row>)| {
        let (name, _, scenario) = &cases[*index];
        let value =
            |method: &String| rows.iter().find(|row| row.method == *method)?.cells[column].number();
        Case {
            name: name.clone(),
            link: scenario.as_ref().map(Scenario::link).unwrap_or_default(),
            values: methods.iter().map(value).collect(),
        }
    };
    let baseline = methods
        .iter()
        .position(|method| method == options.baseline.as_deref().unwrap_or("fila-lazy"));
    if let Some(baseline) =
        baseline.or((options.baseline.is_none() && !methods.is_empty()).then_some(0))
    {
        let (metric, cases) = (lab.profile().metrics[column], finished.iter().map(case).collect());
        let comparison = Comparison {
            metric: metric.id,
            more_is_better: metric.more_is_better,
            methods,
            baseline,
            cases,
        };
        output::print(&if options.latex { comparison.latex() } else { comparison.csv() })?;
    } else if !finished.is_empty() {
        bail!("--baseline: it is in none of the cases that ran");
    }
    failures.finish(cases.len())
}
