//! What few requests need, and so is downloaded apart from the worker.

use quietmote_lab::{EventLog, Experiment, Run, Runner, Scenario, ScenarioError, Setup};
use quietmote_trace::Trace;

use super::session::Session;
use crate::bundles::{Fetched, from_bundle};
use crate::topk::wire::{Answer, Query, Request};

/// Of an event log.
pub type Pieces = Box<dyn Iterator<Item = Vec<u8>>>;

#[derive(Clone, Copy)]
pub struct Extras {
    /// Also from a typed table.
    pub make_trace: fn(&Scenario) -> Result<Option<Trace>, ScenarioError>,
    pub replay: fn(&Experiment, &[u8]) -> Result<Runner, ScenarioError>,
    pub log: fn(&Setup, &Run) -> Pieces,
    pub answer: fn(Query, Option<&Session>) -> Option<Answer>,
}

impl Extras {
    pub async fn fetch() -> Fetched<Self> {
        from_bundle!(engine_extras, || -> Extras {
            Extras {
                make_trace: Experiment::make_trace,
                replay: Runner::replaying,
                log: |setup, run| Box::new(EventLog::new(setup, run)),
                answer,
            }
        })
        .await
    }

    pub fn serve(request: &Request) -> bool {
        match request {
            Request::Start(job) | Request::Point(job) => {
                job.scenario.trace.table.is_some() || job.scenario.topk.events.is_some()
            }
            request => matches!(request, Request::Events(_) | Request::Ask(_)),
        }
    }
}

fn answer(query: Query, session: Option<&Session>) -> Option<Answer> {
    match query {
        Query::Decision { job, method, epoch } => {
            session?.explain(job, method, epoch).map(Answer::Decision)
        }
        Query::Model { job, node, dials } => {
            session?.portrait(job, node, &dials).map(Answer::Model)
        }
        Query::Assignments(homework, students) => {
            let assignments = students.iter().map(|student| homework.assign(student).ok());
            assignments.collect::<Option<_>>().map(Answer::Assignments)
        }
    }
}
