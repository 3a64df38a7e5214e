//! A sweep in the page: a pool of workers takes its points in turn.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::{AbortHandle, abortable, join_all};
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::{Lab, Plan, Preset, Row, Scenario, ScenarioError, SweepView, View};

use super::inputs::Inputs;
use super::{Draft, Rows, Shell, Supplies};
use crate::browser::port::Port;
use crate::browser::restart::{LOST, Restart};

/// Each worker holds its own copy of the trace.
const MAX_WORKERS: usize = 8;
const REDRAW_GAP_MS: u64 = 100;
/// After this many points in a row have crashed their workers, the rest would too.
const MAX_LOST_POINTS: usize = 3;

type Worker = (Lab, Port, UnboundedReceiver<Rows>);

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Running,
    Stopped,
    Done,
}

#[derive(Default)]
pub struct Results {
    pub plan: Option<Plan>,
    pub rows: BTreeMap<usize, Vec<Row>>,
    /// Why each failing point failed.
    pub failures: BTreeMap<usize, String>,
}

#[derive(Clone, Copy)]
pub struct Sweeping {
    pub results: RwSignal<Results>,
    pub progress: RwSignal<Progress>,
    /// Why the draft's sweep cannot start.
    pub refusal: RwSignal<Option<ScenarioError>>,
    /// The Intel preset is running its stand-in, and takes the real files if they come.
    pub awaits_intel: RwSignal<bool>,
    idle: StoredValue<Vec<Worker>, LocalStorage>,
    running: StoredValue<Option<AbortHandle>>,
    inputs: StoredValue<Inputs, LocalStorage>,
    is_redraw_due: StoredValue<bool>,
}

impl Sweeping {
    pub fn new() -> Self {
        Self {
            results: RwSignal::default(),
            progress: RwSignal::new(Progress::Running),
            refusal: RwSignal::new(None),
            awaits_intel: RwSignal::new(false),
            idle: StoredValue::new_local(Vec::new()),
            running: StoredValue::new(None),
            inputs: StoredValue::new_local(Inputs::default()),
            is_redraw_due: StoredValue::new(false),
        }
    }

    /// Busy workers are ended at once, and the finished points stay.
    pub fn stop(self) {
        if let Some(running) = self.running.write_value().take() {
            running.abort();
            self.progress.set(Progress::Stopped);
        }
    }

    /// Points can finish faster than a chart of them all can be drawn.
    fn record(self, point: usize, outcome: Result<Vec<Row>, String>) {
        let mut results = self.results.write_untracked();
        match outcome {
            Ok(rows) => _ = results.rows.insert(point, rows),
            Err(cause) => _ = results.failures.insert(point, cause),
        }
        let gap = Duration::from_millis(REDRAW_GAP_MS.max(results.rows.len() as u64 / 10));
        if !std::mem::replace(&mut *self.is_redraw_due.write_value(), true) {
            let redraw = move || {
                self.is_redraw_due.set_value(false);
                self.results.notify();
            };
            set_timeout(redraw, gap);
        }
    }
}

impl Shell {
    pub fn is_sweeping(self) -> bool {
        self.class.room.read().sweep.is_some()
    }

    /// With no sweep yet, it begins with the first question that anyone asks.
    pub fn show_sweep(self, is_shown: bool) {
        self.bench().hold_still();
        self.class.room.write().sweep = is_shown.then(SweepView::default);
        if is_shown && self.setting(|scenario| scenario.sweep.0.is_empty()) {
            let (key, _, typed) = self.lab.get().profile().sweeps[0];
            let mut values = super::views::sweep::typed_values(typed).unwrap_or_default();
            values.truncate(self.bench().most_points());
            self.edit(|scenario| scenario.begin_sweep(key, values));
        }
    }

    pub fn apply_preset(self, preset: Preset) {
        let (draft, loaded) = (self.draft.get(), self.loaded.get());
        let loaded = loaded.as_ref().filter(|_| draft.scenario.trace.file_names().next().is_some());
        let own =
            loaded.and_then(|loaded| Some((&draft.scenario, loaded.alignment.as_ref().ok()?)));
        let scenario = preset.scenario(own);
        self.sweep
            .awaits_intel
            .set(preset == Preset::Intel && scenario.network.positions.is_none());
        self.class.room.write().sweep = Some(SweepView::default());
        self.propose(Draft { scenario, ..draft });
    }

    /// The sweep stays in the scenario, so that its results are there to go back to.
    pub fn open_point(self, point: usize, method: &str) {
        let Some(Ok(scenario)) =
            self.sweep.results.read().plan.as_ref().map(|plan| plan.scenario(point))
        else {
            return;
        };
        let draft = self.draft.get();
        let scenario = Scenario { sweep: draft.scenario.sweep.clone(), ..scenario };
        self.class.room.write().sweep = None;
        let method = scenario.lab.method(method).map(|card| card.id);
        self.open_view(Draft { scenario, ..draft }, View { method, ..View::default() }, false);
    }

    /// Runs the draft's sweep whenever it is on screen and has changed.
    pub fn keep_sweeping(self) {
        let sweep = self.sweep;
        let is_on = Memo::new(move |_| self.is_sweeping() && self.before_preview.read().is_none());
        let swept = StoredValue::new(None);
        Effect::new(move || {
            if !is_on.get() {
                // A worker's memory never shrinks.
                return sweep.idle.set_value(Vec::new());
            }
            let Draft { scenario, digests } = self.draft.get();
            let plan = Plan::new(&scenario);
            sweep.refusal.set(plan.clone().err());
            // The swept keys' own values make no difference.
            let identity =
                plan.as_ref().ok().map(|plan| (plan.axes.clone(), plan.scenario(0), digests));
            if *swept.read_value() != identity {
                swept.set_value(identity);
                sweep.stop();
                sweep.results.set(Results { plan: plan.ok(), ..Results::default() });
                untrack(|| self.resume_sweep());
            }
        });
        Effect::new(move || {
            let has_files = self.setting(|scenario| {
                scenario.network.positions.is_some() && scenario.trace.file.is_some()
            });
            if sweep.awaits_intel.get() && is_on.get() && has_files && self.loaded.read().is_some()
            {
                untrack(|| self.apply_preset(Preset::Intel));
            }
        });
    }

    pub fn resume_sweep(self) {
        let (sweep, results) = (self.sweep, self.sweep.results.read());
        let Some(plan) = results.plan.clone() else { return sweep.progress.set(Progress::Done) };
        let left: Vec<usize> = (0..plan.points())
            .filter(|point| {
                !results.rows.contains_key(point) && !results.failures.contains_key(point)
            })
            .collect();
        let workers = (window().navigator().hardware_concurrency() as usize)
            .clamp(1, MAX_WORKERS)
            .min(left.len());
        let (queue, draft) = (Rc::new(Mutex::new(left.into_iter())), self.draft.get());
        let (work, handle) = abortable(async move {
            join_all((0..workers).map(|_| self.work_through(&plan, &draft, &queue))).await;
            sweep.running.set_value(None);
            sweep.results.notify();
            let is_done = queue.lock().await.len() == 0;
            sweep.progress.set(if is_done { Progress::Done } else { Progress::Stopped });
            if !untrack(|| self.is_sweeping()) {
                sweep.idle.set_value(Vec::new());
            }
        });
        sweep.running.set_value(Some(handle));
        sweep.progress.set(Progress::Running);
        spawn_local(async { _ = work.await });
    }

    async fn work_through(
        self,
        plan: &Plan,
        draft: &Draft,
        queue: &Mutex<std::vec::IntoIter<usize>>,
    ) {
        let mut lost = 0;
        while lost < MAX_LOST_POINTS {
            // The queue stays locked while files are read, so that they are read once.
            let mut points = queue.lock().await;
            let Some(point) = points.next() else { return };
            let job = async {
                self.supplies(
                    self.sweep.inputs,
                    &Draft { scenario: plan.scenario(point)?, ..draft.clone() },
                )
                .await
            }
            .await;
            drop(points);
            let outcome = match job {
                Ok(supplies) => self.run_point(supplies).await,
                Err(error) => Err(error.to_string()),
            };
            let is_lost = outcome.as_ref().is_err_and(|cause| cause.ends_with(LOST));
            lost = if is_lost { lost + 1 } else { 0 };
            self.sweep.record(point, outcome);
        }
    }

    async fn run_point(self, supplies: Supplies) -> Result<Vec<Row>, String> {
        let (lab, idle) = (supplies.scenario.lab, self.sweep.idle);
        idle.write_value().retain(|(own, ..)| *own == lab);
        let mut restart = Restart::default();
        loop {
            let (_, port, mut replies) = idle.write_value().pop().unwrap_or_else(|| {
                let (sender, replies) = unbounded();
                let take = Box::new(move |rows| _ = sender.unbounded_send(rows));
                (lab, self.bench_of(lab).open_sweeper(lab, take), replies)
            });
            self.bench_of(lab).send_point(&port, supplies.clone());
            if let Some(Some(outcome)) = replies.next().await {
                idle.write_value().push((lab, port, replies));
                return outcome.map_err(|error| error.to_string());
            } else if !restart.claim(self.hint) {
                return Err(LOST.to_owned());
            }
        }
    }
}
