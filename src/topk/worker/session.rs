//! One job in the worker: its runs, finished or not.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use quietmote_lab::{Experiment, Explanation, Frame, Report, Run, Runner};
use quietmote_lab::{Row, ScenarioError, TraceSpec};
use quietmote_models::Portrait;
use quietmote_models::gp::Kernel;
use quietmote_sim::topk::Method;
use quietmote_trace::Trace;
use web_sys::{Blob, Performance};

use super::extras::{Extras, Pieces};
use crate::browser::{blob, mail};
use crate::topk::wire::{Job, Progress, Reply, Take};

const SLICE_MS: f64 = 12.0;
/// The watched method is the one that is scrubbed.
const WATCHED_CHECKPOINTS: usize = 320;

/// All that a trace depends on.
type TraceKey = (Option<u32>, TraceSpec, Option<u64>);

pub struct Session {
    job: u32,
    trace: (TraceKey, Arc<Trace>),
    experiment: Experiment,
    kernel: Kernel,
    watched: Method,
    is_watcheds_turn: bool,
    announced: bool,
    replaces: Vec<(Take, Range<usize>)>,
    /// Finished, and not yet sent.
    news: Vec<Report>,
    running: Vec<Task>,
    runs: BTreeMap<Method, Run>,
    export: Option<(Method, Pieces, Vec<Blob>)>,
    clock: Performance,
}

struct Task {
    method: Method,
    runner: Option<Runner>,
}

impl Session {
    pub fn start(
        job: &Job,
        blobs: &[Blob],
        earlier: Option<&Self>,
        extras: Option<Extras>,
    ) -> Result<Self, ScenarioError> {
        let key = (
            job.trace,
            job.scenario.trace.clone(),
            job.trace.is_none().then_some(job.scenario.seed),
        );
        let trace = match earlier.filter(|earlier| earlier.trace.0 == key) {
            Some(earlier) => earlier.trace.1.clone(),
            None => Arc::new(load_trace(job, blobs.first(), extras)?),
        };
        let earlier = earlier.map(|earlier| &earlier.experiment);
        let experiment = Experiment::prepare(&job.scenario, trace.clone(), &job.sites, earlier)?;
        let log = job.scenario.topk.events.as_ref().and(blobs.last()).map(blob::read).transpose();
        let log = log.map_err(|cause| ScenarioError::new("topk.events", cause))?;
        let mut replay =
            log.zip(extras).map(|(log, extras)| (extras.replay)(&experiment, &log)).transpose()?;
        let task =
            |&method| Task { method, runner: replay.take_if(|_| method == Method::External) };
        let mut running: Vec<Task> = experiment.setup.methods.iter().map(task).collect();
        // Naive sends the most messages by far, so it would hold up the quick ones.
        let is_on_screen = |method| job.replaces.iter().any(|(take, _)| take.method == method);
        running.sort_by_key(|task| (!is_on_screen(task.method), task.method == Method::Naive));
        Ok(Self {
            job: job.number,
            trace: (key, trace),
            running,
            experiment,
            kernel: job.scenario.topk.kernel,
            watched: job.watched,
            is_watcheds_turn: false,
            announced: false,
            replaces: job.replaces.clone(),
            news: Vec::new(),
            runs: BTreeMap::new(),
            export: None,
            clock: mail::scope().performance().expect("workers have a clock"),
        })
    }

    pub fn run_all(&mut self) -> Vec<Row> {
        let (mut tasks, experiment) = (std::mem::take(&mut self.running), &self.experiment);
        tasks.sort_by_key(|task| {
            experiment.setup.methods.iter().position(|&method| method == task.method)
        });
        self.announced = true;
        let runner =
            |Task { method, runner }| runner.unwrap_or_else(|| Runner::new(experiment, method));
        tasks.into_iter().map(|task| runner(task).finish().report.row()).collect()
    }

    pub fn has_work(&self) -> bool {
        !self.announced || !self.running.is_empty() || self.export.is_some()
    }

    pub fn stop(&mut self) {
        self.running.clear();
    }

    pub fn frames(&self, take: Take, epochs: Range<usize>) -> Option<Vec<Frame>> {
        let run = self.runs.get(&take.method).filter(|_| take.job == self.job)?;
        Some(run.frames(&self.experiment, epochs, take.node))
    }

    pub fn explain(&self, job: u32, method: Method, epoch: usize) -> Option<Explanation> {
        self.runs.get(&method).filter(|_| job == self.job)?.explain(&self.experiment, epoch)
    }

    pub fn portrait(&self, job: u32, node: usize, dials: &[f64]) -> Option<Portrait> {
        (job == self.job).then(|| self.experiment.portrait(node, self.kernel, dials))?
    }

    pub fn export(&mut self, method: Method, extras: Extras) {
        let log = |run| (method, (extras.log)(&self.experiment.setup, run), Vec::new());
        self.export = self.runs.get(&method).map(log);
    }

    pub fn work(&mut self) {
        match &mut self.export {
            None => self.simulate(),
            Some((method, log, pieces)) => match log.next() {
                Some(piece) => pieces.push(blob::from_bytes(&piece)),
                None => {
                    mail::reply(&Reply::Events(*method), &[blob::join(pieces)]);
                    self.export = None;
                }
            },
        }
    }

    /// The queue's head runs alone until there is a first result. From then on the watched
    /// method, which the other views wait for, gets every other slice.
    fn simulate(&mut self) {
        let deadline = self.clock.now() + SLICE_MS;
        self.is_watcheds_turn = !self.is_watcheds_turn && !self.runs.is_empty();
        let watched = self.running.iter().position(|task| task.method == self.watched);
        let index = watched.filter(|_| self.is_watcheds_turn).unwrap_or(0);
        if let Some(Task { method, runner }) = self.running.get_mut(index) {
            let runner =
                runner.get_or_insert_with(|| match Runner::new(&self.experiment, *method) {
                    runner if *method == self.watched => {
                        runner.with_checkpoints(WATCHED_CHECKPOINTS)
                    }
                    runner => runner,
                });
            // Reading the clock costs as much as a quiet epoch.
            let mut unfinished = true;
            while unfinished && self.clock.now() < deadline {
                unfinished = (0..4).all(|_| runner.advance());
            }
            if !unfinished && let Some(run) = self.running.remove(index).runner.map(Runner::finish)
            {
                self.news.push(run.report.clone());
                self.runs.insert(run.report.method, run);
            }
        }
        let is_awaited =
            |task: &Task| self.replaces.iter().any(|(take, _)| take.method == task.method);
        if !self.running.iter().any(is_awaited) {
            self.report();
        }
    }

    fn report(&mut self) {
        let replace = |(take, epochs)| Some((take, self.frames(take, epochs)?));
        let frames = self.replaces.iter().cloned().filter_map(replace).collect();
        self.replaces.clear();
        let setup =
            (!std::mem::replace(&mut self.announced, true)).then(|| self.experiment.setup.clone());
        let progress =
            |task: &Task| (task.method, task.runner.as_ref().map_or(0.0, Runner::progress));
        let running = self.running.iter().map(progress).collect();
        let finished = std::mem::take(&mut self.news);
        let progress = Progress { job: self.job, setup, frames, finished, running };
        mail::reply(&Reply::Progress(Box::new(progress)), &[]);
    }
}

fn load_trace(
    job: &Job,
    file: Option<&Blob>,
    extras: Option<Extras>,
) -> Result<Trace, ScenarioError> {
    let made = match (extras, job.scenario.reading()) {
        (Some(extras), _) => (extras.make_trace)(&job.scenario)?,
        (None, Some(reading)) => reading.generate(job.scenario.seed)?,
        (None, None) => None,
    };
    if let Some(trace) = made {
        return Ok(trace);
    }
    let bytes = blob::read(file.expect("the page sends the trace"))
        .map_err(|cause| ScenarioError::new("trace.file", cause))?;
    Ok(Trace::from_bytes(&bytes).expect("the reader encoded it").swap_remove(0))
}
