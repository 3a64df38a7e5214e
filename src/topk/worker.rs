//! The simulation thread. It works in short slices, so that a new request, or a stop, takes
//! effect within milliseconds, and fitted models outlive a cancelled job.

mod extras;
mod session;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, MessageChannel, MessagePort};

use self::extras::Extras;
use self::session::Session;
use super::wire::{Answer, Job, Reply, Request};
use crate::browser::mail;

struct Worker {
    session: Option<Session>,
    /// Posting here queues the next slice behind the page's requests, without a timer's delay.
    alarm: MessagePort,
    alarm_is_set: bool,
    extras: Option<Extras>,
    /// The requests that wait for those.
    held: Vec<(Request, Vec<Blob>)>,
}

pub fn serve() {
    let channel = MessageChannel::new().expect("workers have message channels");
    let worker = Rc::new(RefCell::new(Worker {
        session: None,
        alarm: channel.port1(),
        alarm_is_set: false,
        extras: None,
        held: Vec::new(),
    }));
    let woken = worker.clone();
    let wake = Closure::<dyn Fn()>::new(move || woken.borrow_mut().wake());
    channel.port2().set_onmessage(Some(wake.into_js_value().unchecked_ref()));
    mail::listen(move |request, blobs| take_in_order(&worker, request, blobs));
}

fn take_in_order(shared: &Rc<RefCell<Worker>>, request: Request, blobs: Vec<Blob>) {
    let (mut worker, shared) = (shared.borrow_mut(), shared.clone());
    if worker.held.is_empty() && (worker.extras.is_some() || !Extras::serve(&request)) {
        return worker.handle(request, &blobs);
    }
    worker.held.push((request, blobs));
    if worker.held.len() == 1 {
        spawn_local(async move {
            // The page takes this for a crash, and tries a new worker.
            let extras = Extras::fetch().await.expect("the worker can be downloaded");
            let mut worker = shared.borrow_mut();
            worker.extras = Some(extras);
            for (request, blobs) in std::mem::take(&mut worker.held) {
                worker.handle(request, &blobs);
            }
        });
    }
}

impl Worker {
    fn handle(&mut self, request: Request, blobs: &[Blob]) {
        let extras = self.extras;
        let start =
            |job: &Job, earlier: Option<&Session>| Session::start(job, blobs, earlier, extras);
        match (request, &mut self.session) {
            (Request::Start(job), earlier) => match start(&job, earlier.as_ref()) {
                Ok(session) => *earlier = Some(session),
                Err(error) => mail::reply(&Reply::Rejected { job: job.number, error }, &[]),
            },
            (Request::Point(job), earlier) => {
                let rows =
                    start(&job, earlier.as_ref()).map(|session| earlier.insert(session).run_all());
                mail::reply(&Reply::Point(rows), &[]);
            }
            (Request::Frames(gaps), session) => {
                let clip = |(take, epochs)| {
                    let frames = session.as_ref().and_then(|session| session.frames(take, epochs));
                    (take, frames.unwrap_or_default())
                };
                mail::reply(&Reply::Frames(gaps.into_iter().map(clip).collect()), &[]);
            }
            (Request::Ask(query), session) => {
                let answer = extras.and_then(|extras| (extras.answer)(query, session.as_ref()));
                let answer = answer.unwrap_or(Answer::Nothing);
                mail::reply(&Reply::Answer(Box::new(answer)), &[]);
            }
            (Request::Stop, Some(session)) => session.stop(),
            (Request::Events(method), Some(session)) => {
                _ = extras.map(|extras| session.export(method, extras))
            }
            (Request::Stop | Request::Events(_), None) => {}
        }
        self.set_alarm();
    }

    fn wake(&mut self) {
        self.alarm_is_set = false;
        if let Some(session) = &mut self.session {
            session.work();
        }
        self.set_alarm();
    }

    fn set_alarm(&mut self) {
        if !self.alarm_is_set && self.session.as_ref().is_some_and(Session::has_work) {
            self.alarm_is_set = true;
            self.alarm.post_message(&JsValue::NULL).expect("null can be posted");
        }
    }
}
