//! The lab's state: what the user asks for, and the last good result.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use leptos::prelude::*;
use quietmote_lab::{Digest, Report, Scenario, ScenarioError, Setup};
use quietmote_sim::topk::Method;

use super::film::Film;
use super::inputs::Inputs;
use super::jobs::Jobs;
use super::player::Player;
use super::wire::Request;
use crate::library::Library;
use crate::reader::{Loaded, Reader};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub scenario: Scenario,
    /// Of the files that the scenario names.
    pub digests: BTreeMap<String, Digest>,
}

/// The job whose results are on screen. It outlasts drafts that cannot run.
#[derive(Debug, PartialEq)]
pub struct Shown {
    pub job: u32,
    pub draft: Draft,
    pub setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Reading,
    Running,
    Stopped,
    Idle,
}

#[derive(Clone, Copy)]
pub struct Lab {
    pub draft: RwSignal<Draft>,
    /// Why the draft cannot run.
    pub problem: RwSignal<Option<ScenarioError>>,
    /// Something that failed without changing the draft, such as a file or a link.
    pub notice: RwSignal<Option<String>>,
    pub activity: RwSignal<Activity>,
    pub shown: RwSignal<Option<Arc<Shown>>>,
    pub reports: RwSignal<BTreeMap<Method, Arc<Report>>>,
    pub progress: RwSignal<BTreeMap<Method, f64>>,
    pub player: Player,
    pub film: Film,
    pub library: Library,
    pub reader: Reader,
    pub inputs: StoredValue<Inputs, LocalStorage>,
    /// How the draft's files were read.
    pub loaded: RwSignal<Option<Arc<Loaded>>>,
    /// While the preview is open: the draft that cancelling it returns to.
    pub before_preview: RwSignal<Option<Draft>>,
    pub jobs: StoredValue<Jobs, LocalStorage>,
}

impl Lab {
    /// Opens the scenario in the address, and offers the lab to every view.
    pub fn provide() -> Self {
        let lab = Self {
            draft: RwSignal::new(Draft::opening()),
            problem: RwSignal::new(None),
            notice: RwSignal::new(None),
            activity: RwSignal::new(Activity::Running),
            shown: RwSignal::new(None),
            reports: RwSignal::default(),
            progress: RwSignal::default(),
            player: Player::new(),
            film: Film::new(),
            library: Library::new(),
            reader: Reader::default(),
            inputs: StoredValue::new_local(Inputs::default()),
            loaded: RwSignal::new(None),
            before_preview: RwSignal::new(None),
            jobs: StoredValue::new_local(Jobs::default()),
        };
        provide_context(lab);
        // The worker loads while the address is read.
        lab.send(&Request::Stop, &[]);
        lab.follow_address();
        lab.keep_film_loaded();
        lab.keep_playing();
        lab.listen_to_keys();
        Effect::new(move || {
            let body = document().body().expect("the page has a body");
            _ = body.set_attribute("data-state", lab.state());
        });
        lab
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Changes the scenario and runs it.
    pub fn edit(self, change: impl FnOnce(&mut Scenario)) {
        let mut draft = self.draft.get_untracked();
        change(&mut draft.scenario);
        self.propose(draft);
    }

    pub fn propose(self, mut draft: Draft) {
        let Draft { scenario, digests } = &mut draft;
        let named: BTreeSet<&String> = scenario.file_names_mut().map(|name| &*name).collect();
        digests.retain(|name, _| named.contains(name));
        self.notice.set(None);
        self.draft.set(draft);
        self.run();
    }

    pub fn setting<T>(self, read: impl FnOnce(&Scenario) -> T) -> T {
        self.draft.with(|draft| read(&draft.scenario))
    }

    pub fn watched_report(self) -> Option<Arc<Report>> {
        self.reports.with(|reports| reports.get(&self.player.method.get()).cloned())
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

    fn state(self) -> &'static str {
        if self.problem.with(Option::is_some) || self.notice.with(Option::is_some) {
            "error"
        } else if self.is_busy() {
            "running"
        } else {
            "ready"
        }
    }
}

impl Draft {
    pub fn opening() -> Self {
        Self { scenario: Scenario::opening(), digests: BTreeMap::new() }
    }
}
