//! One worker, which is asked one thing at a time.

use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::{Lab, ScenarioError};
use quietmote_mail::study::{self, Answer, Ask, Reply, Request};
use web_sys::Blob;

use crate::browser::port::Port;
use crate::browser::restart::Restart;
use crate::shell::{Draft, Supplies};

/// A worker that takes longer over something unwanted is ended, and loses what it has computed.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Job {
    /// Its errand's.
    pub number: u32,
    pub draft: Draft,
    pub supplies: Supplies,
}

#[derive(Clone)]
pub struct Order {
    pub job: Rc<Job>,
    pub ask: Ask,
}

/// `None` if the worker died, and so did the next.
pub type Delivery = Option<(Result<Answer, ScenarioError>, Vec<Blob>)>;

#[derive(Clone, Copy)]
pub struct Clerk {
    /// What it is working on, with a serial number.
    pub order: RwSignal<Option<(u32, Order)>, LocalStorage>,
    pub progress: RwSignal<Option<(String, f64)>>,
    line: StoredValue<Line, LocalStorage>,
    hint: RwSignal<Option<String>>,
}

#[derive(Default)]
struct Line {
    port: Option<(Lab, Port)>,
    /// The job that the worker has prepared.
    job: Option<u32>,
    orders: u32,
    /// The current order's.
    restart: Restart,
    deliver: Option<Rc<dyn Fn(Order, Delivery)>>,
}

pub fn open(lab: Lab, receive: impl FnMut(Option<(Reply, Vec<Blob>)>) + 'static) -> Port {
    Port::open(&format!("{}-worker", lab.profile().id), receive)
}

pub fn send(port: &Port, supplies: Option<&Supplies>, ask: Ask) {
    let Some(Supplies { scenario, traces, movements, .. }) = supplies.cloned() else {
        return port.send(&Request { job: None, ask }, &[]);
    };
    let ((traces, first), (movements, last)) = (traces.unzip(), movements.unzip());
    let job = Some(Box::new(study::Job { scenario, traces, movements }));
    port.send(&Request { job, ask }, &first.into_iter().chain(last).collect::<Vec<_>>());
}

impl Clerk {
    pub fn new(hint: RwSignal<Option<String>>) -> Self {
        Self {
            order: RwSignal::new_local(None),
            progress: RwSignal::new(None),
            line: StoredValue::new_local(Line::default()),
            hint,
        }
    }

    /// Works on whatever `next` names, and gives up a slow order that `is_wanted` no longer.
    pub fn keep_working(
        self,
        next: impl Fn() -> Option<Order> + 'static,
        is_wanted: impl Fn(&Order) -> bool + Copy + 'static,
        deliver: impl Fn(Order, Delivery) + 'static,
    ) {
        self.line.write_value().deliver = Some(Rc::new(deliver));
        let doubted = StoredValue::new(0);
        Effect::new(move || match self.order.get() {
            None => _ = next().map(|order| self.begin(order, Restart::default())),
            Some((serial, order)) if !is_wanted(&order) && doubted.get_value() != serial => {
                doubted.set_value(serial);
                let give_up = move || {
                    doubted.set_value(0);
                    let is_same = self.order.get().is_some_and(|(now, _)| now == serial);
                    (is_same && !is_wanted(&order)).then(|| self.dismiss());
                };
                set_timeout(move || untrack(give_up), PATIENCE);
            }
            Some(_) => {}
        });
    }

    pub fn warm_up(self, lab: Lab) {
        let mut line = self.line.write_value();
        if line.port.as_ref().is_none_or(|(own, _)| *own != lab) {
            (line.port, line.job) =
                (Some((lab, open(lab, move |reply| self.receive(reply)))), None);
        }
    }

    pub fn dismiss(self) {
        self.line.write_value().port = None;
        self.progress.set(None);
        self.order.set(None);
    }

    fn begin(self, order: Order, restart: Restart) {
        self.warm_up(order.job.draft.scenario.lab);
        let mut line = self.line.write_value();
        let is_new = line.job.replace(order.job.number) != Some(order.job.number);
        let (_, port) = line.port.as_ref().expect("it has just been opened");
        send(port, is_new.then_some(&order.job.supplies), order.ask.clone());
        (line.orders, line.restart) = (line.orders + 1, restart);
        self.order.set(Some((line.orders, order)));
    }

    fn receive(self, reply: Option<(Reply, Vec<Blob>)>) {
        match reply {
            Some((Reply::Progress(what, share), _)) => self.progress.set(Some((what, share))),
            Some((Reply::Done(answer), blobs)) => {
                self.line.write_value().job.take_if(|_| answer.is_err());
                self.finish(Some((answer, blobs)));
            }
            // A port cannot be dropped from within its own listener.
            None => spawn_local(async move { self.replace_worker() }),
        }
    }

    /// An idle worker is replaced when the next order comes.
    fn replace_worker(self) {
        self.line.write_value().port = None;
        let mut restart = std::mem::take(&mut self.line.write_value().restart);
        match self.order.get_untracked() {
            Some((_, order)) if restart.claim(self.hint) => self.begin(order, restart),
            _ => self.finish(None),
        }
    }

    fn finish(self, delivery: Delivery) {
        let (order, deliver) = (self.order.get_untracked(), self.line.read_value().deliver.clone());
        if self.progress.read_untracked().is_some() {
            self.progress.set(None);
        }
        self.order.set(None);
        if let Some(((_, order), deliver)) = order.zip(deliver) {
            untrack(|| deliver(order, delivery));
        }
    }
}
