//! What every lab shares: the scenario and its files, the address, lessons and sweeps.

mod address;
mod bench;
mod classroom;
mod errands;
mod inputs;
mod keys;
mod opening;
mod starting;
mod sweeping;
pub mod views;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use derive_more::Deref;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use quietmote_lab::{Digest, Lab, Scenario, ScenarioError, TraceSpec};

pub use self::bench::{Bench, Cue, Rows, Seat};
use self::classroom::Classroom;
use self::errands::Errands;
use self::inputs::Inputs;
pub use self::inputs::Supplies;
pub use self::keys::is_command;
pub use self::opening::picked;
use self::sweeping::Sweeping;
use crate::bundles::{self, Downloads, Fetched};
use crate::library::Library;
use crate::reader::{Loaded, Reader};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub scenario: Scenario,
    /// Of the files that the scenario names.
    pub digests: BTreeMap<String, Digest>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Reading,
    Running,
    Stopped,
    Idle,
}

/// A dialog that a key can open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sheet {
    Help,
    Lessons,
}

/// Hundreds of closures hold this, so it is one pointer and not a copy of every signal.
#[derive(Clone, Copy, Deref)]
#[deref(forward)]
pub struct Shell(&'static State);

pub struct State {
    pub draft: RwSignal<Draft>,
    /// The draft's.
    pub lab: Memo<Lab>,
    /// Why the draft cannot run.
    pub problem: RwSignal<Option<ScenarioError>>,
    /// Something that failed without changing the draft, such as a file or a link.
    pub notice: RwSignal<Option<String>>,
    pub activity: RwSignal<Activity>,
    pub sweep: Sweeping,
    pub class: Classroom,
    /// The last that was asked for.
    pub sheet: RwSignal<Option<Sheet>>,
    /// What a gesture did, or why it did nothing. It fades by itself.
    pub hint: RwSignal<Option<String>>,
    pub library: Library,
    pub reader: Reader,
    pub inputs: StoredValue<Inputs, LocalStorage>,
    /// How the draft's files were read.
    pub loaded: RwSignal<Option<Arc<Loaded>>>,
    /// While the preview is open: the draft that cancelling it returns to.
    pub before_preview: RwSignal<Option<Draft>>,
    pub errands: StoredValue<Errands>,
    /// Where each other lab was left.
    left: StoredValue<Vec<(Draft, Cue)>>,
    topk: OnceLock<Box<dyn Bench>>,
    /// The other labs', once their views are downloaded.
    studies: OnceLock<Seat>,
    fetch_studies: fn() -> LocalBoxFuture<'static, Fetched<Seating>>,
    owner: Owner,
}

type Seating = fn(Shell) -> Seat;

impl Shell {
    pub fn provide(fetch_studies: fn() -> LocalBoxFuture<'static, Fetched<Seating>>) -> Self {
        let draft = RwSignal::new(Draft::opening(Lab::Topk));
        let hint = RwSignal::new(None);
        let shell = Self(Box::leak(Box::new(State {
            draft,
            lab: Memo::new(move |_| draft.read().scenario.lab),
            problem: RwSignal::new(None),
            notice: RwSignal::new(None),
            activity: RwSignal::new(Activity::Running),
            sweep: Sweeping::new(),
            class: Classroom::new(),
            sheet: RwSignal::new(None),
            hint,
            library: Library::new(),
            reader: Reader::new(hint),
            inputs: StoredValue::new_local(Inputs::default()),
            loaded: RwSignal::new(None),
            before_preview: RwSignal::new(None),
            errands: StoredValue::default(),
            left: StoredValue::default(),
            topk: OnceLock::new(),
            studies: OnceLock::new(),
            fetch_studies,
            owner: Owner::current().expect("the page is being mounted"),
        })));
        provide_context(shell);
        provide_context(Downloads { awaited: RwSignal::new(0), notice: shell.notice });
        shell
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn bench(self) -> &'static dyn Bench {
        self.bench_of(self.lab.get())
    }

    fn bench_of(self, lab: Lab) -> &'static dyn Bench {
        let studies = self.0.studies.get().map(|seat| &seat.bench);
        let bench = if lab == Lab::Topk { self.0.topk.get() } else { studies };
        &**bench.expect("a draft's lab is seated")
    }

    /// Changes the scenario and runs it.
    pub fn edit(self, change: impl FnOnce(&mut Scenario)) {
        let mut draft = self.draft.get_untracked();
        change(&mut draft.scenario);
        self.propose(draft);
    }

    pub fn propose(self, mut draft: Draft) {
        if !self.is_seated(draft.scenario.lab) {
            return self.begin_errand(Activity::Reading, async move {
                match self.seat(draft.scenario.lab).await {
                    Ok(()) => self.propose(draft),
                    Err(_) => self.give_up(bundles::FAILURE.to_owned()),
                }
            });
        }
        let Draft { scenario, digests } = &mut draft;
        let named: BTreeSet<&String> = scenario.file_names_mut().map(|name| &*name).collect();
        digests.retain(|name, _| named.contains(name));
        let (from, to) = (self.lab.get_untracked(), draft.scenario.lab);
        if from != to {
            let bench = self.bench_of(from);
            let left = untrack(|| Some((bench.shown()?, Cue { view: bench.view(), plays: false })));
            self.left.write_value().retain(|(draft, _)| draft.scenario.lab != from);
            self.left.write_value().extend(left);
            bench.leave();
        }
        self.notice.set(None);
        self.problem.set(None);
        self.draft.set(draft.clone());
        self.bench_of(to).submit(draft);
    }

    /// A lab opens as it was left. On a first visit, it takes the user's readings along.
    pub fn switch_to(self, lab: Lab) {
        let now = self.draft.get();
        if now.scenario.lab == lab {
            return;
        }
        let left =
            self.left.read_value().iter().find(|(draft, _)| draft.scenario.lab == lab).cloned();
        let (draft, cue) = left.unwrap_or_else(|| {
            let link = address::opening_link(lab);
            let (mut scenario, mut view) = (link.scenario, link.view);
            let files: Vec<String> = now.scenario.trace.file_names().map(str::to_owned).collect();
            if !files.is_empty() && lab != Lab::Mobile {
                let read = now.scenario.trace.read.clone();
                scenario.replace_trace(TraceSpec { read, ..TraceSpec::of_files(files) });
                view.epoch = None;
            }
            (Draft { scenario, ..now }, Cue { view, plays: false })
        });
        self.class.room.write().sweep = None;
        self.class.course.write().take_if(|course| !course.is_writing);
        self.errands.write_value().cue = Some(cue);
        self.propose(draft);
    }

    pub fn setting<T>(self, read: impl FnOnce(&Scenario) -> T) -> T {
        self.draft.with(|draft| read(&draft.scenario))
    }

    /// Whether a dialog is open, as the dialog itself wants it.
    pub fn opener(self, sheet: Sheet) -> RwSignal<bool> {
        let open = RwSignal::new(false);
        Effect::new(move || _ = (self.sheet.get() == Some(sheet)).then(|| open.set(true)));
        open
    }

    pub fn say(self, hint: &str) {
        self.hint.set(Some(hint.to_owned()));
    }

    /// For a saved picture to carry.
    pub fn scenario_link(self) -> Signal<String> {
        Signal::derive(move || {
            let shown = self.bench().shown().filter(|_| !self.is_sweeping());
            shown.map_or_else(|| self.setting(Scenario::link), |shown| shown.scenario.link())
        })
    }

    pub fn review(self) {
        self.before_preview.set(Some(self.draft.get_untracked()));
    }

    pub fn is_reading(self) -> bool {
        self.activity.get() == Activity::Reading
    }

    pub fn is_busy(self) -> bool {
        matches!(self.activity.get(), Activity::Reading | Activity::Running)
    }
}

impl Draft {
    pub fn opening(lab: Lab) -> Self {
        Self { scenario: (lab.profile().opening)(), digests: BTreeMap::new() }
    }

    /// Also if they do not differ at all.
    pub fn differs_only_in_edits(&self, other: &Self) -> bool {
        let unedited = |draft: &Self| Scenario { edits: Vec::new(), ..draft.scenario.clone() };
        self.digests == other.digests && unedited(self) == unedited(other)
    }
}
