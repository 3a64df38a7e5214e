//! The Quietmote command line.

mod commands;
mod external;
mod figure;
mod inputs;
mod output;
mod points;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use crate::commands::{compare, forecast, inspect, run, sweep};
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
    Run(run::Options),
    /// Run every point of a scenario's [sweep], and print a row for each method
    Sweep(sweep::Options),
    /// Tabulate methods by cases, with each one's ratio to a baseline
    Compare(compare::Options),
    /// Fit a model to a file's series, and forecast past its end
    Forecast(forecast::Options),
    /// Say how files of readings are read and aligned
    Inspect(inspect::Options),
    /// Print the URL fragment that opens a scenario in the page, with the data of its files
    Link {
        /// A scenario in TOML
        scenario: PathBuf,
        #[command(flatten)]
        changes: Changes,
    },
}

#[derive(Args)]
struct Changes {
    /// Change one setting, as in topk.k=9 or sweep.topk.k=[1,5,9]; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

fn main() -> ExitCode {
    let Err(error) = execute(Arguments::parse().command) else { return ExitCode::SUCCESS };
    // The reader, such as `head`, has all that it wants.
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {}", output::printable(&format!("{error:#}")));
    ExitCode::FAILURE
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Run(options) => run::execute(&options),
        Command::Sweep(options) => sweep::execute(&options),
        Command::Compare(options) => compare::execute(&options),
        Command::Forecast(options) => forecast::execute(&options),
        Command::Inspect(options) => inspect::execute(&options),
        Command::Link { scenario, changes } => {
            output::print(&(Inputs::load(&scenario, &changes.set)?.link()?.fragment() + "\n"))
        }
    }
}
