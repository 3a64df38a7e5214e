//! A study in a worker. It answers one request at a time; the page ends it to cancel a slow one.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use quietmote_lab::{Digest, Materials, Reading, Scenario, ScenarioError, Study};
use quietmote_mail::study::{Answer, Ask, Job, Reply, Request};
use quietmote_mail::{self as mail, blob};
use quietmote_trace::{Movements, Trace};
use web_sys::Blob;

const PROGRESS_GAP_SECONDS: f64 = 0.05;
/// As much as a browser can be asked to hold.
const MAX_LOG_BYTES: f64 = 1.5e9;

/// All that the traces depend on.
type TraceKey = (Option<u32>, Option<Reading>, Option<u64>);

struct Desk<S> {
    study: Option<(Scenario, S)>,
    traces: Option<(TraceKey, Vec<Arc<Trace>>)>,
    movements: Option<(Digest, Arc<Movements>)>,
}

pub fn serve<S: Study + 'static>() {
    let mut desk = Desk::<S> { study: None, traces: None, movements: None };
    mail::listen(move |Request { job, ask }, blobs| {
        let prepared = job.map_or(Ok(()), |job| desk.prepare(*job, &blobs));
        let mut log = Vec::new();
        let answer = prepared.and_then(|()| desk.answer(ask, &mut log));
        mail::reply(&Reply::Done(answer), &log);
    });
}

fn seconds() -> f64 {
    mail::scope().performance().map_or(0.0, |clock| clock.now() / 1000.0)
}

fn read(blob: Option<&Blob>) -> Result<Vec<u8>, ScenarioError> {
    blob::read(blob.expect("a job's blobs come with it"))
        .map_err(|cause| ScenarioError::new("trace.file", cause))
}

impl<S: Study> Desk<S> {
    fn prepare(&mut self, job: Job, blobs: &[Blob]) -> Result<(), ScenarioError> {
        let Job { scenario, traces: serial, movements: digest } = job;
        scenario.check_methods()?;
        let key = (serial, scenario.reading(), serial.is_none().then_some(scenario.seed));
        if self.traces.as_ref().is_none_or(|(kept, _)| *kept != key) {
            let traces = match (serial, &key.1) {
                (Some(_), _) => Trace::from_bytes(&read(blobs.first())?).unwrap_or_default(),
                (None, Some(reading)) => reading.make(scenario.seed)?.into_iter().collect(),
                (None, None) => Vec::new(),
            };
            self.traces = Some((key, traces.into_iter().map(Arc::new).collect()));
        }
        self.movements.take_if(|(kept, _)| Some(&*kept) != digest.as_ref());
        if let (Some(digest), None) = (digest, &self.movements) {
            let movements = postcard::from_bytes(&read(blobs.last())?).expect("one build wrote it");
            self.movements = Some((digest, Arc::new(movements)));
        }
        let materials = Materials {
            traces: self.traces.iter().flat_map(|(_, traces)| traces).cloned().collect(),
            movements: self.movements.as_ref().map(|(_, movements)| movements.clone()),
            seconds,
        };
        let study = S::prepare(&scenario, &materials, self.study.as_ref().map(|(_, study)| study))?;
        self.study = Some((scenario, study));
        Ok(())
    }

    fn answer(&self, ask: Ask, log: &mut Vec<Blob>) -> Result<Answer, ScenarioError> {
        let (scenario, study) = self.study.as_ref().expect("the first request brings a job");
        let mut told_at = seconds();
        let progress = &mut |what: &str, share: f64| {
            if seconds() > told_at + PROGRESS_GAP_SECONDS {
                told_at = seconds();
                mail::reply(&Reply::Progress(what.to_owned(), share), &[]);
            }
        };
        Ok(match ask {
            Ask::Outline => Answer::Outline(Box::new(study.outline())),
            Ask::Score(method) => Answer::Score(study.run(&method, progress)),
            Ask::Panel(id, look) => {
                let mut panel = study.panel(&id, &look, progress);
                panel.thin();
                Answer::Panel(Box::new(panel))
            }
            Ask::Touch(id, look, gesture) => Answer::Touch(study.touch(&id, &look, gesture)),
            Ask::Rows => {
                let row = |method| study.run(method, &mut |_, _| {}).row;
                Answer::Rows(scenario.methods().into_iter().map(row).collect())
            }
            Ask::Events(method) => {
                let mut pieces = BufWriter::with_capacity(4 << 20, Pieces(log));
                let written =
                    study.write_events(&method, &mut pieces).and_then(|()| pieces.flush());
                written.map_err(|error| ScenarioError::new("events", error.to_string()))?;
                Answer::Events
            }
        })
    }
}

/// Blobs lie outside the worker's own memory.
struct Pieces<'a>(&'a mut Vec<Blob>);

impl Write for Pieces<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.iter().map(Blob::size).sum::<f64>() > MAX_LOG_BYTES {
            let cause = "this log is too long for a browser; write it with quietmote run --events";
            return Err(io::Error::other(cause));
        }
        self.0.push(blob::from_bytes(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
