//! One job in the worker: its runs, finished or not.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use quietmote_lab::{EventLog, Experiment, Frame, Run, Runner, ScenarioError, TraceSpec};
use quietmote_sim::topk::Method;
use quietmote_trace::Trace;
use web_sys::{Blob, Performance};

use crate::browser::{blob, mail};
use crate::topk::wire::{Job, Progress, Reply, Take};

const SLICE_MS: f64 = 16.0;

/// All that a trace depends on.
type TraceKey = (Option<u32>, TraceSpec, u64);

pub struct Session {
    job: u32,
    trace: (TraceKey, Arc<Trace>),
    experiment: Experiment,
    watched: Method,
    is_watcheds_turn: bool,
    announced: bool,
    running: Vec<Task>,
    runs: BTreeMap<Method, Run>,
    export: Option<(Method, EventLog, Vec<Blob>)>,
    clock: Performance,
}

struct Task {
    method: Method,
    runner: Option<Runner>,
}

impl Session {
    pub fn start(
        job: &Job,
        file: Option<&Blob>,
        earlier: Option<&Self>,
    ) -> Result<Self, ScenarioError> {
        let key = (job.trace, job.scenario.trace.clone(), job.scenario.seed);
        let trace = match earlier.filter(|earlier| earlier.trace.0 == key) {
            Some(earlier) => earlier.trace.1.clone(),
            None => Arc::new(load_trace(job, file)?),
        };
        let earlier = earlier.map(|earlier| &earlier.experiment);
        let experiment = Experiment::prepare(&job.scenario, trace.clone(), &job.sites, earlier)?;
        let task = |&method| Task { method, runner: None };
        let mut running: Vec<Task> = experiment.setup.methods.iter().map(task).collect();
        // Naive sends the most messages by far, so it would hold up the quick ones.
        running.sort_by_key(|task| task.method == Method::Naive);
        Ok(Self {
            job: job.number,
            trace: (key, trace),
            running,
            experiment,
            watched: job.watched,
            is_watcheds_turn: false,
            announced: false,
            runs: BTreeMap::new(),
            export: None,
            clock: mail::scope().performance().expect("workers have a clock"),
        })
    }

    pub fn has_work(&self) -> bool {
        !self.announced || !self.running.is_empty() || self.export.is_some()
    }

    pub fn stop(&mut self) {
        self.running.clear();
    }

    pub fn frames(&self, take: Take, chunks: Vec<Range<usize>>) -> Option<Vec<Vec<Frame>>> {
        let run = self.runs.get(&take.method).filter(|_| take.job == self.job)?;
        Some(
            chunks
                .into_iter()
                .map(|epochs| run.frames(&self.experiment, epochs, take.node))
                .collect(),
        )
    }

    pub fn export(&mut self, method: Method) {
        let log = |run| (method, EventLog::new(&self.experiment.setup, run), Vec::new());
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
        let mut finished = None;
        if let Some(Task { method, runner }) = self.running.get_mut(index) {
            let runner = runner.get_or_insert_with(|| Runner::new(&self.experiment, *method));
            // Reading the clock costs as much as a quiet epoch.
            let mut unfinished = true;
            while unfinished && self.clock.now() < deadline {
                unfinished = (0..4).all(|_| runner.advance());
            }
            if !unfinished && let Some(run) = self.running.remove(index).runner.map(Runner::finish)
            {
                finished = Some(run.report.clone());
                self.runs.insert(run.report.method, run);
            }
        }
        let setup =
            (!std::mem::replace(&mut self.announced, true)).then(|| self.experiment.setup.clone());
        let progress =
            |task: &Task| (task.method, task.runner.as_ref().map_or(0.0, Runner::progress));
        let running = self.running.iter().map(progress).collect();
        let progress = Progress { job: self.job, setup, finished, running };
        mail::reply(&Reply::Progress(Box::new(progress)), &[]);
    }
}

fn load_trace(job: &Job, file: Option<&Blob>) -> Result<Trace, ScenarioError> {
    if let Some(kind) = job.scenario.trace.synthetic()? {
        return Experiment::generate(&job.scenario, kind);
    }
    let bytes = blob::read(file.expect("the page sends the trace"))
        .map_err(|cause| ScenarioError::new("trace.file", cause))?;
    Ok(Trace::from_bytes(&bytes).expect("the reader encoded it"))
}
