//! The Quietmote command line.

#![allow(rustdoc::broken_intra_doc_links, reason = "brackets in the help are TOML")]

mod commands;
mod external;
mod figure;
mod help;
mod inputs;
mod output;
mod points;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use quietmote_lab::ScenarioFile;

use crate::commands::{compare, example, forecast, inspect, run, sweep};
use crate::inputs::Inputs;

/// Large files and runs spend a third of their time in page faults with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Measures how sensor networks save energy by staying quiet.
///
/// A scenario is a TOML file that names a lab, its readings and its methods. The labs are top-k
/// monitoring, duty cycling, reconstruction and mobile queries.
#[derive(Parser)]
#[command(name = "quietmote", version, after_help = help::PROGRAM)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a lab's starter scenario, which needs no other file
    #[command(after_help = help::EXAMPLE)]
    Example(example::Options),
    /// Run a scenario and print each method's results
    #[command(after_help = help::RUN)]
    Run(run::Options),
    /// Run every point of a scenario's [sweep], and print a row for each method
    #[command(after_help = help::SWEEP)]
    Sweep(sweep::Options),
    /// Tabulate methods by cases, with each one's ratio to a baseline
    #[command(after_help = help::COMPARE)]
    Compare(compare::Options),
    /// Fit a model to a file's series, and forecast past its end
    #[command(after_help = help::FORECAST)]
    Forecast(forecast::Options),
    /// Say how files of readings are read and aligned
    #[command(after_help = help::INSPECT)]
    Inspect(inspect::Options),
    /// Print the URL fragment that opens a scenario in the page, with the data of its files
    #[command(after_help = help::LINK)]
    Link {
        /// A scenario in TOML, or - for standard input
        scenario: PathBuf,
        #[command(flatten)]
        changes: Changes,
    },
    /// Print the JSON Schema of scenario files, for an editor
    #[command(after_help = help::SCHEMA)]
    Schema,
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell to complete in
        shell: Shell,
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
        Command::Example(options) => example::execute(&options),
        Command::Run(options) => run::execute(&options),
        Command::Sweep(options) => sweep::execute(&options),
        Command::Compare(options) => compare::execute(&options),
        Command::Forecast(options) => forecast::execute(&options),
        Command::Inspect(options) => inspect::execute(&options),
        Command::Link { scenario, changes } => {
            output::print(&(Inputs::load(&scenario, &changes.set)?.link()?.fragment() + "\n"))
        }
        Command::Schema => output::print(&format!("{:#}\n", ScenarioFile::schema())),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "quietmote", &mut script);
            output::print(&String::from_utf8(script)?)
        }
    }
}
