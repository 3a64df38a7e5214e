//! Many scenarios on all cores, with their results in order.

use std::collections::BTreeMap;
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quietmote_lab::{Lab, Row, Scenario, ScenarioError};

use crate::inputs::{Inputs, Memory};
use crate::output::printable;

/// One scenario's methods, with how long each took.
#[derive(Default)]
pub struct Finished {
    pub rows: Vec<Row>,
    pub seconds: Vec<f64>,
}

type Work<'a> = Box<dyn FnOnce() -> Result<Row> + Send + 'a>;

/// One method of one scenario, so that even a single scenario fills the cores.
struct Task<'a> {
    scenario: usize,
    is_last: bool,
    work: Result<Work<'a>>,
}

/// `take` gets each scenario's index and outcome, and stops everything by failing.
pub fn run_points<'a>(
    scenarios: impl ExactSizeIterator<Item = (&'a Inputs, Result<Scenario, ScenarioError>)> + Send,
    threads: usize,
    mut take: impl FnMut(usize, Result<Finished>) -> Result<()>,
) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} to go")?;
    let bar = ProgressBar::new(scenarios.len() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let mut memory = Memory::default();
    // Scenarios are prepared in turn, so each can reuse the files and the fits of the one before.
    let tasks = scenarios.enumerate().flat_map(move |(index, (inputs, scenario))| {
        tasks_of(index, inputs, scenario, &mut memory)
    });
    let (tasks, (sender, results)) = (Mutex::new(tasks.enumerate()), channel());
    let threads =
        if threads == 0 { std::thread::available_parallelism()?.get() } else { threads.min(1024) };
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads) {
            let next = || tasks.lock().expect("a panic ends the program").next();
            scope.spawn(move || {
                while let Some((serial, Task { scenario, is_last, work })) = next() {
                    if sender.send((serial, (scenario, is_last, work.and_then(carry_out)))).is_err()
                    {
                        break;
                    }
                }
            });
        }
        let (mut early, mut due, mut current) = (BTreeMap::new(), 0, Ok(Finished::default()));
        for (serial, result) in results {
            early.insert(serial, result);
            while let Some((scenario, is_last, outcome)) = early.remove(&due) {
                due += 1;
                current = current.and_then(|mut finished| {
                    let (row, seconds) = outcome?;
                    finished.rows.push(row);
                    finished.seconds.push(seconds);
                    Ok(finished)
                });
                if is_last {
                    let finished = std::mem::replace(&mut current, Ok(Finished::default()));
                    bar.suspend(|| take(scenario, finished))?;
                    bar.inc(1);
                }
            }
        }
        Ok(())
    })
}

fn tasks_of<'a>(
    index: usize,
    inputs: &'a Inputs,
    scenario: Result<Scenario, ScenarioError>,
    memory: &mut Memory,
) -> Vec<Task<'a>> {
    match scenario.map_err(Into::into).and_then(|scenario| work_of(inputs, scenario, memory)) {
        Ok(all) => {
            let count = all.len();
            let task =
                |(at, work)| Task { scenario: index, is_last: at + 1 == count, work: Ok(work) };
            all.into_iter().enumerate().map(task).collect()
        }
        Err(error) => vec![Task { scenario: index, is_last: true, work: Err(error) }],
    }
}

/// For each method.
fn work_of<'a>(
    inputs: &'a Inputs,
    scenario: Scenario,
    memory: &mut Memory,
) -> Result<Vec<Work<'a>>> {
    if scenario.lab != Lab::Topk {
        let study = inputs.study(&scenario, memory)?;
        let work = |method| -> Work {
            let study = study.clone();
            Box::new(move || Ok(study.run(method, &mut |_, _| {}).row))
        };
        return Ok(scenario.methods().into_iter().map(work).collect());
    }
    let prepared = Arc::new((inputs.prepare_from(&scenario, memory)?, scenario));
    let work = |&method| -> Work {
        let prepared = prepared.clone();
        Box::new(move || Ok(inputs.runner(&prepared.1, &prepared.0, method)?.finish().report.row()))
    };
    Ok(prepared.0.setup.methods.iter().map(work).collect())
}

fn carry_out(work: Work) -> Result<(Row, f64)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64()))
}

/// A failing point is reported at once, and fails the command only after the others have run.
#[derive(Default)]
pub struct Failures(usize);

impl Failures {
    pub fn note(&mut self, name: &str, outcome: Result<Finished>) -> Option<Finished> {
        self.0 += usize::from(outcome.is_err());
        outcome.inspect_err(|error| eprintln!("{}", printable(&format!("{name}: {error:#}")))).ok()
    }

    pub fn finish(self, all: usize) -> Result<()> {
        if self.0 > 0 {
            bail!("{} of {all} could not run, and have no rows", self.0);
        }
        Ok(())
    }
}
