//! The Quietmote command line.

mod inputs;
mod inspect;
mod output;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand};
use quietmote_lab::{EventLog, Run, Runner, Setup};
use rayon::prelude::*;

use crate::inputs::Inputs;

/// Large files and runs spend a third of their time in page faults with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Measures how sensor networks save energy by staying quiet.
#[derive(Parser)]
#[command(name = "quietmote", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scenario and print each method's energy
    Run {
        #[command(flatten)]
        scenario: ScenarioArguments,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
        /// Write every transmission and answer to this file, as JSON Lines
        #[arg(long, value_name = "FILE")]
        events: Option<PathBuf>,
    },
    /// Say how files of readings are read and aligned
    Inspect {
        /// One file, one for each node, or a scenario
        #[arg(required = true)]
        files: Vec<String>,
        /// Override one guess, as in trace.read.dates=day-first; may be repeated
        #[arg(long, value_name = "KEY=VALUE")]
        set: Vec<String>,
        /// Print JSON instead of tables
        #[arg(long)]
        json: bool,
    },
    /// Print the URL fragment that opens a scenario in the page, with the data of its files
    Link {
        #[command(flatten)]
        scenario: ScenarioArguments,
    },
}

#[derive(Args)]
struct ScenarioArguments {
    /// A scenario in TOML
    scenario: PathBuf,
    /// Change one setting, as in topk.k=9; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl ScenarioArguments {
    fn load(&self) -> Result<Inputs> {
        Inputs::load(&self.scenario, &self.set)
    }
}

fn main() -> ExitCode {
    let printed = execute(Arguments::parse().command).and_then(|text| {
        match writeln!(std::io::stdout(), "{text}") {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    });
    if let Err(error) = printed {
        eprintln!("error: {}", output::printable(&format!("{error:#}")));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn execute(command: Command) -> Result<String> {
    match command {
        Command::Inspect { files, set, json } => match &files[..] {
            [scenario] if scenario.ends_with(".toml") => {
                inspect::inspect(&Inputs::load(Path::new(scenario), &set)?, json)
            }
            _ => inspect::inspect(&Inputs::of_files(&files, &set)?, json),
        },
        Command::Link { scenario } => Ok(scenario.load()?.link()?.fragment()),
        Command::Run { scenario, json, events } => {
            let inputs = scenario.load()?;
            if let Some(path) = &events {
                inputs.refuse_to_overwrite(path)?;
            }
            let experiment = inputs.prepare()?;
            let setup = &experiment.setup;
            let run = |&method| Runner::new(&experiment, method).finish();
            let runs: Vec<Run> = setup.methods.par_iter().with_max_len(1).map(run).collect();
            if let Some(path) = events {
                write_events(&path, setup, &runs)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            let reports: Vec<_> = runs.into_iter().map(|run| run.report).collect();
            Ok(if json { output::json(setup, &reports) } else { output::table(setup, &reports) })
        }
    }
}

fn write_events(path: &Path, setup: &Setup, runs: &[Run]) -> std::io::Result<()> {
    let mut file = File::create(path)?;
    runs.iter()
        .flat_map(|run| EventLog::new(setup, run))
        .try_for_each(|piece| file.write_all(&piece))
}
