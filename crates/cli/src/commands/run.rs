//! `quietmote run`: one scenario, with every method.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use quietmote_lab::{EventLog, Lab, Report, Run, nodes_csv, runs_csv, runs_json};
use rayon::prelude::*;

use crate::external::External;
use crate::figure::FigureOptions;
use crate::inputs::Inputs;
use crate::{Changes, output};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("picture").multiple(true))]
pub struct Options {
    /// A scenario in TOML, or - for standard input
    scenario: PathBuf,
    #[command(flatten)]
    changes: Changes,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
    /// Print CSV instead, with a row for each method
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Outside top-k: print one of the lab's panels instead, such as the duty-cycle lab's advice
    #[arg(long, value_name = "PANEL", conflicts_with_all = ["json", "csv"], group = "picture")]
    pub show: Option<String>,
    /// In top-k: write a row for each method and node to this CSV file
    #[arg(long, value_name = "FILE")]
    pub nodes: Option<PathBuf>,
    /// Write every transmission and answer to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    #[command(flatten)]
    pub figure: FigureOptions,
    /// In top-k: also run your own method, as two processes of this command; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    pub external: Vec<External>,
    /// How long an external method may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    external_timeout: u32,
}

pub fn execute(options: &Options) -> Result<()> {
    let inputs = Inputs::load(&options.scenario, &options.changes.set)?;
    inputs.check_outputs([&options.events, &options.nodes, &options.figure.path])?;
    let names: Vec<&str> = options.external.iter().map(|external| &external.name[..]).collect();
    if let Some(at) = (1..names.len()).find(|&at| names[..at].contains(&names[at])) {
        bail!("two external methods are called {}", names[at]);
    }
    if !inputs.scenario.sweep.0.is_empty() {
        eprintln!("note: this is one run; `quietmote sweep` runs the scenario's [sweep]");
    }
    if inputs.scenario.lab != Lab::Topk {
        return super::study::execute(options, &inputs);
    } else if options.show.is_some() {
        bail!("--show: the top-k lab's charts come from --figure");
    }
    let experiment = inputs.prepare()?;
    let setup = &experiment.setup;
    let run = |&method| Ok(inputs.runner(&inputs.scenario, &experiment, method)?.finish());
    let runs: Vec<Run> =
        setup.methods.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;

    // An external method cannot be replayed, so its events wait in a file until all has gone well.
    let mut spool = options.events.as_ref().map(|_| tempfile::tempfile()).transpose()?;
    let run =
        |external: &External| external.run(&experiment, options.external_timeout, spool.as_mut());
    let externals: Vec<Report> = options.external.iter().map(run).collect::<Result<_>>()?;
    if let (Some(path), Some(mut spool)) = (&options.events, spool) {
        let mut write = || {
            let mut file = File::create(path)?;
            runs.iter()
                .flat_map(|run| EventLog::new(setup, run))
                .try_for_each(|piece| file.write_all(&piece))?;
            std::io::Seek::rewind(&mut spool)?;
            std::io::copy(&mut spool, &mut file)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }

    let reports: Vec<&Report> = runs.iter().map(|run| &run.report).chain(&externals).collect();
    if let Some(path) = &options.nodes {
        output::save(path, nodes_csv(setup, &reports).as_bytes())?;
    }
    options.figure.save_run(&experiment, &runs, &reports)?;
    output::print(&match (options.json, options.csv) {
        (true, _) => runs_json(setup, &reports),
        (_, true) => runs_csv(setup, &reports),
        _ => output::table(setup, &reports),
    })
}
