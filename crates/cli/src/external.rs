//! A researcher's own method, as two processes. The engine still carries, sizes and charges every
//! message, and checks every answer. `docs/external.md` is the specification.

mod halves;
mod process;
mod wire;

use std::fs::File;
use std::io::Write;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use quietmote_lab::{EventWriter, Experiment, Report, Runner};
use quietmote_sim::topk::{Method, Sink};

use self::halves::Halves;
use self::process::Process;

#[derive(Clone)]
pub struct External {
    pub name: String,
    /// The program and its arguments. No shell sees them.
    command: Vec<String>,
}

impl FromStr for External {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text.split_once('=').ok_or("expected NAME=COMMAND")?;
        let command = shell_words::split(command).or(Err("the command has an unclosed quote"))?;
        match name.trim() {
            name if name.is_empty() || command.is_empty() => Err("expected NAME=COMMAND"),
            name if Method::from_id(name).is_some() => Err("that name is a built-in method's"),
            name => Ok(Self { name: name.to_owned(), command }),
        }
    }
}

impl External {
    pub fn run(
        &self,
        experiment: &Experiment,
        timeout_seconds: u32,
        log: Option<&mut File>,
    ) -> Result<Report> {
        self.try_run(experiment, Duration::from_secs(timeout_seconds.into()), log)
            .with_context(|| format!("external method {}", self.name))
    }

    fn try_run(
        &self,
        experiment: &Experiment,
        patience: Duration,
        mut log: Option<&mut File>,
    ) -> Result<Report> {
        let start = |half| Process::start(half, &self.command, patience);
        let halves =
            Arc::new(Halves::new(experiment.setup.nodes.clone(), start("node")?, start("base")?));
        let shared = halves.clone();
        let mut runner =
            Runner::of_protocol(experiment, &self.name, move |briefing| shared.begin(briefing));
        let mut writer = EventWriter::new(&experiment.setup, &self.name);
        while halves
            .check()
            .map(|()| runner.advance_into(log.is_some().then_some(&mut writer as &mut dyn Sink)))?
        {
            if let Some(log) = &mut log {
                log.write_all(&std::mem::take(&mut writer.written))?;
            }
        }
        Ok(runner.finish().report)
    }
}
